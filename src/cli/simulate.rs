//! `wallslide simulate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use collision::DVec2;
use collision::limits::COORDINATE;
use level::{Error, ErrorKind, files};
use wallslide::{Intent, Journey, SlideReport, WallslideSystems, WantedMove};

use super::level_argument::LevelOptions;
use super::output::{Failure, WallNumbers, say, tick_line};
use super::table::{self, Table};
use crate::app::simulation::{self, Player, Respawn, Tick, player};

const MAX_REPEAT: f64 = 1e9;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  printf 'dx,dy,repeat\\n0,-2,90\\n' > moves.csv\n  wallslide simulate one-wall --moves moves.csv"
)]
pub struct Arguments {
    /// A level file of any kind, a link, or a built-in level's name
    level: PathBuf,
    /// CSV with the header dx,dy,repeat: one tick's wanted move, and for how many ticks
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    #[command(flatten)]
    options: LevelOptions,
}

/// Stands in for the player's own movement.
#[derive(Resource)]
struct ScriptedMove(DVec2);

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let level = arguments.options.load(&arguments.level)?;
    let moves = read_moves(&arguments.moves).map_err(|error| error.in_file(&arguments.moves))?;
    let mut app = simulation::headless_app();
    app.add_systems(
        Tick,
        follow_script.after(WallslideSystems::Move).before(WallslideSystems::Slide),
    );
    // The script has no start to go back to, so a crush is only reported.
    app.configure_sets(Tick, Respawn.run_if(|| false));
    let world = app.world_mut();
    let numbers = WallNumbers::of(&level);
    simulation::replace_level(world, level);

    let mut journeys = world.query::<&Journey>();
    let mut is_warned = false;
    let moves = moves.into_iter().flat_map(|(by, repeat)| std::iter::repeat_n(by, repeat));
    for (tick, by) in (1..).zip(moves) {
        world.insert_resource(ScriptedMove(by));
        simulation::run_tick(world, Intent::default());
        if let Some(error) = player::get::<SlideReport>(world).error {
            let error = ErrorKind::OutOfRange.because(format!("at tick {tick}, {error}"));
            return Err(error.in_file(&arguments.moves).into());
        }
        if !is_warned && let Some(error) = journeys.iter(world).find_map(Journey::error) {
            say(format_args!("warning: at tick {tick}, a body cannot look for a path: {error}"));
            is_warned = true;
        }
        tick_line(out, world, &numbers, tick)?;
    }
    Ok(())
}

fn follow_script(scripted: Res<ScriptedMove>, mut wanted: Single<&mut WantedMove, With<Player>>) {
    wanted.0 = scripted.0;
}

/// Each row's move, and for how many ticks.
fn read_moves(file: &Path) -> Result<Vec<(DVec2, usize)>, Error> {
    let mut table = Table::new(["dx", "dy", "repeat"], true);
    let mut moves = Vec::new();
    for line in table::lines(&files::read_text(file)?) {
        let Some([dx, dy, repeat]) = table.read(line)? else { continue };
        COORDINATE
            .check("dx", dx)
            .and(COORDINATE.check("dy", dy))
            .map_err(|error| table.fault(error))?;
        if !(0.0..=MAX_REPEAT).contains(&repeat) || repeat.fract() != 0.0 {
            return Err(table.fault(format!(
                "repeat is {repeat:?}, but must be a whole number from 0 to {MAX_REPEAT:e}"
            )));
        }
        moves.push((DVec2::new(dx, dy), repeat as usize));
    }
    table.finish().map(|()| moves)
}
