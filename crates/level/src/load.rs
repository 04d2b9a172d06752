//! Opening a level file of any kind.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use collision::limits::Limit;

use crate::{Error, Level, files};

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The layers, or groups of layers, that are walls. If empty, they are guessed.
    pub layers: Vec<String>,
    /// Layers to turn on or off after that, by [`Layer::name`].
    pub switches: BTreeMap<String, bool>,
    /// The one LDtk level to read, or world. Otherwise all the levels of the first world are.
    pub level: Option<String>,
    /// A factor for every length.
    pub scale: Option<f64>,
}

/// A level, and what was decided in reading it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Loaded {
    /// The level itself.
    pub level: Level,
    /// Whether it came from another editor's format.
    pub is_imported: bool,
    /// The file's layers, if it has any.
    pub layers: Vec<Layer>,
    /// The levels that [`Options::level`] can pick from, if the file has any.
    pub levels: Vec<String>,
    /// What was guessed and what was skipped, a sentence each.
    pub notes: Vec<String>,
    /// What could not be read, a sentence each.
    pub warnings: Vec<String>,
    /// Every file that was read, the level's own first.
    pub sources: Vec<PathBuf>,
}

/// A layer of an imported file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in the file. Layers that share a name are listed once, and switched together.
    pub name: String,
    /// Whether walls were taken from it.
    pub is_solid: bool,
}

/// The file extensions that [`load`] reads, in lower case.
pub fn extensions() -> &'static [&'static str] {
    match cfg!(feature = "importers") {
        true => &["ron", "tmx", "tmj", "json", "xml", "ldtk", "svg", "svgz"],
        false => &["ron"],
    }
}

/// Reads a level file, of the kind that its extension says.
pub fn load(path: &Path, options: &Options) -> Result<Loaded, Error> {
    load_with(path, options, &mut files::read)
}

/// [`load`], getting the bytes of each file from `read`.
pub fn load_with(
    path: &Path,
    options: &Options,
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Loaded, Error> {
    let mut sources = Sources { read, paths: Vec::new(), bytes: 0 };
    let loaded = read_scaled(path, options, &mut sources).map_err(|error| error.in_file(path))?;
    Ok(Loaded { sources: sources.paths, ..loaded })
}

fn read_scaled(path: &Path, options: &Options, sources: &mut Sources) -> Result<Loaded, Error> {
    let scale = Limit::new(1e-9, 1e9).check("the scale", options.scale.unwrap_or(1.0))?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut loaded = match extension.as_str() {
        "tsx" | "tsj" | "tx" | "tj" => {
            return Err(Error::new("this is part of a Tiled map; open the map"));
        }
        "ldtkl" => {
            return Err(Error::new("this is one level of an LDtk project; open the .ldtk file"));
        }
        #[cfg(feature = "importers")]
        other if extensions()[1..].contains(&other) => {
            crate::import::import(path, other, options, sources)?
        }
        _ => {
            let level = Level::from_ron(&sources.text(path)?).map_err(|mut error| {
                if extension != "ron" {
                    error.cause += &format!(
                        " (read as a level, since it is none of .{})",
                        extensions().join(", .")
                    );
                }
                error
            })?;
            if !options.layers.is_empty() || options.level.is_some() {
                return Err(Error::new("a .level.ron file has no layers or levels to choose from"));
            }
            Loaded { level, ..Loaded::default() }
        }
    };
    loaded.level.scale(scale);
    loaded.level.validate()?;
    Ok(loaded)
}

/// The files that make up one level. Together they keep to the limit for one.
pub(crate) struct Sources<'a> {
    read: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    paths: Vec<PathBuf>,
    bytes: usize,
}

impl Sources<'_> {
    pub fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = (self.read)(path).map_err(|error| Error::new(error).in_file(path))?;
        self.paths.push(path.to_owned());
        self.spend(bytes.len())?;
        Ok(bytes)
    }

    pub fn text(&mut self, path: &Path) -> Result<String, Error> {
        files::decode(&self.bytes(path)?).map_err(|error| error.in_file(path))
    }

    /// Counts bytes that are about to be read or decompressed.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = self.bytes.saturating_add(bytes);
        match self.bytes > files::MAX_BYTES {
            true => Err(Error::new(format!("once unpacked, {}", files::too_large()))),
            false => Ok(()),
        }
    }
}
