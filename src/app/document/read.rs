//! Reading a level or a recording. It changes nothing, so it is done by a worker.

use level::{Error, ErrorKind, Loaded, Options};
use serde::{Deserialize, Serialize};

use super::source::Source;
use crate::app::platform::Job;
use crate::app::timeline::Recording;

/// What has been read, and is ready to take the current level's place.
#[derive(Serialize, Deserialize)]
pub enum Opened {
    Level { source: Source, options: Options, loaded: Loaded },
    Recording { source: Source, recording: Recording },
}

pub fn read(source: Source, options: Options) -> Result<Opened, Error> {
    if source.is_named_as_recording() {
        return read_recording(source);
    }
    match source.load(&options) {
        Ok(loaded) => Ok(Opened::Level { source, options, loaded }),
        // A recording may have been given any name.
        Err(error) => read_recording(source).or(Err(error)),
    }
}

/// The same for the window, which can ask which layers are walls.
pub fn read_for_window(source: Source, mut options: Options) -> Result<Opened, Error> {
    options.allows_no_walls = true;
    read(source, options)
}

fn read_recording(source: Source) -> Result<Opened, Error> {
    Ok(Opened::Recording { recording: source.load_recording()?, source })
}

/// A source that could not be read.
#[derive(Serialize, Deserialize)]
pub struct Unread {
    pub source: Source,
    pub error: Error,
}

#[derive(Default)]
pub struct ReadFile;

impl Job for ReadFile {
    const NAME: &'static str = "reading the file";
    /// The first source that is of a kind to open is the one that is meant.
    type Question = (Vec<Source>, Options);
    type Answer = Result<Opened, Unread>;

    fn answer(&mut self, (sources, options): Self::Question) -> Self::Answer {
        let mut first_refusal = None;
        for source in sources {
            let unread = match read_for_window(source.clone(), options.clone()) {
                Ok(opened) => return Ok(opened),
                Err(error) => Unread { source, error },
            };
            if unread.error.kind != ErrorKind::Unsupported {
                return Err(unread);
            }
            first_refusal.get_or_insert(unread);
        }
        let nothing = || Unread { source: Source::Nowhere, error: Error::new("nothing to open") };
        Err(first_refusal.unwrap_or_else(nothing))
    }
}
