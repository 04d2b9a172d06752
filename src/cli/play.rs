//! `wallslide play`, which is also what runs with no subcommand.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::{Error, ErrorKind};

use super::level_argument::{LevelOptions, report, source_named};
use crate::app::document::read::{Opened, read_for_window};
use crate::app::document::{LastLevel, RecordTo, built_in, opening};
use crate::app::platform::files;
use crate::app::platform::window::windowed_app;
use crate::app::timeline::recording;

/// How Bevy ends on Ctrl+C in the terminal, which is only another way to quit.
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[group(id = "playing")]
pub struct Arguments {
    /// A level file of any kind, a recording, a link, or a built-in level's name [default: the last one, or the tour]
    level: Option<PathBuf>,
    /// On quitting, write a recording of the level that is open
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn run(arguments: Arguments, prototype: impl Plugin) -> Result<(), Error> {
    // Everything that the user gave is checked before a window is opened.
    let level = arguments.level.as_deref().unwrap_or(Path::new(built_in::DEFAULT));
    let mut opened = read_for_window(source_named(level), arguments.options.options())?;
    if let Some(file) = &arguments.record {
        check_writable(file)?;
    }
    let mut app = windowed_app()?;
    app.add_plugins(prototype);
    if arguments.level.is_none() {
        opened = app.world().resource::<LastLevel>().read().unwrap_or(opened);
    }
    if let Opened::Level { loaded, .. } = &opened {
        report(loaded);
    }
    opening::present(app.world_mut(), opened);
    if let Some(file) = arguments.record {
        app.insert_resource(RecordTo(file));
    }
    let exit = app.run();
    if exit.is_error() && exit != AppExit::from_code(INTERRUPTED) {
        return Err(Error::new("the prototype ended with the error above"));
    }
    Ok(())
}

fn check_writable(file: &Path) -> Result<(), Error> {
    let is_in_a_folder = files::folder_of(file).is_some_and(|folder| folder.is_dir());
    if !is_in_a_folder || file.is_dir() {
        let cause = "cannot record here: it is not a file in a folder that exists";
        return Err(ErrorKind::Io.because(cause).in_file(file));
    }
    recording::refuse_other_kinds(file)
}
