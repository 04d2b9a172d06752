//! Projectiles and hitboxes.

use bevy::prelude::*;
use collision::hits::Area;
use collision::{Bounds, DVec2, Segment};

use super::layers::GizmoLayers;
use super::palette;
use super::shapes::{DebugLines, circle, draw, polyline};
use super::visible_area::VisibleArea;
use crate::sim::{Hitbox, Holders, Projectile};

/// A projectile's tail shows where it was this many seconds ago.
const TAIL: f64 = 0.04;

const SIDES_PER_ARC: u32 = 32;

pub fn draw_projectiles(
    mut gizmos: Gizmos<DebugLines>,
    projectiles: Query<(&Projectile, &Transform)>,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
) {
    for (projectile, transform) in projectiles.iter().filter(|_| layers.hits) {
        let centre = transform.translation.xy().as_dvec2();
        let radius = projectile.radius.max(1.5 * visible.pixel);
        let tail = Segment::new(centre, centre - projectile.velocity * TAIL);
        if tail.checked().is_ok() && visible.overlaps(tail.bounds().grown(radius)) {
            draw(&mut gizmos, circle(centre, radius, visible.pixel).chain([tail]), palette::HIT);
        }
    }
}

pub fn draw_hitboxes(
    mut gizmos: Gizmos<DebugLines>,
    hitboxes: Query<(Entity, &Hitbox)>,
    holders: Holders,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
) {
    for (entity, hitbox) in hitboxes.iter().filter(|_| layers.hits) {
        let pose = holders.drawn_pose(entity, hitbox);
        if hitbox.area.checked().is_ok()
            && visible.overlaps(Bounds::around(pose.translation, hitbox.area.reach()))
        {
            let sides = sides_of(hitbox.area, visible.pixel);
            draw(&mut gizmos, sides.into_iter().map(|side| pose.place(side)), palette::HIT);
        }
    }
}

fn sides_of(area: Area, pixel: f64) -> Vec<Segment> {
    let mut corners = match area {
        Area::Circle(radius) => return circle(DVec2::ZERO, radius, pixel).collect(),
        Area::Rectangle(size) => Bounds::spanning(-0.5 * size, 0.5 * size).corners().to_vec(),
        Area::Sector { radius, radians } => {
            let shares =
                (0..=SIDES_PER_ARC).map(|side| f64::from(side) / f64::from(SIDES_PER_ARC) - 0.5);
            shares
                .map(|share| DVec2::from_angle(share * radians) * radius)
                .chain([DVec2::ZERO])
                .collect()
        }
    };
    corners.push(corners[0]);
    polyline(&corners).collect()
}
