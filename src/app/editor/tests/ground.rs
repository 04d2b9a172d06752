use collision::Tile;

use super::*;
use crate::app::editor::presets::Preset;
use crate::app::editor::stroke::{PaintOptions, StrokeShape};
use crate::app::notices::Notices;
use crate::app::tools::level_check::Report;

impl Prototype {
    /// 32 by 20 tiles of 16, from the origin to the right and down.
    fn in_tile_room() -> Self {
        let mut game = Self::new(&[]);
        game.file(FileCommand::Open(Source::NewTiles(16)));
        game
    }

    fn paint(&mut self, shape: StrokeShape, tile: Tile, from: [f64; 2], to: [f64; 2]) {
        self.editor(EditorCommand::SetPaint(PaintOptions { shape, tile }));
        self.draw(Tool::Paint, from, to);
    }

    fn draw_solid(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.editor(EditorCommand::Draw(Material::Solid));
        self.draw(Tool::Rectangle, from, to);
    }

    /// The first columns of the first grid's top rows.
    fn corner_rows<const N: usize>(&self) -> [String; N] {
        let rows = self.level().grids().next().unwrap().grid.to_rows().unwrap();
        std::array::from_fn(|row| rows[row][..6].to_owned())
    }

    /// Least x and y, then greatest.
    fn solid_boxes(&self) -> Vec<[f64; 4]> {
        let boxes = self.level().solids().map(|solid| solid.bounds());
        boxes.map(|bounds| [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]).collect()
    }

    fn x_after_walking_right(&mut self) -> f64 {
        self.hold(Vec2::X, 400);
        self.position().x
    }

    fn undo(&mut self) {
        self.send(Command::Edit(EditCommand::Undo));
    }

    fn notice(&self) -> String {
        self.get::<Notices>().latest.as_ref().unwrap().text.clone()
    }
}

#[test]
fn each_stroke_is_one_step_to_undo_and_blocks_at_once() {
    let mut game = Prototype::in_tile_room();
    let empty = game.level_text();
    game.paint(StrokeShape::Brush, Tile::SOLID, [20.0, -20.0], [40.0, -40.0]);
    game.paint(StrokeShape::Rectangle, Tile::WATER, [70.0, -20.0], [90.0, -60.0]);
    game.editor(EditorCommand::RightClick(at([8.0, -8.0])));
    assert_eq!(game.corner_rows(), [".#####", "###.~~", "#.#.~~", "#...~~"]);
    assert_eq!(game.x_after_walking_right(), 58.0);
    (0..3).for_each(|_| game.undo());
    assert_eq!((game.level_text(), game.x_after_walking_right()), (empty, 490.0));
}

#[test]
fn a_fill_stops_at_other_tiles_and_at_thin_walls_and_never_floods_the_outside() {
    let mut game = Prototype::in_tile_room();
    game.draw(Tool::Line, [48.0, 40.0], [48.0, -400.0]);
    game.paint(StrokeShape::Fill, Tile::WATER, [20.0, -20.0], [20.0, -20.0]);
    assert_eq!(game.corner_rows(), ["######", "#~~...", "#~~..."]);
    let filled = game.level_text();
    game.click([-50.0, -50.0]);
    assert!(game.level_text() == filled && game.notice().contains("fill"));
}

#[test]
fn paint_outside_every_grid_makes_another_and_open_paint_cuts_a_solid() {
    let mut game = Prototype::new(&[]);
    game.draw_solid([96.0, -48.0], [128.0, 48.0]);
    game.paint(StrokeShape::Brush, Tile::SOLID, [300.0, -40.0], [300.0, 40.0]);
    assert_eq!((game.level().grids().count(), game.x_after_walking_right()), (2, 81.0));
    game.paint(StrokeShape::Rectangle, Tile::OPEN, [90.0, -8.0], [140.0, 8.0]);
    assert_eq!(game.solid_boxes().len(), 2);
    assert_eq!(game.x_after_walking_right(), 273.0);
}

#[test]
fn a_solid_that_is_drawn_on_the_player_puts_it_out() {
    let mut game = Prototype::new(&[]);
    game.draw_solid([-200.0, -200.0], [50.0, 200.0]);
    game.hold(Vec2::ZERO, 1);
    assert!(game.position().distance(DVec2::new(65.0, 0.0)) < 1e-3, "{}", game.position());
}

#[test]
fn a_closed_chain_is_a_solid_and_one_that_crosses_itself_is_refused_with_the_place() {
    let mut game = Prototype::new(&[]);
    game.editor(EditorCommand::Draw(Material::Solid));
    game.editor(EditorCommand::Use(Tool::Line));
    for corner in [[100.0, 0.0], [200.0, 100.0], [200.0, 0.0], [100.0, 100.0], [100.0, 0.0]] {
        game.click(corner);
    }
    assert!(game.solid_boxes().is_empty() && game.notice().contains("150"));
    for corner in [[100.0, 0.0], [200.0, 100.0], [200.0, 0.0], [101.0, 1.0]] {
        game.click(corner);
    }
    assert_eq!((game.solid_boxes(), game.walls()), (vec![[100.0, 0.0, 200.0, 100.0]], vec![]));
}

#[test]
fn a_solid_is_moved_reshaped_copied_and_deleted_as_walls_are() {
    let mut game = Prototype::new(&[]);
    game.draw_solid([100.0, 0.0], [200.0, 100.0]);
    game.draw(Tool::Select, [150.0, 50.0], [170.0, 50.0]);
    game.drag([220.0, 100.0], [260.0, 130.0]);
    assert_eq!(game.solid_boxes(), [[120.0, 0.0, 260.0, 130.0]]);
    // Across the opposite side, which would twist it.
    game.drag([260.0, 130.0], [60.0, 50.0]);
    game.editor(EditorCommand::Duplicate);
    assert_eq!(game.solid_boxes(), [[120.0, 0.0, 260.0, 130.0], [136.0, -16.0, 276.0, 114.0]]);
    game.editor(EditorCommand::Delete);
    game.editor(EditorCommand::RightClick(at([150.0, 50.0])));
    assert!(game.solid_boxes().is_empty());
}

#[test]
fn a_solid_becomes_water_and_then_a_door_and_stays_selected() {
    let mut game = Prototype::new(&[]);
    game.draw_solid([100.0, 0.0], [200.0, 100.0]);
    game.editor(EditorCommand::SelectAll);
    let plain = game.level_text();
    for preset in [Preset::Water, Preset::Swinging] {
        game.editor(EditorCommand::Convert(preset));
        let level = game.level().to_level();
        let [group] = &level.groups[..] else { panic!("{level:?}") };
        assert_eq!(
            (Preset::of(Some(group)), group.solids.len(), level.solids.len()),
            (preset, 1, 0)
        );
    }
    game.editor(EditorCommand::Delete);
    assert!(game.level().groups.is_empty());
    (0..3).for_each(|_| game.undo());
    assert_eq!(game.level_text(), plain);
}

#[test]
fn one_click_cuts_a_door_through_thick_tiles_from_jamb_to_jamb() {
    let mut game = Prototype::in_tile_room();
    game.paint(StrokeShape::Rectangle, Tile::SOLID, [100.0, -20.0], [140.0, -300.0]);
    game.editor(EditorCommand::SetDoor(DoorOptions {
        width: None,
        leaf: Some(Preset::Sliding),
        ..default()
    }));
    game.draw(Tool::Door, [99.0, -52.0], [99.0, -52.0]);
    let [[x, y, other_x, other_y]] = game.walls()[..] else { panic!("{:?}", game.walls()) };
    assert_eq!([x, other_x, y.min(other_y), y.max(other_y)], [120.0, 120.0, -64.0, -48.0]);
    let report = Report::of(&game.level().to_level());
    assert!(report.findings.is_empty() && report.answers.iter().all(|answer| !answer.is_fault));
    assert_eq!(game.x_after_walking_right(), 490.0);
}

#[test]
fn a_door_goes_through_a_slanted_solid_but_not_where_it_would_have_no_jamb() {
    let mut game = Prototype::new(&[]);
    game.draw_solid([100.0, -300.0], [160.0, 300.0]);
    game.editor(EditorCommand::SelectAll);
    game.editor(EditorCommand::Reshape(Reshape::Turn(10.0)));
    game.draw(Tool::Door, [80.0, 280.0], [80.0, 280.0]);
    assert!(game.solid_boxes().len() == 1 && game.notice().contains("both sides"));
    game.click([110.0, 0.0]);
    assert_eq!(game.solid_boxes().len(), 2);
    assert!(game.x_after_walking_right() > 500.0);
}

#[test]
fn bodies_snap_to_the_middles_of_cells() {
    let mut game = Prototype::in_tile_room();
    game.draw(Tool::Crate, [99.0, -99.0], [99.0, -99.0]);
    let start = |game: &Prototype| game.level().bodies.values().next().unwrap().start;
    assert_eq!(start(&game), DVec2::new(104.0, -104.0));
    game.drag([104.0, -104.0], [130.0, -100.0]);
    assert_eq!(start(&game), DVec2::new(136.0, -104.0));
}

#[test]
fn what_is_made_after_a_rewind_does_not_take_the_place_of_a_later_edit() {
    let mut game = Prototype::new(&[]);
    for x in [100.0, 300.0] {
        game.hold(Vec2::ZERO, 4);
        game.seek(2);
        game.draw_solid([x, 50.0], [x + 50.0, 90.0]);
        game.draw(Tool::Crate, [x, -90.0], [x, -90.0]);
        game.hold(Vec2::ZERO, 2);
        game.seek(1);
    }
    game.hold(Vec2::X, 1);
    assert_eq!((game.solid_boxes().len(), game.level().bodies.len()), (2, 2));
}
