use collision::{Intersection, Segment, intersecting_pairs};

use super::*;
use crate::app::document::UndoStack;
use crate::app::editor::presets::Preset;
use crate::app::notices::Notices;
use crate::app::simulation::Action;
use crate::app::timeline::Recording;

impl Prototype {
    pub(super) fn click(&mut self, point: [f64; 2]) {
        self.drag(point, point);
    }

    pub(super) fn hover(&mut self, point: [f64; 2]) {
        self.editor(EditorCommand::Hover(Some(at(point))));
    }

    /// A space stands for Tab. Enter follows.
    pub(super) fn enter(&mut self, text: &str) {
        let keys = text.chars().map(|letter| {
            if letter == ' ' { Keystroke::NextField } else { Keystroke::Letter(letter) }
        });
        for key in keys.chain([Keystroke::Enter]) {
            self.editor(EditorCommand::Type(key));
        }
    }

    pub(super) fn draw(&mut self, tool: Tool, from: [f64; 2], to: [f64; 2]) {
        self.editor(EditorCommand::Use(tool));
        self.drag(from, to);
    }

    pub(super) fn cut_door(&mut self, point: [f64; 2], width: f64, leaf: Option<Preset>) {
        self.editor(EditorCommand::SetDoor(DoorOptions { width: Some(width), leaf, ..default() }));
        self.draw(Tool::Door, point, point);
    }

    fn segments(&self) -> Vec<Segment> {
        self.level().walls().map(|(_, wall)| wall).collect()
    }

    /// The ends that touch no other wall. Panics if any walls cross or overlap.
    #[track_caller]
    fn loose_ends(&self) -> Vec<DVec2> {
        let walls = self.segments();
        let mut ends: Vec<_> = walls.iter().flat_map(|wall| [wall.a, wall.b]).collect();
        for pair in intersecting_pairs(&walls).unwrap() {
            let Intersection::Touching(joint) = pair.intersection else {
                panic!("{pair:?} in {walls:?}")
            };
            ends.retain(|&end| end != joint);
        }
        ends
    }

    /// Does something that must be one step to undo and to redo.
    #[track_caller]
    fn in_one_step(&mut self, edit: impl FnOnce(&mut Self)) {
        let before = self.level_text();
        edit(self);
        let after = self.level_text();
        assert_ne!(before, after);
        self.send(Command::Edit(EditCommand::Undo));
        assert_eq!(self.level_text(), before);
        self.send(Command::Edit(EditCommand::Redo));
        assert_eq!(self.level_text(), after);
    }
}

fn room() -> Prototype {
    let mut game = Prototype::new(&[]);
    game.draw(Tool::Rectangle, [100.0, 100.0], [300.0, 200.0]);
    game
}

#[test]
fn measures_can_be_typed_with_each_tool() {
    let mut game = Prototype::with_tool(Tool::Line);
    game.click([0.0, 0.0]);
    game.hover([50.0, 3.0]);
    game.enter("120.5");
    game.send(Command::Back);
    game.click([0.0, 50.0]);
    game.enter("30 -90");
    game.editor(EditorCommand::Use(Tool::Rectangle));
    game.click([500.0, 0.0]);
    game.hover([490.0, 10.0]);
    game.enter("64 32");
    let expected = [
        [0.0, 0.0, 120.5, 0.0],
        [0.0, 50.0, 0.0, 20.0],
        [500.0, 0.0, 436.0, 0.0],
        [436.0, 0.0, 436.0, 32.0],
    ];
    assert_eq!(game.walls()[..4], expected);
}

#[test]
fn two_clicks_draw_a_wall_and_a_stray_click_does_not_spoil_a_drag() {
    let mut game = Prototype::with_tool(Tool::Line);
    game.click([0.0, 0.0]);
    game.click([80.0, 0.0]);
    game.send(Command::Back);
    game.click([500.0, 500.0]);
    game.drag([0.0, 100.0], [80.0, 100.0]);
    game.click([500.0, 500.0]);
    game.editor(EditorCommand::Steered);
    game.click([600.0, 500.0]);
    assert_eq!(game.walls(), [[0.0, 0.0, 80.0, 0.0], [0.0, 100.0, 80.0, 100.0]]);
}

#[test]
fn a_door_is_exactly_as_wide_as_asked_and_stays_clear_of_corners() {
    for (click, sides) in [
        (203.0, [184.0, 216.0]),
        (150.0, [134.0, 166.0]),
        (105.0, [100.0, 132.0]),
        (290.0, [268.0, 300.0]),
    ] {
        let mut game = room();
        game.in_one_step(|game| game.cut_door([click, 101.0], 32.0, None));
        let mut ends = game.loose_ends();
        ends.sort_by(|p, q| p.x.total_cmp(&q.x));
        assert_eq!(ends, sides.map(|x| DVec2::new(x, 100.0)));
    }
    let mut game = room();
    game.cut_door([100.0, 150.0], 101.0, None);
    assert!(game.get::<Notices>().latest.as_ref().unwrap().text.contains("only 100 long"));
    assert_eq!(game.walls().len(), 4);
}

#[test]
fn a_door_goes_through_seams_curves_and_doubled_walls() {
    let mut game = Prototype::new(&[
        Segment::new([0.0, 0.0], [300.0, 100.0]),
        Segment::new([300.0, 100.0], [0.0, 0.0]),
    ]);
    game.cut_door([90.0, 30.0], 32.0, None);
    let length: f64 = game.segments().into_iter().map(Segment::length).sum();
    assert!((length - 2.0 * (300f64.hypot(100.0) - 32.0)).abs() < 1e-9);

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let mut game = Prototype::new(&[]);
        game.draw(Tool::Circle, [0.0, 0.0], [100.0, 0.0]);
        game.cut_door((DVec2::from_angle(7.0 * rng.f64()) * 100.0).into(), 32.0, None);
        let [one, other] = game.loose_ends()[..] else { panic!("{:?}", game.loose_ends()) };
        assert!((one.distance(other) - 32.0).abs() < 1e-9);
    }
}

#[test]
fn a_door_can_be_hung_as_it_is_cut_and_its_mirror_image_swings_the_other_way() {
    let mut game = room();
    game.in_one_step(|game| game.cut_door([150.0, 100.0], 32.0, Some(Preset::Swinging)));
    let hung = game.level_text();
    game.click([150.0, 100.0]);
    assert_eq!(game.level_text(), hung, "no door is cut in a door");
    // With the player's start, the level runs from -15 to 300.
    game.editor(EditorCommand::SelectAll);
    game.in_one_step(|game| game.editor(EditorCommand::Reshape(Reshape::MirrorLeftRight)));
    let motion = game.level().to_level().groups[0].track.unwrap().motion;
    assert_eq!(
        motion,
        level::WallMotion::Swing { pivot: [151.0, 100.0].into(), degrees: -90.0, seconds: 1.5 }
    );
    assert!(game.loose_ends().is_empty());
}

#[test]
fn the_pieces_of_a_split_ledge_are_ledges_and_a_mirror_keeps_its_open_side() {
    let mut game = Prototype::new(&[Segment::new([0.0, 0.0], [100.0, 0.0])]);
    game.edit(Preset::Ledge.action(game.level(), &[WallId(0)].into()).unwrap());
    game.editor(EditorCommand::SetDoor(DoorOptions { only_splits: true, ..default() }));
    game.in_one_step(|game| game.draw(Tool::Door, [30.0, 2.0], [30.0, 2.0]));
    game.editor(EditorCommand::SelectAll);
    game.editor(EditorCommand::Reshape(Reshape::MirrorLeftRight));
    let expected =
        [Segment::new([55.0, 0.0], [85.0, 0.0]), Segment::new([-15.0, 0.0], [55.0, 0.0])];
    assert_eq!(game.level().to_level().groups[0].walls, expected);
}

#[test]
fn an_arc_keeps_its_ends_and_bulges_to_the_pointer() {
    let mut game = Prototype::new(&[]);
    game.in_one_step(|game| {
        game.draw(Tool::Arc, [100.0, 0.0], [0.0, 100.0]);
        game.hover([60.0, 60.0]);
        game.enter("90");
    });
    assert_eq!(game.loose_ends(), [DVec2::new(100.0, 0.0), DVec2::new(0.0, 100.0)]);
    assert!(game.segments().iter().all(|wall| (wall.a.length() - 100.0).abs() < 1e-9));
}

#[test]
fn a_circle_on_the_grid_touches_a_wall_exactly() {
    let mut game = Prototype::new(&[Segment::new([0.0, 512.0], [900.0, 512.0])]);
    game.get_mut::<Snapping>().to_grid = true;
    game.draw(Tool::Circle, [400.0, 560.0], [448.0, 560.0]);
    assert!(game.segments().iter().any(|wall| wall.a == DVec2::new(400.0, 512.0)));
    assert_eq!(game.loose_ends().len(), 2);
}

#[test]
fn rooms_side_by_side_share_a_wall() {
    let mut game = room();
    game.drag([300.0, 150.0], [400.0, 260.0]);
    assert!(game.loose_ends().is_empty());
}

#[test]
fn a_t_junction_is_an_exact_touch_and_stays_one_through_any_reshaping() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..30 {
        let host = Segment::new([0.0, 300.0 + rng.f64()], [401.0, 300.0 + 90.0 * rng.f64()]);
        let mut game = Prototype::new(&[host]);
        game.in_one_step(|game| game.drag([150.0, 50.0], (host.a.lerp(host.b, 0.3) + 2.0).into()));
        game.drag([250.0, 50.0], host.a.lerp(host.b, 0.8).into());
        assert_eq!(game.loose_ends().len(), 4);

        game.editor(EditorCommand::Use(Tool::Select));
        game.click(host.a.lerp(host.b, 0.55).into());
        game.in_one_step(|game| {
            game.editor(EditorCommand::Reshape(Reshape::Move(DVec2::new(rng.f64(), 20.1))))
        });
        game.editor(EditorCommand::SelectAll);
        game.editor(EditorCommand::Reshape(Reshape::Turn(360.0 * rng.f64())));
        assert_eq!(game.loose_ends().len(), 4);
        assert_eq!(game.get::<Editor>().selection.len(), game.walls().len());
    }
}

#[test]
fn moving_or_typing_keeps_joints_joined_unless_the_selection_is_loose() {
    let mut game = room();
    game.draw(Tool::Line, [200.0, 200.0], [200.0, 100.0]);
    game.draw(Tool::Select, [150.0, 200.0], [150.0, 240.0]);
    assert_eq!(game.walls()[4], [200.0, 240.0, 200.0, 100.0]);
    game.editor(EditorCommand::MoveEnd { from: [300.0, 240.0].into(), to: [333.0, 277.0].into() });
    assert!(game.loose_ends().is_empty());

    game.editor(EditorCommand::SetLoose(true));
    game.editor(EditorCommand::Reshape(Reshape::Move(DVec2::Y * 500.0)));
    assert!(game.loose_ends().len() >= 4);
}

#[test]
fn a_double_click_selects_a_shape_whose_handles_turn_and_scale_it() {
    let mut game = room();
    game.draw(Tool::Line, [500.0, 0.0], [600.0, 0.0]);
    game.editor(EditorCommand::DoubleClick(at([150.0, 100.0])));
    let bounds = |game: &Prototype| {
        let bounds = selection::bounds(game.level(), &game.get::<Editor>().selection).unwrap();
        [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
    };
    assert_eq!(bounds(&game), [100.0, 100.0, 300.0, 200.0]);
    game.in_one_step(|game| game.drag([314.0, 214.0], [514.0, 314.0]));
    assert_eq!(bounds(&game), [100.0, 100.0, 500.0, 300.0]);
    game.in_one_step(|game| game.drag([300.0, 338.0], [100.0, 200.0]));
    assert_eq!(bounds(&game), [200.0, 0.0, 400.0, 400.0]);
}

#[test]
fn a_copy_snaps_onto_its_original_and_the_shared_wall_is_merged() {
    let mut game = room();
    game.editor(EditorCommand::SelectAll);
    game.editor(EditorCommand::Duplicate);
    game.drag([200.0, 84.0], [381.0, 103.0]);
    game.in_one_step(|game| game.editor(EditorCommand::RemoveOverlaps));
    assert_eq!((game.walls().len(), game.loose_ends().len()), (7, 0));
    assert_eq!(game.walls()[0], [100.0, 100.0, 300.0, 100.0]);
}

#[test]
fn what_is_cut_in_one_window_is_pasted_under_the_pointer_in_another() {
    let mut first = room();
    first.cut_door([200.0, 100.0], 32.0, Some(Preset::Swinging));
    first.editor(EditorCommand::SelectAll);
    first.in_one_step(|game| game.editor(EditorCommand::Cut));
    assert!(first.walls().is_empty());

    let mut second = Prototype::new(&[UPRIGHT]);
    second.hover([1200.0, 150.0]);
    let text = first.get::<Clipboard>().to_write.clone().unwrap();
    second.in_one_step(|game| game.editor(EditorCommand::PasteText(text)));
    let pivot = second.level().to_level().groups[0].track.unwrap().motion.origin();
    assert_eq!((second.walls().len(), pivot), (7, DVec2::new(1184.0, 100.0)));

    second.editor(EditorCommand::PasteText("a shopping list".into()));
    assert!(second.get::<Notices>().latest.as_ref().unwrap().text.contains("no walls to paste"));
}

#[test]
fn the_start_and_the_goal_can_be_dragged() {
    let mut game = Prototype::new(&[]);
    game.draw(Tool::Goal, [200.0, 0.0], [200.0, 0.0]);
    game.in_one_step(|game| game.draw(Tool::Select, [210.0, 0.0], [210.0, 70.0]));
    game.in_one_step(|game| game.drag([5.0, 0.0], [-45.0, 0.0]));
    assert_eq!(game.level().goal, Some(level::Goal::new([200.0, 70.0].into(), 30.0)));
    assert_eq!(game.position(), DVec2::new(-50.0, 0.0));
}

#[test]
fn the_grid_is_of_any_size_and_follows_a_map_s_tiles() {
    let mut game = Prototype::new(&[]);
    game.edit(Action::GridStep(Some(0.1)));
    game.app.update();
    game.get_mut::<Snapping>().to_grid = true;
    game.drag([0.31, 0.0], [50.69, 0.0]);
    assert_eq!(game.walls(), [[0.3, 0.0, 50.7, 0.0]]);

    game.file(FileCommand::Save);
    game.open(crate::app::testing::fixture("maps/slope.tmx"));
    assert_eq!(game.get::<Snapping>().grid_step(), 16.0);
    game.open(game.path("test.level.ron"));
    assert_eq!(game.get::<Snapping>().grid_step(), 0.1);
}

#[test]
fn the_ruler_measures_between_ends_and_changes_nothing() {
    let mut game = room();
    game.draw(Tool::Ruler, [102.0, 98.0], [297.0, 201.0]);
    assert_eq!(game.get::<Editor>().ruler, Some(Segment::new([100.0, 100.0], [300.0, 200.0])));
    assert_eq!(game.walls().len(), 4);
}

#[test]
fn any_run_of_gestures_can_be_undone_whole_and_is_replayed_by_its_recording() {
    use Tool::*;
    let tools = [
        Line, Rectangle, Circle, Arc, Door, Plate, Crate, Enemy, Hazard, Goal, Start, Ruler, Select,
    ];
    for seed in 0..30 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game = room();
        let first = game.level_text();
        for _ in 0..100 {
            let mut point = || [rng.i32(2..14) as f64 * 25.0, rng.i32(2..10) as f64 * 25.0];
            let (from, to) = (point(), point());
            let reshapes =
                [Reshape::Turn(33.0), Reshape::MirrorUpDown, Reshape::Move(DVec2::splat(f64::MAX))];
            match rng.u32(..16) {
                0 => game.editor(EditorCommand::Draw(rng.choice(Material::ALL).unwrap())),
                1..3 => game.editor(EditorCommand::Use(rng.choice(tools).unwrap())),
                3..7 => game.drag(from, to),
                7..9 => game.click(from),
                9 => game.enter(
                    rng.choice(["0", "-", "40 45", ".5.", "9999999999999999 1", "360"]).unwrap(),
                ),
                10 => game.editor(EditorCommand::DoubleClick(at(from))),
                11 => game.editor(EditorCommand::Reshape(rng.choice(reshapes).unwrap())),
                12 => game.editor(EditorCommand::Duplicate),
                13 => game.editor(EditorCommand::RemoveOverlaps),
                14 => {
                    game.cut_door(from, 20.0, rng.choice([None, Some(Preset::Swinging)]).unwrap())
                }
                _ => game.hold(Vec2::ONE, 3),
            }
        }
        let last = game.level_text();
        let recording = Recording::of(game.get(), game.get());
        let mut viewer = Prototype::new(&[]);
        recording.save(&viewer.path("a.recording.ron")).unwrap();
        viewer.open(viewer.path("a.recording.ron"));
        viewer.seek(usize::MAX);
        assert!(viewer.get::<Notices>().latest.is_none(), "seed {seed}");
        assert_eq!(viewer.level_text(), last, "seed {seed}");

        while game.get::<UndoStack>().can_undo() {
            game.send(Command::Edit(EditCommand::Undo));
        }
        game.send(Command::Edit(EditCommand::Redo));
        assert_eq!(game.level_text(), first, "seed {seed}");
    }
}
