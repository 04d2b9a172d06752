//! `wallslide route`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use collision::limits::COORDINATE;
use collision::{DVec2, OutOfRange, Segment, Shape};
use level::{Error, ErrorKind, Level, files};
use route::{End, NoWay, Router};
use serde::Serialize;
use wallslide::inspector::numbers::{gap_and_need, pair, size_of, tidy};

use super::level_argument::LevelOptions;
use super::output::{Exit, Failure, json_line};
use super::shape_options::{ShapeOptions, two_numbers};
use super::table::{self, Table};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wallslide route course-slalom --radius 20\n\nThe exit status is 1 if there is no way. With --queries it is 0 whatever the answers."
)]
pub struct Arguments {
    /// A level file of any kind, a link, or a built-in level's name
    level: PathBuf,
    /// Where the way begins [default: the start]
    #[arg(long, value_name = "X,Y", value_parser = two_numbers, allow_hyphen_values = true)]
    from: Option<DVec2>,
    /// Where it ends [default: the goal]
    #[arg(long, value_name = "X,Y", value_parser = two_numbers, allow_hyphen_values = true)]
    to: Option<DVec2>,
    #[command(flatten)]
    shape: ShapeOptions,
    /// Print JSON, for programs
    #[arg(long)]
    json: bool,
    /// A CSV file of from_x,from_y,to_x,to_y,radius; prints a JSON line for each row
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "radius", "size"])]
    queries: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

#[derive(Clone, Copy)]
struct Query {
    from: DVec2,
    to: DVec2,
    shape: Shape,
}

impl Query {
    fn checked(self) -> Result<Self, OutOfRange> {
        COORDINATE.check_point("a coordinate of the way's start", self.from)?;
        COORDINATE.check_point("a coordinate of the way's end", self.to)?;
        self.shape.checked()?;
        Ok(self)
    }
}

#[derive(Serialize)]
struct Answer {
    reachable: bool,
    widest: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    bottleneck: Option<Segment>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<DVec2>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_wall: Option<InWall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_solid: Option<&'static str>,
}

#[derive(Serialize)]
struct InWall {
    end: &'static str,
    wall: usize,
    depth: f64,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Exit, Failure> {
    let level = arguments.options.load(&arguments.level)?;
    let mut router = level.router().map_err(Error::from)?;
    if let Some(file) = &arguments.queries {
        for query in read_queries(file).map_err(|error| error.in_file(file))? {
            json_line(out, &answer(&mut router, query).map_err(Error::from)?)?;
        }
        return Ok(Exit::Success);
    }
    let query = arguments.query(&level)?;
    let answer = answer(&mut router, query).map_err(Error::from)?;
    if arguments.json {
        json_line(out, &answer)?;
    } else {
        answer.write_text(out, query, level.tuning.speed)?;
    }
    Ok(if answer.reachable { Exit::Success } else { Exit::Fault })
}

impl Arguments {
    fn query(&self, level: &Level) -> Result<Query, Error> {
        let no_goal = || {
            ErrorKind::NotFound.because("the level has no goal, so say where to go with --to X,Y")
        };
        let to = self.to.or(level.goal.map(|goal| goal.centre)).ok_or_else(no_goal)?;
        let from = self.from.unwrap_or(level.start);
        Ok(Query { from, to, shape: self.shape.applied_to(level.tuning.shape) }.checked()?)
    }
}

fn answer(router: &mut Router, Query { from, to, shape }: Query) -> Result<Answer, OutOfRange> {
    let reach = router.reach_for(from, to, shape)?;
    let mut answer = Answer {
        reachable: false,
        // With no walls there is no limit, but JSON has no infinity.
        widest: reach.widest.min(f64::MAX),
        bottleneck: reach.bottleneck,
        length: None,
        path: None,
        in_wall: None,
        in_solid: None,
    };
    let name_of = |end| if end == End::Start { "from" } else { "to" };
    match router.way(from, to, shape) {
        Ok(way) => {
            answer.reachable = true;
            answer.length = Some(way.length());
            answer.path = Some(way.points());
        }
        Err(NoWay::InWall { end, wall, depth, .. }) => {
            answer.in_wall = Some(InWall { end: name_of(end), wall, depth });
        }
        Err(NoWay::InSolid { end, .. }) => answer.in_solid = Some(name_of(end)),
        Err(NoWay::OutOfRange(error)) => return Err(error),
        Err(_) => {}
    }
    Ok(answer)
}

impl Answer {
    fn write_text(&self, out: &mut impl Write, query: Query, speed: f64) -> io::Result<()> {
        let largest = size_of(query.shape.with_inner_radius(0.5 * self.widest));
        let no_way_at = |end| match end {
            "from" => format!("There is no way: at its start, ({})", pair(query.from)),
            _ => format!("There is no way: at its end, ({})", pair(query.to)),
        };
        if let Some(length) = self.length {
            write!(
                out,
                "The way from ({}) to ({}) is {} long",
                pair(query.from),
                pair(query.to),
                tidy(length)
            )?;
            if speed > 0.0 {
                write!(out, ", and takes {} s", tidy(length / speed))?;
            }
            writeln!(out, ".")?;
        } else if let Some(InWall { end, wall, depth }) = self.in_wall {
            writeln!(out, "{}, the body is {} deep in wall {wall}.", no_way_at(end), tidy(depth))?;
        } else if let Some(end) = self.in_solid {
            return writeln!(out, "{}, the body is in solid ground.", no_way_at(end));
        } else if self.widest == 0.0 {
            return writeln!(out, "There is no way: the two ends are sealed apart.");
        } else if let Some([gap, needed]) =
            self.bottleneck.map(|gap| gap_and_need(gap, query.shape))
        {
            writeln!(out, "There is no way: a gap is {gap}, and the body needs {needed}.")?;
        } else {
            writeln!(out, "There is no way for a body {}.", size_of(query.shape))?;
        }
        match self.bottleneck {
            Some(gap) => writeln!(
                out,
                "The largest body that gets there is {largest}, through the gap at ({}).",
                pair(gap.bounds().centre())
            ),
            None if self.widest == f64::MAX => writeln!(out, "A body of any size gets there."),
            None => writeln!(out, "The largest body that gets there is {largest}."),
        }
    }
}

/// All of them, so that a bad row is refused before anything is printed.
fn read_queries(file: &Path) -> Result<Vec<Query>, Error> {
    let mut table = Table::new(["from_x", "from_y", "to_x", "to_y", "radius"], false);
    let mut queries = Vec::new();
    for line in table::lines(&files::read_text(file)?) {
        let Some([from_x, from_y, to_x, to_y, radius]) = table.read(line)? else { continue };
        let query = Query {
            from: DVec2::new(from_x, from_y),
            to: DVec2::new(to_x, to_y),
            shape: radius.into(),
        };
        queries.push(query.checked().map_err(|error| table.fault(error))?);
    }
    table.finish().map(|()| queries)
}
