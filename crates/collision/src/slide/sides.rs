//! Gives the solver a box's walls: the sides of each wall that is grown by the box's core.

use std::cell::Cell;
use std::cmp::Ordering;

use glam::DVec2;

use super::report::{Contact, Slide};
use crate::obstacle::polygon::{Polygon, numbers};
use crate::obstacle::{Body, Closest};
use crate::walls::PreparedWall;
use crate::{Bounds, OutOfRange, Segment, Sweep, Walls};

pub struct Sides<'a, W: ?Sized> {
    walls: &'a W,
    body: Body,
    centre: DVec2,
    /// Whether a search has found that centre to be inside a grown wall, where its sides no longer face it.
    pub has_centre_inside: Cell<bool>,
    /// A wall past the limits, if a search has met one. Its sides are left out.
    invalid_wall: Cell<Option<Segment>>,
}

/// One side of a grown wall.
#[derive(Clone, Copy)]
pub struct Side<Id> {
    wall: Id,
    number: u32,
    /// The wall itself, to put contacts back on.
    segment: Segment,
}

impl<'a, W: Walls + ?Sized> Sides<'a, W> {
    #[inline(always)]
    pub fn new(walls: &'a W, body: Body, centre: DVec2) -> Self {
        Self {
            walls,
            body,
            centre,
            has_centre_inside: Cell::new(false),
            invalid_wall: Cell::new(None),
        }
    }

    /// Adds a move among the sides to a report of the walls themselves.
    #[inline(always)]
    pub fn add_to_report(
        &self,
        moved: &Slide<Side<W::Id>>,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        self.invalid_wall.get().map(Segment::checked).transpose()?;
        let on_wall = |contact: &Contact<Side<W::Id>>| {
            let Closest { point, normal, feature } =
                Closest::of_box(self.body, contact.point, contact.wall.segment, contact.normal);
            Contact { wall: contact.wall.wall, point, normal, feature }
        };
        report.continue_with(moved, |side| side.wall, on_wall);
        Ok(())
    }

    /// Visits the sides of a grown wall that `choose` picks.
    #[inline(always)]
    fn visit_sides(
        &self,
        id: W::Id,
        wall: &PreparedWall,
        choose: impl Fn(&Polygon) -> u32,
        mut visit: impl FnMut(Side<W::Id>, &PreparedWall),
    ) {
        if !wall.is_within_limits {
            return self.invalid_wall.set(Some(wall.given()));
        }
        let polygon = Polygon::new(wall, self.body.core);
        self.has_centre_inside.update(|known| known | polygon.contains(self.centre));
        for number in numbers(choose(&polygon)) {
            visit(Side { wall: id, number, segment: wall.wall }, &polygon.side(number));
        }
    }
}

impl<W: Walls + ?Sized> Walls for Sides<'_, W> {
    type Id = Side<W::Id>;

    fn near(&self, bounds: Bounds, mut visit: impl FnMut(Self::Id, Segment)) {
        self.prepared_near(bounds, |id, side| visit(id, side.wall));
    }

    fn along(&self, sweep: Sweep, mut visit: impl FnMut(Self::Id, Segment) -> f64) {
        let mut length = sweep.length;
        self.walls.along(
            Sweep { radius: sweep.radius + self.body.core.length(), ..sweep },
            |id, wall| {
                self.visit_sides(
                    id,
                    &PreparedWall::new(wall),
                    |polygon| polygon.sides(),
                    |id, side| length = visit(id, side.wall),
                );
                length
            },
        );
    }

    #[inline(always)]
    fn prepared_near(&self, bounds: Bounds, mut visit: impl FnMut(Self::Id, &PreparedWall)) {
        let wider = Bounds { min: bounds.min - self.body.core, max: bounds.max + self.body.core };
        self.walls.prepared_near(wider, |id, wall| {
            self.visit_sides(id, wall, |polygon| polygon.sides_near(bounds), &mut visit)
        });
    }
}

impl<Id: Ord> Ord for Side<Id> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.wall, self.number).cmp(&(&other.wall, other.number))
    }
}

impl<Id: Ord> PartialOrd for Side<Id> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<Id: Ord> PartialEq for Side<Id> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.wall == other.wall && self.number == other.number
    }
}

impl<Id: Ord> Eq for Side<Id> {}
