//! The buttons that pick a tool.

use bevy_egui::egui::{self, Align2, FontId, Sense, Ui};
use wallslide::inspector::paint::{Pen, from_egui};

use super::icons;
use crate::app::commands::Command;
use crate::app::editor::{Editor, Material, Tool};
use crate::app::input::bindings;
use crate::app::view::View;

const ROWS: [[Tool; 4]; 2] = [
    [Tool::Door, Tool::Plate, Tool::Crate, Tool::Enemy],
    [Tool::Hazard, Tool::Goal, Tool::Ruler, Tool::Select],
];
const HEIGHT: f32 = 44.0;
/// Pixels from an icon's middle to its edge.
const ICON: f64 = 9.0;

pub fn show(ui: &mut Ui, editor: &Editor) -> Vec<Command> {
    let mut asked = Vec::new();
    ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
    let size = egui::vec2(((ui.available_width() - 9.0) / 4.0).floor(), HEIGHT);
    ui.horizontal(|ui| {
        for material in Material::ALL {
            let is_in_hand = editor.tool.is_form() && editor.material == material;
            asked.extend(button(ui, size, bindings::draw(material), is_in_hand, |pen| {
                icons::of_material(pen, material)
            }));
        }
    });
    for row in ROWS {
        ui.horizontal(|ui| {
            for tool in row {
                let is_in_hand =
                    editor.tool == tool || (editor.tool, tool) == (Tool::Start, Tool::Goal);
                asked.extend(button(ui, size, bindings::use_tool(tool), is_in_hand, |pen| {
                    icons::of_tool(pen, tool)
                }));
            }
        });
    }
    asked
}

/// An icon over the command's name, with its key in the corner.
fn button(
    ui: &mut Ui,
    size: egui::Vec2,
    command: Command,
    is_in_hand: bool,
    icon: impl FnOnce(&Pen),
) -> Option<Command> {
    let (key, name) = bindings::key_and_name(&command);
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::Button, true, is_in_hand, name)
    });
    let look = ui.style().interact_selectable(&response, is_in_hand);
    let is_lit = is_in_hand || response.hovered() || response.has_focus();
    let fill = if is_lit { look.weak_bg_fill } else { look.weak_bg_fill.gamma_multiply(0.45) };
    let painter = ui.painter();
    painter.rect_filled(area, 4.0, fill);
    painter.text(
        area.center_bottom() - egui::vec2(0.0, 2.0),
        Align2::CENTER_BOTTOM,
        name,
        FontId::proportional(11.5),
        look.text_color(),
    );
    let key_colour = if is_in_hand { look.text_color() } else { ui.visuals().weak_text_color() };
    painter.text(
        area.left_top() + egui::vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        key,
        FontId::proportional(10.5),
        key_colour,
    );
    icon(&Pen::new(
        ui,
        View {
            pixel: ICON.recip(),
            canvas: from_egui(area.with_max_y(area.max.y - 12.0)),
            ..View::default()
        },
    ));
    response.clicked().then_some(command)
}
