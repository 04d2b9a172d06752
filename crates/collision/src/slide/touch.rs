//! The walls that the body touches at one event.

use std::ops::Deref;

use glam::DVec2;

use super::report::Contact;
use crate::Feature;
use crate::inline_vec::InlineVec;
use crate::obstacle::{Closest, Obstacle};
use crate::tolerance::SQUARE;

/// A touched wall, as a move in one direction meets it.
#[derive(Clone, Copy)]
pub struct Touch<'a, Id> {
    obstacle: &'a Obstacle<Id>,
    pub contact: Contact<Id>,
    /// How much of its face is ahead of the body, if any is.
    pub face_ahead: Option<f64>,
    /// Whether the move goes into the wall.
    pub is_pressed: bool,
}

pub type Touches<'a, Id> = InlineVec<Touch<'a, Id>, 8>;

/// Lists the touched walls in the order of their geometry. Only they can tie, and every tie is then
/// broken the same way whatever order the walls are stored in, so results repeat bit for bit.
#[inline(always)]
pub fn find_touches<'a, Id: Copy + Ord>(
    nearby: &'a [Obstacle<Id>],
    centre: DVec2,
    direction: DVec2,
    touches: &mut Touches<'a, Id>,
) {
    let mut touched = InlineVec::<_, 8>::default();
    for obstacle in nearby {
        if obstacle.is_touched() {
            touched.push(obstacle);
        }
    }
    match &mut *touched {
        [] | [_] => {}
        [p, q] if p.order(q).is_gt() => std::mem::swap(p, q),
        [_, _] => {}
        more => more.sort_unstable_by(|p, q| p.order(q)),
    }
    for obstacle in touched.iter() {
        touches.push(Touch::new(obstacle, centre, direction));
    }
}

impl<'a, Id: Copy + Ord> Touch<'a, Id> {
    #[inline(always)]
    fn new(obstacle: &'a Obstacle<Id>, centre: DVec2, direction: DVec2) -> Self {
        let Closest { point, normal, feature } = obstacle.closest(centre);
        let face_ahead = obstacle.face_ahead(direction);
        // On the border of the two, name the part that the body is about to follow.
        let feature = match face_ahead {
            Some(_) => Feature::Face,
            None if direction.dot(obstacle.tangent).abs() > SQUARE => Feature::End,
            None => feature,
        };
        let contact = Contact { wall: obstacle.id, point, normal, feature };
        Self { obstacle, contact, face_ahead, is_pressed: direction.dot(normal) < -SQUARE }
    }
}

impl<Id> Deref for Touch<'_, Id> {
    type Target = Obstacle<Id>;

    #[inline(always)]
    fn deref(&self) -> &Obstacle<Id> {
        self.obstacle
    }
}
