use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use collision::{DVec2, Intersection, Segment, straddle};
use level::{Error, files};
use serde::Serialize;

use super::output::{Failure, json_line};
use super::table::{self, Table};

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
        other => other,
    })
}

fn answer_all(file: Option<&Path>, out: &mut impl Write) -> Result<(), Failure> {
    let mut table = Table::new(["ax", "ay", "bx", "by", "cx", "cy", "dx", "dy"], false);
    if let Some(file) = file {
        answer(&files::read_text(file)?, &mut table, out)?;
    } else {
        // Line by line, so that a person or a program can ask and wait for the answer.
        let (mut input, mut line) = (io::BufReader::new(io::stdin()), Vec::new());
        while input.by_ref().take(1 << 20).read_until(b'\n', &mut line).map_err(Error::new)? > 0 {
            if line.len() == 1 << 20 {
                return Err(Error::new("a line is longer than the limit of 1 MiB").into());
            }
            answer(&files::decode(&std::mem::take(&mut line))?, &mut table, out)?;
            if input.buffer().is_empty() {
                out.flush()?;
            }
        }
    }
    Ok(table.finish()?)
}

fn answer(text: &str, table: &mut Table<8>, out: &mut impl Write) -> Result<(), Failure> {
    for line in table::lines(text) {
        let Some([ax, ay, bx, by, cx, cy, dx, dy]) = table.read(line)? else { continue };
        let test = straddle(Segment::new([ax, ay], [bx, by]), Segment::new([cx, cy], [dx, dy]))
            .map_err(|error| table.fault(error))?;
        let stretch = if let Intersection::Overlapping(stretch) = test.intersection {
            Some(stretch)
        } else {
            None
        };
        let (verdict, point) = (test.intersection.verdict().name(), test.intersection.point());
        json_line(
            out,
            &VerdictLine { verdict, point, stretch, over_ab: test.over_ab, over_cd: test.over_cd },
        )?;
    }
    Ok(())
}
