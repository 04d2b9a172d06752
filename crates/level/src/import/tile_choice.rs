//! Which of a layer's tiles or IntGrid values are walls, and the list of them for the user to choose from.

use std::collections::{BTreeMap, HashMap};

use crate::{Layer, LayerTile, Options};

/// Of one layer. More could not be looked through.
pub const MOST_LISTED: usize = 1000;

/// A tile by its tileset's name, or an IntGrid value by its own, and its number.
#[derive(Clone, Copy)]
pub struct TileName<'a> {
    pub set: &'a str,
    pub number: i64,
}

impl std::fmt::Display for TileName<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // A name is copied for each of its tiles, so a very long one is cut.
        let space = if self.set.is_empty() { "" } else { " " };
        write!(f, "{:.80}{space}#{}", self.set, self.number)
    }
}

#[derive(Default)]
pub struct TileChoice {
    switches: BTreeMap<String, BTreeMap<String, bool>>,
    /// For each layer, whether each tile is solid.
    seen: HashMap<String, HashMap<String, bool>>,
}

impl TileChoice {
    pub fn new(options: &Options) -> Self {
        let mut switches = options.tile_switches.clone();
        switches.retain(|layer, _| options.switches.get(layer) != Some(&false));
        Self { switches, seen: HashMap::new() }
    }

    /// What the user has said of a tile or, failing that, `by_its_layer`.
    pub fn is_solid(&mut self, layer: &str, tile: TileName, by_its_layer: bool) -> bool {
        let name = tile.to_string();
        let switch = self.switches.get(layer).and_then(|switches| switches.get(&name));
        let is_solid = switch.copied().unwrap_or(by_its_layer);
        if !self.seen.contains_key(layer) {
            self.seen.insert(layer.to_owned(), HashMap::new());
        }
        if let Some(seen) = self.seen.get_mut(layer).filter(|seen| seen.len() < MOST_LISTED) {
            *seen.entry(name).or_default() |= is_solid;
        }
        is_solid
    }

    /// Gives each layer its tiles, tileset by tileset in the order of their numbers.
    pub fn list_in(mut self, layers: &mut [Layer]) {
        for layer in layers {
            let seen = self.seen.remove(&layer.name).into_iter().flatten();
            layer.tiles = seen.map(|(name, is_solid)| LayerTile { name, is_solid }).collect();
            layer.tiles.sort_by_cached_key(|tile| {
                let (set, number) = tile.name.rsplit_once('#').unwrap_or_default();
                (set.to_owned(), number.parse::<i64>().ok())
            });
        }
    }
}
