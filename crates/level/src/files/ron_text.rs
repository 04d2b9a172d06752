//! RON as all of wallslide's files spell it, with errors in plain words.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind};

/// Reads RON as the level format spells it, with an optional value written bare.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    ron_options().from_str(text).map_err(|error| {
        let place = error.span.end;
        let explained = if text.trim().is_empty() {
            ErrorKind::Malformed.because("the file is empty")
        } else if is_cut_off(text, place.line) {
            ErrorKind::Malformed.because("the file is cut off")
        } else {
            in_plain_words(error.code)
        };
        explained.at(place.line, place.col)
    })
}

/// Writes RON, breaking into lines only the outer `depth` levels.
pub fn to_ron(value: &impl Serialize, depth: usize) -> Result<String, Error> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    let text = ron_options().to_string_pretty(value, layout).map_err(Error::new)?;
    Ok(text + "\n")
}

/// Refuses a version of a `format`, such as "level", that is not from 1 to `newest`.
pub fn check_version(format: &str, version: u32, newest: u32) -> Result<(), Error> {
    if version == 0 {
        return Err(ErrorKind::Malformed.because(format!("there is no {format} version 0")));
    }
    if version > newest {
        return Err(ErrorKind::NewerVersion.because(format!(
            "{format} version {version} is newer than this program, which reads version {newest}"
        )));
    }
    Ok(())
}

/// The number in a text's first `version` field. It is found without parsing, since a newer file may
/// give fields that are not known before its version.
pub fn declared_version(text: &str) -> Option<u32> {
    let value =
        text.split("version").skip(1).find_map(|rest| rest.trim_start().strip_prefix(':'))?;
    let digits = value.trim_start().split(|letter: char| !letter.is_ascii_digit()).next()?;
    digits.parse().ok()
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Whether reading failed on the last line, with brackets still open.
fn is_cut_off(text: &str, failed_line: usize) -> bool {
    let code = || text.lines().map(|line| line.split("//").next().unwrap_or_default());
    let count = |bracket| code().map(|line| line.matches(bracket).count()).sum::<usize>();
    failed_line >= text.trim_end().lines().count() && count('(') > count(')')
}

fn in_plain_words(error: ron::Error) -> Error {
    const POINT: &str = "expected a point, such as (10, 20)";
    match error {
        ron::Error::NoSuchStructField { found, expected, .. } => ErrorKind::Malformed
            .because(format!("unknown field `{found}`; the fields are {}", expected.join(", "))),
        ron::Error::MissingStructField { field, .. } => {
            ErrorKind::Malformed.because(format!("the field `{field}` is missing"))
        }
        ron::Error::ExpectedNamedStructLike("DVec2")
        | ron::Error::ExpectedDifferentStructName { expected: "DVec2", .. } => {
            ErrorKind::Malformed.because(POINT)
        }
        ron::Error::ExpectedDifferentLength { expected, .. } if expected.contains("2 f64") => {
            ErrorKind::Malformed.because(POINT)
        }
        ron::Error::ExpectedIdentifier => ErrorKind::Malformed
            .because("expected a name here: each value has one, as in GoTo(point: (10, 20))"),
        // The only messages of the formats' own are from checking a value as it is read.
        ron::Error::Message(message) => ErrorKind::OutOfRange.because(message),
        other => ErrorKind::Malformed.because(other),
    }
}
