//! `wallslide check`.

use std::io::{self, Write};
use std::path::PathBuf;

use collision::{DVec2, Segment};
use level::{Error, Finding};
use serde::Serialize;
use wallslide::inspector::numbers::{pair, size_of, tidy};

use super::level_argument::LevelOptions;
use super::output::{Exit, Failure, json_line, say};
use super::shape_options::ShapeOptions;
use crate::app::tools::answers::reach_answers;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wallslide check playground --radius 16\n\nThe exit status is 1 if there are findings."
)]
pub struct Arguments {
    /// A level file of any kind, a link, or a built-in level's name
    level: PathBuf,
    #[command(flatten)]
    shape: ShapeOptions,
    /// Does nothing, since the goal and leaks are always checked
    #[arg(long = "reach", hide = true)]
    _reach: bool,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: LevelOptions,
}

#[derive(Serialize)]
struct FindingLine<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<f64>,
    point: DVec2,
    #[serde(skip_serializing_if = "Option::is_none")]
    stretch: Option<Segment>,
    walls: &'a [usize],
}

impl<'a> FindingLine<'a> {
    fn new(finding: &'a Finding) -> Self {
        let mut line = Self {
            kind: finding.kind(),
            width: None,
            depth: None,
            point: finding.point(),
            stretch: None,
            walls: finding.walls(),
        };
        match *finding {
            Finding::TightGap { across, .. }
            | Finding::GoalUnreachable { across: Some(across), .. }
            | Finding::Leak { across: Some(across), .. } => {
                line.width = Some(across.length());
                line.stretch = Some(across);
            }
            Finding::OverlappingWalls { stretch, .. } => line.stretch = Some(stretch),
            Finding::StartInWall { depth, .. } => line.depth = Some(depth),
            // The kind, the point and the walls say it all.
            _ => {}
        }
        line
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{} at ({})", self.kind, pair(self.point))?;
        if let Some(width) = self.width {
            write!(out, ", {} wide", tidy(width))?;
        }
        if let Some(depth) = self.depth {
            write!(out, ", {} deep", tidy(depth))?;
        }
        if self.walls.is_empty() {
            return writeln!(out);
        }
        let walls: Vec<_> = self.walls.iter().map(|wall| format!("wall {wall}")).collect();
        writeln!(out, ": {}", walls.join(" and "))
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Exit, Failure> {
    let mut level = arguments.options.load(&arguments.level)?;
    level.tuning.shape =
        arguments.shape.applied_to(level.tuning.shape).checked().map_err(Error::from)?;
    let of_walls = level::check(&level).map_err(Error::from)?;
    let mut findings = match level::check_reach(&level) {
        Ok(routes) => {
            for answer in reach_answers(&routes, &level) {
                say(answer.text);
            }
            routes.findings()
        }
        // Routes have a limit on crossings, and those are then the findings to see.
        Err(error) => {
            say(format_args!("warning: The goal and leaks are not checked: {error}"));
            Vec::new()
        }
    };
    findings.extend(of_walls);
    for line in findings.iter().map(FindingLine::new) {
        if arguments.json {
            json_line(out, &line)?;
        } else {
            line.write_text(out)?;
        }
    }
    out.flush()?;
    let more = if findings.len() >= level::MAX_FINDINGS { " or more" } else { "" };
    say(format_args!("{}{more} found, for a body {}", findings.len(), size_of(level.tuning.shape)));
    Ok(if findings.is_empty() { Exit::Success } else { Exit::Fault })
}
