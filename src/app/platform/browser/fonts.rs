//! egui's own fonts, without the one for emoji, which would add 300 kB to the download.

use bevy_egui::egui::{Context, FontData, FontDefinitions, FontFamily};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};

/// There is none for Chinese, Japanese or Korean, since a page cannot read the system's.
pub fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("text", UBUNTU_LIGHT), ("icons", EMOJI_ICON), ("code", HACK_REGULAR)] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    for (family, names) in [
        (FontFamily::Proportional, ["text", "icons", "code"]),
        (FontFamily::Monospace, ["code", "text", "icons"]),
    ] {
        fonts.families.insert(family, names.map(str::to_owned).to_vec());
    }
    context.set_fonts(fonts);
}
