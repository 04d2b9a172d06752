//! The inspector's window.

use bevy::diagnostic::DiagnosticsStore;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, CollapsingHeader, Ui};
use level::{Error, ErrorKind};
use route::Progress;

use super::as_level::{as_level, tuning_of};
use super::as_rust::as_rust;
use super::choosing::{PLOT_SECONDS, Watched};
use super::costs::TICK_STEPS;
use super::explain::{Explanation, Names};
use super::numbers::tidy;
use super::panels::tuning::Dials;
use super::panels::{explanation, gizmo_switches, speed_plot};
use super::state::Inspector;
use super::widgets::{fixed_height, heading, hint};
use crate::gizmos::GizmoLayers;
use crate::sim::{Body, Destination, Journey, TickSchedule};

const WIDTH: f32 = 280.0;

/// What the last button did.
#[derive(Resource)]
pub struct Note(String);

#[derive(SystemParam)]
pub struct Clocks<'w> {
    time: ResMut<'w, Time<Virtual>>,
    fixed: ResMut<'w, Time<Fixed>>,
    schedule: Res<'w, TickSchedule>,
    costs: Res<'w, DiagnosticsStore>,
}

#[derive(SystemParam)]
pub struct Chosen<'w, 's> {
    bodies: Query<'w, 's, (Entity, &'static mut Body, &'static Watched, &'static Explanation)>,
    journeys: Query<'w, 's, (&'static Destination, &'static Journey)>,
    names: Names<'w, 's>,
    note: Option<Res<'w, Note>>,
    commands: Commands<'w, 's>,
}

pub fn show(
    mut contexts: EguiContexts,
    mut inspector: ResMut<Inspector>,
    mut chosen: Chosen,
    mut clocks: Clocks,
    mut layers: ResMut<GizmoLayers>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    #[cfg(target_family = "wasm")]
    super::context::supply_font(context);
    let mut edited = inspector.clone();
    let screen = context.viewport_rect();
    let window = egui::Window::new("wallslide")
        .default_pos(screen.right_top() + egui::vec2(-WIDTH - 24.0, 8.0))
        .default_size([WIDTH, screen.height() - 60.0])
        .vscroll(true);
    window.open(&mut edited.is_open).show(context, |ui| {
        make_hints_readable(ui.style_mut());
        clocks.pause_and_step(ui, &mut edited.has_paused);
        chosen.show(ui);
        ui.collapsing("Gizmos", |ui| {
            ui.checkbox(&mut layers.walls, "Walls and zones");
            ui.checkbox(&mut layers.hits, "Projectiles and hitboxes");
            gizmo_switches::show(ui, &mut layers);
        });
        ui.collapsing("What a tick costs", |ui| clocks.list_costs(ui));
    });
    inspector.set_if_neq(edited);
}

/// egui's own small, weak text is very faint. This leaves the rest of the game's style alone.
fn make_hints_readable(style: &mut egui::Style) {
    style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
    style.visuals.weak_text_color = Some(style.visuals.text_color());
}

impl Clocks<'_> {
    fn pause_and_step(&mut self, ui: &mut Ui, has_paused: &mut bool) {
        ui.horizontal(|ui| {
            let is_paused = self.time.is_paused();
            let is_toggled = ui.button(if is_paused { "Play on" } else { "Pause" }).clicked();
            // Any other schedule is run by the game's own rule.
            let can_step = self.schedule.0 == FixedUpdate.intern();
            let is_stepped = ui.add_enabled(can_step, egui::Button::new("Step a tick")).clicked();
            if is_stepped {
                let tick = self.fixed.timestep();
                self.fixed.accumulate_overstep(tick);
            }
            if is_toggled && is_paused {
                self.time.unpause();
                *has_paused = false;
            } else if (is_toggled || is_stepped) && !is_paused {
                self.time.pause();
                *has_paused = true;
            }
        });
    }

    fn list_costs(&self, ui: &mut Ui) {
        let steps = TICK_STEPS.map(|(name, path)| {
            (name, self.costs.get(&path).and_then(|step| step.average()).unwrap_or(0.0))
        });
        let total = ("In all", steps.iter().map(|(_, cost)| cost).sum());
        egui::Grid::new("costs").show(ui, |ui| {
            for (name, cost) in steps.into_iter().chain([total]) {
                ui.label(name);
                ui.label(format!("{cost:.3} ms"));
                ui.end_row();
            }
        });
    }
}

impl Chosen<'_, '_> {
    fn show(&mut self, ui: &mut Ui) {
        let Some((entity, mut body, watched, explanation)) = self.bodies.iter_mut().next() else {
            return heading(ui, "Click a body");
        };
        heading(ui, &format!("{} ({entity})", self.names.of(entity)));
        let before = tuning_of(&body);
        let mut tuning = before;
        fixed_height(ui, 72.0, |ui| {
            tuning.shape = explanation::sentence(ui, explanation, 14.0).unwrap_or(tuning.shape)
        });
        if let Ok((&destination, journey)) = self.journeys.get(entity) {
            fixed_height(ui, 32.0, |ui| ui.label(waiting_for(destination, journey, &self.names)));
        }
        let original = tuning_of(&watched.original);
        Dials { has_tick_rate: false, ..Dials::around(&original) }.show(ui, &mut tuning);
        if tuning != before {
            *body = Body::from(tuning).with_offset(body.offset);
        }

        ui.horizontal(|ui| {
            if ui.button("Copy as Rust").clicked() {
                let code = as_rust(&body);
                self.commands.insert_resource(Note(format!("Copied {code}")));
                ui.ctx().copy_text(code);
            }
            if ui.button("Save as level").clicked() {
                self.commands.queue(move |world: &mut World| {
                    let note = save_level(world, entity)
                        .unwrap_or_else(|error| format!("Not saved: {error}."));
                    world.insert_resource(Note(note));
                });
            }
        });
        if let Some(note) = &self.note {
            hint(ui, &note.0);
        }

        ui.horizontal(speed_plot::key);
        let now = watched.speeds.back().map_or(0.0, |last| last.time);
        let right = now.max(PLOT_SECONDS);
        speed_plot::show(
            ui,
            &Vec::from(watched.speeds.clone()),
            right - PLOT_SECONDS..=right,
            now,
            body.speed,
        );
        CollapsingHeader::new("The move, drawn")
            .default_open(true)
            .show_unindented(ui, |ui| explanation::pictures(ui, explanation));
    }
}

fn waiting_for(destination: Destination, journey: &Journey, names: &Names) -> String {
    let goal = match destination {
        Destination::Point(point) => super::numbers::pair(point),
        Destination::Entity(target) => names.of(target),
    };
    let blocker = journey.blocked_by().map_or("something".to_owned(), |blocker| names.of(blocker));
    match (journey.error(), journey.progress()) {
        (Some(error), _) => format!("It cannot look for a path to {goal}: {error}."),
        (_, Progress::Going) => {
            format!("On its way to {goal}, with {} to go.", tidy(journey.remaining().round()))
        }
        (_, Progress::Arrived) => format!("It has arrived at {goal}."),
        (_, Progress::Queued) => format!("Queued behind {blocker}, which got to {goal} first."),
        (_, Progress::Blocked) => format!("Waiting for {blocker} to get out of its way to {goal}."),
        _ => format!("Cut off from {goal}, and waiting for the walls or the target to change."),
    }
}

/// Writes the first of `snag-1`, `snag-2` and so on that is free, and returns what to tell the user.
fn save_level(world: &mut World, player: Entity) -> Result<String, Error> {
    let captured =
        as_level(world, player).ok_or_else(|| ErrorKind::NotFound.because("the body is gone"))?;
    let folder = &world.resource::<Inspector>().folder;
    let mut names =
        (1..).map(|number: u64| folder.join(format!("snag-{number}{}", level::EXTENSION)));
    let file = names.find(|file| file.symlink_metadata().is_err()).unwrap_or_default();
    level::files::write_new(&file, &captured.level.to_ron()?)?;
    let mut note = format!("Saved {}.", file.display());
    if !captured.left_out.is_empty() {
        note += &format!(" It leaves out: {}.", Vec::from_iter(captured.left_out).join("; "));
    }
    Ok(note)
}
