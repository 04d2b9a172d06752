//! A layer with its groups folded in and its content decoded, and the guess at whether it is walls.

use std::collections::HashSet;

use collision::DVec2;

use super::cells::{self, Cells};
use super::library::{Library, Placed};
use super::model::{Layer, Object};
use super::shapes::{self, ID_BITS};
use crate::Error;
use crate::import::drawing::Drawing;
use crate::import::layers::{Evidence, Found, Guess, Take};
use crate::import::words;

/// What a layer takes from the groups that it is in.
#[derive(Clone, Default)]
pub struct Inherited {
    groups: Vec<String>,
    pub offset: DVec2,
    is_hidden: bool,
    is_solid: Option<bool>,
}

pub struct Sheet {
    name: String,
    pub context: Inherited,
    pub cells: Vec<Cells>,
    pub objects: Vec<(Object, Option<Placed>)>,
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
        let mut context = Inherited {
            groups: parent.groups.clone(),
            offset: parent.offset + DVec2::new(layer.offsetx, layer.offsety),
            is_hidden: parent.is_hidden || layer.visible == Some(false),
            is_solid: layer.labels().is_solid().or(parent.is_solid),
        };
        if layer.kind == "group" {
            context.groups.push(layer.name);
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
            context,
            cells,
        });
    }
    Ok(())
}

impl Sheet {
    pub fn describe(&self, library: &Library) -> Found {
        Found {
            name: self.name.clone(),
            groups: self.context.groups.clone(),
            guess: self.guess(library),
        }
    }

    /// Whether some object here is called a wall. Its unlabelled neighbours then are walls too.
    pub fn names_walls(&self) -> bool {
        self.objects.iter().any(|(object, _)| {
            object.labels().stated().is_none() && object.labels().is_solid() == Some(true)
        })
    }

    fn guess(&self, library: &Library) -> Option<Guess> {
        let ids = || self.cells.iter().flat_map(|cells| &cells.ids).map(|gid| gid & ID_BITS);
        // A run of one tile is hashed once.
        let runs = self.cells.iter().flat_map(|cells| cells.ids.chunk_by(u32::eq));
        let used: HashSet<u32> = runs.map(|run| run[0] & ID_BITS).filter(|&id| id != 0).collect();
        let has_shapes = self.objects.iter().any(|(object, tile)| {
            tile.is_none() && !is_spawn(object) && shapes::outline(object).is_some()
        });
        match self.context.is_solid {
            _ if used.is_empty() && self.objects.is_empty() => None,
            Some(true) => {
                Some(Guess::new(Evidence::Strong, Take::All, "by their names or properties"))
            }
            Some(false) => None,
            None if used.iter().any(|&id| library.tile(id).is_marked())
                || self
                    .objects
                    .iter()
                    .any(|(object, tile)| is_marked(object, tile.as_ref(), false)) =>
            {
                Some(Guess::new(
                    Evidence::Strong,
                    Take::Marked,
                    "where tiles or objects are marked solid",
                ))
            }
            None if self.context.is_hidden || words::is_passable(&self.name) => None,
            None if has_shapes => {
                Some(Guess::new(Evidence::Fair, Take::All, "as they have shapes"))
            }
            // A layer with no empty cell is a floor.
            None if !used.is_empty() && ids().any(|id| id == 0) => {
                Some(Guess::new(Evidence::Weak, Take::All, "as they have tiles and gaps"))
            }
            None => None,
        }
    }
}

pub fn is_spawn(object: &Object) -> bool {
    let labels = object.labels();
    labels.is_solid() != Some(true)
        && words::spawn_score(labels.name).max(words::spawn_score(labels.class)) > 0
}

/// Whether an object is a wall in a layer that is not wholly solid.
pub fn is_marked(object: &Object, tile: Option<&Placed>, among_walls: bool) -> bool {
    let labels = object.labels();
    labels.is_solid().unwrap_or_else(|| match tile {
        Some(tile) => tile.is_marked(),
        None => {
            among_walls
                && (words::is_terrain(labels.class)
                    || (labels.class.is_empty() && !words::is_passable(labels.name)))
        }
    })
}
