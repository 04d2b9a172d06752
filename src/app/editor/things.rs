//! Making, moving and removing bodies, zones, the start and the goal.

use collision::{Bounds, DVec2, Shape};
use level::{Goal, Gun, LevelBody, Steering, Zone, ZoneRule};

use super::gesture::Thing;
use crate::app::simulation::{Action, BodyId, EditedLevel, ZoneId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum EnemyKind {
    #[default]
    Chaser,
    Wanderer,
    Turret,
}

impl Thing {
    pub fn all(level: &EditedLevel) -> impl Iterator<Item = Self> {
        let bodies = level.bodies.keys().map(|&id| Self::Body(id));
        let zones = level.zones.keys().map(|&id| Self::Zone(id));
        bodies.chain([Self::Start]).chain(level.goal.map(|_| Self::Goal)).chain(zones)
    }

    /// Its centre as it is saved, and its shape. `None` if it does not exist now.
    pub fn place(self, level: &EditedLevel) -> Option<(DVec2, Shape)> {
        match self {
            Self::Body(id) => level.bodies.get(&id).map(|body| (body.start, body.shape)),
            Self::Zone(id) => {
                level.zones.get(&id).map(|zone| (zone.centre, Shape::rectangle(zone.size)))
            }
            Self::Start => Some((level.start, level.tuning.shape)),
            Self::Goal => level.goal.map(|goal| (goal.centre, goal.radius.into())),
        }
    }

    pub fn bounds(self, level: &EditedLevel) -> Option<Bounds> {
        self.place(level).map(|(centre, shape)| shape.bounds(centre))
    }

    /// The edit that takes it wherever `place` takes its points.
    pub fn mapped(self, level: &EditedLevel, place: impl Fn(DVec2) -> DVec2) -> Option<Action> {
        Some(match self {
            Self::Body(id) => {
                Action::Bodies(vec![(id, Some(mapped_body(*level.bodies.get(&id)?, place)))])
            }
            Self::Zone(id) => {
                Action::Zones(vec![(id, Some(mapped_zone(level.zones.get(&id)?, place)))])
            }
            Self::Start => Action::Start(place(level.start)),
            Self::Goal => {
                Action::Goal(level.goal.map(|goal| Goal::new(place(goal.centre), goal.radius)))
            }
        })
    }

    /// A level keeps its start.
    pub fn removal(self, level: &EditedLevel) -> Option<Action> {
        self.place(level)?;
        match self {
            Self::Body(id) => Some(Action::Bodies(vec![(id, None)])),
            Self::Zone(id) => Some(Action::Zones(vec![(id, None)])),
            Self::Start => None,
            Self::Goal => Some(Action::Goal(None)),
        }
    }
}

pub fn mapped_body(mut body: LevelBody, place: impl Fn(DVec2) -> DVec2) -> LevelBody {
    // Rounded, so that a move leaves a velocity as it was typed.
    let turn = |velocity: &mut DVec2| {
        let turned =
            (place(*velocity) - place(DVec2::ZERO)).normalize_or_zero() * velocity.length();
        if turned.distance(*velocity) > 1e-6 * velocity.length() {
            *velocity = turned.as_vec2().into();
        }
    };
    body.start = place(body.start);
    match &mut body.steering {
        Steering::GoTo { point } => *point = place(*point),
        Steering::Straight { velocity } => turn(velocity),
        _ => {}
    }
    if let Some(gun) = &mut body.gun {
        turn(&mut gun.velocity);
    }
    body
}

/// A zone stays upright, so it is turned only by quarters.
pub fn mapped_zone(zone: &Zone, place: impl Fn(DVec2) -> DVec2) -> Zone {
    let [across, up] = [zone.size.with_y(0.0), zone.size.with_x(0.0)]
        .map(|side| (place(side) - place(DVec2::ZERO)).abs());
    let size =
        if across.x >= across.y { [across, up] } else { [up, across] }.map(DVec2::length).into();
    let is_resized = zone.size.distance(size) > 1e-9 * zone.size.length();
    Zone::new(place(zone.centre), if is_resized { size } else { zone.size }, zone.rule.clone())
}

pub fn new_crate(level: &EditedLevel, start: DVec2) -> LevelBody {
    let mut body =
        LevelBody::new(start, Shape::rectangle(DVec2::splat(2.0 * level.tuning.radius())));
    body.is_pushable = true;
    body
}

/// It is slower than the player, who can then get away.
pub fn new_enemy(level: &EditedLevel, kind: EnemyKind, start: DVec2) -> LevelBody {
    let mut body = LevelBody::new(start, level.tuning.radius());
    body.speed = 0.5 * level.tuning.speed;
    body.is_hazard = kind != EnemyKind::Turret;
    match kind {
        EnemyKind::Chaser => body.steering = Steering::Chase,
        EnemyKind::Wanderer => body.steering = Steering::Wander,
        EnemyKind::Turret => body.gun = Some(usual_gun(level)),
    }
    body
}

pub fn usual_gun(level: &EditedLevel) -> Gun {
    Gun::new(DVec2::NEG_Y * 20.0 * level.tuning.radius(), 1.0)
}

/// One tile or, with no tiles, a little more than the player.
pub fn usual_zone_size(level: &EditedLevel) -> DVec2 {
    let tile = level.grids().next().map(|tiles| tiles.grid.tile_size());
    tile.unwrap_or(DVec2::splat(3.0 * level.tuning.radius()))
}

pub fn new_plate(level: &EditedLevel, centre: DVec2) -> Zone {
    Zone::new(
        centre,
        usual_zone_size(level),
        ZoneRule::Plate { opens: String::new(), latches: false },
    )
}

pub fn adding_body(level: &EditedLevel, body: LevelBody) -> Option<(Thing, Action)> {
    let id = BodyId(level.fresh_ids().next()?);
    Some((Thing::Body(id), Action::Bodies(vec![(id, Some(body))])))
}

pub fn adding_zone(level: &EditedLevel, zone: Zone) -> Option<(Thing, Action)> {
    let id = ZoneId(level.fresh_ids().next()?);
    Some((Thing::Zone(id), Action::Zones(vec![(id, Some(zone))])))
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
