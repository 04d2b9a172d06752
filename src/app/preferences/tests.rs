use std::fs;
use std::path::PathBuf;

use super::*;
use crate::app::document::read::Opened;
use crate::app::document::{FileCommand, Source};
use crate::app::testing::{Prototype, fixture};

fn start_with(preferences: &str) -> Prototype {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), preferences).unwrap();
    Prototype::start_in(folder)
}

#[test]
fn the_first_release_s_preferences_open_and_are_written_again_with_a_change() {
    let original = fs::read_to_string(fixture("v1.preferences.ron")).unwrap();
    let mut game = start_with(&original);
    assert!(game.get::<Panels>().timeline && !game.get::<GizmoLayers>().normals);
    assert!(!game.get::<LevelCamera>().follows);
    assert_eq!(game.get::<Snapping>().grid_step(), 32.0);
    assert_eq!(game.get::<RecentFiles>().0, [PathBuf::from("/levels/cave.level.ron")]);

    game.get_mut::<Panels>().legend ^= true;
    game.file(FileCommand::Quit);
    let without_layout = |text: &str| text.replace([' ', '\n', ','], "");
    assert_eq!(
        without_layout(&fs::read_to_string(game.path(FILE)).unwrap()),
        without_layout(
            &original
                .replace("legend: true", "legend: false")
                .replace("grid_power: 5", "grid_step: 32.0")
        )
    );
}

#[test]
fn damaged_preferences_are_set_aside() {
    let game = start_with("(panels: (explain: tr");
    assert_eq!(*game.get::<Panels>(), Panels::default());
    assert!(game.path("preferences.damaged.ron").exists());
    assert!(game.get::<Notices>().latest.as_ref().unwrap().text.contains("set aside"));
}

#[test]
fn a_stretch_past_its_limit_is_passed_over() {
    let game = start_with("(gizmos: (stretch: NaN, moves: false))");
    assert_eq!((game.get::<GizmoLayers>().stretch, game.get::<GizmoLayers>().moves), (5.0, false));
}

#[test]
fn the_fade_the_tab_and_the_last_level_come_back() {
    let mut game = start_with("()");
    game.file(FileCommand::Open(Source::BuiltIn("maze")));
    game.get_mut::<ArtLook>().fade = 0.9;
    game.get_mut::<Panels>().tab = Some(Tab::Check);
    game.file(FileCommand::Quit);
    let game = game.restart();
    assert_eq!((game.get::<Panels>().tab, game.get::<ArtLook>().fade), (Some(Tab::Check), 0.9));
    assert!(matches!(
        game.get::<LastLevel>().read(),
        Some(Opened::Level { source: Source::BuiltIn("maze"), .. })
    ));
}
