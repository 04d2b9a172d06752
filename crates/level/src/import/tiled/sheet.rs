//! A layer with its groups folded in and its content decoded, and the guess at whether it is walls.

use std::collections::BTreeSet;
use std::rc::Rc;

use collision::DVec2;

use super::cells::{self, Cells};
use super::library::{Library, Placed, Tilesets};
use super::model::{Layer, Object, Property};
use super::shapes::{self, ID_BITS};
use crate::Error;
use crate::import::drawing::Drawing;
use crate::import::layers::{Evidence, Found, Guess, Take};
use crate::import::words;

/// What a layer takes from the groups that it is in.
#[derive(Clone, Default)]
pub struct Inherited {
    groups: Rc<[Rc<str>]>,
    pub offset: DVec2,
    pub is_hidden: bool,
    pub opacity: Option<f64>,
    pub tints: Rc<[Rc<str>]>,
    /// The effects that it has and the picture leaves out.
    pub effects: Vec<&'static str>,
    /// `Some(None)` if it is stated not to be solid.
    evidence: Option<Option<Evidence>>,
}

impl Inherited {
    pub fn at(offset: DVec2) -> Self {
        Self { offset, ..Self::default() }
    }
}

pub struct Sheet {
    pub name: String,
    pub context: Inherited,
    pub cells: Vec<Cells>,
    /// The ids of its tiles, without their flags.
    pub used: BTreeSet<u32>,
    pub objects: Vec<(Object, Option<Placed>)>,
    /// Whether lower objects are in front, and not later ones.
    pub is_drawn_top_down: bool,
    pub properties: Vec<Property>,
    /// That of an image layer, and its colour that stands for none.
    pub image: String,
    pub clear_colour: String,
}

/// Adds these layers, and those in their groups, to `sheets`.
pub fn flatten(
    layers: Vec<Layer>,
    parent: &Inherited,
    library: &mut Library,
    drawing: &mut Drawing,
    sheets: &mut Vec<Sheet>,
) -> Result<(), Error> {
    for mut layer in layers {
        layer.stated = library.interpret(&layer.class, &mut layer.properties)?;
        let mut context = Inherited {
            groups: parent.groups.clone(),
            offset: parent.offset + DVec2::new(layer.offsetx, layer.offsety),
            is_hidden: parent.is_hidden || layer.visible == Some(false),
            opacity: Some(parent.opacity.unwrap_or(1.0) * layer.opacity.unwrap_or(1.0)),
            tints: parent.tints.clone(),
            effects: effects(&layer, &parent.effects),
            evidence: match layer.labels().is_solid() {
                Some(false) => Some(None),
                Some(true) => Some(layer.labels().evidence()).max(parent.evidence),
                None => parent.evidence,
            },
        };
        if !layer.tintcolor.is_empty() {
            context.tints =
                parent.tints.iter().cloned().chain([layer.tintcolor.as_str().into()]).collect();
        }
        if layer.kind == "group" {
            context.groups = parent.groups.iter().cloned().chain([layer.name.into()]).collect();
            flatten(layer.layers, &context, library, drawing, sheets)?;
            continue;
        }
        let cells = cells::decode(&mut layer, library.sources)?.unwrap_or_else(|| {
            let name = &layer.name;
            let packing = format!("{} {}", layer.encoding, layer.compression);
            drawing.warn(format!(
                "Layer {name:?} is left out: its encoding, {:?}, is not read.",
                packing.trim()
            ));
            Vec::new()
        });
        let objects = layer
            .objects
            .into_iter()
            .filter_map(|object| library.resolve(object, drawing).transpose());
        sheets.push(Sheet {
            objects: objects.collect::<Result<_, _>>()?,
            name: layer.name,
            is_drawn_top_down: layer.draworder != "index",
            properties: layer.properties,
            image: layer.image,
            clear_colour: layer.transparentcolor,
            context,
            used: used_ids(&cells),
            cells,
        });
    }
    Ok(())
}

fn effects(layer: &Layer, inherited: &[&'static str]) -> Vec<&'static str> {
    let own = [
        (layer.repeatx || layer.repeaty, "the repeats of an image layer"),
        (
            [layer.parallaxx, layer.parallaxy].into_iter().flatten().any(|factor| factor != 1.0),
            "parallax",
        ),
        (!["", "normal"].contains(&layer.mode.as_str()), "blend modes"),
    ];
    own.into_iter()
        .filter(|(has, effect)| *has || inherited.contains(effect))
        .map(|(_, effect)| effect)
        .collect()
}

fn used_ids(cells: &[Cells]) -> BTreeSet<u32> {
    // A run of one tile is looked up once.
    let runs = cells.iter().flat_map(|cells| cells.ids.chunk_by(u32::eq));
    let mut used = BTreeSet::new();
    used.extend(runs.map(|run| run[0] & ID_BITS).filter(|&id| id != 0));
    used
}

impl Sheet {
    pub fn describe(&self, tilesets: &Tilesets) -> Found {
        Found {
            name: self.name.clone(),
            groups: self.context.groups.clone(),
            guess: self.guess(tilesets),
        }
    }

    /// Whether some object here is called a wall. Its unlabelled neighbours then are walls too.
    pub fn names_walls(&self) -> bool {
        self.objects.iter().any(|(object, _)| {
            object.labels().stated.is_none() && object.labels().is_solid() == Some(true)
        })
    }

    /// In a layer that is painted with both tiles of a tileset of two, the first, which means "no".
    pub fn open_tile(&self, tilesets: &Tilesets) -> Option<u32> {
        let used = &self.used;
        let is_open = |&id: &u32| used.contains(&(id + 1)) && tilesets.tile(id).is_first_of_two();
        used.iter().copied().find(is_open)
    }

    fn guess(&self, tilesets: &Tilesets) -> Option<Guess> {
        let used = &self.used;
        if (used.is_empty() && self.objects.is_empty()) || self.context.evidence == Some(None) {
            return None;
        }
        let has_gaps =
            || self.cells.iter().flat_map(|cells| &cells.ids).any(|gid| gid & ID_BITS == 0);
        let has_shapes = || {
            self.objects.iter().any(|(object, tile)| {
                tile.is_none() && !is_place(object) && shapes::outline(object).is_some()
            })
        };
        let of_tiles =
            used.iter().any(|&id| tilesets.tile(id).is_marked()).then_some(Evidence::Stated);
        let of_objects =
            self.objects.iter().filter(|(object, tile)| is_marked(object, tile.as_ref(), false));
        let of_objects =
            of_objects.map(|(object, _)| object.labels().evidence().unwrap_or(Evidence::Stated));
        let marked = of_objects.chain(of_tiles).max();

        let firmed = |evidence| {
            if evidence == Evidence::Named && has_shapes() {
                Evidence::NamedShapes
            } else {
                evidence
            }
        };
        let guess = if let Some(Some(evidence)) = self.context.evidence {
            Guess::new(
                firmed(evidence.max(marked.unwrap_or(evidence))),
                Take::All,
                "by their names or properties",
            )
        } else if let Some(evidence) = marked {
            Guess::new(firmed(evidence), Take::Marked, "where tiles or objects are marked solid")
        } else if !used.is_empty() && words::is_walk_mask(&self.name) {
            Guess::new(Evidence::Stated, Take::All, "as they mark where one cannot walk")
        } else if self.context.is_hidden && used.len() == 1 && has_gaps() {
            Guess::new(Evidence::Marker, Take::All, "as they are hidden, and painted with one tile")
        } else if self.context.is_hidden || words::is_passable(&self.name) {
            return None;
        } else if has_shapes() {
            Guess::new(Evidence::Fair, Take::All, "as they have shapes")
        } else if !used.is_empty() && has_gaps() {
            // A layer with no empty cell is a floor.
            Guess::new(Evidence::Weak, Take::All, "as they have tiles and gaps")
        } else {
            return None;
        };
        Some(guess)
    }
}

/// Whether an object marks a start or a goal, and so is no wall.
pub fn is_place(object: &Object) -> bool {
    let labels = object.labels();
    let is_named = words::spawn_score(object.name()).max(words::spawn_score(labels.class)) > 0
        || words::is_goal(object.name())
        || words::is_goal(labels.class);
    labels.is_solid() != Some(true) && is_named
}

/// Whether an object is a wall in a layer that is not wholly solid.
pub fn is_marked(object: &Object, tile: Option<&Placed>, among_walls: bool) -> bool {
    let labels = object.labels();
    labels.is_solid().unwrap_or_else(|| match tile {
        Some(tile) => tile.is_marked(),
        None => {
            among_walls
                && (words::is_terrain(labels.class)
                    || (labels.class.is_empty()
                        && words::is_label(object.name())
                        && !words::is_passable(object.name())))
        }
    })
}
