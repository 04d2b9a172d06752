//! The prototype's tuning panel and explanation, in any game.
//!
//! Add [`WallslideInspectorPlugin`], press F3, and click a body. The other modules are the parts that it shares with the
//! prototype, for tools of your own.

mod as_level;
mod as_rust;
mod choosing;
mod context;
mod costs;
pub mod explain;
pub mod numbers;
pub mod paint;
pub mod panels;
mod state;
pub mod view;
pub mod widgets;
mod window;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use self::as_level::{CapturedLevel, as_level};
pub use self::as_rust::as_rust;
pub use self::costs::TICK_STEPS;
pub use self::state::Inspector;
use self::state::is_open;
use crate::gizmos::{GizmoSystems, WallslideGizmosPlugin};
use crate::sim::{TickSchedule, WallslideSystems};

/// A window in which you click any body, tune it, and read why its last move went as it did. [`Inspector`] opens and closes it.
///
/// Add it anywhere, beside [`WallslidePlugin`](struct@crate::WallslidePlugin). It adds bevy_egui and the gizmos, unless your game has them.
#[derive(Default)]
pub struct WallslideInspectorPlugin;

impl Plugin for WallslideInspectorPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Inspector>();
    }

    /// Only now is it known which plugins the game has.
    fn finish(&self, app: &mut App) {
        let Some(&TickSchedule(tick)) = app.world().get_resource() else {
            return log::error!("WallslideInspectorPlugin does nothing without WallslidePlugin");
        };
        if !app.is_plugin_added::<WallslideGizmosPlugin>() {
            app.add_plugins(WallslideGizmosPlugin)
                .configure_sets(PostUpdate, GizmoSystems.run_if(is_open));
        }
        context::add_egui(app);
        costs::add_timers(app, tick);
        let watch = (explain::explain_moves, choosing::note_speeds).chain().run_if(is_open);
        let watch = watch.in_set(WallslideSystems::Slide).after(WallslideSystems::Detect);
        let follow = (state::unpause_on_closing, choosing::follow_choice)
            .run_if(resource_changed::<Inspector>);
        // They only read the game, so their order among its systems cannot change a result.
        app.add_systems(tick, watch.ambiguous_with_all())
            .add_systems(Update, (state::toggle.run_if(state::is_key_pressed), follow).chain())
            .add_systems(
                EguiPrimaryContextPass,
                (window::show, choosing::click).chain().run_if(is_open),
            );
    }
}
