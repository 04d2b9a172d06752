use std::fs;

use collision::DVec2;

use super::*;
use crate::app::document::{DialogPurpose, FileCommand, RecoveryAnswer};
use crate::app::panels::Panels;
use crate::app::testing::{Prototype, UPRIGHT, fixture};

const DRAWING: &str = include_str!("../../../../tests/fixtures/maps/plan.svg");

/// Its one layer is painted all over, so nothing in it is guessed to be a wall. Its image is missing.
const MEADOW: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4"><image source="t.png"/></tileset>
    <layer name="Ground" width="3" height="2"><data encoding="csv">1,2,2,1,2,2</data></layer></map>"#;

fn opened(name: &str, text: &str) -> Prototype {
    let mut game = Prototype::new(&[]);
    fs::write(game.path(name), text).unwrap();
    game.open(game.path(name));
    game
}

/// The size of the picture, once it has been read.
fn picture(game: &mut Prototype) -> Option<DVec2> {
    game.app.update();
    while game.get::<Painter>().is_busy() {
        std::thread::yield_now();
        game.app.update();
    }
    Some(game.get::<MapArt>().art.as_ref()?.bounds?.size())
}

#[test]
fn a_saved_level_keeps_its_picture_when_both_are_moved_and_its_walls_when_the_picture_is_gone() {
    let mut game = opened("plan.svg", DRAWING);
    let size = Some(DVec2::new(300.0, 200.0));
    assert_eq!(picture(&mut game), size);
    game.file(FileCommand::Choose(DialogPurpose::SaveLevel));
    game.file(FileCommand::Chosen(game.path("plan.level.ron")));
    game.file(FileCommand::Save);

    game.open(game.path("test.level.ron"));
    assert_eq!(picture(&mut game), None);

    fs::create_dir(game.path("moved")).unwrap();
    for name in ["plan.svg", "plan.level.ron"] {
        fs::rename(game.path(name), game.path("moved").join(name)).unwrap();
    }
    game.open(game.path("moved/plan.level.ron"));
    assert_eq!(picture(&mut game), size);

    fs::remove_file(game.path("moved/plan.svg")).unwrap();
    game.open(game.path("moved/plan.level.ron"));
    assert_eq!((picture(&mut game), game.level().wall_count()), (None, 4));
    assert!(game.get::<MapArt>().notes[0].contains("plan.svg"));
}

#[test]
fn unsaved_work_comes_back_with_its_picture() {
    let mut game = opened("plan.svg", DRAWING);
    game.add_wall(UPRIGHT);
    game.app.world_mut().write_message(AppExit::Success);
    game.app.update();
    let mut game = game.restart();
    game.file(FileCommand::AnswerRecovery(RecoveryAnswer::BringBack));
    assert_eq!(picture(&mut game), Some(DVec2::new(300.0, 200.0)));
}

#[test]
fn a_map_with_no_walls_opens_on_the_choice_and_a_chosen_tile_survives_a_reload() {
    let mut game = opened("meadow.tmx", MEADOW);
    assert!(game.get::<Panels>().shows(Tab::Map));
    assert_eq!(game.level().bounds(), None);
    picture(&mut game);
    assert!(game.get::<MapArt>().notes[0].contains("t.png"));

    let Document { reading, options, .. } = game.get();
    let mut options = options.clone();
    let tile = reading.layers[0].tiles[0].name.clone();
    options.tile_switches.insert("Ground".into(), [(tile, true)].into());
    game.file(FileCommand::Reload(options));
    game.file(FileCommand::Refresh);
    assert_eq!(game.level().bounds().unwrap().size(), DVec2::new(16.0, 32.0));
    assert_eq!(game.position(), game.level().start);
}

#[test]
fn a_level_of_version_3_opens_with_its_picture() {
    let mut game = Prototype::new(&[]);
    game.open(fixture("v3.level.ron"));
    assert_eq!(picture(&mut game), Some(DVec2::new(600.0, 400.0)));
}

#[test]
fn the_built_in_map_has_its_picture_and_so_has_a_level_that_is_saved_from_it() {
    let mut game = Prototype::new(&[]);
    game.file(FileCommand::Open(crate::app::document::Source::BuiltIn("garden")));
    assert_eq!(picture(&mut game), Some(DVec2::new(448.0, 256.0)));
    assert_eq!(
        (game.get::<MapArt>().notes.len(), game.get::<Document>().reading.warnings.len()),
        (0, 0)
    );
    game.file(FileCommand::Save);
    game.file(FileCommand::Chosen(game.path("mine.level.ron")));
    game.file(FileCommand::Open(crate::app::document::Source::Nowhere));
    game.open(game.path("mine.level.ron"));
    assert_eq!(
        (picture(&mut game), game.level().grid_step),
        (Some(DVec2::new(448.0, 256.0)), Some(16.0))
    );
}
