//! Where each panel goes, what it is given, and which command its answer is.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Panel, Ui};
use wallslide::gizmos::{GizmoLayers, ShownVerdicts};
use wallslide::{Position, SlideReport};

use super::navigation::Navigation;
use super::touch::TouchControls;
use super::wall_choice::Swatches;
use super::widgets::{has_room_for_panel, side_panel};
use super::{
    canvas, check, crowd, explanation, finish, ghosts, gizmo_switches, help, lab, legend, map,
    menu, notice, overlay, properties, status, timeline, tuning, wall_choice, walls,
};
use crate::app::commands::Command;
use crate::app::document::{
    Document, EditCommand, EditGroup, FileCommand, RecentFiles, UndoStack, built_in,
};
use crate::app::editor::{Editor, Snapping};
use crate::app::input::{Focus, TouchIntent};
use crate::app::lab::Lab;
use crate::app::notices::Notices;
use crate::app::panels::Panels;
use crate::app::simulation::{Action, EditedLevel, RaceClock};
use crate::app::timeline::{History, TimelineCommand};
use crate::app::tools::crowd::{Crowd, solid_members};
use crate::app::tools::explain::{Explained, thing_name};
use crate::app::tools::ghosts::Ghosts;
use crate::app::tools::level_check::LevelCheck;
use crate::app::tools::map_art::{ArtLook, MapArt};
use crate::app::tools::race::Race;
use crate::app::view::{LevelCamera, Sketch, View, ViewCommand};

/// A window with less height left than this has no room for the timeline.
const LEAST_HEIGHT_FOR_TIMELINE: f32 = 260.0;
/// In a narrower window the right panel goes on top of the left, so that there is still a canvas.
const LEAST_WIDTH_FOR_TWO_PANELS: f32 = 1000.0;
const LEAST_HEIGHT_FOR_PANEL_BELOW: f32 = 480.0;
const EXPLANATION_HEIGHT: f32 = 640.0;

/// What the panels show, and change only through commands.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    level: Res<'w, EditedLevel>,
    document: Res<'w, Document>,
    history: Res<'w, History>,
    undo: Res<'w, UndoStack>,
    recent_files: Res<'w, RecentFiles>,
    editor: Res<'w, Editor>,
    explained: Res<'w, Explained>,
    verdicts: Res<'w, ShownVerdicts>,
    check: Res<'w, LevelCheck>,
    race: Res<'w, Race>,
    map: Res<'w, MapArt>,
    sketch: Res<'w, Sketch>,
    notices: Res<'w, Notices>,
    real_time: Res<'w, Time<Real>>,
    virtual_time: Res<'w, Time<Virtual>>,
    player: Single<'w, 's, ShownPlayer>,
}

#[derive(bevy::ecs::query::QueryData)]
pub struct ShownPlayer {
    position: &'static Position,
    report: &'static SlideReport,
    race_clock: &'static RaceClock,
}

/// What the panels change in place.
#[derive(SystemParam)]
pub struct Settings<'w, 's> {
    panels: ResMut<'w, Panels>,
    gizmos: ResMut<'w, GizmoLayers>,
    snapping: ResMut<'w, Snapping>,
    camera: ResMut<'w, LevelCamera>,
    ghosts: ResMut<'w, Ghosts>,
    crowd: ResMut<'w, Crowd>,
    lab: ResMut<'w, Lab>,
    art: ResMut<'w, ArtLook>,
    touch_intent: ResMut<'w, TouchIntent>,
    touch: Local<'s, TouchControls>,
    swatches: Local<'s, Swatches>,
}

pub fn show_panels(
    mut contexts: EguiContexts,
    shown: Shown,
    mut settings: Settings,
    focus: Res<Focus>,
    mut navigation: Local<Navigation>,
    mut commands: MessageWriter<Command>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let root = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let ui = &mut Ui::new(context.clone(), "root".into(), root);
    navigation.is_behind_dialog = *focus == Focus::Dialog;

    let bar = menu::MenuBar {
        title: &shown.document.title(&shown.level),
        source: &shown.document.source,
        recent_files: &shown.recent_files.0,
        undo: &shown.undo,
        panels: *settings.panels,
        is_in_lab: settings.lab.is_open,
    };
    commands.write_batch(Panel::top("menu").show(ui, |ui| menu::show(ui, &bar)).inner);
    if settings.lab.is_open {
        lab::show(ui, &mut settings.lab, &mut navigation);
    } else {
        commands.write_batch(level_screen(ui, &shown, &mut settings, &mut navigation));
    }
    commands.write_batch(shown.notices.latest.as_ref().and_then(|latest| notice::show(ui, latest)));
    help::show(context, &mut settings.panels.help);
}

fn level_screen(
    ui: &mut Ui,
    shown: &Shown,
    settings: &mut Settings,
    navigation: &mut Navigation,
) -> Vec<Command> {
    let Shown { level, history, player, .. } = shown;
    let panels = *settings.panels;
    let mut asked = Vec::new();

    let pointer =
        shown.editor.pointer.map(|pointer| settings.snapping.round(pointer.at, pointer.pixel));
    Panel::bottom("status")
        .show(ui, |ui| status::show(ui, player.position.0, pointer, &shown.explained));
    asked.extend(side_panels(ui, shown, settings));
    if panels.timeline && ui.available_height() > LEAST_HEIGHT_FOR_TIMELINE {
        let playback_speed = shown.virtual_time.relative_speed();
        let show = |ui: &mut Ui| timeline::show(ui, history, playback_speed, level.tuning.speed);
        asked.extend(Panel::bottom("timeline").resizable(false).show(ui, show).inner);
    }

    *settings.touch_intent = settings.touch.show(ui, ui.available_rect_before_wrap());
    navigation.is_finger_steering = settings.touch.is_steering();
    asked.extend(canvas::interact(ui, &mut settings.camera.view, navigation));
    let view = settings.camera.view;
    // While playing, the stretched gizmos say more than a move a few pixels long.
    if panels.explain && history.is_paused {
        explanation::paint_on_canvas(ui, view, player.report);
    }
    asked.extend(labels_and_race(ui, view, shown, settings.touch.is_shown));
    asked.extend(properties::show(ui, view, level, &shown.editor, &settings.snapping));
    if panels.legend {
        let entries = legend::entries(&settings.gizmos, &shown.verdicts, player.report);
        legend::show(ui, view.canvas, entries);
    }
    asked
}

fn side_panels(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let panels = *settings.panels;
    let is_choosing_walls = panels.wall_choice && shown.document.reading.is_imported;
    let has_right = is_choosing_walls || panels.explain || panels.ghosts || panels.check;
    let is_one_column = ui.available_width() < LEAST_WIDTH_FOR_TWO_PANELS;
    let mut asked = Vec::new();
    if let Some(panel) = tuning_panel(ui).filter(|_| panels.side) {
        side_panel(ui, panel, |ui| {
            if is_one_column && has_right {
                ui.scope(|ui| {
                    // An explanation's length changes with each tick, and must not shake what is below it.
                    ui.set_min_height(if panels.explain { EXPLANATION_HEIGHT } else { 0.0 });
                    asked.extend(right_panel(ui, shown, settings));
                });
            }
            asked.extend(left_panel(ui, shown, settings));
        });
    }
    if has_right && !(panels.side && is_one_column) && has_room_for_panel(ui) {
        let panel = Panel::right("why").exact_size(270.0);
        asked.extend(side_panel(ui, panel, |ui| right_panel(ui, shown, settings)));
    }
    asked
}

/// At the left or, on a phone that is held upright, below the canvas. `None` if there is no room.
fn tuning_panel(ui: &Ui) -> Option<Panel> {
    if has_room_for_panel(ui) {
        return Some(Panel::left("tuning").exact_size(250.0));
    }
    (ui.available_height() > LEAST_HEIGHT_FOR_PANEL_BELOW)
        .then(|| Panel::bottom("tuning below").exact_size(150.0))
}

fn labels_and_race(ui: &Ui, view: View, shown: &Shown, is_touched: bool) -> Vec<Command> {
    let Shown { level, history, race, .. } = shown;
    let clock = *shown.player.race_clock;
    let name = shown.document.source.built_in();
    let is_tour = name == Some(built_in::DEFAULT);
    let headline = overlay::headline(history, level, clock, race, is_tour, is_touched);
    let is_clear = headline.is_none();
    overlay::show(ui, view, &shown.sketch, headline);
    match clock {
        RaceClock::Finished(ticks) if is_clear => {
            let seconds = |ticks: usize| ticks as f64 / level.tuning.tick_rate;
            let best = race.best.as_ref().map(|best| seconds(best.len()));
            let (_, next) = built_in::next_course(name);
            finish::show(ui, view, seconds(ticks), best, next)
        }
        _ => Vec::new(),
    }
}

fn left_panel(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let Shown { level, document, editor, .. } = shown;
    let mut asked = Vec::new();
    let options =
        map::show(ui, document, &shown.map, &mut settings.art, &mut settings.panels.wall_choice);
    asked.extend(options.map(FileCommand::Reload).map(Command::File));
    if let Some(tuning) = tuning::show(ui, level.tuning, &document.reading.level.tuning) {
        asked.push(Command::Edit(EditCommand::Grouped(EditGroup::Tuning, Action::Tune(tuning))));
    }
    let Settings { snapping, camera, gizmos, panels, .. } = settings;
    asked.extend(walls::show(ui, level, editor, snapping, camera.view.pixel));
    gizmo_switches::show(ui, gizmos, panels, &mut camera.follows);
    let solid = solid_members(level).count();
    let wanted = crowd::show(ui, &mut settings.crowd, solid, shown.real_time.delta());
    asked.extend(wanted.map(Command::SolidCrowd));
    asked
}

fn right_panel(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let Shown { level, document, history, explained, .. } = shown;
    let shape = level.tuning.shape;
    let mut asked = Vec::new();
    if settings.panels.wall_choice && document.reading.is_imported {
        let Document { reading, options, .. } = &**document;
        settings.swatches.take_from(shown.map.art.as_ref());
        let is_open = &mut settings.panels.wall_choice;
        let options = wall_choice::show(ui, reading, options, &mut settings.swatches, is_open);
        asked.extend(options.map(FileCommand::Reload).map(Command::File));
    }
    if settings.panels.ghosts {
        let original = &document.reading.level.tuning;
        let seek = ghosts::show(ui, &mut settings.ghosts, &level.tuning, original, history.cursor);
        asked.extend(seek.map(TimelineCommand::Seek).map(Command::Timeline));
    }
    if settings.panels.check {
        let visit = check::show(ui, &shown.check, level.start, shape);
        asked.extend(visit.map(ViewCommand::ZoomTo).map(Command::View));
    }
    if settings.panels.explain {
        let name = |met| thing_name(met, &explained.touched, level);
        explanation::show(ui, explained, &name, shape);
    }
    asked
}
