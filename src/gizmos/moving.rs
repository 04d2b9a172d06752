//! The moving walls, where they are drawn in this frame.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use collision::Segment;

use super::visible_area::VisibleArea;
use crate::sim::{DrawnPose, MovingWalls, OneWay};

#[derive(SystemParam)]
pub struct DrawnMovingWalls<'w, 's> {
    groups: Query<'w, 's, (Entity, &'static MovingWalls, &'static DrawnPose, Has<OneWay>)>,
}

#[derive(Clone, Copy)]
pub struct DrawnWall {
    pub group: Entity,
    pub segment: Segment,
    pub is_one_way: bool,
}

impl DrawnMovingWalls<'_, '_> {
    pub fn within(&self, visible: &VisibleArea) -> impl Iterator<Item = DrawnWall> {
        let all = self.groups.iter().flat_map(|(group, walls, pose, is_one_way)| {
            walls.segments().map(move |wall| DrawnWall {
                group,
                segment: pose.place(wall),
                is_one_way,
            })
        });
        all.filter(move |wall| visible.overlaps(wall.segment.bounds()))
    }
}
