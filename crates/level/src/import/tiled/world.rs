//! A `.world` file: which maps it has, and where each stands.

use std::path::Path;

use regex_lite::Regex;
use serde::Deserialize;

use crate::import::drawing::Drawing;
use crate::import::json;
use crate::sources::Sources;
use crate::{Error, ErrorKind};

/// Each is tried on every name in the folder.
const MOST_PATTERNS: usize = 100;

#[derive(Default, Deserialize)]
#[serde(default)]
struct World {
    maps: Vec<WorldMap>,
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WorldMap {
    pub file_name: String,
    pub x: f64,
    pub y: f64,
}

/// Adds the maps whose names match, each at the position that the two numbers in its name give.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

impl Pattern {
    fn maps(&self, names: &[String]) -> Result<Vec<WorldMap>, Error> {
        let regex = Regex::new(&self.regexp).ok().filter(|regex| regex.captures_len() == 3);
        let regex = regex.ok_or_else(|| {
            let cause = format!(
                "the pattern {:?} must be a regular expression with two groups",
                self.regexp
            );
            ErrorKind::Malformed.because(cause)
        })?;
        let place = |name: &String| {
            let numbers = regex.captures(name)?;
            let number = |group| numbers.get(group)?.as_str().parse::<f64>().ok();
            Some(WorldMap {
                file_name: name.clone(),
                x: number(1)? * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                y: number(2)? * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
            })
        };
        Ok(names.iter().filter_map(place).collect())
    }
}

pub fn maps(
    path: &Path,
    text: &str,
    sources: &Sources,
    drawing: &mut Drawing,
) -> Result<Vec<WorldMap>, Error> {
    let World { mut maps, patterns } = json::parse(text)?;
    if patterns.len() > MOST_PATTERNS {
        return Err(
            ErrorKind::TooLarge.because(format!("more than the limit of {MOST_PATTERNS} patterns"))
        );
    }
    if patterns.is_empty() {
        return Ok(maps);
    }
    let Some(mut names) = sources.names_beside(path) else {
        let cause = "this world finds maps by a pattern, and its folder cannot be looked in";
        if maps.is_empty() {
            return Err(ErrorKind::Unsupported.because(cause));
        }
        drawing.warn(format!("Some maps are left out: {cause}."));
        return Ok(maps);
    };
    // A pattern also matches a map's backups, and its exported picture.
    names.retain(|name| {
        [".tmx", ".tmj", ".json", ".xml"].iter().any(|end| name.to_lowercase().ends_with(end))
    });
    for pattern in patterns {
        maps.extend(pattern.maps(&names)?);
    }
    Ok(maps)
}
