//! The command line: one file a subcommand.

mod cells;
mod check;
mod convert;
mod intersect;
mod level_argument;
mod link;
mod output;
mod play;
mod replay;
mod route;
mod shape_options;
mod simulate;
mod table;

use std::io::{self, Write};
use std::process::ExitCode;

use bevy::app::Plugin;
use clap::{CommandFactory, Parser, Subcommand};

use self::output::{Exit, Failure, say};
use crate::app::document::built_in;

const EXAMPLES: &str = "\
Examples:
  wallslide                                   Play the tour
  wallslide world.ldtk --level Cave           Walk in a level from LDtk
  wallslide check map.tmx --radius 12         List where that body will not fit
  wallslide route course-slalom               Find the shortest way to the goal
  wallslide convert plan.svg plan.level.ron   Save a drawing as a level
  wallslide play --record bug.recording.ron   Record what you do, for a bug report
  wallslide link cave.level.ron               Make a link that opens it in a browser
  echo 0 0 4 4 0 4 4 0 | wallslide intersect  Test two segments

Exit status: 0 on success, 1 when a check finds a fault or there is no way, 2 for bad input.";

/// Slide a round player along walls, tune the feel, and see why it stops.
#[derive(Parser)]
#[command(name = "wallslide", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open the prototype (the default)
    Play(play::Arguments),
    /// Make the moves in a CSV file, and print a JSON line a tick
    Simulate(simulate::Arguments),
    /// Print the exact verdict for each pair of segments
    Intersect(intersect::Arguments),
    /// Write any level as *.level.ron, SVG or a Tiled map
    Convert(convert::Arguments),
    /// List a level's faults, one a line
    Check(check::Arguments),
    /// Find the shortest path between two points, and the widest body that gets there
    Route(route::Arguments),
    /// Run a recording, and print what `simulate` prints
    Replay(replay::Arguments),
    /// Print a link that holds a level or a recording
    Link(link::Arguments),
    /// List the built-in levels
    Levels,
    /// Print a script that completes arguments in a shell
    #[command(after_help = "Example:\n  source <(wallslide completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Runs the subcommand that was asked for. `play` opens a window and adds `prototype` to it.
pub fn run(prototype: impl Plugin) -> ExitCode {
    let arguments = Arguments::parse();
    // Not locked, since a system that prints would wait for the window to close.
    let mut out = io::BufWriter::new(io::stdout());
    let command = arguments.command.unwrap_or(Command::Play(arguments.play));
    let result = dispatch(command, prototype, &mut out);
    match out.flush().map_err(Failure::from).and(result) {
        Ok(Exit::Success) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Ok(Exit::Fault) => ExitCode::from(1),
        Err(Failure::Input(error)) => {
            say(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(
    command: Command,
    prototype: impl Plugin,
    out: &mut impl Write,
) -> Result<Exit, Failure> {
    match command {
        Command::Play(arguments) => play::run(arguments, prototype)?,
        Command::Simulate(arguments) => simulate::run(&arguments, out)?,
        Command::Intersect(arguments) => intersect::run(&arguments, out)?,
        Command::Convert(arguments) => convert::run(&arguments)?,
        Command::Check(arguments) => return check::run(&arguments, out),
        Command::Route(arguments) => return route::run(&arguments, out),
        Command::Replay(arguments) => return replay::run(&arguments, out),
        Command::Link(arguments) => link::run(arguments, out)?,
        Command::Levels => built_in::names().try_for_each(|name| writeln!(out, "{name}"))?,
        Command::Completions { shell } => {
            // Into memory first, since the generator panics if a write fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wallslide", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(Exit::Success)
}
