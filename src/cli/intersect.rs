//! `wallslide intersect`.

use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use collision::{DVec2, Intersection, Segment, straddle};
use level::{Error, ErrorKind, files};
use serde::Serialize;

use super::output::{Failure, json_line};
use super::table::{self, Table};

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 280 90.6 600 38.4 400 32 480 102.4 | wallslide intersect")]
pub struct Arguments {
    /// Text with `ax ay bx by cx cy dx dy` on each line [default: standard input]
    file: Option<PathBuf>,
}

#[derive(Serialize)]
struct VerdictLine {
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<DVec2>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stretch: Option<Segment>,
    over_ab: [f64; 2],
    over_cd: [f64; 2],
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let file = arguments.file.as_deref().filter(|file| *file != Path::new("-"));
    answer_all(file, out).map_err(|failure| match failure {
        Failure::Input(error) => error.in_file(file.unwrap_or(Path::new("standard input"))).into(),
        Failure::ClosedPipe => Failure::ClosedPipe,
    })
}

fn answer_all(file: Option<&Path>, out: &mut impl Write) -> Result<(), Failure> {
    let mut table = Table::new(["ax", "ay", "bx", "by", "cx", "cy", "dx", "dy"], false);
    match file {
        Some(file) => answer(&files::read_text(file)?, &mut table, out)?,
        None => answer_standard_input(&mut table, out)?,
    }
    Ok(table.finish()?)
}

/// Line by line, so that a person or a program can ask and wait for the answer.
fn answer_standard_input(table: &mut Table<8>, out: &mut impl Write) -> Result<(), Failure> {
    let mut input = io::BufReader::new(io::stdin());
    loop {
        let mut line = Vec::new();
        let mut limited = input.by_ref().take(MAX_LINE_BYTES as u64);
        limited.read_until(b'\n', &mut line).map_err(Error::from_io)?;
        if line.is_empty() {
            return Ok(());
        }
        if line.len() == MAX_LINE_BYTES {
            return Err(ErrorKind::TooLarge
                .because("a line is longer than the limit of 1 MiB")
                .into());
        }
        answer(&files::decode(&line)?, table, out)?;
        if input.buffer().is_empty() {
            out.flush()?;
        }
    }
}

fn answer(text: &str, table: &mut Table<8>, out: &mut impl Write) -> Result<(), Failure> {
    for line in table::lines(text) {
        let Some([ax, ay, bx, by, cx, cy, dx, dy]) = table.read(line)? else { continue };
        let test = straddle(Segment::new([ax, ay], [bx, by]), Segment::new([cx, cy], [dx, dy]))
            .map_err(|error| table.fault(error))?;
        let stretch = match test.intersection {
            Intersection::Overlapping(stretch) => Some(stretch),
            Intersection::Apart | Intersection::Crossing(_) | Intersection::Touching(_) => None,
        };
        let answer = VerdictLine {
            verdict: test.intersection.verdict().name(),
            point: test.intersection.point(),
            stretch,
            over_ab: test.over_ab,
            over_cd: test.over_cd,
        };
        json_line(out, &answer)?;
    }
    Ok(())
}
