//! A Tiled map's own tiles, and its objects that are not walls.

use std::collections::HashMap;
use std::path::Path;

use collision::DVec2;
use kurbo::{Affine, Point};

use super::library::Placed;
use super::model::Object;
use super::objects::{self, Role};
use super::sheet::Sheet;
use super::{Choice, OpenMap, choose, open_maps, shapes, tiles};
use crate::import::beside;
use crate::import::drawing::Drawing;
use crate::import::picture::{self, Colour, Cut, ImageFile, Picture, WHITE};
use crate::import::tile_choice::MOST_LISTED;
use crate::sources::Sources;
use crate::{Error, ObjectShape, Options};

pub fn picture(
    path: &Path,
    text: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Picture, Error> {
    let drawing = &mut Drawing::new(options);
    let maps = open_maps(path, text, options, sources, drawing)?;
    let mut picture = Picture::default();
    for map in &maps {
        if let Some(colour) = picture::colour(&map.background) {
            picture.fill(colour, map.frame.min, map.frame.size(), 1.0)?;
        }
    }
    for choice in choose(&maps, options, drawing)? {
        let Choice { map, sheet, .. } = choice;
        add_swatches(map, sheet, &mut picture);
        if !sheet.context.is_hidden {
            note_what_is_left_out(map, sheet, &mut picture);
            let look = Look::of(sheet);
            stamp_image(map, sheet, look, &mut picture)?;
            stamp_cells(map, sheet, look, &mut picture)?;
            stamp_objects(map, sheet, look, &mut picture)?;
        }
        for (object, tile, _) in choice.objects().filter(|&(.., role)| role == Role::Thing) {
            mark(object, tile, map, sheet, drawing, &mut picture);
        }
    }
    Ok(picture)
}

fn note_what_is_left_out(map: &OpenMap, sheet: &Sheet, picture: &mut Picture) {
    picture.left_out.extend(&sheet.context.effects);
    let of_objects = sheet.objects.iter().filter_map(|(_, tile)| tile.clone());
    let of_cells: Vec<_> = sheet.used.iter().map(|&id| map.tilesets.tile(id)).collect();
    // The order shows only where tiles overlap.
    let overlaps =
        |tile: &Placed| tile.size().width > map.grid.cell.x || tile.size().height > map.grid.cell.y;
    if !["", "right-down"].contains(&map.render_order.as_str()) && of_cells.iter().any(overlaps) {
        picture.leave_out("the map's render order");
    }
    if of_cells
        .into_iter()
        .chain(of_objects)
        .any(|tile| tile.tile().is_some_and(|own| own.animation.is_some()))
    {
        picture.leave_out("the animation of tiles");
    }
}

/// A layer's opacity and tint, with those of its groups.
#[derive(Clone, Copy)]
struct Look {
    opacity: f64,
    tint: Colour,
}

impl Look {
    fn of(sheet: &Sheet) -> Self {
        let tints = sheet.context.tints.iter().filter_map(|tint| picture::colour(tint));
        Self {
            opacity: sheet.context.opacity.unwrap_or(1.0),
            tint: tints.fold(WHITE, picture::tinted),
        }
    }
}

/// `None` if its tileset has no image for it.
fn sprite(tile: &Placed, tint: Colour, picture: &mut Picture) -> Option<usize> {
    let tileset = &tile.tileset;
    let size = [tile.size().width, tile.size().height].map(|side| side as u32);
    let (image, cut) = match tile.tile().filter(|own| !own.image.is_empty()) {
        Some(own) if own.width.is_some() => {
            (&own.image, Cut::Area { corner: [own.x, own.y], size })
        }
        Some(own) => (&own.image, Cut::Whole),
        None if tileset.image.is_empty() => return None,
        None => {
            let cut = Cut::Tile {
                number: tile.id,
                size,
                margin: tileset.margin,
                spacing: tileset.spacing,
            };
            (&tileset.image, cut)
        }
    };
    let clear = picture::colour(&tileset.transparentcolor);
    Some(picture.cut(ImageFile { path: beside(&tileset.file, image), clear }, cut, tint))
}

fn add_swatches(map: &OpenMap, sheet: &Sheet, picture: &mut Picture) {
    let tiles = sheet.used.iter().take(MOST_LISTED).map(|&id| map.tilesets.tile(id));
    let swatches: Vec<_> = tiles
        .filter_map(|tile| Some((tile.name().to_string(), sprite(&tile, WHITE, picture)?)))
        .collect();
    picture.swatches.entry(sheet.name.clone()).or_default().extend(swatches);
}

/// That of an image layer.
fn stamp_image(
    map: &OpenMap,
    sheet: &Sheet,
    look: Look,
    picture: &mut Picture,
) -> Result<(), Error> {
    if sheet.image.is_empty() {
        return Ok(());
    }
    let image = ImageFile {
        path: beside(&map.file, &sheet.image),
        clear: picture::colour(&sheet.clear_colour),
    };
    let sprite = picture.cut(image, Cut::Whole, look.tint);
    let DVec2 { x, y } = sheet.context.offset;
    picture.stamp(sprite, Affine::translate((x, y)), look.opacity)
}

fn stamp_cells(
    map: &OpenMap,
    sheet: &Sheet,
    look: Look,
    picture: &mut Picture,
) -> Result<(), Error> {
    let mut known = HashMap::new();
    for cells in &sheet.cells {
        let columns = cells.size[0].max(1);
        for (place, &gid) in
            cells.ids.iter().enumerate().filter(|&(_, gid)| gid & shapes::ID_BITS != 0)
        {
            let found = known.entry(gid).or_insert_with(|| {
                let tile = map.tilesets.tile(gid);
                Some((
                    sprite(&tile, look.tint, picture)?,
                    tiles::placement_in_cell(&tile, map.grid),
                ))
            });
            let Some((sprite, in_cell)) = *found else { continue };
            let cell =
                cells.corner + DVec2::new((place % columns) as f64, (place / columns) as f64);
            let corner = sheet.context.offset + map.grid.corner(cell);
            picture.stamp(
                sprite,
                Affine::translate((corner.x, corner.y)) * in_cell,
                look.opacity,
            )?;
        }
    }
    Ok(())
}

fn stamp_objects(
    map: &OpenMap,
    sheet: &Sheet,
    look: Look,
    picture: &mut Picture,
) -> Result<(), Error> {
    let shown = sheet.objects.iter().filter(|(object, _)| object.visible != Some(false));
    let mut shown: Vec<_> =
        shown.filter_map(|(object, tile)| Some((object, tile.as_ref()?))).collect();
    if sheet.is_drawn_top_down {
        let height = |object: &Object| (map.grid.objects() * Point::new(object.x, object.y)).y;
        shown.sort_by(|(one, _), (other, _)| height(one).total_cmp(&height(other)));
    }
    for (object, tile) in shown {
        let Some(sprite) = sprite(tile, look.tint, picture) else { continue };
        let (placement, size) = objects::place(object, Some(tile), map.grid, sheet.context.offset);
        let in_box = shapes::fit(&tile.tileset, tile.gid, tile.size(), size);
        picture.stamp(sprite, placement * in_box, look.opacity * object.opacity.unwrap_or(1.0))?;
    }
    Ok(())
}

fn mark(
    object: &Object,
    tile: Option<&Placed>,
    map: &OpenMap,
    sheet: &Sheet,
    drawing: &Drawing,
    picture: &mut Picture,
) {
    let name = if object.name().is_empty() { object.labels().class } else { object.name() };
    // A tile with no name is only art.
    if (tile.is_some() && name.is_empty()) || !picture.has_room_for_marks() {
        return;
    }
    let mut described = objects::describe(object, tile, map.grid, sheet.context.offset, drawing);
    let Some(&first) = described.outline.first() else { return };
    if !matches!(described.shape, ObjectShape::Point | ObjectShape::Polyline) {
        described.outline.push(first);
    }
    picture.mark(name, described.outline);
}
