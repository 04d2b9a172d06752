//! Which layers are walls: the ones named, or else the best guess.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::drawing::{Drawing, GroupKey};
use super::words::{listed, matching};
use crate::{Error, ErrorKind, Layer, Options};

/// How much of a layer becomes walls.
#[derive(Clone, Copy, PartialEq)]
pub enum Take {
    Nothing,
    /// Only the tiles that the user has switched on.
    Picked,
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
    /// It has a name such as "Walls", which art may have too.
    Named,
    /// It is hidden, and painted with one tile.
    Marker,
    /// It has shapes, and a name or a class such as "Walls". Shapes are not art.
    NamedShapes,
    /// The file says so, with a property, a collision shape or a name such as "Collision".
    Stated,
}

/// Why a layer may be walls, and how much of it.
#[derive(Clone, Copy)]
pub struct Guess {
    pub evidence: Evidence,
    take: Take,
    /// Ends the sentence "Guessed as walls, ...".
    why: &'static str,
}

impl Guess {
    pub fn new(evidence: Evidence, take: Take, why: &'static str) -> Self {
        Self { evidence, take, why }
    }
}

/// A layer as an importer found it.
pub struct Found {
    pub name: String,
    /// The groups that it is in.
    pub groups: Rc<[Rc<str>]>,
    pub guess: Option<Guess>,
}

impl Found {
    /// The names by which it can be chosen: its groups', and its own.
    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.groups.iter().map(|group| &**group).chain([self.name.as_str()])
    }
}

/// What becomes of a layer.
pub struct Taken {
    pub take: Take,
    /// The group that the user has put it in.
    pub group: Option<GroupKey>,
}

/// Says how much to take of each layer, and notes the choice in the drawing.
pub fn choose(
    found: &[Found],
    options: &Options,
    drawing: &mut Drawing,
) -> Result<Vec<Taken>, Error> {
    let named = resolve_names(found, &options.layers)?;
    let groups = resolve_groups(found, options)?;
    let strongest = found.iter().filter_map(|layer| layer.guess).map(|guess| guess.evidence).max();
    let mut guessed: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    let has_picked_tile = |layer: &str| {
        options.tile_switches.get(layer).is_some_and(|tiles| tiles.values().any(|&is_on| is_on))
    };
    let mut takes = Vec::new();
    for layer in found {
        let switch = options.switches.get(&layer.name).copied();
        let group = layer.names().filter_map(|name| groups.get(name)).last().cloned();
        let take = if switch == Some(false) {
            Take::Nothing
        } else if let Some(guess) = layer.guess
            && named.is_empty()
            && group.is_none()
            && Some(guess.evidence) == strongest
        {
            guessed.entry(guess.why).or_default().insert(&layer.name);
            guess.take
        } else if has_picked_tile(&layer.name) {
            Take::Picked
        } else if switch == Some(true)
            || group.is_some()
            || layer.names().any(|name| named.contains(name))
        {
            Take::All
        } else {
            Take::Nothing
        };
        takes.push(Taken { take, group });
    }

    let layers = list_layers(found, &takes);
    if is_all_guessed(options)
        && let Some(doubt) = strongest.and_then(|strongest| doubt(found, strongest))
    {
        drawing.warn(doubt);
        drawing.report.is_doubtful = true;
    }
    let report = &mut drawing.report;
    report.layers = layers;
    for (why, names) in guessed {
        report.notes.push(format!("Guessed as walls, {why}: {}.", listed(names)));
    }
    let skipped = report.layers.iter().filter(|layer| !layer.is_solid);
    let skipped: Vec<_> = skipped.map(|layer| layer.name.as_str()).collect();
    if !skipped.is_empty() {
        report.notes.push(format!("Skipped: {}.", listed(skipped)));
    }
    Ok(takes)
}

/// Whether the user has left the choice of layers to be guessed.
pub fn is_all_guessed(options: &Options) -> bool {
    options.layers.is_empty()
        && options.switches.is_empty()
        && options.tile_switches.is_empty()
        && options.collision_layers.is_empty()
}

/// The group for each of the file's names that the user has put on a collision layer.
fn resolve_groups<'a>(
    found: &'a [Found],
    options: &Options,
) -> Result<BTreeMap<&'a str, GroupKey>, Error> {
    let mut groups = BTreeMap::new();
    for (name, &layer) in options.collision_layers.iter().filter(|&(_, &layer)| layer != 0) {
        let key = GroupKey { name: name.clone(), layer, is_one_way: false };
        let names = resolve_names(found, std::slice::from_ref(name))?;
        groups.extend(names.into_iter().map(|name| (name, key.clone())));
    }
    Ok(groups)
}

/// A warning, if the evidence for the guess is weak or divided.
fn doubt(found: &[Found], strongest: Evidence) -> Option<String> {
    let names = |is_wanted: &dyn Fn(Option<Evidence>) -> bool| -> BTreeSet<&str> {
        let wanted =
            found.iter().filter(|layer| is_wanted(layer.guess.map(|guess| guess.evidence)));
        wanted.map(|layer| layer.name.as_str()).collect()
    };
    let taken = names(&|evidence| evidence == Some(strongest));
    let is_weak = strongest <= Evidence::Fair;
    let least_rival = if is_weak { None } else { Some(Evidence::Named) };
    let rivals = &names(&|evidence| evidence >= least_rival) - &taken;
    if rivals.is_empty() && !(is_weak && taken.len() > 1) {
        return None;
    }
    let why = if is_weak {
        "Nothing says which layers are walls"
    } else {
        "Other layers may be walls too"
    };
    Some(format!("{why}. Taken: {}. Not taken: {}.", listed(taken), listed(rivals)))
}

/// The file's names for the layers and groups that the user asked for.
fn resolve_names<'a>(found: &'a [Found], wanted: &[String]) -> Result<BTreeSet<&'a str>, Error> {
    let all_names = found.iter().flat_map(Found::names);
    let mut named = BTreeSet::new();
    for wanted in wanted {
        let matches = matching(wanted, all_names.clone());
        if matches.is_empty() {
            let names = listed(all_names.collect::<BTreeSet<_>>());
            let cause = format!("there is no layer {wanted:?}; the layers are {names}");
            return Err(ErrorKind::UnknownName.because(cause));
        }
        named.extend(matches);
    }
    Ok(named)
}

/// Each name once, in the file's order. It is solid if any layer of that name is.
fn list_layers(found: &[Found], takes: &[Taken]) -> Vec<Layer> {
    let taken = found.iter().zip(takes).filter(|(_, taken)| taken.take != Take::Nothing);
    let solid: BTreeSet<_> = taken.map(|(layer, _)| &layer.name).collect();
    let mut seen = BTreeSet::new();
    found
        .iter()
        .filter(|layer| seen.insert(&layer.name))
        .map(|layer| Layer {
            name: layer.name.clone(),
            is_solid: solid.contains(&layer.name),
            tiles: Vec::new(),
        })
        .collect()
}
