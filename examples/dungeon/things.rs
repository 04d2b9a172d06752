//! What there is in the dungeon, and what meets what.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use wallslide::prelude::*;

/// Bombs break rock, and not stone.
pub const ROCK: u8 = 0;
pub const STONE: u8 = 1;
pub const PITS: u8 = 2;
pub const WALKERS: u8 = 3;
pub const FLYERS: u8 = 4;

pub const HEARTS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Hero,
    Rat,
    Bat,
    Mage,
    Crate,
    Cave,
    Pit,
    Plate,
    Gate,
    Stairs,
    Gold,
    Sword,
    Arrow,
    Spell,
    Bomb,
    Blast,
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: Kind,
    /// A thing with none cannot be hurt.
    pub health: u8,
    /// The seconds until it can attack again.
    pub reload: f32,
    /// The seconds until it can be hurt again.
    pub mercy: f32,
}

#[derive(Component)]
pub struct Hero;

impl Kind {
    pub fn thing(self) -> Thing {
        let health = match self {
            Self::Hero => HEARTS,
            Self::Rat | Self::Mage => 3,
            Self::Bat => 1,
            _ => 0,
        };
        Thing { kind: self, health, reload: 0.5, mercy: 0.0 }
    }

    pub fn is_foe(self) -> bool {
        matches!(self, Self::Rat | Self::Bat | Self::Mage)
    }
}

/// It finds its way round pits, but can be knocked into one.
pub fn walker(body: Body) -> impl Bundle {
    let layers = CollisionLayers::new([WALKERS], [ROCK, STONE, PITS, WALKERS]);
    (body, Solid, layers, IgnoreLayers::new([PITS]), AvoidLayers::new([PITS]))
}

/// It is solid to other flyers, and not to walkers.
pub fn flyer(body: Body) -> impl Bundle {
    (body, Solid, CollisionLayers::new([FLYERS], [ROCK, STONE, FLYERS]))
}

/// It hits walkers and flyers alike, and goes over pits.
pub fn weapon(kind: Kind) -> impl Bundle {
    (kind.thing(), CollisionLayers::new([WALKERS, FLYERS], [ROCK, STONE, WALKERS, FLYERS]))
}
