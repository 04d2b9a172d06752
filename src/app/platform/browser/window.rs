//! The page's canvas, as Bevy's window.

use bevy::log::LogPlugin;
use bevy::prelude::*;

pub fn windowed_app() -> App {
    let window = Window {
        title: "wallslide".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // That would block paste and the browser's own keys. The page cancels only those that it needs.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins
        .build()
        .disable::<bevy::app::PanicHandlerPlugin>()
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin {
            level: bevy::log::Level::WARN,
            filter: "wgpu=error,bevy_egui=error,bevy_egui::text_agent=off".into(),
            ..default()
        });
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}
