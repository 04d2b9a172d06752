//! The entities that stand for a level's walls.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use level::Group;

use crate::sim::moving::{Crushes, MovingWalls, Patrol};
use crate::sim::placement::Placement;
use crate::sim::walls::{Wall, set_kind};

/// Marks a wall that [`LevelWalls`](crate::LevelWalls) spawned, with its place in [`Level::all_walls`](crate::Level::all_walls). A moving group is one
/// entity, with the place of its first wall.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct LevelWall(pub usize);

/// Spawns the children of one level's entity.
pub struct Child {
    pub root: Entity,
    pub is_disabled: bool,
}

impl Child {
    pub fn spawn<'a>(
        &self,
        commands: &'a mut Commands,
        number: usize,
        walls: impl Bundle,
    ) -> EntityCommands<'a> {
        let parts = (walls, LevelWall(number), ChildOf(self.root));
        if self.is_disabled { commands.spawn((parts, Disabled)) } else { commands.spawn(parts) }
    }

    /// `number` is that of the group's first wall.
    pub fn spawn_group(
        &self,
        commands: &mut Commands,
        number: usize,
        group: &Group,
        placement: Placement,
    ) {
        let mut group = group.clone();
        // A mirror would otherwise turn a one-way wall round.
        let is_mirrored = placement.matrix2.determinant() < 0.0;
        for wall in &mut group.walls {
            *wall = placement.place(*wall);
            if is_mirrored {
                std::mem::swap(&mut wall.a, &mut wall.b);
            }
        }
        let kind = group.kind;
        let give_kind = move |mut entity: EntityWorldMut| set_kind(&mut entity, kind);
        let name = Name::new(group.name.clone());
        let Some(track) = &mut group.track else {
            for (number, &wall) in (number..).zip(&group.walls) {
                self.spawn(commands, number, (Wall(wall), name.clone())).queue(give_kind);
            }
            return;
        };
        track.motion = track.motion.placed(|point| placement.transform_point2(point));
        let patrol = Patrol::new(*track);
        let walls = MovingWalls(group.local_walls().collect());
        self.spawn(commands, number, (walls, patrol, name))
            .insert_if(Crushes, || group.crushes)
            .queue(give_kind);
    }
}
