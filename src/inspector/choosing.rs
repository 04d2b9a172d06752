//! Choosing a body with a click, and watching it.

use std::collections::VecDeque;

use bevy::camera::RenderTarget;
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::EguiContexts;

use super::explain::Explanation;
use super::panels::speed_plot::Speeds;
use super::state::Inspector;
use crate::sim::{Body, BodyQuery, BodySearch, SlideReport, TickLength};

pub const PLOT_SECONDS: f64 = 5.0;
/// A click this many pixels from a body still chooses it.
const REACH: f32 = 16.0;

/// On the chosen body, while the inspector is open.
#[derive(Component)]
#[require(Explanation)]
pub struct Watched {
    /// The body as it was when it was chosen.
    pub original: Body,
    pub speeds: VecDeque<Speeds>,
    had_report: bool,
}

/// Leaves a body that is no longer chosen as it was found, but for its tuning.
pub fn follow_choice(
    inspector: Res<Inspector>,
    watched: Query<(Entity, &Watched), Allow<Disabled>>,
    unwatched: Query<(&Body, Has<SlideReport>), Without<Watched>>,
    mut commands: Commands,
) {
    let chosen = inspector.chosen.filter(|_| inspector.is_open);
    for (entity, old) in watched.iter().filter(|&(entity, _)| Some(entity) != chosen) {
        let mut entity = commands.entity(entity);
        entity.try_remove::<(Watched, Explanation)>();
        if !old.had_report {
            entity.try_remove::<SlideReport>();
        }
    }
    if let Some(entity) = chosen
        && let Ok((&original, had_report)) = unwatched.get(entity)
    {
        commands.entity(entity).try_insert(Watched { original, speeds: default(), had_report });
    }
}

pub fn note_speeds(tick: TickLength, mut bodies: Query<(&SlideReport, &mut Watched)>) {
    for (report, mut watched) in &mut bodies {
        let time = watched.speeds.back().map_or(0.0, |last| last.time) + tick.seconds();
        let wanted = report.asked.length() / tick.seconds();
        watched.speeds.retain(|old| old.time > time - PLOT_SECONDS);
        watched.speeds.push_back(Speeds {
            time,
            wanted,
            achieved: wanted * report.share_achieved(),
        });
    }
}

/// It asks each camera under the pointer, from the last that is drawn, since one may show nothing but a menu.
pub fn click(
    mut contexts: EguiContexts,
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    cameras: Query<(&Camera, &RenderTarget, &GlobalTransform)>,
    bodies: BodyQuery<()>,
    mut inspector: ResMut<Inspector>,
) {
    let is_on_panel = contexts.ctx_mut().is_ok_and(|context| context.is_pointer_over_egui());
    let is_click = buttons.just_pressed(MouseButton::Left) && !is_on_panel;
    let Some(pointer) = window.cursor_position().filter(|_| is_click) else { return };
    let mut under: Vec<_> = cameras
        .iter()
        .filter(|(camera, target, _)| {
            let has_pointer =
                camera.logical_viewport_rect().is_some_and(|area| area.contains(pointer));
            camera.is_active && has_pointer && matches!(target, RenderTarget::Window(_))
        })
        .collect();
    under.sort_by_key(|(camera, ..)| -camera.order);
    let found = under.into_iter().find_map(|(camera, _, place)| {
        let point = camera.viewport_to_world_2d(place, pointer).ok()?;
        let aside = camera.viewport_to_world_2d(place, pointer + Vec2::X * REACH).ok()?;
        bodies.nearest(point, point.distance(aside).into()).ok()?
    });
    inspector.chosen = found.or(inspector.chosen);
}
