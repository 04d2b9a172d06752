//! Finds egui a place on the screen, whether or not the game uses it too.

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy_egui::{
    EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, PrimaryEguiContext,
};

use super::state::{Inspector, is_open};

pub fn add_egui(app: &mut App) {
    if !app.is_plugin_added::<EguiPlugin>() {
        // Bevy does not finish a plugin that is added this late.
        app.add_plugins(EguiPlugin::default());
        EguiPlugin::default().finish(app);
        app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
        app.add_systems(First, take_input_while_open.run_if(resource_changed::<Inspector>));
        rest_while_closed(app);
    }
    let lacks_context = not(any_with_component::<PrimaryEguiContext>);
    app.add_systems(
        PreUpdate,
        attach.run_if(is_open).run_if(lacks_context).before(EguiPreUpdateSet::InitContexts),
    );
}

fn rest_while_closed(app: &mut App) {
    use EguiPostUpdateSet::{EndPass, PostProcessOutput, ProcessOutput};
    use EguiPreUpdateSet::{BeginPass, InitContexts, ProcessInput};
    app.init_resource::<FramesToRun>()
        .add_systems(First, count_frames.run_if(is_open.or_else(is_awake)))
        .configure_sets(PreUpdate, (InitContexts, ProcessInput, BeginPass).run_if(is_awake))
        .configure_sets(PostUpdate, (EndPass, ProcessOutput, PostProcessOutput).run_if(is_awake));
}

/// egui runs on for a moment after the window closes, to clear what it drew and let go of the keys.
#[derive(Resource, Default)]
struct FramesToRun(u8);

fn count_frames(inspector: Res<Inspector>, mut frames: ResMut<FramesToRun>) {
    frames.0 = if inspector.is_open { 3 } else { frames.0.saturating_sub(1) };
}

fn is_awake(frames: Res<FramesToRun>) -> bool {
    frames.0 > 0
}

/// While it is open, egui takes only what is typed in a field or clicked on the window.
fn take_input_while_open(inspector: Res<Inspector>, mut settings: ResMut<EguiGlobalSettings>) {
    settings.enable_absorb_bevy_input_system = inspector.is_open;
}

/// egui draws within one camera's part of the window, so this takes the largest, and of those the last to be drawn.
fn attach(cameras: Query<(Entity, &Camera, &RenderTarget)>, mut commands: Commands) {
    let on_screen = cameras.iter().filter(|(_, camera, target)| {
        camera.is_active && matches!(target, RenderTarget::Window(_))
    });
    let rank = |camera: &Camera| {
        (camera.physical_viewport_size().map(UVec2::element_product), camera.order)
    };
    if let Some((entity, ..)) = on_screen.max_by_key(|(_, camera, _)| rank(camera)) {
        commands.entity(entity).insert(PrimaryEguiContext);
    }
}

/// On the web, bevy_egui is built with no fonts, to keep the download small.
#[cfg(target_family = "wasm")]
pub fn supply_font(context: &bevy_egui::egui::Context) {
    use bevy_egui::egui::FontData;
    use bevy_egui::egui::FontFamily::Proportional;
    use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
    use epaint_default_fonts::{EMOJI_ICON, UBUNTU_LIGHT};

    for (name, bytes) in [("wallslide text", UBUNTU_LIGHT), ("wallslide icons", EMOJI_ICON)] {
        let family = InsertFontFamily { family: Proportional, priority: FontPriority::Lowest };
        context.add_font(FontInsert::new(name, FontData::from_static(bytes), vec![family]));
    }
}
