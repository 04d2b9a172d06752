use collision::Segment;
use level::{WallMotion, ZoneRule};

use super::*;
use crate::app::editor::presets::Preset;
use crate::app::editor::things::EnemyKind;
use crate::app::notices::Notices;
use crate::app::simulation::Action;
use crate::app::timeline::{History, TimelineCommand};

/// A corridor along the x axis, which a wall shuts at x = 200.
fn shut_corridor() -> Prototype {
    let side = |y| Segment::new([-100.0, y], [400.0, y]);
    Prototype::new(&[side(40.0), side(-40.0), Segment::new([200.0, -40.0], [200.0, 40.0])])
}

#[test]
fn a_plate_is_linked_by_a_drag_or_a_second_click_and_opens_its_door_for_a_crate() {
    for is_dragged in [true, false] {
        let mut game = shut_corridor();
        game.draw(Tool::Plate, [100.0, 0.0], if is_dragged { [200.0, 0.0] } else { [100.0, 0.0] });
        if !is_dragged {
            game.click([200.0, 0.0]);
        }
        game.hold(Vec2::X, 200);
        assert_eq!(game.position().x, 185.0, "it shuts as the player leaves the plate");

        game.draw(Tool::Crate, [100.0, 0.0], [100.0, 0.0]);
        game.hold(Vec2::X, 60);
        assert!(game.position().x > 250.0);
    }
}

#[test]
fn a_renamed_door_keeps_its_plate_and_a_copy_of_both_has_a_link_of_its_own() {
    let mut game = shut_corridor();
    game.draw(Tool::Plate, [100.0, 0.0], [200.0, 0.0]);
    let (&id, door) = game.level().groups.iter().next().unwrap();
    let mut renamed = door.properties.clone();
    renamed.name = "Vault".into();
    game.edit(links::changing_group(game.level(), id, renamed));
    game.editor(EditorCommand::SelectAll);
    game.editor(EditorCommand::Duplicate);
    let level = game.level().to_level();
    let opened: Vec<_> = level.zones.iter().filter_map(level::Zone::opens).collect();
    assert_eq!(opened, ["Vault", "Vault, copy 1"]);
    assert!(level.groups.iter().map(|group| &group.name).eq(opened));
}

#[test]
fn a_hazard_a_chaser_and_a_turret_s_shot_each_send_the_player_back() {
    for enemy in [None, Some(EnemyKind::Chaser), Some(EnemyKind::Turret)] {
        let mut game = Prototype::new(&[]);
        match enemy {
            None => game.draw(Tool::Hazard, [200.0, -50.0], [210.0, 50.0]),
            Some(kind) => {
                game.editor(EditorCommand::SetEnemy(kind));
                game.draw(Tool::Enemy, [150.0, 180.0], [150.0, 180.0]);
            }
        }
        game.hold(Vec2::ZERO, 200);
        assert!(game.get::<History>().ticks.iter().all(|tick| !tick.is_sent_back));
        let was_sent_back = (0..200).any(|tick| {
            game.hold(if tick < 40 || enemy.is_none() { Vec2::X } else { Vec2::ZERO }, 1);
            game.get::<History>().ticks.iter().any(|tick| tick.is_sent_back)
        });
        assert_eq!((was_sent_back, game.position()), (true, DVec2::ZERO), "{enemy:?}");
        game.send(Command::Timeline(TimelineCommand::Restart));
        game.hold(Vec2::ZERO, 50);
        assert!(game.get::<History>().end().others().iter().all(|body| body.position.y == 180.0));
    }
}

#[test]
fn water_and_ledges_are_drawn_as_such() {
    let mut game = Prototype::new(&[]);
    for material in [Material::Water, Material::Ledge] {
        game.editor(EditorCommand::Draw(material));
        game.drag(
            [50.0, 50.0 + 200.0 * f64::from(material as u8)],
            [150.0, 100.0 + 200.0 * f64::from(material as u8)],
        );
    }
    let groups = game.level().to_level().groups;
    let made: Vec<_> = groups
        .iter()
        .map(|group| (Preset::of(Some(group)), group.solids.len(), group.walls.len()))
        .collect();
    assert_eq!(made, [(Preset::Water, 1, 0), (Preset::Ledge, 0, 1)]);
}

#[test]
fn a_box_takes_bodies_zones_the_start_and_the_goal_along_and_so_does_a_copy() {
    let mut game = shut_corridor();
    game.draw(Tool::Crate, [60.0, 0.0], [60.0, 0.0]);
    game.draw(Tool::Hazard, [250.0, -20.0], [280.0, 20.0]);
    game.draw(Tool::Goal, [350.0, 0.0], [350.0, 0.0]);
    game.draw(Tool::Select, [-200.0, -200.0], [500.0, 200.0]);
    game.editor(EditorCommand::Reshape(Reshape::Move(DVec2::Y * 500.0)));
    let moved = game.level().to_level();
    assert_eq!(
        [moved.start, moved.goal.unwrap().centre, moved.bodies[0].start, moved.zones[0].centre]
            .map(|at| at.y),
        [500.0; 4]
    );
    assert_eq!(moved.zones[0].rule, ZoneRule::Hazard);

    game.editor(EditorCommand::Copy);
    let mut empty = Prototype::new(&[]);
    empty.editor(EditorCommand::PasteText(game.get::<Clipboard>().to_write.clone().unwrap()));
    assert_eq!(empty.level().to_level(), moved);
}

#[test]
fn a_door_is_hung_in_an_opening_is_selected_with_its_room_and_takes_its_hinge_along() {
    let mut game = Prototype::with_tool(Tool::Rectangle);
    game.drag([100.0, 100.0], [300.0, 300.0]);
    game.cut_door([200.0, 100.0], 16.0, None);
    game.cut_door([200.0, 100.0], 16.0, Some(Preset::Sliding));
    let door = |game: &Prototype| game.level().to_level().groups.pop().unwrap();
    let WallMotion::Shuttle { by, .. } = door(&game).track.unwrap().motion else { panic!() };
    assert_eq!((door(&game).walls[0].length(), by.length()), (16.0, 16.0));

    game.cut_door([200.0, 300.0], 60.0, Some(Preset::Swinging));
    game.editor(EditorCommand::Use(Tool::Select));
    game.editor(EditorCommand::DoubleClick(at([100.0, 200.0])));
    assert_eq!(game.get::<Editor>().selection.count(), game.level().wall_count());

    let from = door(&game).track.unwrap().motion.origin();
    game.editor(EditorCommand::MoveEnd { from, to: from + 10.0 });
    assert_eq!(door(&game).track.unwrap().motion.origin(), from + 10.0);
}

#[test]
fn what_is_no_length_is_refused_and_a_right_click_removes_only_what_it_is_on() {
    for (typed, refusal) in [("1.2.3", "is not a number"), ("0", "length 0")] {
        let mut game = Prototype::with_tool(Tool::Line);
        game.click([0.0, 50.0]);
        game.hover([90.0, 50.0]);
        game.enter(typed);
        assert!(
            game.walls().is_empty()
                && game.get::<Notices>().latest.as_ref().unwrap().text.contains(refusal)
        );
    }
    let mut game = Prototype::with_tool(Tool::Goal);
    game.edit(Action::Goal(Some(level::Goal::new(DVec2::X * 200.0, 20.0))));
    for (x, has_goal) in [(300.0, true), (210.0, false)] {
        game.editor(EditorCommand::RightClick(at([x, 0.0])));
        assert_eq!(game.level().goal.is_some(), has_goal);
    }
}
