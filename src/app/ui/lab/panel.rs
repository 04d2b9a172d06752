//! The lab's points, switches and working, as text.

use bevy_egui::egui::{self, RichText, Ui};
use collision::limits::COORDINATE;
use collision::{Straddle, Verdict, straddle};
use wallslide::inspector::paint::colour;

use crate::app::lab::presets::PRESETS;
use crate::app::lab::working::{conclusion, number, plain_test, standing};
use crate::app::lab::{Lab, POINT_NAMES};
use crate::app::ui::widgets::{heading, hint, point_fields};
use crate::app::view::palette;

pub fn show(ui: &mut Ui, lab: &mut Lab) {
    heading(ui, "Intersection lab");
    ui.label("Do two segments cross? Only if each has one end in the other's air, and one in its ground. Drag the points.");
    hint(ui, "Escape goes back to the level.");
    preset_picker(ui, lab);
    for (name, point) in POINT_NAMES.iter().zip(&mut lab.points) {
        point_fields(ui, name, point, lab.view.pixel);
        *point = point.map(|value| value.clamp(COORDINATE.min, COORDINATE.max));
    }
    ui.checkbox(&mut lab.snaps, "Snap to points, lines and the grid");
    ui.separator();
    ui.horizontal(|ui| {
        ui.weak("View (Z)");
        for (ground, name) in [(None, "Both"), (Some(0), "ab as ground"), (Some(1), "cd as ground")]
        {
            ui.selectable_value(&mut lab.ground, ground, name);
        }
    });
    ui.checkbox(&mut lab.is_normalised, "Normalise: divide by the ground's length");
    let [ab, cd] = lab.segments();
    match straddle(ab, cd) {
        Ok(test) => working(ui, lab, &test),
        Err(error) => {
            ui.colored_label(colour(palette::FAULT), error.to_string());
        }
    }
}

fn preset_picker(ui: &mut Ui, lab: &mut Lab) {
    let current = PRESETS.iter().find(|preset| preset.points() == lab.points);
    let current = current.map_or("Presets", |preset| preset.name);
    let picker = egui::ComboBox::from_id_salt("preset").width(300.0).height(400.0);
    picker.selected_text(current).show_ui(ui, |ui| {
        for preset in PRESETS {
            let row = ui.selectable_label(preset.name == current, preset.name);
            if row.on_hover_text(preset.verdict.name()).clicked() {
                lab.show_points(preset.points());
            }
        }
    });
}

fn working(ui: &mut Ui, lab: &Lab, test: &Straddle) {
    const TERMS: [[&str; 2]; 2] = [["ab × ac", "ab × ad"], ["cd × ca", "cd × cb"]];
    let (plain, says_crossing) = plain_test(lab.segments());
    let verdict = test.intersection.verdict();
    let exact = [test.over_ab, test.over_cd];
    let sign = |value: &f64| value.partial_cmp(&0.0);
    let is_fooled = plain.iter().flatten().map(sign).ne(exact.iter().flatten().map(sign));
    for ground in (0..2).filter(|&ground| lab.ground.is_none_or(|shown| shown == ground)) {
        let standing = standing(test, lab.segments(), ground, lab.is_normalised);
        ui.separator();
        egui::Grid::new(("working", ground)).min_col_width(92.0).spacing([8.0, 0.0]).show(
            ui,
            |ui| {
                for end in 0..2 {
                    let height = format!("height of {}", POINT_NAMES[2 - 2 * ground + end]);
                    ui.label(if lab.is_normalised { &height } else { TERMS[ground][end] });
                    ui.monospace(number(standing.values[end]));
                    if is_fooled && !lab.is_normalised {
                        ui.weak(format!("plain: {}", number(plain[ground][end])));
                    }
                    ui.end_row();
                }
                ui.strong("product");
                ui.label(RichText::new(number(standing.product())).monospace().strong());
            },
        );
        ui.label(standing.meaning);
    }
    ui.separator();
    let tint = if verdict == Verdict::Apart { palette::WALL } else { palette::of_verdict(verdict) };
    ui.label(RichText::new(conclusion(test.intersection)).size(15.0).color(colour(tint)));
    let plain_answer = if says_crossing { "crossing" } else { "not crossing" };
    if is_fooled {
        let both = format!(
            "Exact: {}.  Plain floating point: {plain_answer}.\nRounding has changed the sign of a cross product.",
            verdict.name()
        );
        ui.colored_label(colour(palette::ORANGE), both);
    } else if matches!(verdict, Verdict::Touching | Verdict::Overlapping) {
        ui.weak(
            "The plain test, which asks only for two negative products, calls this not crossing.",
        );
    }
}
