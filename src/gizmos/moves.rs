//! What each body's slide reported.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use collision::{DVec2, Segment, nearest_wall};

use super::layers::GizmoLayers;
use super::palette;
use super::shapes::{DebugLines, arrow, dashes, draw, outline};
use super::visible_area::VisibleArea;
use crate::sim::{Body, Motion, SlideReport, TransformRecord, WallQuery};

/// A body that the gizmos draw.
#[derive(QueryData)]
pub struct WatchedBody {
    pub body: &'static Body,
    transform: &'static Transform,
    record: &'static TransformRecord,
    motion: &'static Motion,
    report: &'static SlideReport,
}

impl WatchedBodyItem<'_, '_> {
    /// The last wanted move, from where the body is drawn and `radii` long. For a body at rest, the
    /// direction that it faces.
    pub fn stretched_move(&self, radii: f64) -> Segment {
        let centre = self.record.to_world(self.transform.translation.xy().as_dvec2(), self.body);
        let direction = self.report.asked.normalize_or(self.motion.facing);
        Segment::new(
            centre,
            centre + direction * (radii * self.body.shape.half_size().max_element()),
        )
    }

    /// The last achieved move, to the same scale. `None` for a body at rest.
    fn stretched_result(&self, radii: f64) -> Option<DVec2> {
        let report = self.report;
        let achieved = report.position - report.start - report.pushed_out;
        let scale = radii * self.body.shape.half_size().max_element() / report.asked.length();
        scale.is_finite().then(|| achieved * scale)
    }
}

pub fn draw_bodies(
    mut gizmos: Gizmos<DebugLines>,
    walls: WallQuery,
    visible: Res<VisibleArea>,
    layers: Res<GizmoLayers>,
    bodies: Query<WatchedBody>,
) {
    let pixel = visible.pixel;
    for watched in &bodies {
        let shape = watched.body.shape;
        let wanted = watched.stretched_move(layers.stretch);
        let centre = wanted.a;
        // Lines start at the rim, so that they do not scribble over the body.
        let rim = |towards: DVec2| {
            centre.lerp(towards, shape.scale_to_reach(towards - centre).max(1.0).recip())
        };
        if layers.bodies {
            draw(&mut gizmos, outline(centre, shape, pixel), palette::PALE_SKY);
        }
        if layers.closest_point
            && let Ok(Some(nearest)) = nearest_wall(&walls, centre, visible.width())
        {
            let line = Segment::new(nearest.point, rim(nearest.point));
            draw(&mut gizmos, dashes(line, pixel), palette::CLOSEST);
        }
        if layers.moves
            && let Some(achieved) = watched.stretched_result(layers.stretch)
        {
            draw(&mut gizmos, arrow(rim(wanted.b), wanted.b, pixel), palette::WANTED);
            // Unhindered, it would only hide the wanted move.
            let end = centre + achieved;
            if wanted.b.distance(end) > pixel {
                draw(&mut gizmos, arrow(rim(end), end, pixel), palette::ACHIEVED);
            }
        } else if layers.move_verdicts {
            let line = Segment::new(rim(wanted.b), wanted.b);
            draw(&mut gizmos, dashes(line, pixel), palette::WANTED.with_alpha(0.5));
        }
        if layers.normals {
            for contact in watched.report.contacts() {
                let far_rim = contact.point + contact.normal * 2.0 * shape.extent(contact.normal);
                let tip = far_rim + contact.normal * 1.5 * shape.inner_radius();
                draw(&mut gizmos, arrow(far_rim, tip, pixel), palette::NORMAL);
            }
        }
    }
}
