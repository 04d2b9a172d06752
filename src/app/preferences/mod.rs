//! Panel and view settings, kept between runs. Nothing here affects a tick.

#[cfg(test)]
mod tests;
mod v1;

use std::time::Duration;

use bevy::ecs::system::{RunSystemOnce, SystemParam};
use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;
use level::Level;
use wallslide::gizmos::GizmoLayers;
use wallslide::inspector::panels::gizmo_switches::STRETCH;

use super::document::{LastLevel, RecentFiles, link};
use super::editor::Snapping;
use super::notices::Notices;
use super::panels::{Panels, Tab};
use super::platform::{IS_PAGE, Storage};
use super::sharing::Sharing;
use super::tools::map_art::ArtLook;
use super::view::LevelCamera;

const LEAST_WINDOW_SIDE: u16 = 300;
/// A graphics card refuses a surface that is too large.
const MOST_WINDOW_SIDE: u16 = 4096;

const FILE: &str = "preferences.ron";

pub fn plugin(app: &mut App) {
    app.init_resource::<Stored>();
    // Now and not at `Startup`, since opening the first level adds to the recent files.
    if let Err(error) = app.world_mut().run_system_once(read) {
        warn!("the preferences were not read: {error}");
    }
    let is_due = on_real_timer(Duration::from_secs(1)).or_else(on_message::<AppExit>);
    app.add_systems(Last, write.run_if(is_due));
}

/// The file, as last read or written.
#[derive(Resource, Default)]
struct Stored(v1::Preferences);

/// The resources whose values are kept.
#[derive(SystemParam)]
struct Settings<'w, 's> {
    windows: Query<'w, 's, &'static mut Window>,
    panels: ResMut<'w, Panels>,
    gizmos: ResMut<'w, GizmoLayers>,
    snapping: ResMut<'w, Snapping>,
    camera: ResMut<'w, LevelCamera>,
    art: ResMut<'w, ArtLook>,
    recent_files: ResMut<'w, RecentFiles>,
    last_level: ResMut<'w, LastLevel>,
    sharing: ResMut<'w, Sharing>,
}

impl Settings<'_, '_> {
    fn load(&mut self, file: &v1::Preferences) {
        let v1::Panels { explain, timeline, ghosts, check, legend, trail } = file.panels;
        let tabs = [(explain, Tab::Explain), (check, Tab::Check), (ghosts, Tab::Ghosts)];
        let tab = tabs.into_iter().find_map(|(is_open, tab)| is_open.then_some(tab));
        *self.panels =
            Panels { tab, timeline, legend, trail, floor: !file.floor_is_hidden, ..default() };
        self.last_level.0.clone_from(&file.last_level);

        let gizmos = &mut *self.gizmos;
        gizmos.bodies = file.gizmos.bodies;
        gizmos.move_verdicts = file.gizmos.move_verdicts;
        gizmos.wall_verdicts = file.gizmos.wall_verdicts;
        gizmos.closest_point = file.gizmos.closest_point;
        gizmos.normals = file.gizmos.normals;
        gizmos.moves = file.gizmos.moves;
        if let Ok(stretch) = STRETCH.check("the stretch", file.gizmos.stretch) {
            gizmos.stretch = stretch;
        }

        let v1::Snapping { to_ends, to_grid, to_angles, grid_power, grid_step } = file.snapping;
        *self.snapping = Snapping { to_walls: to_ends, to_grid, to_angles, ..default() };
        if let Ok(step) = Level::GRID_STEP
            .check("the grid's step", grid_step.unwrap_or(f64::from(grid_power).exp2()))
        {
            self.snapping.usual_step = step;
        }
        if let Some(art) = file.art.filter(|art| (0.0..=1.0).contains(&art.fade)) {
            *self.art = art;
        }
        if let (Some(size), Ok(mut window)) = (file.window_size, self.windows.single_mut())
            && !IS_PAGE
        {
            let [width, height] =
                size.map(|side| side.clamp(LEAST_WINDOW_SIDE, MOST_WINDOW_SIDE).into());
            window.resolution.set(width, height);
        }
        self.camera.follows = !file.camera_is_fixed;
        self.recent_files.0.clone_from(&file.recent_files);
        self.sharing.address = page_address_in(file);
    }

    fn to_file(&self) -> v1::Preferences {
        let Snapping { to_walls: to_ends, to_grid, to_angles, usual_step, .. } = *self.snapping;
        let Panels { tab, timeline, legend, trail, .. } = *self.panels;
        let [explain, ghosts, check] =
            [Tab::Explain, Tab::Ghosts, Tab::Check].map(|each| tab == Some(each));
        v1::Preferences {
            panels: v1::Panels { explain, timeline, ghosts, check, legend, trail },
            floor_is_hidden: !self.panels.floor,
            last_level: self.last_level.0.clone(),
            gizmos: v1::GizmoLayers {
                bodies: self.gizmos.bodies,
                move_verdicts: self.gizmos.move_verdicts,
                wall_verdicts: self.gizmos.wall_verdicts,
                closest_point: self.gizmos.closest_point,
                normals: self.gizmos.normals,
                moves: self.gizmos.moves,
                stretch: self.gizmos.stretch,
            },
            snapping: v1::Snapping {
                to_ends,
                to_grid,
                to_angles,
                grid_step: Some(usual_step),
                ..default()
            },
            art: (*self.art != default()).then_some(*self.art),
            window_size: self.windows.single().ok().map(|window| window.size().as_u16vec2().into()),
            camera_is_fixed: !self.camera.follows,
            recent_files: self.recent_files.0.clone(),
            page_address: self.sharing.address.clone(),
        }
    }
}

fn page_address_in(file: &v1::Preferences) -> Option<String> {
    link::page_address(file.page_address.as_ref()?).ok()
}

/// The page that the user has set for links, for the command line.
#[cfg(not(target_family = "wasm"))]
pub fn page_address() -> Option<String> {
    page_address_in(&Storage::of_user().config_file(FILE)?.read().ok()??)
}

fn read(
    storage: Res<Storage>,
    mut settings: Settings,
    mut stored: ResMut<Stored>,
    mut notices: ResMut<Notices>,
) {
    let Some(file) = storage.config_file(FILE) else { return };
    match file.read() {
        Ok(Some(preferences)) => settings.load(&preferences),
        Ok(None) => {}
        Err(error) => {
            let error = error.in_file(&file.set_aside());
            notices.tell(format!("The preferences could not be read, and were set aside: {error}"));
        }
    }
    stored.0 = settings.to_file();
}

fn write(
    storage: Res<Storage>,
    settings: Settings,
    mut stored: ResMut<Stored>,
    mut notices: ResMut<Notices>,
) {
    let mut now = settings.to_file();
    // On quitting, the window may have gone already.
    now.window_size = now.window_size.or(stored.0.window_size);
    if now == stored.0 {
        return;
    }
    if let Some(file) = storage.config_file(FILE)
        && let Err(error) = file.write(&now)
    {
        notices.report_error(format!("The preferences are not kept: {error}"));
    }
    stored.0 = now;
}
