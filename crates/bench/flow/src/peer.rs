//! landmass, in metres, on a mesh of one polygon for each room and each door, set in by the radius.

use std::sync::Arc;

use collision::{DVec2, IVec2};
use landmass::{
    Agent, AgentId, Archipelago, ArchipelagoOptions, CoordinateSystem, FromAgentRadius, Island,
    NavigationMesh, TargetReachedCondition, Transform, XY,
};

use super::{FlowEngine, RADIUS, ROOM, ROOMS, Scene};
use crate::herd::STRIDE;

type Point = <XY as CoordinateSystem>::Coordinate;

const METRE: f64 = 2.0 * RADIUS;
const TICK: f32 = 1.0 / 64.0;

pub struct Landmass {
    world: Archipelago<XY>,
    agents: Vec<AgentId>,
}

impl Landmass {
    pub fn new(scene: &Scene) -> Self {
        let radius = (RADIUS / METRE) as f32;
        let speed = STRIDE as f32 * radius / TICK;
        let mut world = Archipelago::new(ArchipelagoOptions::from_agent_radius(radius));
        let mesh = mesh(scene.door).validate().expect("convex polygons");
        world.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        let add = |(&start, &goal)| {
            let mut agent = Agent::create(in_metres(start), Point::ZERO, radius, speed, speed);
            agent.current_target = Some(in_metres(goal));
            agent.target_reached_condition = TargetReachedCondition::Distance(Some(0.5 * radius));
            world.add_agent(agent)
        };
        let agents = scene.starts.iter().zip(&scene.goals).map(add).collect();
        Self { world, agents }
    }
}

impl FlowEngine for Landmass {
    fn tick(&mut self) {
        self.world.update(TICK);
        for &id in &self.agents {
            let agent = self.world.get_agent_mut(id).expect("an agent");
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * TICK;
        }
    }

    fn positions(&self) -> Vec<DVec2> {
        let agents = self.agents.iter().filter_map(|&id| self.world.get_agent(id));
        agents.map(|agent| DVec2::from(agent.position.to_array().map(f64::from)) * METRE).collect()
    }
}

fn in_metres(point: DVec2) -> Point {
    (point / METRE).as_vec2().to_array().into()
}

/// Each room has twelve vertices, anticlockwise: for each side, a door's two jambs and then a corner.
fn mesh(door: f64) -> NavigationMesh<XY> {
    let (half_room, half_door) = (0.5 * ROOM - RADIUS, 0.5 * door - RADIUS);
    let first_of = |room: IVec2| 12 * (room.y * ROOMS + room.x) as usize;
    let (mut vertices, mut polygons) = (Vec::new(), Vec::new());
    for room in (0..ROOMS).flat_map(|y| (0..ROOMS).map(move |x| IVec2::new(x, y))) {
        let centre = (room.as_dvec2() + 0.5) * ROOM;
        for outward in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let on_side = |along: f64| centre + outward * half_room + outward.perp() * along;
            vertices.extend([-half_door, half_door, half_room].map(on_side).map(in_metres));
        }
        polygons.push((first_of(room)..first_of(room) + 12).collect());
        for (side, next) in [(0, room + IVec2::X), (3, room + IVec2::Y)] {
            if next.max_element() < ROOMS {
                let (own, facing) = (first_of(room) + side, first_of(next) + side + 6);
                polygons.push(vec![own + 1, own, facing + 1, facing]);
            }
        }
    }
    let polygon_type_indices = vec![0; polygons.len()];
    NavigationMesh { vertices, polygons, polygon_type_indices, height_mesh: None }
}
