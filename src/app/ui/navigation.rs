//! Panning and zooming a canvas, for both the level and the lab.

use super::paint::{from_egui, point};
use crate::app::editor::{CLICK, Pointer};
use crate::app::input::Focus;
use crate::app::view::camera::View;
use bevy::prelude::*;
use bevy_egui::egui::{self, Event, PointerButton, Pos2, Ui};

#[derive(Resource, Default)]
pub struct Drags {
    /// Where a pan began, and where it has got to.
    pan: Option<(Pos2, Pos2)>,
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
    let is_blocked = *world.resource::<Focus>() == Focus::Dialog;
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
