use std::fs;

use crate::app::commands::Command;
use crate::app::document::{Document, EditCommand, FileCommand, HasUnsavedWork, Opening, Source};
use crate::app::simulation::Action;
use crate::app::testing::{Prototype, UPRIGHT, fixture};
use crate::app::timeline::History;

const MAP: &str = r#"{"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16, "tileheight": 16,
    "tilesets": [{"firstgid": 1, "source": "a-tileset.json"}],
    "layers": [{"type": "tilelayer", "name": "Collision", "width": 1, "height": 1, "data": [1]}]}"#;
const TILESET: &str = r#"{"name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 1}"#;

impl Prototype {
    fn drop_files(&mut self, files: &[(&str, &str)]) {
        for (name, text) in files {
            fs::write(self.path(name), text).unwrap();
        }
        self.file(FileCommand::OpenAmong(files.iter().map(|(name, _)| self.path(name)).collect()));
    }

    fn title(&self) -> String {
        self.get::<Document>().title(self.level())
    }

    /// All in one frame, with no wait for a file.
    fn send_at_once(&mut self, commands: impl IntoIterator<Item = Command>) {
        self.app.world_mut().write_message_batch(commands);
        self.app.update();
    }
}

#[test]
fn of_several_files_the_map_is_opened_and_not_its_tileset_or_image() {
    let mut game = Prototype::new(&[]);
    game.drop_files(&[("a.png", ""), ("map.json", MAP), ("a-tileset.json", TILESET)]);
    assert_eq!((game.title().as_str(), game.level().solids().count()), ("map.json", 1));
}

#[test]
fn a_map_that_lacked_its_tileset_opens_once_that_is_given() {
    let mut game = Prototype::new(&[]);
    game.drop_files(&[("map.json", MAP)]);
    assert!(game.error().contains("a-tileset.json"));
    game.drop_files(&[("a-tileset.json", TILESET)]);
    assert_eq!(game.title(), "map.json");
}

#[test]
fn a_damaged_level_is_not_passed_over_for_the_map_beside_it() {
    let mut game = Prototype::new(&[]);
    game.drop_files(&[("map.json", MAP), ("a-tileset.json", TILESET), ("mine.level.ron", "(")]);
    assert!(game.error().contains("mine.level.ron"));
    assert_eq!(game.title(), "test.level.ron");
}

#[test]
fn no_edit_is_made_to_a_level_that_is_being_replaced_and_stopping_keeps_that_level() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.send_at_once([
        Command::File(FileCommand::Open(Source::BuiltIn("maze"))),
        Command::Edit(EditCommand::Single(Action::Name("lost".into()))),
        Command::File(FileCommand::StopOpening),
    ]);
    assert!(!game.get::<Opening>().is_under_way() && !game.is_unsaved());
    assert_eq!(game.level().wall_count(), 1);
}

#[test]
fn a_recording_opens_whole_and_paused_at_its_start_and_its_own_edits_are_not_unsaved_work() {
    let mut game = Prototype::edited();
    game.file(FileCommand::Save);
    game.open(fixture("v1-actions.recording.ron"));
    game.app.update();
    let history = game.get::<History>();
    assert!(history.is_paused && history.cursor == 0);
    assert!(history.ticks.iter().any(|tick| !tick.changes.is_empty()));
    assert!(!game.get::<HasUnsavedWork>().0);
}
