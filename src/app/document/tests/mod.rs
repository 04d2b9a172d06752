mod links;
mod opening;

use std::fs;

use bevy::prelude::*;
use collision::{DVec2, Segment};
use level::{Goal, Level, Tuning};

use super::FileCommand::{AnswerRecovery, AnswerUnsaved, CancelDialog, Choose, Chosen, Open, Quit};
use super::*;
use crate::app::commands::Command;
use crate::app::notices::Notices;
use crate::app::simulation::{Action, WallId};
use crate::app::testing::{Prototype, UPRIGHT, any_edit, fixture, folder_with_release_1_files};

impl Prototype {
    /// With one wall that is not saved.
    fn edited() -> Self {
        let mut game = Self::new(&[]);
        game.add_wall(UPRIGHT);
        game
    }

    fn is_unsaved(&self) -> bool {
        self.get::<Document>().is_unsaved(self.level())
    }

    fn is_asking(&mut self) -> bool {
        self.app.world_mut().run_system_cached(|dialogs: FileDialogs| dialogs.any_is_up()).unwrap()
    }

    fn has_quit(&self) -> bool {
        self.app.should_exit().is_some()
    }

    fn walls_in(&self, name: &str) -> usize {
        level::load(&self.path(name), &default()).unwrap().level.walls.len()
    }

    fn error(&self) -> &str {
        let notice = self.get::<Notices>().latest.as_ref().unwrap();
        assert!(notice.is_error, "{}", notice.text);
        &notice.text
    }
}

#[test]
fn undoing_any_run_of_edits_gives_back_the_same_bytes_and_redoing_the_last() {
    for seed in 0..30 {
        let mut game = Prototype::new(&level::maze(2, 2, seed).walls);
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut texts = vec![game.level_text()];
        for _ in 0..40 {
            game.edit(any_edit(game.level(), &mut rng));
            texts.push(game.level_text());
        }
        for text in texts.iter().rev().skip(1) {
            game.send(Command::Edit(EditCommand::Undo));
            assert_eq!(game.level_text(), *text);
        }
        assert!(!game.is_unsaved());
        for _ in 0..40 {
            game.send(Command::Edit(EditCommand::Redo));
        }
        assert_eq!(game.level_text(), texts[40]);
    }
}

#[test]
fn a_group_of_edits_is_one_step_until_it_is_ended() {
    let mut game = Prototype::new(&[]);
    let tune = |radius| EditCommand::Grouped(EditGroup::Tuning, Action::Tune(Tuning::new(radius)));
    for command in [tune(1.0), tune(2.0), EditCommand::EndGroup, tune(3.0), tune(4.0)] {
        game.send(Command::Edit(command));
    }
    for radius in [2.0, 15.0] {
        game.send(Command::Edit(EditCommand::Undo));
        assert_eq!(game.level().tuning.radius(), radius);
    }
}

#[test]
fn a_refused_edit_changes_nothing_and_says_why() {
    let mut game = Prototype::new(&[UPRIGHT]);
    let too_far = Segment::new([0.0, 0.0], [2e7, 0.0]);
    game.edit(Action::Walls(vec![(WallId(0), None), (WallId(1), Some(too_far))]));
    assert!(!game.is_unsaved() && !game.get::<UndoStack>().can_undo());
    assert!(game.error().contains("2e7"));
}

#[test]
fn every_kind_of_edit_is_unsaved_work() {
    for action in [
        Action::remove_walls([WallId(0)]),
        Action::set_walls([(WallId(0), Segment::new(UPRIGHT.b, UPRIGHT.a))]),
        Action::Tune(Tuning::new(3.0)),
        Action::Start(DVec2::ONE),
        Action::Goal(Some(Goal::new(DVec2::ZERO, 1.0))),
        Action::Name("x".into()),
    ] {
        let mut game = Prototype::new(&[UPRIGHT]);
        game.edit(action.clone());
        assert!(game.is_unsaved(), "{action:?}");
    }
}

#[test]
fn the_first_release_s_level_is_saved_again_byte_for_byte() {
    let mut game = Prototype::new(&[]);
    game.open(fixture("v1.level.ron"));
    let original = fs::read_to_string(fixture("v1.level.ron")).unwrap();
    assert_eq!(game.level_text(), original.replace("version: 1", "version: 4"));
}

#[test]
fn with_nothing_to_lose_there_is_no_question() {
    let mut game = Prototype::new(&[]);
    game.file(Quit);
    assert!(game.has_quit());
}

#[test]
fn each_answer_about_unsaved_work_does_what_it_says() {
    for (answer, has_quit, saved_walls) in [
        (UnsavedAnswer::Save, true, 1),
        (UnsavedAnswer::Discard, true, 0),
        (UnsavedAnswer::Cancel, false, 0),
    ] {
        let mut game = Prototype::edited();
        game.file(Quit);
        assert!(game.is_asking() && !game.has_quit());
        game.file(AnswerUnsaved(answer));
        assert!(!game.is_asking());
        assert_eq!((game.has_quit(), game.walls_in("test.level.ron")), (has_quit, saved_walls));
    }
}

#[test]
fn an_edit_in_the_recorded_future_is_asked_about_too() {
    let mut game = Prototype::new(&[]);
    game.hold(Vec2::X, 5);
    game.add_wall(UPRIGHT);
    game.hold(Vec2::X, 5);
    game.seek(2);
    game.file(Open(Source::BuiltIn("maze")));
    assert!(game.is_asking());
    game.file(AnswerUnsaved(UnsavedAnswer::Save));
    assert_eq!(game.walls_in("test.level.ron"), 1);
    assert_eq!(game.get::<Document>().source, Source::BuiltIn("maze"));
}

#[test]
fn a_level_with_no_file_is_saved_through_the_dialog_and_cancelling_that_cancels_all() {
    let mut game = Prototype::new(&[]);
    game.file(Open(Source::BuiltIn("one-wall")));
    game.add_wall(UPRIGHT);
    for (dialog_answer, has_quit) in [(CancelDialog, false), (Chosen(game.path("mine.ron")), true)]
    {
        game.file(Quit);
        game.file(AnswerUnsaved(UnsavedAnswer::Save));
        assert_eq!(game.get::<FileQuestions>().dialog, Some(DialogPurpose::SaveLevel));
        game.file(dialog_answer);
        assert_eq!((game.has_quit(), game.is_asking()), (has_quit, false));
    }
    assert_eq!(game.walls_in("mine.level.ron"), 2);
    assert_eq!(game.get::<RecentFiles>().0[0], game.path("mine.level.ron"));
}

#[test]
fn a_failed_save_does_not_quit() {
    let mut game = Prototype::edited();
    let file = game.path("test.level.ron");
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    game.file(Quit);
    game.file(AnswerUnsaved(UnsavedAnswer::Save));
    assert!(game.error().contains("cannot save"));
    assert!(game.is_unsaved() && !game.has_quit() && !game.is_asking());
}

#[test]
fn completing_a_typed_name_never_replaces_a_file() {
    let mut game = Prototype::edited();
    game.file(Choose(DialogPurpose::SaveLevel));
    game.file(Chosen(game.path("test")));
    assert!(game.error().contains("Pick it by its full name"));
    assert_eq!(game.walls_in("test.level.ron"), 0);
}

#[test]
fn a_file_saved_elsewhere_is_never_written_over_by_the_answer() {
    let mut game = Prototype::edited();
    level::maze(1, 1, 0).save(&game.path("test.level.ron")).unwrap();
    game.file(FileCommand::Refresh);
    game.file(AnswerUnsaved(UnsavedAnswer::Save));
    game.file(Chosen(game.path("mine.level.ron")));
    assert_eq!((game.walls_in("test.level.ron"), game.walls_in("mine.level.ron")), (4, 1));
    assert_eq!(game.level().wall_count(), 1);
}

#[test]
fn a_failed_load_keeps_the_level() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.open(game.path("missing.level.ron"));
    assert!(game.error().contains("missing.level.ron"));
    assert_eq!(game.level().wall_count(), 1);
}

#[test]
fn an_import_is_never_the_save_path_and_reloads_round_the_player_and_its_tuning() {
    let mut game = Prototype::new(&[]);
    let drawing = game.path("plan.svg");
    let draw_wall_at = |x: u32| {
        let path = format!(r#"<path d="M{x} 0V900" stroke="red"/>"#);
        fs::write(&drawing, format!(r#"<svg xmlns="http://www.w3.org/2000/svg">{path}</svg>"#))
    };
    draw_wall_at(500).unwrap();
    game.open(drawing.clone());
    assert_eq!(game.get::<Document>().save_path(), None);
    game.edit(Action::Tune(Tuning::new(7.0)));
    game.hold(Vec2::Y, 3);
    let place = game.position();

    draw_wall_at(700).unwrap();
    game.file(FileCommand::Refresh);
    assert_eq!(game.level().wall(WallId(0)).unwrap().a.x, 700.0);
    assert_eq!((game.position(), game.level().tuning.radius()), (place, 7.0));
    game.add_wall(UPRIGHT);
    game.file(FileCommand::Refresh);
    assert!(game.is_asking());
}

#[test]
fn unsaved_work_is_offered_back_only_once_its_program_has_gone_and_until_it_is_answered() {
    let mut game = Prototype::edited();
    assert!(autosave::save_now(game.app.world_mut()));
    assert!(Autosave::new(game.get()).offered().is_none());

    let mut game = game.restart();
    game.file(AnswerRecovery(RecoveryAnswer::AskNextTime));
    assert!(!game.is_asking());
    let mut game = game.restart();
    game.file(AnswerRecovery(RecoveryAnswer::BringBack));
    assert_eq!(game.level().to_level().walls, [UPRIGHT]);
    assert!(game.is_unsaved());

    // It is still unsaved, so a second crash does not lose it either.
    let mut game = game.restart();
    assert_eq!(game.get::<Autosave>().offered().map(|work| work.wall_count), Some(1));
    game.file(AnswerRecovery(RecoveryAnswer::Delete));
    assert!(!game.restart().is_asking());
}

#[test]
fn the_first_release_s_unsaved_work_comes_back_whole() {
    let mut game = Prototype::start_in(folder_with_release_1_files("unsaved"));
    assert_eq!(game.get::<Autosave>().offered().unwrap().title, "cave.level.ron");
    game.file(AnswerRecovery(RecoveryAnswer::BringBack));
    let mut expected: Level = level::load(&fixture("v1.level.ron"), &default()).unwrap().level;
    expected.walls.push(UPRIGHT);
    assert_eq!(game.level().to_level(), expected);
    assert_eq!(game.get::<Document>().save_path(), Some("/levels/cave.level.ron".as_ref()));
}

#[test]
fn work_that_is_brought_back_is_not_saved_over_a_newer_file_unasked() {
    let mut game = Prototype::edited();
    assert!(autosave::save_now(game.app.world_mut()));
    let file = fs::File::options().append(true).open(game.path("test.level.ron")).unwrap();
    file.set_modified(
        file.metadata().unwrap().modified().unwrap() + std::time::Duration::from_secs(60),
    )
    .unwrap();

    let mut game = game.restart();
    game.file(AnswerRecovery(RecoveryAnswer::BringBack));
    assert_eq!(game.level().to_level().walls, [UPRIGHT]);
    assert_eq!(game.get::<Document>().save_path(), None);
}

#[test]
fn a_level_whose_file_is_cut_short_is_unsaved_until_the_file_is_whole_again() {
    let mut game = Prototype::new(&[UPRIGHT]);
    let (file, whole) = (game.path("test.level.ron"), game.level_text());
    fs::write(&file, &whole[..20]).unwrap();
    game.file(FileCommand::Refresh);
    assert!(game.is_unsaved());
    fs::write(&file, whole).unwrap();
    game.file(FileCommand::Refresh);
    assert!(!game.is_unsaved() && !game.is_asking());

    fs::remove_file(file).unwrap();
    game.file(FileCommand::Refresh);
    game.file(FileCommand::Quit);
    assert!(game.is_asking());
}

#[test]
fn a_goal_and_a_start_placed_on_an_export_survive_each_reload_of_it() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.file(FileCommand::Choose(DialogPurpose::Export(".tmx")));
    game.file(FileCommand::Chosen(game.path("map")));
    game.open(game.path("map.tmx"));
    let (start, goal) =
        (collision::DVec2::splat(-50.0), Some(level::Goal::new(collision::DVec2::Y * 90.0, 9.0)));
    game.edit(Action::All(vec![Action::Start(start), Action::Goal(goal)]));
    for _ in 0..2 {
        game.file(FileCommand::Refresh);
        assert!(!game.is_asking());
        assert_eq!(
            (game.level().start, game.level().goal, game.level().wall(WallId(0))),
            (start, goal, Some(UPRIGHT))
        );
    }
}

#[test]
fn a_recording_goes_by_its_file_s_name_and_is_never_the_save_path() {
    let mut game = Prototype::new(&[]);
    game.file(Choose(DialogPurpose::SaveRecording));
    game.file(Chosen(game.path("bug")));
    game.open(game.path("bug.recording.ron"));
    let document = game.get::<Document>();
    assert_eq!(
        (document.title(game.level()).as_str(), document.save_path()),
        ("bug.recording.ron", None)
    );
}
