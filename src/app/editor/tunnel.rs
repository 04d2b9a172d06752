//! A doorway through thick ground, from one face to the other.

use collision::{Bounds, DVec2, Filtered, Segment, Tile, Walls, solid_at, walls_meeting};
use level::Error;

use super::draft::Draft;
use super::geometry::{heading, project};
use super::painting::{cutting_solids, setting_cells};
use super::snapping::CATCH;
use super::walls::LevelQuery;
use crate::app::simulation::Action;

/// The thickest ground that a door is cut through, in widths of the door.
const MOST_WIDTHS: f64 = 12.0;
/// How far from an edge the ground is tested, as a share of the door's width.
const BESIDE: f64 = 1e-3;
/// How many of the nearest faces are tried.
const MOST_FACES: usize = 8;

pub struct Tunnel {
    /// The rectangle that is dug out.
    pub corners: [DVec2; 4],
    /// From one side to the other, half way through.
    pub across: Segment,
}

/// Plain ground that does not move.
struct Rock<W>(W);

impl Tunnel {
    /// Through the nearest face that has ground on both sides of the door. `None` away from any ground, and
    /// `Some(None)` if no door fits there.
    pub fn at(level: &LevelQuery, pointer: DVec2, pixel: f64, width: f64) -> Option<Option<Self>> {
        let fixed = level.fixed();
        let is_rock = |wall| fixed.wall_kind(wall).is_solid && fixed.wall_kind(wall).layer == 0;
        let rock = Rock(Filtered::new(&fixed, is_rock));
        let reach = if rock.has(pointer) { MOST_WIDTHS * width } else { CATCH * pixel };
        let mut faces = Vec::new();
        rock.0.near(Bounds::around(pointer, reach), |_, face| {
            faces.push((face.distance_to(pointer), face))
        });
        faces.retain(|&(distance, _)| distance <= reach);
        faces.sort_by(|p, q| p.0.total_cmp(&q.0));
        let through =
            |&(_, face): &(f64, Segment)| rock.tunnel(mouth(level, face, pointer, pixel, width));
        (!faces.is_empty() || rock.has(pointer))
            .then(|| faces.iter().take(MOST_FACES).find_map(through))
    }

    /// Cuts the solids in the draft, and returns the actions that open the tiles.
    pub fn cut(&self, draft: &mut Draft) -> Result<Vec<Action>, Error> {
        let level = &draft.level.edited;
        draft.solids = cutting_solids(level, &[self.corners])?;
        let shape = collision::SolidShape::new(self.corners)?;
        let mut actions = Vec::new();
        for (&id, tiles) in level.ground.grids.iter() {
            let grid = tiles.placed()?;
            let inside =
                grid.cells_in(shape.bounds()).filter(|&cell| shape.contains(grid.centre_of(cell)));
            actions.extend(setting_cells(id, &grid, inside.map(|cell| (cell, Tile::OPEN))));
        }
        Ok(actions)
    }
}

/// The stretch of a face's line that the door takes. Among tiles it is whole cells.
fn mouth(level: &LevelQuery, face: Segment, pointer: DVec2, pixel: f64, width: f64) -> Segment {
    let along = heading(face);
    let lattice = level.tile_lattice(pointer).filter(|_| along.x == 0.0 || along.y == 0.0);
    let cell = lattice.map(|lattice| lattice.cell.dot(along).abs());
    let width = cell.map_or(width, |cell| (width / cell).round().max(1.0) * cell);
    let start = project(face, pointer) - along * 0.5 * width;
    let snapped =
        lattice.map_or(level.snapping.round(start, pixel), |lattice| lattice.nearest_corner(start));
    let start = face.a + along * (snapped - face.a).dot(along);
    Segment::new(start, start + along * width)
}

impl<W: Walls> Rock<W> {
    fn has(&self, point: DVec2) -> bool {
        solid_at(&self.0, point).is_some()
    }

    /// The ground is on the left of `mouth`.
    fn tunnel(&self, mouth: Segment) -> Option<Tunnel> {
        let width = mouth.length();
        let inward = heading(mouth).perp();
        let mut depths = [0.0; 3];
        for (depth, share) in depths.iter_mut().zip([BESIDE, 0.5, 1.0 - BESIDE]) {
            *depth = self.thickness(mouth.a.lerp(mouth.b, share), inward, width)?;
        }
        let [least, most] =
            [f64::min, f64::max].map(|pick| pick(pick(depths[0], depths[1]), depths[2]));
        let at = |depth: f64| Segment::new(mouth.a + inward * depth, mouth.b + inward * depth);
        let across = at(0.5 * least);
        // A door with no ground beside it could be walked round.
        let has_jambs = [-BESIDE, 1.0 + BESIDE]
            .into_iter()
            .all(|share| self.has(across.a.lerp(across.b, share)));
        // Rounding would leave a skin on a slanted face.
        let margin = if inward.x == 0.0 || inward.y == 0.0 { 0.0 } else { 0.25 * width };
        let (near, far) = (at(-margin), at(most + margin));
        has_jambs.then_some(Tunnel { corners: [near.a, near.b, far.b, far.a], across })
    }

    /// How far the ground goes from a point on its face, or just outside it. `None` if it is too thick, or there is none.
    fn thickness(&self, from: DVec2, inward: DVec2, width: f64) -> Option<f64> {
        let line = Segment::new(from, from + inward * MOST_WIDTHS * width);
        let meetings = walls_meeting(&self.0, line).ok()?;
        let mut depths: Vec<_> = meetings
            .iter()
            .filter_map(|met| Some((met.intersection.point()? - from).dot(inward)))
            .collect();
        depths.sort_by(f64::total_cmp);
        let has_ground_at = |depth: f64| self.has(from + inward * depth);
        depths.into_iter().find(|depth| {
            has_ground_at(depth - BESIDE * width) && !has_ground_at(depth + BESIDE * width)
        })
    }
}
