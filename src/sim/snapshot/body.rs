//! A body's part of a snapshot.

use bevy::ecs::change_detection::Tick;
use bevy::prelude::*;
use collision::DVec2;

use super::journey::JourneyState;
use crate::sim::body::{Body, Intent, Motion, Position, Touching};

/// A body in a [`Snapshot`](crate::Snapshot).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct BodyState<Id = Entity> {
    /// Which body.
    pub id: Id,
    /// Its [`Position`].
    pub position: DVec2,
    /// Its [`Motion`].
    pub motion: Motion,
    /// Its [`Intent`].
    pub intent: Intent,
    /// Its [`Touching`].
    pub touching: Vec<(TouchKind, Id)>,
    /// Its [`Journey`](crate::Journey), if it has set off on one.
    pub journey: Option<Box<JourneyState<Id>>>,
}

/// How a body touches another entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TouchKind {
    /// It presses on a wall.
    Wall,
    /// It presses on a body.
    Body,
    /// It is in a zone.
    Zone,
    /// Moving walls have crushed it, and are still passing through it.
    Crusher,
}

impl<Id: Copy> BodyState<Id> {
    /// At rest, and touching nothing.
    pub fn at(id: Id, position: DVec2) -> Self {
        let (motion, intent, touching, journey) = default();
        Self { id, position, motion, intent, touching, journey }
    }

    pub(super) fn map_ids<New>(
        &self,
        rename: impl Fn(Id) -> Option<New>,
    ) -> Option<BodyState<New>> {
        let touching = self.touching.iter().filter_map(|&(kind, id)| Some((kind, rename(id)?)));
        Some(BodyState {
            id: rename(self.id)?,
            position: self.position,
            motion: self.motion,
            intent: self.intent,
            touching: touching.collect(),
            journey: self.journey.as_ref().map(|journey| Box::new(journey.map_ids(&rename))),
        })
    }
}

impl BodyState {
    pub(super) fn of(entity: EntityRef, now: Tick) -> Option<Self> {
        entity.get::<Body>()?;
        let Touching { walls, zones, bodies, crushers } = entity.get()?;
        let lists = [
            (TouchKind::Wall, walls),
            (TouchKind::Body, bodies),
            (TouchKind::Zone, zones),
            (TouchKind::Crusher, crushers),
        ];
        let touching =
            lists.iter().flat_map(|&(kind, list)| list.iter().map(move |&other| (kind, other)));
        Some(Self {
            id: entity.id(),
            position: entity.get::<Position>()?.0,
            motion: *entity.get()?,
            intent: entity.get().copied().unwrap_or_default(),
            touching: touching.collect(),
            journey: JourneyState::of(entity, now).map(Box::new),
        })
    }

    pub(super) fn restore(&self, mut entity: EntityWorldMut) {
        let list = |wanted| {
            let of_kind = self.touching.iter().filter(|(kind, _)| *kind == wanted);
            of_kind.map(|&(_, other)| other).collect()
        };
        let touching = Touching {
            walls: list(TouchKind::Wall),
            zones: list(TouchKind::Zone),
            bodies: list(TouchKind::Body),
            crushers: list(TouchKind::Crusher),
        };
        entity.insert((Position(self.position), self.motion, self.intent, touching));
        JourneyState::restore(self.journey.as_deref(), entity);
    }
}
