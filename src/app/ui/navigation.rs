//! Panning and zooming a canvas, for both the level and the lab.

use bevy_egui::egui::{self, Event, MouseWheelUnit, PointerButton, Pos2, Ui};
use wallslide::inspector::paint::{from_egui, point};

use crate::app::editor::{CLICK, Pointer};
use crate::app::view::View;

/// How much one notch of the wheel magnifies.
const ZOOM_PER_NOTCH: f64 = 1.2;
/// A touchpad scrolls by points, and this many count as a notch.
const POINTS_PER_NOTCH: f32 = 50.0;

/// What the pointer did on the canvas, other than move the view.
pub enum PointerEvent {
    Press(Pointer),
    Release(Pointer),
    /// After the second click's own press and release.
    DoubleClick(Pointer),
    RightClick(Pointer),
    MiddleClick(Pointer),
    /// A second finger has come down, so the first was not drawing.
    PinchBegan,
    /// Where it is now, if that is on the canvas. Always the frame's last.
    Hover(Option<Pointer>),
}

#[derive(Default)]
pub struct Navigation {
    pub is_behind_dialog: bool,
    /// A second finger is then no pinch.
    pub is_finger_steering: bool,
    pan: Option<Pan>,
    is_pinching: bool,
    /// Whether a menu was open last frame. The click that closes one is not meant for the canvas.
    had_popup: bool,
}

struct Pan {
    pressed_at: Pos2,
    last: Pos2,
}

impl Navigation {
    /// Takes the rest of `ui` as the canvas of `view`, and pans and zooms it. Events are taken one by
    /// one, so a slow frame loses no part of a drag.
    pub fn navigate(&mut self, ui: &mut Ui, view: &mut View) -> Vec<PointerEvent> {
        let area = ui.available_rect_before_wrap();
        view.canvas = from_egui(area);
        let is_blocked = self.is_behind_dialog || self.had_popup;
        self.had_popup = egui::Popup::is_any_open(ui.ctx());
        let is_on_canvas = |at: Pos2| {
            let layer = ui.ctx().layer_id_at(at);
            let is_covered = layer.is_some_and(|layer| layer.order != egui::Order::Background);
            area.contains(at) && !is_blocked && !is_covered
        };
        let hover = ui.input(|input| input.pointer.latest_pos()).filter(|&at| is_on_canvas(at));
        let shift = ui.input(|input| input.modifiers.shift);
        let pointer = |view: &View, at: Pos2| Pointer {
            at: view.to_world(point(at)),
            pixel: view.pixel,
            shift,
        };

        let mut events = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed: true, .. } if is_on_canvas(pos) => {
                    if button == PointerButton::Primary {
                        events.push(PointerEvent::Press(pointer(view, pos)));
                    } else {
                        self.pan = Some(Pan { pressed_at: pos, last: pos });
                    }
                }
                // A drag may end anywhere.
                Event::PointerButton { pos, button, pressed: false, .. } => {
                    if button == PointerButton::Primary {
                        events.push(PointerEvent::Release(pointer(view, pos)));
                    } else if let Some(pan) = self.pan.take()
                        && f64::from(pan.pressed_at.distance(pos)) < CLICK
                    {
                        match button {
                            PointerButton::Secondary => {
                                events.push(PointerEvent::RightClick(pointer(view, pos)))
                            }
                            PointerButton::Middle => {
                                events.push(PointerEvent::MiddleClick(pointer(view, pos)))
                            }
                            _ => {}
                        }
                    }
                }
                Event::PointerMoved(to) => {
                    if let Some(pan) = &mut self.pan {
                        view.pan(point(to) - point(pan.last));
                        pan.last = to;
                    }
                }
                other => {
                    if let Some(factor) = zoom_factor(&other)
                        && let Some(at) = hover
                    {
                        view.zoom(factor, point(at));
                    }
                }
            }
        }
        let pinch = ui.input(|input| input.multi_touch());
        let pinch = pinch.filter(|pinch| !self.is_finger_steering && is_on_canvas(pinch.start_pos));
        if let Some(pinch) = pinch {
            view.pan(point(pinch.translation_delta.to_pos2()));
            view.zoom(pinch.zoom_delta.into(), point(pinch.center_pos));
            events.extend((!self.is_pinching).then_some(PointerEvent::PinchBegan));
        }
        self.is_pinching = pinch.is_some();
        if ui.input(|input| input.pointer.button_double_clicked(PointerButton::Primary)) {
            events.extend(hover.map(|at| PointerEvent::DoubleClick(pointer(view, at))));
        }
        events.push(PointerEvent::Hover(hover.map(|at| pointer(view, at))));
        events
    }
}

fn zoom_factor(event: &Event) -> Option<f64> {
    match *event {
        Event::MouseWheel { unit, delta, .. } => {
            let is_touchpad = unit == MouseWheelUnit::Point;
            let notches = if is_touchpad { delta.y / POINTS_PER_NOTCH } else { delta.y };
            Some(ZOOM_PER_NOTCH.powf(notches.into()))
        }
        Event::Zoom(factor) => Some(factor.into()),
        _ => None,
    }
}
