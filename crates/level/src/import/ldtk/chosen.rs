//! Which of a project's layers are walls, and the drawing of those.

use std::collections::{BTreeSet, HashMap, HashSet};

use collision::{DAffine2, DVec2};

use super::model::{Definitions, Entity, Layer, LayerDefinition, Tile, Tileset};
use super::{entities, values};
use crate::import::drawing::Drawing;
use crate::import::layers::{self, Evidence, Found, Guess, Take, Taken};
use crate::import::tile_choice::TileName;
use crate::import::{properties, words};
use crate::{Error, MapObject, Options};

pub struct Chosen<'a> {
    layers: HashMap<&'a str, (&'a LayerDefinition, Taken)>,
    /// The properties that the user has named.
    named: Vec<String>,
    tilesets: HashMap<i64, &'a Tileset>,
    /// Each tileset and tile id that has a tag such as "Solid".
    tagged: HashSet<(Option<i64>, Option<i64>)>,
}

impl<'a> Chosen<'a> {
    pub fn new(
        definitions: &'a Definitions,
        layers: &[Vec<Layer>],
        options: &Options,
        drawing: &mut Drawing,
    ) -> Result<Self, Error> {
        let tagged = tagged_tiles(&definitions.tilesets, &options.properties);
        let has_tagged_tile = |layer: &&Layer| {
            layer.tiles().any(|tile| tagged.contains(&(layer.tileset, tile.t)))
                || layer
                    .entity_instances
                    .iter()
                    .any(|entity| stated(entity, &options.properties) == Some(true))
        };
        let with_tags: HashSet<&str> = layers
            .iter()
            .flatten()
            .filter(has_tagged_tile)
            .map(|layer| layer.name.as_str())
            .collect();
        let describe = |layer: &LayerDefinition| {
            let by_tags = Guess::new(
                Evidence::Stated,
                Take::Marked,
                "where tiles or entities are marked solid",
            );
            let by_name = Guess::new(Evidence::Named, Take::All, "by their names");
            let guess = if values::is_int_grid(layer) {
                values::guess(layer)
            } else if with_tags.contains(layer.identifier.as_str()) {
                Some(by_tags)
            } else if words::is_collision(&layer.identifier) {
                Some(by_name)
            } else {
                // Such a layer is usually art, so it is a last resort.
                words::is_wall(&layer.identifier).then_some(Guess::new(
                    Evidence::Weak,
                    Take::All,
                    "by their names",
                ))
            };
            Found { name: layer.identifier.clone(), groups: Default::default(), guess }
        };
        let found: Vec<_> = definitions.layers.iter().map(describe).collect();
        let takes = definitions.layers.iter().zip(layers::choose(&found, options, drawing)?);
        Ok(Self {
            layers: takes.map(|(layer, take)| (layer.identifier.as_str(), (layer, take))).collect(),
            tilesets: definitions.tilesets.iter().map(|tileset| (tileset.uid, tileset)).collect(),
            tagged,
            named: options.properties.clone(),
        })
    }

    pub fn definition(&self, layer: &Layer) -> Option<&'a LayerDefinition> {
        self.layers.get(layer.name.as_str()).map(|(definition, _)| *definition)
    }

    fn take(&self, layer: &Layer) -> Take {
        self.layers.get(layer.name.as_str()).map_or(Take::Nothing, |(_, taken)| taken.take)
    }

    pub fn tileset(&self, uid: Option<i64>) -> Option<&'a Tileset> {
        self.tilesets.get(&uid?).copied()
    }

    pub fn tile_name(&self, layer: &Layer, id: Option<i64>) -> TileName<'a> {
        let set = self.tileset(layer.tileset).map_or("", |tileset| &tileset.identifier);
        TileName { set, number: id.unwrap_or_default() }
    }

    /// A tile's top left corner in its layer, and its width. One that is larger than its cell is placed by the
    /// layer's pivot, and flipped about the cell.
    pub fn tile_corner_and_size(&self, layer: &Layer, tile: &Tile) -> (DVec2, f64) {
        let size = self.tileset(layer.tileset).and_then(|tileset| tileset.tile_grid_size);
        let size = size.unwrap_or(layer.cell);
        let pivot =
            self.definition(layer).map(|layer| DVec2::new(layer.tile_pivot_x, layer.tile_pivot_y));
        let pivot = (tile.flips() - pivot.unwrap_or_default()).abs();
        (tile.px + pivot * (layer.cell - size), size)
    }

    pub fn is_wall(&self, layer: &Layer, entity: &Entity) -> bool {
        let is_place = words::spawn_score(&entity.name) > 0 || words::is_goal(&entity.name);
        match (self.take(layer), stated(entity, &self.named)) {
            (Take::All, None | Some(true)) | (Take::Marked, Some(true)) => !is_place,
            _ => false,
        }
    }

    pub fn draw(&self, layer: &Layer, origin: DVec2, drawing: &mut Drawing) -> Result<(), Error> {
        drawing.draw_into(
            self.layers.get(layer.name.as_str()).and_then(|(_, taken)| taken.group.clone()),
        );
        for entity in &layer.entity_instances {
            let corner = origin + entity.corner();
            let is_wall = self.is_wall(layer, entity);
            drawing
                .objects
                .push(MapObject { is_wall, ..entities::describe(entity, layer, origin) });
            for field in &entity.fields {
                drawing.doubt_property(properties::doubtful(
                    &field.name,
                    &field.value,
                    &self.named,
                ));
            }
            if is_wall {
                draw_box(corner, entity.size(), drawing)?;
            } else {
                drawing.things.offer(
                    &entity.name,
                    "",
                    corner + entity.size() / 2.0,
                    entity.size(),
                    None,
                );
            }
        }
        let Some(definition) = self.definition(layer) else { return Ok(()) };
        drawing.any_cell = Some(layer.cell);
        if self.take(layer) != Take::Nothing {
            drawing.note_tile_size(DVec2::splat(layer.cell));
        }
        if layer.kind == "IntGrid" {
            self.draw_cells(layer, definition, origin, drawing);
            Ok(())
        } else {
            self.draw_tiles(layer, origin, drawing)
        }
    }

    fn draw_cells(
        &self,
        layer: &Layer,
        definition: &LayerDefinition,
        origin: DVec2,
        drawing: &mut Drawing,
    ) {
        let take = self.take(layer);
        let mut used = BTreeSet::new();
        used.extend(layer.int_grid_csv.chunk_by(i64::eq).map(|run| run[0]));
        let is_all_painted = !used.remove(&0);
        let mut open = HashMap::new();
        if take == Take::Marked {
            open.extend(values::open_values(definition, is_all_painted));
        }
        let names: HashMap<_, _> =
            definition.values().map(|(number, value)| (number, value.name())).collect();
        let mut solid = HashSet::new();
        for number in used {
            let name = TileName { set: names.get(&number).unwrap_or(&""), number };
            let by_its_layer =
                take == Take::All || (take == Take::Marked && !open.contains_key(&number));
            if drawing.tiles.is_solid(&layer.name, name, by_its_layer) {
                solid.insert(number);
            } else if let Some(name) = open.get(&number) {
                drawing.note(format!("Skipped the value {name:?} of {:?}.", layer.name));
            }
        }
        if take != Take::Nothing {
            let placement =
                DAffine2::from_translation(origin) * DAffine2::from_scale(DVec2::splat(layer.cell));
            let is_full = layer.int_grid_csv.iter().map(|value| solid.contains(value)).collect();
            drawing.part.ground.add_cells(placement, [layer.columns, layer.rows], is_full);
        }
    }

    fn draw_tiles(&self, layer: &Layer, origin: DVec2, drawing: &mut Drawing) -> Result<(), Error> {
        let take = self.take(layer);
        let mut known = HashMap::new();
        for tile in layer.tiles() {
            let is_solid = *known.entry(tile.t).or_insert_with(|| {
                let is_tagged = self.tagged.contains(&(layer.tileset, tile.t));
                let by_its_layer = take == Take::All || (take == Take::Marked && is_tagged);
                drawing.tiles.is_solid(&layer.name, self.tile_name(layer, tile.t), by_its_layer)
            });
            if is_solid {
                let (corner, size) = self.tile_corner_and_size(layer, tile);
                draw_box(origin + corner, DVec2::splat(size), drawing)?;
            }
        }
        Ok(())
    }
}

/// What an entity's fields say of its being solid.
fn stated(entity: &Entity, named: &[String]) -> Option<bool> {
    entity.fields.iter().find_map(|field| properties::says_solid(&field.name, &field.value, named))
}

fn tagged_tiles(tilesets: &[Tileset], named: &[String]) -> HashSet<(Option<i64>, Option<i64>)> {
    let mut solid = HashSet::new();
    for tileset in tilesets {
        let tags = tileset.enum_tags.iter().filter(|tag| {
            properties::says_solid(&tag.enum_value_id, &true.into(), named) == Some(true)
        });
        solid.extend(tags.flat_map(|tag| &tag.tile_ids).map(|&id| (Some(tileset.uid), Some(id))));
    }
    solid
}

fn draw_box(corner: DVec2, size: DVec2, drawing: &mut Drawing) -> Result<(), Error> {
    drawing
        .part
        .ground
        .add([DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|unit| corner + unit * size))
}
