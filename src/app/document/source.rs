//! Where a level comes from.

use std::path::{Path, PathBuf};

use level::{Error, ErrorKind, Loaded, Options};

use super::built_in;
use crate::app::platform::files;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    /// New, recovered, or from a recording.
    #[default]
    Nowhere,
    BuiltIn(&'static str),
    File(PathBuf),
}

impl Source {
    /// What a `LEVEL` argument means. A file comes before a built-in level of the same name.
    pub fn named(name: &Path) -> Self {
        let built_in = built_in::names().find(|known| name.as_os_str().eq_ignore_ascii_case(known));
        match built_in {
            Some(built_in) if !files::is_file(name) => Self::BuiltIn(built_in),
            _ => Self::File(name.to_owned()),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Nowhere | Self::BuiltIn(_) => None,
        }
    }

    pub fn built_in(&self) -> Option<&'static str> {
        match self {
            Self::BuiltIn(name) => Some(name),
            Self::Nowhere | Self::File(_) => None,
        }
    }

    pub fn load(&self, options: &Options) -> Result<Loaded, Error> {
        match self {
            Self::Nowhere => Ok(Loaded::default()),
            Self::BuiltIn(name) => {
                let bytes = built_in::text(name)?.into_bytes();
                let mut loaded =
                    level::load_with(Path::new(name), options, &mut |_| Ok(bytes.clone()))?;
                // There is no file to watch.
                loaded.sources.clear();
                Ok(loaded)
            }
            // Most likely the name of a built-in level, mistyped.
            Self::File(path) if path.extension().is_none() && !files::exists(path) => {
                let names = built_in::names().collect::<Vec<_>>().join(", ");
                let cause = format!("no such file, and the built-in levels are {names}");
                Err(ErrorKind::NotFound.because(cause).in_file(path))
            }
            Self::File(path) => files::load_level(path, options),
        }
    }
}
