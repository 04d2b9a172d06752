//! Rapier's kinematic character controller.

use std::f32::consts::TAU;

use collision::{DVec2, Tile, TileGrid};
use rapier2d::control::KinematicCharacterController;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::DefaultQueryDispatcher;
use rapier2d::prelude::*;

use super::{BoxEngine, Engine};
use crate::report::time;

const UNITS_A_METRE_A_RADIUS: f64 = 32.0 / 15.0;

pub struct Rapier {
    controller: KinematicCharacterController,
    shape: SharedShape,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    tree: Bvh,
    /// Rapier's tolerances are for metres.
    units_a_metre: f64,
}

fn metres(point: DVec2, units_a_metre: f64) -> Vector {
    (point / units_a_metre).as_vec2().to_array().into()
}

impl Engine for Rapier {
    const NAME: &'static str = "rapier";

    fn new(walls: &[collision::Segment], radius: f64) -> Self {
        let units_a_metre = UNITS_A_METRE_A_RADIUS * radius;
        let mut colliders = ColliderSet::with_capacity(walls.len());
        for wall in walls {
            colliders.insert(ColliderBuilder::segment(
                metres(wall.a, units_a_metre),
                metres(wall.b, units_a_metre),
            ));
        }
        Self::among(colliders, radius)
    }

    fn mover(&mut self) -> impl FnMut(DVec2, DVec2) -> DVec2 {
        |from, by| self.slide(from, by)
    }
}

impl BoxEngine for Rapier {
    fn with_square(self) -> Self {
        let half = self.shape.compute_local_aabb().half_extents();
        Self { shape: SharedShape::cuboid(half.x, half.y), ..self }
    }
}

impl Rapier {
    /// With one collider, of Parry's voxels.
    pub fn with_voxels(grid: &TileGrid, radius: f64) -> Self {
        let full = grid.cells().filter(|&cell| grid.get(cell) == Tile::SOLID);
        let full: Vec<_> = full.map(|cell| cell.to_array().into()).collect();
        let size = metres(grid.tile_size(), UNITS_A_METRE_A_RADIUS * radius);
        let mut colliders = ColliderSet::new();
        colliders.insert(ColliderBuilder::voxels(size, &full));
        Self::among(colliders, radius)
    }

    /// Changes them in place. The cell is within their box, so the tree stays right.
    pub fn set_voxel(&mut self, cell: [i32; 2], is_full: bool) {
        let (handle, _) = self.colliders.iter().next().expect("a collider");
        self.colliders[handle]
            .shape_mut()
            .as_voxels_mut()
            .expect("voxels")
            .set_voxel(cell.into(), is_full);
    }

    fn among(colliders: ColliderSet, radius: f64) -> Self {
        let units_a_metre = UNITS_A_METRE_A_RADIUS * radius;
        let boxes = colliders.iter().map(|(handle, collider)| {
            (handle.into_raw_parts().0 as usize, collider.compute_aabb())
        });
        // Top-down: no slope is special. The angles are signed, so zero would make half the walls sticky.
        let controller = KinematicCharacterController {
            autostep: None,
            snap_to_ground: None,
            max_slope_climb_angle: TAU,
            min_slope_slide_angle: -TAU,
            ..Default::default()
        };
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes);
        Self {
            controller,
            shape: SharedShape::ball((radius / units_a_metre) as f32),
            bodies: RigidBodySet::new(),
            colliders,
            tree,
            units_a_metre,
        }
    }

    /// The nanoseconds to build the tree from boxes already made, without the colliders.
    pub fn time_tree_alone(walls: &[collision::Segment]) -> f64 {
        let boxes: Vec<_> = walls
            .iter()
            .map(|wall| Segment::new(metres(wall.a, 32.0), metres(wall.b, 32.0)).local_aabb())
            .collect();
        time(1, || Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes))
    }

    pub fn slide(&self, from: DVec2, by: DVec2) -> DVec2 {
        let queries = QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        };
        let pose = Pose::from_translation(metres(from, self.units_a_metre));
        let moved = self.controller.move_shape(
            1.0 / 64.0,
            &queries,
            &*self.shape,
            &pose,
            metres(by, self.units_a_metre),
            |_| {},
        );
        from + DVec2::new(moved.translation.x.into(), moved.translation.y.into())
            * self.units_a_metre
    }
}
