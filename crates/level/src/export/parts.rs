//! A level as the shapes that another editor can hold.

use std::collections::BTreeMap;

use collision::{Bounds, DAffine2, DVec2, Segment, SolidShape, Tile, TileShape, WallKind};

use super::chains::{Chain, chains};
use super::{GROUP_PROPERTY, LAYER_PROPERTY, ONE_WAY_PROPERTY};
use crate::merge::Ground;
use crate::{Error, Level, Tiles};

pub const PLAYER: &str = "Player";

/// Its points have y down.
pub struct Export {
    /// The plain one first.
    pub parts: Vec<Part>,
    /// The name, the middle and the radius of the start, and of the goal if there is one.
    pub places: Vec<(&'static str, DVec2, f64)>,
    pub bounds: Bounds,
    pub radius: f64,
}

/// Shapes of one kind.
pub struct Part {
    /// `None` for the plain part. It is escaped for XML.
    pub name: Option<String>,
    kind: WallKind,
    pub chains: Vec<Chain>,
    pub solids: Vec<SolidShape>,
}

impl Export {
    pub fn of(level: &Level) -> Result<Self, Error> {
        let plain = (None, WallKind::default(), &level.walls, &level.solids, &level.tiles);
        let grouped = level.groups.iter().map(|group| {
            (Some(&*group.name), group.kind, &group.walls, &group.solids, &group.tiles)
        });
        let mut parts = Vec::new();
        for (name, kind, walls, solids, grids) in [plain].into_iter().chain(grouped) {
            let own = (kind.layer, kind.is_one_way);
            let mut by_kind = BTreeMap::from([(own, (walls.clone(), solids.clone()))]);
            for tiles in grids {
                for (wall, kind) in
                    tiles.walls(kind).into_iter().filter(|(_, kind)| kind.is_one_way)
                {
                    by_kind.entry((kind.layer, true)).or_default().0.push(wall);
                }
                for (layer, solids) in solids_of(tiles)?.into_iter().filter(|_| !kind.is_one_way) {
                    let layer = if layer == 0 { kind.layer } else { layer };
                    by_kind.entry((layer, false)).or_default().1.extend(solids);
                }
            }
            for (key @ (layer, is_one_way), (walls, solids)) in by_kind {
                let name = if key == own {
                    name
                } else {
                    Some(if is_one_way { "Ledges" } else { "Water" })
                };
                parts.push(Part::new(name, WallKind::new(layer, is_one_way), &walls, &solids));
            }
        }
        let radius = level.tuning.radius();
        let goal = level.goal.map(|goal| ("Goal", flip(goal.centre), goal.radius));
        let places: Vec<_> =
            [(PLAYER, flip(level.start), radius)].into_iter().chain(goal).collect();
        let Bounds { min, max } = level.bounds();
        let boxes = places.iter().map(|&(_, centre, radius)| Bounds::around(centre, radius));
        let bounds =
            boxes.fold(Bounds::spanning(flip(min), flip(max)), Bounds::union).grown(radius);
        Ok(Self { parts, places, bounds, radius })
    }
}

impl Part {
    fn new(name: Option<&str>, kind: WallKind, walls: &[Segment], solids: &[SolidShape]) -> Self {
        let walls: Vec<_> =
            walls.iter().map(|wall| Segment::new(flip(wall.a), flip(wall.b))).collect();
        Self {
            name: name.map(escaped),
            kind,
            chains: chains(&walls, kind.is_one_way),
            solids: solids.iter().map(|solid| solid.placed(flip)).collect(),
        }
    }

    /// The name and the value of each property that says which group it is.
    pub fn properties(&self) -> Vec<(&'static str, String)> {
        let Some(name) = &self.name else { return Vec::new() };
        let one_way = self.kind.is_one_way.then(|| (ONE_WAY_PROPERTY, "true".to_owned()));
        [(GROUP_PROPERTY, name.clone()), (LAYER_PROPERTY, self.kind.layer.to_string())]
            .into_iter()
            .chain(one_way)
            .collect()
    }
}

/// A grid's solid tiles, merged, for each layer. They are merged as whole cells, so that nothing is rounded.
fn solids_of(tiles: &Tiles) -> Result<BTreeMap<u8, Vec<SolidShape>>, Error> {
    let grid = tiles.placed()?;
    let mut grounds = BTreeMap::<u8, Ground>::new();
    for cell in grid.cells().filter(|&cell| grid.get(cell) != Tile::OPEN) {
        let tile = grid.get(cell);
        let ground = grounds.entry(tile.layer()).or_default();
        if let corners @ [_, _, _] = tile.shape().corners() {
            ground.add(corners.iter().map(|&corner| cell.as_dvec2() + corner))?;
        }
    }
    let merge = |(layer, mut ground): (u8, Ground)| {
        let full = Tile::new(TileShape::Full).on_layer(layer);
        let is_full = grid.cells().map(|cell| grid.get(cell) == full).collect();
        ground.add_cells(DAffine2::IDENTITY, grid.size().as_usizevec2().into(), is_full);
        let placed = |solid: &SolidShape| {
            solid.placed(|corner| grid.point_in(corner.as_ivec2(), DVec2::ZERO))
        };
        Ok((layer, ground.merged(1.0)?.iter().map(placed).collect()))
    };
    grounds.into_iter().map(merge).collect()
}

/// Subtracting from zero avoids writing -0.
fn flip(point: DVec2) -> DVec2 {
    DVec2::new(point.x, 0.0 - point.y)
}

/// XML cannot hold control characters at all.
fn escaped(name: &str) -> String {
    let name = name.replace(char::is_control, " ").replace(['\u{fffe}', '\u{ffff}'], " ");
    name.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// As SVG and Tiled both list them.
pub fn points(corners: &[DVec2]) -> String {
    let pairs: Vec<_> = corners.iter().map(|corner| format!("{},{}", corner.x, corner.y)).collect();
    pairs.join(" ")
}
