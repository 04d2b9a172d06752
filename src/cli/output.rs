//! What every subcommand prints, and how it ends.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use bevy::prelude::World;
use collision::{DVec2, Feature, Segment};
use level::{Error, ErrorKind, Level};
use serde::Serialize;
use wallslide::SlideReport;

use crate::app::simulation::{EditedLevel, GameState, Met, TickEvents, TouchedWalls, player};

pub enum Exit {
    Success,
    /// A check found something.
    Fault,
}

pub enum Failure {
    Input(Error),
    /// Whoever was reading has all that they want.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Input(ErrorKind::Io.because(format!("cannot write the output: {error}"))),
        }
    }
}

/// Writes to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

#[derive(Serialize)]
struct TickLine {
    tick: usize,
    position: DVec2,
    outcome: &'static str,
    speed_kept: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushed_out: Option<DVec2>,
    contacts: Vec<ContactLine>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bodies: Vec<DVec2>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<GroupLine>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    crushed: bool,
}

#[derive(Serialize)]
struct GroupLine {
    offset: DVec2,
    degrees: f64,
    blocked: bool,
}

fn group_lines(level: &EditedLevel, state: &GameState, events: &TickEvents) -> Vec<GroupLine> {
    let clocks: BTreeMap<_, _> = state.patrols().collect();
    let lines = level.groups.iter().map(|(id, group)| {
        let moving = group.properties.track.zip(clocks.get(id));
        let (offset, degrees) =
            moving.map(|(track, &time)| track.offset_and_degrees(time)).unwrap_or_default();
        // Adding zero turns -0 into 0.
        GroupLine {
            offset: offset + 0.0,
            degrees: degrees + 0.0,
            blocked: events.waiting.contains(id),
        }
    });
    lines.collect()
}

#[derive(Serialize)]
struct ContactLine {
    wall: Option<usize>,
    point: DVec2,
    normal: DVec2,
    feature: &'static str,
}

/// Numbers walls as `check` does, in a level whose solids or tiles have sides to count too.
pub struct WallNumbers(HashMap<[u64; 4], usize>);

impl WallNumbers {
    pub fn of(level: &Level) -> Self {
        let thin =
            level.walls.len() + level.groups.iter().map(|group| group.walls.len()).sum::<usize>();
        let has_sides = level.all_walls().nth(thin).is_some();
        Self(level.all_walls().take_while(|_| has_sides).map(bits).zip(0..).collect())
    }

    /// A wall that an edit has made goes by its id.
    fn number(&self, met: Met, level: &EditedLevel) -> Option<usize> {
        let at_start = met.id.map_or(Some(met.segment), |id| level.wall(id));
        at_start.and_then(|wall| self.0.get(&bits(wall)).copied()).or(met.id.map(|id| id.0))
    }
}

fn bits(Segment { a, b }: Segment) -> [u64; 4] {
    // Adding zero turns -0 into 0.
    [a.x, a.y, b.x, b.y].map(|number| (number + 0.0).to_bits())
}

/// Prints the player's last tick.
pub fn tick_line(
    out: &mut impl Write,
    world: &World,
    numbers: &WallNumbers,
    tick: usize,
) -> io::Result<()> {
    let slide = player::get::<SlideReport>(world);
    let touched = player::get::<TouchedWalls>(world);
    let contacts = slide.contacts().iter().map(|contact| ContactLine {
        wall: touched.wall(contact.wall).and_then(|met| numbers.number(met, world.resource())),
        point: contact.point,
        normal: contact.normal + 0.0,
        feature: match contact.feature {
            Feature::Face => "face",
            Feature::End => "end",
        },
    });
    let state = GameState::take(world);
    let events = world.resource::<TickEvents>();
    let line = TickLine {
        tick,
        position: state.player().position,
        outcome: slide.outcome.name(),
        speed_kept: slide.speed_kept(),
        pushed_out: (slide.pushed_out != DVec2::ZERO).then_some(slide.pushed_out),
        contacts: contacts.collect(),
        bodies: state.others().iter().map(|body| body.position).collect(),
        groups: group_lines(world.resource(), &state, events),
        crushed: events.has_crush,
    };
    json_line(out, &line)
}
