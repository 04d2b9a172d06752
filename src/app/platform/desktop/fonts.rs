//! egui's own fonts have no Chinese, Japanese or Korean, so names in those borrow the system's.

use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{Context, FontData, FontFamily};

const EAST_ASIAN_FAMILIES: [&str; 7] = [
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Microsoft YaHei",
    "IPAGothic",
    "Droid Sans Fallback",
];

/// Adds such a font, if there is one. The search is slow, so it is made on another thread.
pub fn install(context: &Context) {
    let context = context.clone();
    std::thread::spawn(move || {
        if let Some(font) = find_font() {
            let fallback = InsertFontFamily {
                family: FontFamily::Proportional,
                priority: FontPriority::Lowest,
            };
            context.add_font(FontInsert::new("east-asian", font, vec![fallback]));
        }
    });
}

fn find_font() -> Option<FontData> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    let families = EAST_ASIAN_FAMILIES.map(fontdb::Family::Name);
    let found = fonts.query(&fontdb::Query { families: &families, ..Default::default() })?;
    fonts.with_face_data(found, |bytes, index| FontData {
        index,
        ..FontData::from_owned(bytes.to_vec())
    })
}
