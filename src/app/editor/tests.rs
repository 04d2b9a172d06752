use level::Level;

use super::*;
use crate::app as session;
use crate::app::simulation::entities::PlayerState;
use crate::app::timeline::playback;

struct Bench(App, Editor);

impl Bench {
    fn new(tool: Tool) -> Self {
        let mut app = session::headless();
        playback::begin(app.world_mut(), Level::default(), PlayerState::at(DVec2::ZERO));
        Self(app, Editor { tool, ..default() })
    }

    fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.1.press(self.0.world_mut(), Pointer { at: from.into(), pixel: 1.0, shift: false });
        self.1.release(self.0.world_mut(), Pointer { at: to.into(), pixel: 1.0, shift: false });
    }

    fn walls(&self) -> Vec<[f64; 4]> {
        let walls = self.0.world().resource::<LevelEntities>().layout.walls();
        walls.map(|(_, wall)| [wall.a.x, wall.a.y, wall.b.x, wall.b.y]).collect()
    }
}

#[test]
fn a_drag_draws_a_wall_a_click_does_not_and_a_right_click_removes_it() {
    let mut bench = Bench::new(Tool::Wall);
    bench.drag([0.2, 50.0], [100.0, 70.3]);
    bench.drag([300.0, 0.0], [301.0, 1.0]);
    assert_eq!(bench.walls(), [[0.0, 50.0, 100.0, 70.0]]);
    bench.1.right_click(
        bench.0.world_mut(),
        Pointer { at: [50.0, 64.0].into(), pixel: 1.0, shift: false },
    );
    assert!(bench.walls().is_empty());
}

#[test]
fn points_snap_to_ends_then_angles_then_the_grid() {
    let mut bench = Bench::new(Tool::Wall);
    bench.drag([3.0, 5.0], [101.0, 7.0]);
    bench.1.snapping.to_grid = true;
    bench.drag([105.0, 4.0], [150.0, 70.0]);
    bench.1.snapping.to_angles = true;
    bench.drag([200.0, 0.0], [270.0, 68.0]);
    assert_eq!(bench.walls()[1..], [[101.0, 7.0, 144.0, 64.0], [208.0, 0.0, 272.0, 64.0]]);
}

#[test]
fn a_closed_chain_is_one_step_to_undo() {
    let mut bench = Bench::new(Tool::Chain);
    for corner in [[0.0, 0.0], [90.0, 0.0], [90.0, 90.0], [2.0, 3.0]] {
        bench.drag(corner, corner);
    }
    assert_eq!((bench.walls().len(), bench.walls()[2]), (3, [90.0, 90.0, 0.0, 0.0]));
    assert!(bench.1.gesture.is_none());
    undo::undo(bench.0.world_mut());
    assert!(bench.walls().is_empty());
}

#[test]
fn dragging_an_end_takes_the_walls_that_share_it() {
    let mut bench = Bench::new(Tool::Rectangle);
    bench.drag([0.0, 0.0], [100.0, 50.0]);
    bench.1.tool = Tool::Select;
    bench.drag([98.0, 51.0], [130.0, 80.0]);
    assert_eq!(bench.walls()[1..3], [[100.0, 0.0, 130.0, 80.0], [130.0, 80.0, 0.0, 50.0]]);
}

#[test]
fn a_box_selects_what_is_inside_it_to_move_and_copy() {
    let mut bench = Bench::new(Tool::Wall);
    [0.0, 40.0, 200.0].into_iter().for_each(|y| bench.drag([0.0, y], [100.0, y]));
    bench.1.tool = Tool::Select;
    bench.drag([-20.0, -20.0], [120.0, 60.0]);
    bench.drag([50.0, 40.0], [60.0, 45.0]);
    assert_eq!(
        bench.walls(),
        [[10.0, 5.0, 110.0, 5.0], [10.0, 45.0, 110.0, 45.0], [0.0, 200.0, 100.0, 200.0]]
    );
    assert_eq!(selection::duplicate(bench.0.world_mut(), &bench.1.selection, 16.0), [3, 4].into());
    assert_eq!(bench.walls()[3], [26.0, -11.0, 126.0, -11.0]);
}
