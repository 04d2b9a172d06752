//! The walls round a body that is choosing its move.

use collision::motion::{AsColliderId, ColliderId};
use collision::{DVec2, Shape, Slide, Walls, fits, slide};

/// Moves and places are measured from the body.
pub trait Surroundings {
    /// What the walls leave of a move.
    fn slid(&self, by: DVec2) -> DVec2;

    fn has_room_at(&self, offset: DVec2) -> bool;

    /// The moving wall that a move meets.
    fn door_met(&self, by: DVec2) -> Option<ColliderId>;
}

pub struct Among<'a, W> {
    walls: &'a W,
    position: DVec2,
    shape: Shape,
    /// How far it can go in any direction and meet no wall, and no moving one.
    clearance: f64,
    door_clearance: f64,
}

impl<'a, W: Walls<Id: AsColliderId>> Among<'a, W> {
    /// `reach` is the longest move that is likely to be asked about.
    pub fn new(walls: &'a W, position: DVec2, shape: Shape, reach: f64) -> Self {
        let (mut clearance, mut door_clearance) = (reach, reach);
        walls.near(shape.bounds(position).grown(reach), |id, wall| {
            let gap = wall.distance_to(position) - shape.outer_radius();
            clearance = clearance.min(gap);
            if id.to_collider_id().group().is_some() {
                door_clearance = door_clearance.min(gap);
            }
        });
        Self { walls, position, shape, clearance, door_clearance }
    }

    fn slide(&self, by: DVec2) -> Option<(Slide<W::Id>, DVec2)> {
        let moved = slide(self.walls, self.position, self.shape, by).ok()?;
        let left = moved.position - self.position - moved.pushed_out;
        Some((moved, left))
    }
}

impl<W: Walls<Id: AsColliderId>> Surroundings for Among<'_, W> {
    fn slid(&self, by: DVec2) -> DVec2 {
        if by.length() <= self.clearance { by } else { self.slide(by).map_or(by, |(_, left)| left) }
    }

    fn has_room_at(&self, offset: DVec2) -> bool {
        offset.length() <= self.clearance
            || fits(self.walls, self.position + offset, self.shape) == Ok(true)
    }

    fn door_met(&self, by: DVec2) -> Option<ColliderId> {
        let (moved, _) = (by.length() > self.door_clearance).then(|| self.slide(by))??;
        let mut met = moved.contacts().iter().map(|contact| contact.wall.to_collider_id());
        met.find(|wall| wall.group().is_some())
    }
}
