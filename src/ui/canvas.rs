//! The pointer over the canvas: panning and zooming, and passing the rest to the editor.

use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton, Pos2, Ui};

use super::files::Files;
use super::lab::Lab;
use super::paint::{from_egui, point};
use crate::gizmos::ShownVerdicts;
use crate::input::editor::{CLICK, Editor, Pointer};
use crate::input::snapping::CATCH;
use crate::session::stage::Stage;
use crate::view::camera::View;

#[derive(Resource, Default)]
pub struct Drags {
    /// Where a pan began, and where it has got to.
    pan: Option<(Pos2, Pos2)>,
    generation: u64,
    /// Whether a menu was open last frame. The click that closes one is not meant for the level.
    had_popup: bool,
}

/// What the pointer did on the canvas, other than move the view.
pub enum Touch {
    Press,
    Release,
    RightClick,
}

/// Takes the rest of `ui` as the canvas of `view`, pans and zooms it, and returns the touches with
/// where the pointer now is. Events are taken one by one, so a slow frame loses no part of a drag.
pub fn navigate(
    ui: &mut Ui,
    world: &mut World,
    view: &mut View,
) -> (Vec<(Touch, Pointer)>, Option<Pointer>) {
    let area = ui.available_rect_before_wrap();
    view.canvas = from_egui(area);
    let is_blocked = world.resource::<Files>().is_asking();
    let drags = world.resource_mut::<Drags>().into_inner();
    let is_blocked =
        std::mem::replace(&mut drags.had_popup, egui::Popup::is_any_open(ui.ctx())) || is_blocked;
    let is_over = |at: Pos2| {
        !is_blocked
            && area.contains(at)
            && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
    };
    let (events, hover, shift) =
        ui.input(|input| (input.events.clone(), input.pointer.latest_pos(), input.modifiers.shift));
    let pointer =
        |view: &View, at: Pos2| Pointer { at: view.to_world(point(at)), pixel: view.pixel, shift };
    let mut touches = Vec::new();
    for event in events {
        match event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. }
                if !pressed || is_over(pos) =>
            {
                touches.push((
                    if pressed { Touch::Press } else { Touch::Release },
                    pointer(view, pos),
                ));
            }
            Event::PointerButton { pos, pressed: true, .. } if is_over(pos) => {
                drags.pan = Some((pos, pos))
            }
            Event::PointerButton { pos, button, pressed: false, .. } => {
                let is_click =
                    drags.pan.take().is_some_and(|(from, _)| f64::from(from.distance(pos)) < CLICK);
                touches.extend(
                    (is_click && button == PointerButton::Secondary)
                        .then(|| (Touch::RightClick, pointer(view, pos))),
                );
            }
            Event::PointerMoved(to) => {
                if let Some((_, last)) = &mut drags.pan {
                    view.pan(point(to) - point(std::mem::replace(last, to)));
                }
            }
            Event::MouseWheel { unit, delta, .. } => {
                let notches =
                    if unit == egui::MouseWheelUnit::Point { delta.y / 50.0 } else { delta.y };
                hover
                    .into_iter()
                    .filter(|&at| is_over(at))
                    .for_each(|at| view.zoom(1.2f64.powf(notches.into()), point(at)));
            }
            Event::Zoom(factor) => hover
                .into_iter()
                .filter(|&at| is_over(at))
                .for_each(|at| view.zoom(factor.into(), point(at))),
            _ => {}
        }
    }
    (touches, hover.filter(|&at| is_over(at)).map(|at| pointer(view, at)))
}

pub fn interact(ui: &mut Ui, world: &mut World) {
    let mut view = *world.resource::<View>();
    let (touches, hover) = navigate(ui, world, &mut view);
    world.insert_resource(view);
    world.resource_scope(|world, mut editor: Mut<Editor>| {
        let generation = world.resource::<Stage>().generation;
        if std::mem::replace(&mut world.resource_mut::<Drags>().generation, generation)
            != generation
        {
            (editor.selection, editor.gesture) = default();
        }
        editor.pointer = hover;
        for (touch, pointer) in touches {
            match touch {
                Touch::Press => editor.press(world, pointer),
                Touch::RightClick => editor.right_click(world, pointer),
                Touch::Release if editor.release(world, pointer) => open_marker(world, pointer),
                Touch::Release => {}
            }
        }
    });
}

/// Opens the lab on the pair of segments whose marker was clicked.
fn open_marker(world: &mut World, pointer: Pointer) {
    let distance = |point: collision::DVec2| point.distance(pointer.at);
    let nearest = world
        .resource::<ShownVerdicts>()
        .iter()
        .min_by(|p, q| distance(p.point).total_cmp(&distance(q.point)))
        .copied();
    if let Some(mark) = nearest.filter(|mark| distance(mark.point) < CATCH * pointer.pixel) {
        world.resource_mut::<Lab>().open(mark.pair);
    }
}
