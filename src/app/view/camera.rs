//! What part of the level is on the canvas.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use collision::{Bounds, DVec2};
use wallslide::Position;
use wallslide::inspector::view::View;

use crate::app::document::LevelOpened;
use crate::app::simulation::{EditedLevel, Player};
use crate::app::tools::map_art::MapArt;

/// A body with a radius of fewer pixels is too small to play.
const LEAST_PIXELS: f64 = 5.0;
/// How much is shown on each side of something that is zoomed to.
const RADII_ROUND_A_PLACE: f64 = 7.0;
/// The camera follows for this long after the player stops, to come to rest itself.
const SECONDS_TO_SETTLE: f32 = 0.6;

pub fn plugin(app: &mut App) {
    app.init_resource::<LevelCamera>()
        .add_observer(note_opened)
        .add_systems(Startup, spawn)
        .add_systems(Update, (frame_level, follow).chain());
}

#[derive(Resource)]
pub struct LevelCamera {
    /// Its canvas is the part of the window that the panels leave.
    pub view: View,
    pub follows: bool,
    /// The view when the level was last fitted in it.
    fitted: Option<View>,
    /// The canvas as it would be with no tab or timeline open.
    room: Rect,
    /// Whether the room has changed round a level that was fitted in it.
    has_new_room: bool,
    /// Whether a level has been opened and not yet brought into view.
    has_new_level: bool,
}

impl Default for LevelCamera {
    fn default() -> Self {
        Self {
            view: default(),
            follows: true,
            fitted: None,
            room: default(),
            has_new_room: false,
            has_new_level: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewCommand {
    FitLevel,
    CentreOnPlayer,
    /// Magnifies by this factor.
    Zoom(f64),
    /// Fills the canvas with this, and a little of what is round it.
    ZoomTo(Bounds),
}

pub fn apply(
    In(command): In<ViewCommand>,
    mut camera: ResMut<LevelCamera>,
    level: Res<EditedLevel>,
    map: Res<MapArt>,
    player: Single<&Position, With<Player>>,
) {
    match command {
        ViewCommand::FitLevel => camera.fit_level(&level, &map),
        ViewCommand::CentreOnPlayer => camera.visit(player.0, level.tuning.radius()),
        ViewCommand::Zoom(factor) => {
            let middle = camera.view.canvas.center();
            camera.view.zoom(factor, middle);
        }
        ViewCommand::ZoomTo(place) => {
            camera.view.fit(place.grown(RADII_ROUND_A_PLACE * level.tuning.radius()), 40.0)
        }
    }
}

impl LevelCamera {
    fn fit_level(&mut self, level: &EditedLevel, map: &MapArt) {
        let start = Bounds::around(level.start, level.tuning.radius());
        let of_art = map.art.as_ref().and_then(|art| art.bounds);
        let bounds = level.bounds().map(|walls| walls.union(start)).or(of_art).unwrap_or(start);
        self.view.fit(bounds, 40.0);
        // A tiny level would otherwise fill the canvas with the player.
        self.view.pixel = self.view.pixel.max(level.tuning.radius() / 30.0);
        self.fitted = Some(self.view);
    }

    /// Follows a change of the canvas from that of the view `before`. A panel that opens only covers part of the level.
    pub fn follow_layout(&mut self, before: View, room: Rect) {
        let is_like = |one: View, other: View| {
            one.pixel == other.pixel
                && one.to_screen(other.centre).distance(other.canvas.center()) < 1.0
        };
        if std::mem::replace(&mut self.room, room) != room {
            self.has_new_room |= self.fitted.is_some_and(|fitted| is_like(fitted, before));
        } else if self.view.canvas != before.canvas {
            self.view.centre = before.to_world(self.view.canvas.center());
            // Following the player may have moved the view while part of the level was covered.
            let is_back = |fitted: &View| {
                (fitted.canvas, fitted.pixel) == (self.view.canvas, self.view.pixel)
            };
            self.view = self.fitted.filter(is_back).unwrap_or(self.view);
        }
    }

    fn is_too_small(&self, radius: f64) -> bool {
        radius < LEAST_PIXELS * self.view.pixel
    }

    /// Centres on a point, and comes close enough to see a body there.
    fn visit(&mut self, point: DVec2, radius: f64) {
        self.view.centre = point;
        if self.is_too_small(radius) {
            self.view.pixel = radius / 15.0;
        }
    }
}

fn spawn(mut commands: Commands) {
    commands.spawn((Camera2d, Tonemapping::None, DebandDither::Disabled));
}

fn note_opened(_: On<LevelOpened>, mut camera: ResMut<LevelCamera>) {
    camera.has_new_level = true;
}

/// Shows the whole of a new level if the player can still be seen, and otherwise the player. A
/// level that was shown whole stays so when the window is resized.
fn frame_level(
    mut camera: ResMut<LevelCamera>,
    level: Res<EditedLevel>,
    map: Res<MapArt>,
    player: Single<&Position, With<Player>>,
) {
    // Until the panels have first been drawn.
    if camera.view.canvas.is_empty() {
        return;
    }
    let is_new = std::mem::take(&mut camera.has_new_level);
    let has_only_new_art = map.is_changed() && map.art.is_some() && level.bounds().is_none();
    if std::mem::take(&mut camera.has_new_room) || is_new || has_only_new_art {
        camera.fit_level(&level, &map);
    }
    if is_new && camera.is_too_small(level.tuning.radius()) {
        camera.visit(player.0, level.tuning.radius());
    }
}

/// Where the player was last drawn, on what canvas, and for how long it has been there.
#[derive(Default)]
struct Rest {
    place: DVec2,
    canvas: Rect,
    seconds: f32,
}

/// Keeps a moving player away from the canvas's edges. One at rest leaves the view to the user, unless a panel opens over it.
fn follow(
    mut camera: ResMut<LevelCamera>,
    level: Res<EditedLevel>,
    time: Res<Time<Real>>,
    player: Single<&Transform, With<Player>>,
    mut rest: Local<Rest>,
    mut level_bounds: Local<Option<Bounds>>,
) {
    if level.is_changed() {
        *level_bounds = level.bounds();
    }
    let place = player.translation.truncate().as_dvec2();
    let margin = (level.tuning.shape.outer_radius() / camera.view.pixel) as f32;
    let shows_player =
        |canvas: Rect| canvas.inflate(-margin).contains(camera.view.to_screen(place));
    let is_covered = shows_player(rest.canvas) && !shows_player(camera.view.canvas);
    let is_at_rest = place == rest.place && !is_covered;
    let seconds = if is_at_rest { rest.seconds + time.delta_secs() } else { 0.0 };
    *rest = Rest { place, canvas: camera.view.canvas, seconds };
    if !camera.follows || rest.seconds > SECONDS_TO_SETTLE || camera.view.canvas.is_empty() {
        return;
    }
    let view = &mut camera.view;
    let shows_whole_level = level_bounds.is_none_or(|bounds| view.bounds().contains(bounds));
    // How far the player is outside the middle of the canvas, which is this share of it.
    let beyond = |share: f64| {
        let offset = place - view.centre;
        let half = view.bounds().size() / 2.0 * share;
        offset - offset.clamp(-half, half)
    };
    let at_once = beyond(0.95);
    let in_the_end = if shows_whole_level { at_once } else { beyond(0.3) };
    let eased_share = 1.0 - (-8.0 * time.delta_secs_f64()).exp();
    view.centre += at_once.lerp(in_the_end, eased_share);
}

/// Bevy's camera covers the whole window, with the panels on top, so it aims beside the canvas's centre.
pub fn aim(
    camera: Res<LevelCamera>,
    window: Single<&Window>,
    lens: Single<(&mut Transform, &mut Projection), With<Camera2d>>,
) {
    let (mut transform, mut projection) = lens.into_inner();
    transform.translation = camera.view.to_world(window.size() / 2.0).as_vec2().extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = camera.view.pixel as f32;
    }
}
