use std::path::{Path, PathBuf};

use bevy::prelude::*;
use level::Error;

use super::level_argument::{LevelOptions, report};
use crate::app as session;
use crate::app::document::built_in;
use crate::app::document::{self, Document, Source};
use crate::app::platform::window::windowed_app;
use crate::app::timeline::recording;
use crate::app::ui::RecordTo;
use crate::app::{input, ui, view};

#[derive(clap::Args)]
#[group(id = "playing")]
pub struct Arguments {
    /// A level file of any kind, a recording, or a built-in level's name
    #[arg(default_value = built_in::DEFAULT)]
    level: PathBuf,
    /// On quitting, write a recording of the level that is open
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn run(arguments: Arguments) -> Result<(), Error> {
    // Everything that the user gave is checked before a window is opened.
    let opened = document::read(Source::named(&arguments.level), arguments.options.options())?;
    arguments.record.as_deref().map(check_writable).transpose()?;
    let mut app = windowed_app()?;
    app.add_plugins((
        session::plugin,
        session::interactive_plugin,
        input::plugin,
        view::plugin,
        ui::plugin,
    ));
    document::present(app.world_mut(), opened)?;
    report(&app.world().resource::<Document>().loaded);
    if let Some(file) = arguments.record {
        app.insert_resource(RecordTo(file));
    }
    if app.run().is_success() {
        Ok(())
    } else {
        Err(Error::new("the prototype ended with the error above"))
    }
}

fn check_writable(file: &Path) -> Result<(), Error> {
    match std::path::absolute(file).ok().as_deref().and_then(Path::parent) {
        Some(folder) if folder.is_dir() && !file.is_dir() => recording::refuse_other_kinds(file),
        _ => Err(Error::new("cannot record here: it is not a file in a folder that exists")
            .in_file(file)),
    }
}
