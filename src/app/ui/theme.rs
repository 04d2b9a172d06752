//! egui's colours, spacing and fonts.

use bevy_egui::egui::{self, Color32, FontId, TextStyle};
use wallslide::inspector::paint::colour;

use crate::app::platform::fonts;
use crate::app::view::palette;

pub fn apply(context: &egui::Context) {
    fonts::install(context);
    // The canvas is measured in the window's own pixels, so egui's must stay the same size.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(15.5));
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.5));
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        // A floating scroll bar would cover the reset arrows.
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = colour(palette::PANEL);
        visuals.window_fill = colour(palette::PANEL);
        visuals.extreme_bg_color = colour(palette::CANVAS);
        visuals.selection.bg_fill = Color32::from_rgb(0x22, 0x5f, 0x90);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.weak_text_color = Some(colour(palette::QUIET));
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(0xc3, 0xca, 0xd6);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(0x30, 0x37, 0x44);
        widgets.inactive.fg_stroke.color = colour(palette::WALL);
        for (widget, fill) in [
            (&mut widgets.inactive, Color32::from_rgb(0x30, 0x37, 0x44)),
            (&mut widgets.hovered, Color32::from_rgb(0x40, 0x49, 0x5a)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
        }
    });
}
