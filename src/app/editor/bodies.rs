//! Placing, picking and dragging the level's bodies.

use collision::{DVec2, Shape};
use level::{LevelBody, Steering};

use crate::app::simulation::{Action, BodyId, EditedLevel};

/// A new body there: like the chosen one or, with none chosen, a square crate.
pub fn adding(level: &EditedLevel, like: Option<BodyId>, start: DVec2) -> Option<(BodyId, Action)> {
    let mut body =
        LevelBody::new(start, Shape::rectangle(DVec2::splat(2.0 * level.tuning.radius())));
    body.is_pushable = true;
    if let Some(&like) = like.and_then(|id| level.bodies.get(&id)) {
        body = like;
        body.start = start;
    }
    let id = level.fresh_ids().map(BodyId).next()?;
    Some((id, Action::Bodies(vec![(id, Some(body))])))
}

pub fn moving(level: &EditedLevel, id: BodyId, start: DVec2) -> Option<Action> {
    let mut body = *level.bodies.get(&id)?;
    body.start = start;
    Some(Action::Bodies(vec![(id, Some(body))]))
}

pub fn removing(id: BodyId) -> Action {
    Action::Bodies(vec![(id, None)])
}

/// Each kind of steering with its name, and with numbers that suit this body.
pub fn steerings(body: &LevelBody) -> [(&'static str, Steering); 5] {
    [
        ("Stands still", Steering::Still),
        ("Goes straight", Steering::Straight { velocity: DVec2::X * 0.5 * body.speed }),
        (
            "Goes to a point",
            Steering::GoTo { point: body.start + DVec2::X * 10.0 * body.shape.inner_radius() },
        ),
        ("Chases the player", Steering::Chase),
        ("Wanders", Steering::Wander),
    ]
}
