//! `wallslide replay`.

use std::io::Write;
use std::path::PathBuf;

use bevy::app::App;
use level::ErrorKind;

use super::output::{Exit, Failure, say, tick_line};
use crate::app::simulation;
use crate::app::timeline::{self, Recording};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wallslide replay bug.recording.ron --radius 14\n\nThe exit status is 1 if it leaves the recorded checkpoints. With other tuning they are not compared."
)]
pub struct Arguments {
    /// A recording, from `play --record` or the File menu
    file: PathBuf,
    /// Run it with this radius
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Run it with this speed, in units a second
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    speed: Option<f64>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Exit, Failure> {
    let mut recording = Recording::load(&arguments.file).map_err(|error| {
        match level::load(&arguments.file, &Default::default()) {
            Ok(_) => ErrorKind::Unsupported
                .because("this is a level, not a recording")
                .in_file(&arguments.file),
            Err(_) => error,
        }
    })?;
    if arguments.radius.or(arguments.speed).is_some() {
        recording.retune(|tuning| {
            tuning.radius = arguments.radius.unwrap_or(tuning.radius);
            tuning.speed = arguments.speed.unwrap_or(tuning.speed);
        })?;
    }
    let mut app = App::new();
    app.add_plugins((simulation::plugin, timeline::plugin));
    let missed = recording
        .play(app.world_mut(), |world, tick| tick_line(out, world, tick).map_err(Failure::from))?;
    out.flush()?;
    let Some(missed) = missed else { return Ok(Exit::Success) };
    say(format_args!("{}: {missed}", arguments.file.display()));
    Ok(Exit::Fault)
}
