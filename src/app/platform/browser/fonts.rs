//! egui's own fonts, without those for emoji and for code, which would add 440 kB to the download.

use bevy_egui::egui::{Context, FontData, FontDefinitions, FontFamily};
use epaint_default_fonts::{EMOJI_ICON, UBUNTU_LIGHT};

/// There is none for Chinese, Japanese or Korean, since a page cannot read the system's.
pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("text", UBUNTU_LIGHT), ("icons", EMOJI_ICON)] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["text".to_owned(), "icons".to_owned()]);
    }
    context.set_fonts(fonts);
}
