//! Which layers are walls: the ones named, or else the best guess.

use std::collections::{BTreeMap, BTreeSet};

use super::drawing::Drawing;
use super::words::{listed, matching};
use crate::{Error, ErrorKind, Layer, Options};

/// How much of a layer becomes walls.
#[derive(Clone, Copy, PartialEq)]
pub enum Take {
    Nothing,
    /// Only what the file marks as solid.
    Marked,
    All,
}

/// The strength of a reason to think that a layer is walls. Only the strongest in a file is acted on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// Nothing better: it has content.
    Weak,
    /// It has shapes, which are usually drawn for a purpose.
    Fair,
    /// The file says so.
    Strong,
}

/// A layer as an importer found it.
pub struct Found {
    pub name: String,
    /// The groups that it is in.
    pub groups: Vec<String>,
    pub guess: Option<(Evidence, Take, &'static str)>,
}

/// Says how much to take of each layer, and notes the choice in the drawing.
pub fn choose(
    found: &[Found],
    options: &Options,
    drawing: &mut Drawing,
) -> Result<Vec<Take>, Error> {
    let all_names = || {
        found.iter().flat_map(|layer| layer.groups.iter().chain([&layer.name])).map(String::as_str)
    };
    let mut named = BTreeSet::new();
    for wanted in &options.layers {
        let matches = matching(wanted, all_names());
        if matches.is_empty() {
            let names: BTreeSet<_> = all_names().collect();
            return Err(ErrorKind::UnknownName.because(format!(
                "there is no layer {wanted:?}; the layers are {}",
                listed(names)
            )));
        }
        named.extend(matches);
    }
    let best = found.iter().filter_map(|layer| layer.guess).map(|guess| guess.0).max();
    let mut guessed: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let mut take = |layer| {
        let layer: &Found = layer;
        let is_named =
            layer.groups.iter().chain([&layer.name]).any(|name| named.contains(name.as_str()));
        match (options.switches.get(&layer.name), layer.guess) {
            (Some(false), _) => Take::Nothing,
            (_, Some((evidence, take, why))) if named.is_empty() && Some(evidence) == best => {
                guessed.entry(why).or_default().insert(&layer.name);
                take
            }
            (switch, _) if is_named || switch.is_some() => Take::All,
            _ => Take::Nothing,
        }
    };
    let takes: Vec<Take> = found.iter().map(&mut take).collect();
    let solid: BTreeSet<_> = found
        .iter()
        .zip(&takes)
        .filter(|(_, take)| **take != Take::Nothing)
        .map(|(layer, _)| &layer.name)
        .collect();
    let mut listed_already = BTreeSet::new();
    let layers = found.iter().filter(|layer| listed_already.insert(&layer.name));
    let report = &mut drawing.report;
    report.layers = layers
        .map(|layer| Layer { name: layer.name.clone(), is_solid: solid.contains(&layer.name) })
        .collect();
    report.notes.extend(
        guessed
            .into_iter()
            .map(|(why, names)| format!("Guessed as walls, {why}: {}.", listed(names))),
    );
    let skipped: Vec<_> = report
        .layers
        .iter()
        .filter(|layer| !layer.is_solid)
        .map(|layer| layer.name.as_str())
        .collect();
    if !skipped.is_empty() {
        report.notes.push(format!("Skipped: {}.", listed(skipped)));
    }
    Ok(takes)
}
