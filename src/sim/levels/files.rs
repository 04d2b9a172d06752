//! The files that a level refers to, fetched through the asset's own source.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::{Component as Step, Path, PathBuf};

use bevy::asset::{AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use level::FileSystem;

#[derive(Default)]
pub struct Files {
    /// Each file fetched so far, or why it could not be.
    files: HashMap<PathBuf, Result<Vec<u8>, String>>,
    /// The names in each folder, if it can be looked in.
    folders: HashMap<PathBuf, Option<Vec<String>>>,
    wanted_files: RefCell<BTreeSet<PathBuf>>,
    wanted_folders: RefCell<BTreeSet<PathBuf>>,
}

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Some(known) = self.files.get(path) else {
            self.wanted_files.borrow_mut().insert(path.to_owned());
            return Err(io::ErrorKind::WouldBlock.into());
        };
        known.clone().map_err(io::Error::other)
    }

    fn names_beside(&self, file: &Path) -> Option<Vec<String>> {
        let folder = without_detours(file.parent()?);
        // A web server lists no folders, and what is above the assets is not the game's.
        if cfg!(target_family = "wasm") || folder.starts_with("..") {
            return None;
        }
        let known = self.folders.get(&folder);
        self.wanted_folders.borrow_mut().extend(known.is_none().then_some(folder));
        known?.clone()
    }
}

impl Files {
    pub fn with(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self { files: HashMap::from([(path, Ok(bytes))]), ..default() }
    }

    /// Importers cannot wait for a file. So this notes which they ask for, fetches those, and tries
    /// again. They ask for all that they know of in one try.
    pub async fn run<T>(
        &mut self,
        server: &AssetServer,
        context: &mut LoadContext<'_>,
        import: impl Fn(&dyn FileSystem) -> T,
    ) -> T {
        loop {
            let result = import(self);
            let (files, folders) = (self.wanted_files.take(), self.wanted_folders.take());
            if files.is_empty() && folders.is_empty() {
                return result;
            }
            let source = context.path().source().clone_owned();
            for path in files {
                let asset =
                    AssetPath::from_path_buf(without_detours(&path)).with_source(source.clone());
                let bytes = context.read_asset_bytes(asset).await;
                self.files.insert(path, bytes.map_err(|error| error.to_string()));
            }
            for folder in folders {
                let names =
                    names_in(server, &AssetPath::from_path(&folder).with_source(source.clone()))
                        .await;
                self.folders.insert(folder, names);
            }
        }
    }
}

async fn names_in(server: &AssetServer, folder: &AssetPath<'_>) -> Option<Vec<String>> {
    let reader = server.get_source(folder.source()).ok()?.reader();
    let paths = reader.read_directory(folder.path()).await.ok()?;
    Some(paths.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned())).collect().await)
}

/// Resolves `..`, which not every asset source understands.
fn without_detours(path: &Path) -> PathBuf {
    let mut direct = PathBuf::new();
    for step in path.components() {
        if step == Step::ParentDir && direct.file_name().is_some() {
            direct.pop();
        } else {
            direct.push(step);
        }
    }
    direct
}
