//! What a body is in contact with.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use smallvec::SmallVec;

/// The walls and bodies that a body pressed on in the last tick, and the zones that it is in.
///
/// The messages of beginning and ending come from changes to this, so rollback must restore it.
#[derive(Component, Reflect, MapEntities, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touching {
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(crate) walls: EntityList,
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(crate) zones: EntityList,
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(crate) bodies: EntityList,
    /// The moving walls that have crushed it, and are still passing through it.
    #[entities]
    #[cfg_attr(feature = "serde", serde(with = "entity_list"))]
    pub(crate) crushers: EntityList,
}

/// Two walls hold a body in a corner, and it is seldom in more zones.
pub type EntityList = SmallVec<[Entity; 2]>;

impl Touching {
    /// The walls, in the order met.
    pub fn walls(&self) -> &[Entity] {
        &self.walls
    }

    /// The other bodies, in the order met.
    pub fn bodies(&self) -> &[Entity] {
        &self.bodies
    }

    /// The [`TriggerZone`](crate::TriggerZone)s.
    pub fn zones(&self) -> &[Entity] {
        &self.zones
    }
}

/// As Bevy writes entities, without asking for its `serialize` feature, which rebuilds all of it.
#[cfg(feature = "serde")]
mod entity_list {
    use bevy::prelude::Entity;
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::EntityList;

    pub fn serialize<S: Serializer>(list: &EntityList, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(list.iter().map(|entity| entity.to_bits()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<EntityList, D::Error> {
        let entities = Vec::<u64>::deserialize(input)?.into_iter().map(Entity::try_from_bits);
        entities.collect::<Option<_>>().ok_or_else(|| de::Error::custom("not an entity"))
    }
}
