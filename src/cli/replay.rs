//! `wallslide replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use level::ErrorKind;

use super::level_argument::source_named;
use super::output::{Exit, Failure, WallNumbers, say, tick_line};
use super::shape_options::ShapeOptions;
use crate::app::simulation;
use crate::app::timeline::{self, Replay};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wallslide replay bug.recording.ron --radius 14\n\nThe exit status is 1 if it leaves its checkpoints. A recording from another version of the solver is put back on them instead. With other tuning they are not compared."
)]
pub struct Arguments {
    /// A recording, from `play --record` or the File menu, or a link to one
    file: PathBuf,
    #[command(flatten)]
    shape: ShapeOptions,
    /// Run it with this speed, in units per second
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    speed: Option<f64>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Exit, Failure> {
    let source = source_named(&arguments.file);
    let mut recording = source.load_recording().map_err(|error| match source.file() {
        Some(file) if source.load(&Default::default()).is_ok() => {
            ErrorKind::Unsupported.because("this is a level, not a recording").in_file(file)
        }
        _ => error,
    })?;
    if arguments.shape != ShapeOptions::default() || arguments.speed.is_some() {
        recording.retune(|tuning| {
            tuning.shape = arguments.shape.applied_to(tuning.shape);
            tuning.speed = arguments.speed.unwrap_or(tuning.speed);
        })?;
    }
    let mut app = simulation::headless_app();
    app.add_plugins(timeline::plugin);
    let numbers = WallNumbers::of(recording.first_level());
    let mut replay = Replay::start(recording, app.world_mut());
    while replay.advance(app.world_mut())? {
        tick_line(out, app.world(), &numbers, replay.ticks_done)?;
    }
    out.flush()?;
    if let Some(note) = replay.note() {
        say(format_args!("note: {note}"));
    }
    let Some(missed) = replay.missed else { return Ok(Exit::Success) };
    let name = source.file().map_or("the link".into(), Path::to_string_lossy);
    say(format_args!("{name}: {missed}"));
    Ok(Exit::Fault)
}
