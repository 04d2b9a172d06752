//! Where each panel goes, what it is given, and which command its answer is.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Panel, Ui};
use wallslide::Position;
use wallslide::gizmos::GizmoLayers;
use wallslide::inspector::explain::Explanation;
use wallslide::inspector::paint::from_egui;
use wallslide::inspector::panels::tuning::Dials;
use wallslide::inspector::panels::{explanation, gizmo_switches};

use super::navigation::Navigation;
use super::overlay::Tried;
use super::touch::TouchControls;
use super::wall_choice::Swatches;
use super::widgets::{fixed_height, has_room_for_panel, side_panel};
use super::{
    canvas, check, crowd, finish, ghosts, help, lab, legend, level_settings, map, menu, notice,
    overlay, properties, status, timeline, tool_options, toolbox, wall_choice,
};
use crate::app::commands::Command;
use crate::app::document::{
    Document, EditCommand, EditGroup, FileCommand, HasUnsavedWork, RecentFiles, UndoStack, built_in,
};
use crate::app::editor::{Editor, EditorCommand, Snapping};
use crate::app::input::{Focus, TouchIntent};
use crate::app::lab::Lab;
use crate::app::notices::Notices;
use crate::app::panels::{Panels, Tab};
use crate::app::simulation::{Action, EditedLevel, RaceClock};
use crate::app::timeline::{History, TimelineCommand};
use crate::app::tools::crowd::{Crowd, solid_members};
use crate::app::tools::ghosts::Ghosts;
use crate::app::tools::level_check::LevelCheck;
use crate::app::tools::map_art::{ArtLook, MapArt};
use crate::app::tools::race::Race;
use crate::app::view::{LevelCamera, Sketch, View, ViewCommand};

/// A window with less height left than this has no room for the timeline.
const LEAST_HEIGHT_FOR_TIMELINE: f32 = 260.0;
const LEAST_HEIGHT_FOR_PANEL_BELOW: f32 = 420.0;

/// What the panels show, and change only through commands.
#[derive(SystemParam)]
pub struct Shown<'w, 's> {
    level: Res<'w, EditedLevel>,
    document: Res<'w, Document>,
    history: Res<'w, History>,
    undo: Res<'w, UndoStack>,
    recent_files: Res<'w, RecentFiles>,
    editor: Res<'w, Editor>,
    unsaved: Res<'w, HasUnsavedWork>,
    tried: Res<'w, Tried>,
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
    drawn: &'static Transform,
    explanation: &'static Explanation,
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

    let star = if shown.unsaved.0 { "*" } else { "" };
    let bar = menu::MenuBar {
        title: &format!("{star}{}", shown.document.title(&shown.level)),
        course_bests: &shown.race.course_bests,
        has_map: shown.document.art().is_some(),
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
    let View { canvas, .. } =
        if settings.lab.is_open { settings.lab.view } else { settings.camera.view };
    commands.write_batch(
        shown.notices.latest.as_ref().and_then(|latest| notice::show(ui, canvas, latest)),
    );
    help::show(context, &mut settings.panels.help);
}

fn level_screen(
    ui: &mut Ui,
    shown: &Shown,
    settings: &mut Settings,
    navigation: &mut Navigation,
) -> Vec<Command> {
    let panels = *settings.panels;
    let before = settings.camera.view;
    canvas::end_typing_on_press(ui, before);
    let mut asked = if panels.is_playing { Vec::new() } else { fixed_panels(ui, shown, settings) };
    let room = from_egui(ui.available_rect_before_wrap());
    asked.extend(covering_panels(ui, shown, settings));

    *settings.touch_intent = settings.touch.show(ui, ui.available_rect_before_wrap());
    navigation.is_finger_steering = settings.touch.is_steering();
    let pointing = canvas::interact(ui, &mut settings.camera.view, navigation);
    let is_harmless = |command: &Command| {
        matches!(command, Command::Walk(_) | Command::Editor(EditorCommand::Hover(_)))
    };
    asked.extend(pointing.filter(|command| !panels.is_playing || is_harmless(command)));
    settings.camera.follow_layout(before, room);

    let view = settings.camera.view;
    // While time runs, the stretched gizmos say more than a move a few pixels long.
    if panels.shows(Tab::Explain) && shown.history.is_paused {
        explanation::paint_on_canvas(ui, view, &shown.player.explanation.report);
    }
    overlay::labels(ui, view, &shown.sketch);
    overlay::small_player(
        ui,
        view,
        shown.player.drawn.translation.xy().as_dvec2(),
        shown.level.tuning.radius(),
    );
    if panels.legend && !panels.is_playing {
        legend::show(ui, view.canvas, &settings.gizmos);
    }
    asked.extend(headlines(ui, view, shown, panels.is_playing, settings.touch.is_shown));
    asked
}

/// The panel on the left, and the sentence.
fn fixed_panels(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let mut asked = Vec::new();
    if let Some(panel) = beside_or_below(ui, Panel::left("tools").exact_size(250.0), "tools below")
    {
        asked.extend(side_panel(ui, panel, |ui| left_panel(ui, shown, settings)));
    }
    let Shown { level, editor, player, .. } = shown;
    let pointer = editor.pointer.map(|pointer| settings.snapping.round(pointer.at, pointer.pixel));
    let show = |ui: &mut Ui| status::show(ui, player.position.0, pointer, player.explanation);
    if let Some(shape) = Panel::bottom("status").resizable(false).show(ui, show).inner {
        let mut tuning = level.tuning;
        tuning.shape = shape;
        asked.push(Command::Edit(EditCommand::Single(Action::Tune(tuning))));
    }
    asked
}

/// The open tab, and the timeline.
fn covering_panels(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let panels = *settings.panels;
    let mut asked = Vec::new();
    if let Some(tab) = panels.tab.filter(|&tab| panels.shows(tab))
        && let Some(panel) = beside_or_below(ui, Panel::right("tab").exact_size(270.0), "tab below")
    {
        asked.extend(side_panel(ui, panel, |ui| tab_contents(ui, tab, shown, settings)));
    }
    if panels.shows_timeline() && ui.available_height() > LEAST_HEIGHT_FOR_TIMELINE {
        let playback_speed = shown.virtual_time.relative_speed();
        let show = |ui: &mut Ui| {
            timeline::show(ui, &shown.history, playback_speed, shown.level.tuning.speed)
        };
        asked.extend(Panel::bottom("timeline").resizable(false).show(ui, show).inner);
    }
    asked
}

/// On a phone that is held upright, a side panel goes below the canvas. `None` if there is no room there either.
fn beside_or_below(ui: &Ui, beside: Panel, name: &'static str) -> Option<Panel> {
    if has_room_for_panel(ui) {
        return Some(beside);
    }
    (ui.available_height() > LEAST_HEIGHT_FOR_PANEL_BELOW)
        .then(|| Panel::bottom(name).exact_size(150.0))
}

fn headlines(
    ui: &Ui,
    view: View,
    shown: &Shown,
    is_playing: bool,
    is_touched: bool,
) -> Vec<Command> {
    let Shown { level, history, race, document, .. } = shown;
    let clock = *shown.player.race_clock;
    let name = document.source.built_in();
    if let Some(playback) = overlay::playback(history, document.reading.recording.is_some()) {
        overlay::show(ui, view, [playback]);
    } else if let RaceClock::Finished(ticks) = clock {
        return finish::show(
            ui,
            view,
            ticks,
            level.tuning.tick_rate,
            race,
            built_in::next_course(name).title,
        );
    } else {
        let clock =
            overlay::race(level, clock, race, name == Some(built_in::DEFAULT) && !is_playing);
        let news = overlay::sent_back(history).or(shown.tried.hints(level, is_playing, is_touched));
        overlay::show(ui, view, clock.into_iter().chain(news));
    }
    Vec::new()
}

fn left_panel(ui: &mut Ui, shown: &Shown, settings: &mut Settings) -> Vec<Command> {
    let Shown { level, document, editor, .. } = shown;
    let step = settings.camera.view.pixel;
    let mut asked = Vec::new();
    let mut tuning = level.tuning;
    ui.add_space(6.0);
    Dials::around(&document.reading.level.tuning).show(ui, &mut tuning);
    if tuning != level.tuning {
        asked.push(Command::Edit(EditCommand::Grouped(EditGroup::Tuning, Action::Tune(tuning))));
    }
    ui.separator();
    asked.extend(ui.scope(|ui| toolbox::show(ui, editor)).inner);
    asked.extend(tool_options::show(ui, editor, level, &settings.snapping, step));
    asked.extend(properties::show(ui, level, editor, step));
    ui.separator();
    asked.extend(level_settings::show(ui, level, &mut settings.snapping, step));
    asked
}

fn tab_contents(ui: &mut Ui, tab: Tab, shown: &Shown, settings: &mut Settings) -> Option<Command> {
    let Shown { level, document, history, .. } = shown;
    ui.add_space(6.0);
    match tab {
        Tab::Explain => {
            let past = if shown.player.explanation.is_past {
                "The last move that was hindered".to_owned()
            } else {
                format!("Tick {}", history.tick_number())
            };
            fixed_height(ui, 16.0, |ui| ui.weak(past));
            explanation::pictures(ui, shown.player.explanation);
            None
        }
        Tab::Ghosts => {
            let original = &document.reading.level.tuning;
            let seek =
                ghosts::show(ui, &mut settings.ghosts, &level.tuning, original, history.cursor);
            seek.map(TimelineCommand::Seek).map(Command::Timeline)
        }
        Tab::Check => check::show(ui, &shown.check, level.start, level.tuning.shape)
            .map(ViewCommand::ZoomTo)
            .map(Command::View),
        Tab::Gizmos => {
            let Settings { gizmos, panels, camera, .. } = settings;
            gizmo_switches::show(ui, gizmos);
            ui.checkbox(&mut panels.floor, "Floor that the player can reach");
            ui.checkbox(&mut panels.trail, "Trail");
            ui.checkbox(&mut panels.legend, "Legend");
            ui.checkbox(&mut camera.follows, "Camera follows the player");
            ui.collapsing("Every mark", |ui| legend::list(ui, gizmos));
            let solid = solid_members(level).count();
            crowd::show(ui, &mut settings.crowd, solid, shown.real_time.delta())
                .map(Command::SolidCrowd)
        }
        Tab::Map => {
            let Document { reading, options, .. } = &**document;
            let mut chosen = map::show(ui, document, &shown.map, &mut settings.art);
            if reading.is_imported {
                settings.swatches.take_from(shown.map.art.as_ref());
                chosen = wall_choice::show(ui, reading, options, &mut settings.swatches).or(chosen);
            }
            chosen.map(FileCommand::Reload).map(Command::File)
        }
    }
}
