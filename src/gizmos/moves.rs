//! What each body's slide reported.

use bevy::prelude::*;
use collision::{DVec2, Segment, nearest_wall};

use super::shapes::{arrow, circle, dashes, draw};
use super::{DebugLines, GizmoLayers, VisibleArea, palette};
use crate::sim::{Body, Motion, SlideReport, WallMap};

pub type Watched<'a> = (&'a Body, &'a Transform, &'a Motion, &'a SlideReport);

/// A body's last move, scaled up and drawn from where the body is.
pub struct Stretched {
    /// For a body at rest, the way it faces.
    pub wanted: Segment,
    achieved: Option<DVec2>,
}

impl Stretched {
    pub fn new((body, transform, motion, report): Watched, layers: &GizmoLayers) -> Self {
        let (centre, length) =
            (transform.translation.truncate().as_dvec2(), layers.stretch * body.radius);
        let direction = report.wanted.try_normalize();
        let achieved = report.position - report.start - report.pushed_out;
        Self {
            wanted: Segment::new(centre, centre + direction.unwrap_or(motion.facing) * length),
            achieved: direction.map(|_| centre + achieved * (length / report.wanted.length())),
        }
    }
}

pub fn draw_bodies(
    mut gizmos: Gizmos<DebugLines>,
    (map, visible, layers): (Res<WallMap>, Res<VisibleArea>, Res<GizmoLayers>),
    bodies: Query<Watched>,
) {
    let pixel = visible.pixel;
    for watched @ (body, _, _, report) in &bodies {
        let Stretched { wanted, achieved } = Stretched::new(watched, &layers);
        let centre = wanted.a;
        if layers.bodies {
            draw(&mut gizmos, circle(centre, body.radius, pixel), palette::PALE_SKY);
        }
        if layers.closest_point
            && let Ok(Some(nearest)) = nearest_wall(&map.index, centre, visible.bounds.size().x)
        {
            draw(&mut gizmos, dashes(Segment::new(nearest.point, centre), pixel), palette::CLOSEST);
        }
        match achieved {
            Some(achieved) if layers.moves => {
                draw(&mut gizmos, arrow(centre, wanted.b, pixel), palette::WANTED);
                // Unhindered, it would only hide the wanted move.
                if achieved.distance(wanted.b) > pixel {
                    draw(&mut gizmos, arrow(centre, achieved, pixel), palette::ACHIEVED);
                }
            }
            _ if layers.move_verdicts => {
                draw(&mut gizmos, dashes(wanted, pixel), palette::WANTED.with_alpha(0.5))
            }
            _ => {}
        }
        for contact in report.contacts().iter().filter(|_| layers.normals) {
            draw(
                &mut gizmos,
                arrow(contact.point, contact.point + contact.normal * 3.0 * body.radius, pixel),
                palette::NORMAL,
            );
        }
    }
}
