//! Where a level comes from.

use std::path::{Path, PathBuf};

use level::{Error, ErrorKind, Loaded, Options};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::built_in;
use super::link::{self, LinkKind};
use crate::app::platform::files;
use crate::app::timeline::{Recording, recording};

/// Through an alias, since serde would try to borrow a field that is written as `&str`.
type BuiltInName = &'static str;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// New, recovered, or from a recording.
    #[default]
    Nowhere,
    /// A new room of tiles of this size.
    NewTiles(u8),
    BuiltIn(#[serde(deserialize_with = "built_in_name")] BuiltInName),
    File(PathBuf),
    /// As the user gave it. It may not be sound.
    Link(String),
}

impl Source {
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    pub fn built_in(&self) -> Option<&'static str> {
        match self {
            Self::BuiltIn(name) => Some(name),
            _ => None,
        }
    }

    pub fn link(&self) -> Option<&str> {
        match self {
            Self::Link(link) => Some(link),
            _ => None,
        }
    }

    pub(super) fn is_named_as_recording(&self) -> bool {
        self.file().is_some_and(recording::is_named)
            || self.link().and_then(link::kind_of) == Some(LinkKind::Run)
    }

    pub fn load_recording(&self) -> Result<Recording, Error> {
        match self {
            Self::File(path) => Recording::load(path),
            Self::Link(link) => {
                Recording::from_ron(&link::unpack(link, LinkKind::Run)?).map_err(in_link)
            }
            Self::Nowhere | Self::NewTiles(_) | Self::BuiltIn(_) => {
                Err(ErrorKind::Unsupported.because("this is a level, not a recording"))
            }
        }
    }

    pub fn load(&self, options: &Options) -> Result<Loaded, Error> {
        match self {
            Self::Nowhere => Ok(Loaded::default()),
            Self::NewTiles(size) => {
                Self::load_text(&built_in::tile_room((*size).into())?.to_ron()?, options)
            }
            Self::BuiltIn(built_in::MAP) => {
                let mut loaded = level::load_in(
                    &built_in::read_map_file,
                    Path::new(built_in::MAP_FILE),
                    options,
                )?;
                loaded.level.name = "Garden".to_owned();
                loaded.sources.clear();
                Ok(loaded)
            }
            Self::BuiltIn(name) => Self::load_text(&built_in::text(name)?, options)
                .map_err(|error| error.in_file(Path::new(name))),
            Self::Link(link) => {
                let text = link::unpack(link, LinkKind::Level)?;
                let mut loaded = Self::load_text(&text, options).map_err(in_link)?;
                // A stranger's link must not have any file of this machine read.
                loaded.level.art = None;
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

    /// Reads the text of a level file, with the options applied.
    pub fn load_text(text: &str, options: &Options) -> Result<Loaded, Error> {
        let read = |_: &Path| Ok(text.into());
        let mut loaded = level::load_in(&read, Path::new("level.ron"), options)
            .map_err(|error| error.kind.because(error.cause))?;
        // There is no file to watch.
        loaded.sources.clear();
        Ok(loaded)
    }
}

/// A line and a column would be of text that the user has never seen.
fn in_link(error: Error) -> Error {
    error.kind.because(format!("in the link: {}", error.cause))
}

fn built_in_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BuiltInName, D::Error> {
    let name = String::deserialize(deserializer)?;
    built_in::names().find(|known| *known == name).ok_or(de::Error::custom("no built-in level"))
}
