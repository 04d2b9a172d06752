//! A body among moving walls and other bodies.

use std::cmp::Ordering;

use glam::DVec2;

use super::AsColliderId;
use crate::limits::COORDINATE;
use crate::{Filtered, LayerFilter, Layers, Mover, OutOfRange, Shape, Slide, Walls, obstacle};

/// How a body meets other bodies. Moving walls push all three kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Solidity {
    /// It passes through them.
    #[default]
    Ghost,
    /// It stops them, and they cannot move it.
    Firm,
    /// They push it.
    Pushable,
}

/// A body, with all that it carries from one tick to the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Where its centre is.
    pub position: DVec2,
    /// Its size, and how it slides.
    pub mover: Mover,
    /// The move that it is to make.
    pub wanted: DVec2,
    /// How it meets other bodies.
    pub solidity: Solidity,
    /// Which walls and other bodies it meets.
    pub layers: LayerFilter,
    /// Further layers whose walls it passes through.
    pub ignores: Layers,
    /// The groups that have crushed it and are still passing through it.
    pub crushed_by: Vec<usize>,
}

impl Body {
    /// A ghost at rest, which every wall stops.
    pub fn new(position: DVec2, shape: impl Into<Shape>) -> Self {
        Self {
            position,
            mover: Mover::new(shape),
            wanted: DVec2::ZERO,
            solidity: Solidity::Ghost,
            layers: LayerFilter::default(),
            ignores: Layers::NONE,
            crushed_by: Vec::new(),
        }
    }

    /// Sets how it meets other bodies.
    #[must_use]
    pub fn with_solidity(mut self, solidity: Solidity) -> Self {
        self.solidity = solidity;
        self
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.mover.shape()
    }

    #[inline]
    pub(super) fn outline(&self) -> obstacle::Body {
        obstacle::Body::of(self.shape())
    }

    /// A circle's radius, or half a box's shorter side.
    #[inline]
    pub fn radius(&self) -> f64 {
        self.mover.radius()
    }

    /// Those of `walls` that it neither ignores nor is being crushed by.
    #[inline]
    pub fn blocking<'a, W: Walls<Id: AsColliderId> + ?Sized>(
        &'a self,
        walls: &'a W,
    ) -> Filtered<'a, W, impl Fn(W::Id) -> bool> {
        let ignores = self.ignores | !self.layers.mask;
        let meets_all = ignores == Layers::NONE && self.crushed_by.is_empty();
        Filtered::new(walls, move |wall| {
            meets_all
                || !(ignores.contains(walls.wall_kind(wall).layer) || self.is_crushed_by(wall))
        })
    }

    /// Makes its wanted move as if it were alone, among the walls that block it. It is not changed:
    /// `report` says where it ends.
    #[inline]
    pub fn slide_into<W: Walls<Id: AsColliderId> + ?Sized>(
        &self,
        walls: &W,
        report: &mut Slide<W::Id>,
    ) -> Result<(), OutOfRange> {
        self.mover.slide_into(&self.blocking(walls), self.position, self.wanted, report)
    }

    fn is_crushed_by(&self, wall: impl AsColliderId) -> bool {
        wall.to_collider_id().group().is_some_and(|group| self.crushed_by.contains(&group))
    }

    /// Checks its position and size. One that fails is left out of everything.
    #[inline]
    pub(super) fn check(&self) -> Result<(), OutOfRange> {
        self.shape().checked()?;
        COORDINATE.check_point("a coordinate of the position", self.position)?;
        Ok(())
    }

    /// An order that does not depend on the bodies' indices.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        vector_order(self.position, other.position)
            .then(self.radius().total_cmp(&other.radius()))
            .then(vector_order(self.shape().size(), other.shape().size()))
            .then(self.shape().corner_radius().total_cmp(&other.shape().corner_radius()))
            .then(vector_order(self.wanted, other.wanted))
            .then((self.solidity, self.ignores, self.layers).cmp(&(
                other.solidity,
                other.ignores,
                other.layers,
            )))
    }
}

/// By x, then y. Sums are taken in this order, so that the order of their terms cannot matter.
#[inline]
pub fn vector_order(p: DVec2, q: DVec2) -> Ordering {
    p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y))
}
