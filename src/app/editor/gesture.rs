//! What is under way with the pointer.

use collision::{DVec2, Segment};

use crate::app::simulation::{BodyId, ZoneId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// Drawing from this point with the tool in hand.
    Shape(DVec2),
    Chain {
        first: DVec2,
        last: DVec2,
    },
    /// Bending the line between an arc's ends.
    Bend(Segment),
    /// Painting cells, from this point.
    Paint(DVec2),
    /// Boxing walls to select them.
    Box(DVec2),
    /// Dragging the selection.
    Move,
    /// Dragging the handle that turns the selection about this point.
    Turn(DVec2),
    /// Dragging one corner of the selection, away from the opposite one.
    Scale {
        anchor: DVec2,
        corner: DVec2,
    },
    /// Dragging an end.
    End(DVec2),
    /// Dragging something whose centre was here.
    Carry(Thing, DVec2),
    /// Choosing what a plate opens.
    Link(ZoneId),
}

/// Anything but a wall or ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Body(BodyId),
    Zone(ZoneId),
    Start,
    Goal,
}
