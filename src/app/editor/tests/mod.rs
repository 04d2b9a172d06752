mod blocking_out;
mod ground;
mod things;

use super::*;
use crate::app::commands::Command;
use crate::app::document::{EditCommand, FileCommand, Source};
use crate::app::lab::LabCommand;
use crate::app::simulation::WallId;
use crate::app::testing::{Prototype, UPRIGHT};

fn at(point: [f64; 2]) -> Pointer {
    Pointer { at: point.into(), pixel: 1.0, shift: false }
}

impl Prototype {
    fn with_tool(tool: Tool) -> Self {
        let mut game = Self::new(&[]);
        game.editor(EditorCommand::Use(tool));
        game
    }

    fn editor(&mut self, command: EditorCommand) {
        self.send(Command::Editor(command));
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.editor(EditorCommand::Press(at(from)));
        self.editor(EditorCommand::Release(at(to)));
    }

    fn walls(&self) -> Vec<[f64; 4]> {
        self.level().walls().map(|(_, wall)| [wall.a.x, wall.a.y, wall.b.x, wall.b.y]).collect()
    }
}

#[test]
fn a_drag_draws_a_wall_a_click_does_not_and_a_right_click_removes_it() {
    let mut game = Prototype::with_tool(Tool::Line);
    game.drag([0.2, 50.0], [100.0, 70.3]);
    game.drag([300.0, 0.0], [301.0, 1.0]);
    game.send(Command::Back);
    assert_eq!(game.walls(), [[0.0, 50.0, 100.0, 70.0]]);
    game.editor(EditorCommand::RightClick(at([50.0, 64.0])));
    assert!(game.walls().is_empty());
}

#[test]
fn points_snap_to_ends_then_angles_then_the_grid() {
    let mut game = Prototype::with_tool(Tool::Line);
    game.drag([3.0, 5.0], [101.0, 7.0]);
    game.get_mut::<Snapping>().to_grid = true;
    game.drag([105.0, 4.0], [150.0, 70.0]);
    game.get_mut::<Snapping>().to_angles = true;
    game.drag([200.0, 0.0], [270.0, 68.0]);
    assert_eq!(game.walls()[1..], [[101.0, 7.0, 144.0, 64.0], [208.0, 0.0, 272.0, 64.0]]);
}

#[test]
fn a_closed_chain_is_one_step_to_undo() {
    let mut game = Prototype::with_tool(Tool::Line);
    for corner in [[0.0, 0.0], [90.0, 0.0], [90.0, 90.0], [2.0, 3.0]] {
        game.drag(corner, corner);
    }
    assert_eq!(game.walls()[2..], [[90.0, 90.0, 0.0, 0.0]]);
    assert!(game.get::<Editor>().gesture.is_none());
    game.send(Command::Edit(EditCommand::Undo));
    assert!(game.walls().is_empty());
}

#[test]
fn dragging_an_end_takes_the_walls_that_share_it() {
    let mut game = Prototype::with_tool(Tool::Rectangle);
    game.drag([0.0, 0.0], [100.0, 50.0]);
    game.editor(EditorCommand::Use(Tool::Select));
    game.drag([98.0, 51.0], [130.0, 80.0]);
    assert_eq!(game.walls()[1..3], [[100.0, 0.0, 130.0, 80.0], [130.0, 80.0, 0.0, 50.0]]);
}

#[test]
fn a_box_selects_what_is_inside_it_to_move_copy_and_delete() {
    let mut game = Prototype::with_tool(Tool::Line);
    for y in [0.0, 40.0, 200.0] {
        game.drag([0.0, y], [100.0, y]);
    }
    game.editor(EditorCommand::Use(Tool::Select));
    game.drag([-20.0, -20.0], [120.0, 60.0]);
    game.drag([50.0, 40.0], [60.0, 45.0]);
    let moved = [[10.0, 5.0, 110.0, 5.0], [10.0, 45.0, 110.0, 45.0], [0.0, 200.0, 100.0, 200.0]];
    assert_eq!(game.walls(), moved);
    game.editor(EditorCommand::Duplicate);
    assert_eq!(game.get::<Editor>().selection, [WallId(3), WallId(4)].into());
    assert_eq!(game.walls()[3], [26.0, -11.0, 126.0, -11.0]);
    game.editor(EditorCommand::Delete);
    assert_eq!(game.walls(), moved);
}

#[test]
fn placing_the_start_takes_the_player_there() {
    let mut game = Prototype::with_tool(Tool::Start);
    game.drag([30.0, 40.0], [30.0, 40.0]);
    assert_eq!([game.level().start, game.position()], [[30.0, 40.0].into(); 2]);
}

#[test]
fn a_selection_does_not_outlast_its_level() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.editor(EditorCommand::SelectAll);
    game.file(FileCommand::Open(Source::BuiltIn("one-wall")));
    game.editor(EditorCommand::Delete);
    assert_eq!(game.walls().len(), 1);
}

#[test]
fn the_level_is_not_changed_from_the_lab() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.editor(EditorCommand::SelectAll);
    for walls_left in [1, 0] {
        game.send(Command::Lab(LabCommand::Toggle));
        game.editor(EditorCommand::Delete);
        assert_eq!(game.walls().len(), walls_left);
    }
}

#[test]
fn copying_dragging_deleting_and_undoing_keep_a_door_s_properties() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.editor(EditorCommand::Use(Tool::Select));
    game.editor(EditorCommand::SelectAll);
    game.edit(presets::Preset::Swinging.action(game.level(), &[WallId(0)].into()).unwrap());
    let pivots = |game: &Prototype| -> Vec<[f64; 2]> {
        let groups = game.level().to_level().groups;
        groups.iter().map(|group| group.track.unwrap().motion.origin().into()).collect()
    };
    // It has swung away, and is picked where it starts.
    game.hold(Vec2::ZERO, 30);
    game.drag([100.0, 0.0], [150.0, 10.0]);
    let actual = (game.walls(), pivots(&game));
    assert_eq!(actual, (vec![[150.0, -490.0, 150.0, 510.0]], vec![[150.0, -490.0]]));

    game.editor(EditorCommand::Duplicate);
    let copy = game.walls()[1];
    assert_eq!(pivots(&game), [[150.0, -490.0], [copy[0], copy[1]]]);
    let saved = game.level_text();
    game.editor(EditorCommand::Delete);
    assert_eq!(pivots(&game).len(), 1);
    game.send(Command::Edit(EditCommand::Undo));
    assert_eq!(game.level_text(), saved);
}

#[test]
fn the_body_tool_places_drags_and_removes_a_crate() {
    let mut game = Prototype::with_tool(Tool::Crate);
    game.drag([100.0, 0.0], [100.0, 0.0]);
    game.drag([105.0, 0.0], [105.0, 80.0]);
    let bodies = game.level().to_level().bodies;
    let actual: Vec<_> = bodies.iter().map(|body| (body.start.into(), body.is_pushable)).collect();
    assert_eq!(actual, [([100.0, 80.0], true)]);
    game.editor(EditorCommand::RightClick(at([100.0, 70.0])));
    assert!(game.level().bodies.is_empty());
}
