//! What part of the level is on the canvas.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use collision::{Bounds, DVec2};

use crate::app::document::Document;
use crate::app::simulation::entities::LevelEntities;
use crate::app::timeline::history::History;

/// A body with a radius of fewer pixels is too small to play.
const LEAST_PIXELS: f64 = 5.0;

/// Maps a plane with y up to a rectangle of the window.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct View {
    pub centre: DVec2,
    /// The size of a pixel, in units.
    pub pixel: f64,
    /// The part of the window that the panels leave, in pixels from its top left.
    pub canvas: Rect,
    pub follows: bool,
    /// The centre, pixel and canvas when the level was last fitted.
    pub fitted: Option<(DVec2, f64, Rect)>,
}

impl Default for View {
    fn default() -> Self {
        Self {
            centre: DVec2::ZERO,
            pixel: 1.0,
            canvas: Rect::default(),
            follows: true,
            fitted: None,
        }
    }
}

impl View {
    pub fn to_world(self, point: Vec2) -> DVec2 {
        self.centre
            + (point - self.canvas.center()).as_dvec2() * DVec2::new(self.pixel, -self.pixel)
    }

    pub fn to_screen(self, point: DVec2) -> Vec2 {
        self.canvas.center()
            + ((point - self.centre) / DVec2::new(self.pixel, -self.pixel)).as_vec2()
    }

    pub fn bounds(self) -> Bounds {
        Bounds::spanning(self.to_world(self.canvas.min), self.to_world(self.canvas.max))
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.centre = self.to_world(self.canvas.center() - pixels);
    }

    /// Magnifies by `factor`, keeping what is at `point` there.
    pub fn zoom(&mut self, factor: f64, point: Vec2) {
        let anchor = self.to_world(point);
        self.pixel = (self.pixel / factor).clamp(1e-6, 1e6);
        self.centre += anchor - self.to_world(point);
    }

    /// Shows all of `bounds`, with a margin in pixels.
    pub fn fit(&mut self, bounds: Bounds, margin: f32) {
        let room = (self.canvas.size() - 2.0 * margin).max(self.canvas.size() / 2.0).max(Vec2::ONE);
        self.centre = bounds.centre();
        self.pixel = (bounds.size() / room.as_dvec2()).max_element().clamp(1e-6, 1e6);
    }

    pub fn fit_level(&mut self, stage: &LevelEntities) {
        let level = &stage.layout.level;
        let least = Bounds::around(level.start, level.tuning.radius);
        let bounds =
            stage.layout.walls().fold(least, |bounds, (_, wall)| bounds.union(wall.bounds()));
        self.fit(bounds, 56.0);
        self.pixel = self.pixel.max(level.tuning.radius / 30.0);
        self.fitted = Some((self.centre, self.pixel, self.canvas));
    }

    /// Whether nothing but the canvas has changed since the level was fitted.
    fn is_fit_outdated(self) -> bool {
        self.fitted.is_some_and(|(centre, pixel, canvas)| {
            (centre, pixel) == (self.centre, self.pixel) && canvas != self.canvas
        })
    }

    /// Centres on a body, and comes close enough to see it.
    pub fn visit(&mut self, point: DVec2, radius: f64) {
        self.centre = point;
        if radius < LEAST_PIXELS * self.pixel {
            self.pixel = radius / 15.0;
        }
    }
}

pub fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Tonemapping::None, DebandDither::Disabled));
}

/// Shows the whole of a new level if the player can still be seen, and otherwise the player. A
/// level that was shown whole stays so when a panel opens or the window is resized.
pub fn frame_level(
    mut view: ResMut<View>,
    (stage, history, document): (Res<LevelEntities>, Res<History>, Res<Document>),
    mut framed: Local<u64>,
) {
    if view.canvas.is_empty() {
        return;
    }
    let is_new = std::mem::replace(&mut *framed, stage.generation) != stage.generation;
    if view.is_fit_outdated() {
        view.fit_level(&stage);
    }
    if is_new && !document.kept_place {
        view.fit_level(&stage);
        let radius = stage.layout.level.tuning.radius;
        if radius < LEAST_PIXELS * view.pixel {
            view.visit(history.at(history.cursor).0.position, radius);
        }
    }
}

/// Keeps a moving player away from the canvas's edges. One at rest leaves the view to the user.
pub fn follow(
    mut view: ResMut<View>,
    stage: Res<LevelEntities>,
    time: Res<Time<Real>>,
    bodies: Query<&Transform>,
    mut last: Local<(DVec2, f32)>,
) {
    const SECONDS_TO_SETTLE: f32 = 0.6;
    let Ok(player) =
        bodies.get(stage.player).map(|player| player.translation.truncate().as_dvec2())
    else {
        return;
    };
    *last = (player, if player == last.0 { last.1 + time.delta_secs() } else { 0.0 });
    if !view.follows || last.1 > SECONDS_TO_SETTLE || view.canvas.is_empty() {
        return;
    }
    let (offset, half) = (player - view.centre, view.bounds().size() / 2.0);
    let sees_all = stage.layout.wall_count() < 5000
        && stage.layout.walls().all(|(_, wall)| view.bounds().contains(wall.bounds()));
    let beyond = |share: f64| offset - offset.clamp(-half * share, half * share);
    let (soft, hard) = (beyond(if sees_all { 0.95 } else { 0.3 }), beyond(0.95));
    view.centre += hard + (soft - hard) * (1.0 - (-8.0 * time.delta_secs_f64()).exp());
}

/// The camera covers the whole window, with the panels on top, so it aims beside the canvas's centre.
pub fn aim(
    view: Res<View>,
    window: Single<&Window>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = view.to_world(window.size() / 2.0).as_vec2().extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = view.pixel as f32;
    }
}
