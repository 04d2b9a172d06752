//! RON as all of wallslide's files spell it, with errors in plain words.

use crate::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Reads RON as the level format spells it, with an optional value written bare.
pub fn from_ron<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    ron_options().from_str(text).map_err(|error| {
        let place = error.span.end;
        let code = || text.lines().map(|line| line.split("//").next().unwrap_or_default());
        let count = |bracket| code().map(|line| line.matches(bracket).count()).sum::<usize>();
        let is_unfinished =
            place.line >= text.trim_end().lines().count() && count('(') > count(')');
        let cause = match error.code {
            _ if text.trim().is_empty() => "the file is empty".to_owned(),
            _ if is_unfinished => "the file is cut off".to_owned(),
            ron::Error::NoSuchStructField { found, expected, .. } => {
                format!("unknown field `{found}`; the fields are {}", expected.join(", "))
            }
            ron::Error::MissingStructField { field, .. } => {
                format!("the field `{field}` is missing")
            }
            other => other.to_string(),
        };
        Error::new(cause).at(place.line, place.col)
    })
}

/// Writes RON, breaking into lines only the outer `depth` levels.
pub fn to_ron(value: &impl Serialize, depth: usize) -> Result<String, Error> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    Ok(ron_options().to_string_pretty(value, layout).map_err(Error::new)? + "\n")
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
