//! The panels, drawn and clicked with no window.

use bevy_egui::egui::{self, Context, Event, Key, Modifiers, PointerButton, Pos2, Shape, Ui};
use collision::{DVec2, Segment};
use level::{Goal, Tuning};
use wallslide::inspector::panels::explanation;
use wallslide::inspector::panels::tuning::Dials;

use super::navigation::Navigation;
use super::touch::TouchControls;
use super::{
    canvas, check, level_settings, links, menu, questions, timeline, tool_options, toolbox,
    wall_choice,
};
use crate::app::commands::Command;
use crate::app::document::link::LinkKind;
use crate::app::document::{
    Document, EditCommand, EditGroup, FileCommand, PendingFileAction, Source, UnsavedAnswer,
};
use crate::app::editor::{Editor, EditorCommand, Snapping, Tool};
use crate::app::input::bindings;
use crate::app::panels::Panels;
use crate::app::sharing::{LinkQuestion, ShareCommand};
use crate::app::simulation::Action;
use crate::app::testing::{Prototype, UPRIGHT, fixture};
use crate::app::timeline::TimelineCommand;
use crate::app::tools::level_check::{LevelCheck, Report};
use crate::app::view::View;

/// One panel, alone on a screen.
struct Screen<'a, T> {
    context: Context,
    panel: Box<dyn FnMut(&mut Ui) -> Vec<T> + 'a>,
    /// Each text of the last frame, and its middle.
    texts: Vec<(String, Pos2)>,
    asked: Vec<T>,
}

impl<'a, T> Screen<'a, T> {
    fn new<R: IntoIterator<Item = T>>(mut panel: impl FnMut(&mut Ui) -> R + 'a) -> Self {
        let panel = Box::new(move |ui: &mut Ui| panel(ui).into_iter().collect());
        let mut screen =
            Self { context: Context::default(), panel, texts: Vec::new(), asked: Vec::new() };
        screen.context.all_styles_mut(|style| style.animation_time = 0.0);
        screen.send([]);
        screen
    }

    /// A frame for each event, and two more for egui to settle.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        for event in events.into_iter().map(Some).chain([None, None]) {
            let input = egui::RawInput {
                screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(1000.0, 800.0))),
                events: event.into_iter().collect(),
                ..Default::default()
            };
            let mut output = self.context.run_ui(input, |ui| self.asked.extend((self.panel)(ui)));
            output.textures_delta.clear();
            self.texts.clear();
            for clipped in output.shapes {
                if let Shape::Text(text) = clipped.shape {
                    let middle = text.visual_bounding_rect().center();
                    self.texts.push((text.galley.text().to_owned(), middle));
                }
            }
        }
        self
    }

    fn shows(&self, wanted: &str) -> bool {
        self.texts.iter().any(|(text, _)| text == wanted)
    }

    #[track_caller]
    fn click(&mut self, label: &str) -> &mut Self {
        let found = self.texts.iter().find(|(text, _)| text == label);
        let &(_, at) = found.unwrap_or_else(|| panic!("no {label:?} in {:?}", self.texts));
        self.drag(PointerButton::Primary, at, at)
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) -> &mut Self {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = [from, to].map(Event::PointerMoved);
        let [to_start, to_end] = moves;
        self.send([to_start, event(from, true), to_end, event(to, false)])
    }

    fn press(&mut self, key: Key) -> &mut Self {
        let modifiers = Modifiers::NONE;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.send([event(true), event(false)])
    }

    /// What the panel has asked for since this was last called.
    fn asked(&mut self) -> Vec<T> {
        std::mem::take(&mut self.asked)
    }
}

#[test]
fn tuning_is_not_changed_by_being_shown_and_a_typed_value_is_kept_within_its_limit() {
    let mut odd = Tuning::new(15.123456789);
    odd.speed = 1e6;
    let mut screen = Screen::new(|ui| {
        let mut shown = odd;
        Dials::around(&Tuning::default()).show(ui, &mut shown);
        (shown != odd).then_some(shown)
    });
    assert_eq!(screen.asked(), []);
    screen
        .click("Shape, dash and feel")
        .click("64")
        .send([Event::Text("5000".into())])
        .press(Key::Enter);
    let mut expected = odd;
    expected.tick_rate = 1000.0;
    assert_eq!(screen.asked().first(), Some(&expected));
}

#[test]
fn each_question_s_buttons_and_keys_give_their_answers() {
    use UnsavedAnswer::{Cancel, Discard, Save};
    for (pending, labels) in [
        (PendingFileAction::Quit, ["Save", "Don't save", "Cancel"]),
        (PendingFileAction::Refresh, ["Save mine as…", "Reload", "Keep mine"]),
    ] {
        let mut screen = Screen::new(|ui| questions::unsaved(ui.ctx(), "cave", &pending));
        screen.press(Key::Enter).press(Key::Escape);
        for label in labels {
            screen.click(label);
        }
        assert_eq!(screen.asked(), [Save, Cancel, Save, Discard, Cancel]);
    }
}

#[test]
fn the_menu_asks_for_what_is_clicked_and_not_for_what_cannot_be_done() {
    let bar = menu::MenuBar {
        title: "cave",
        source: &Source::Nowhere,
        recent_files: &[],
        undo: &Default::default(),
        panels: Panels::default(),
        course_bests: &[Some(1)],
        has_map: false,
        is_in_lab: true,
    };
    let mut screen = Screen::new(|ui| menu::show(ui, &bar));
    assert!(screen.click("Courses").shows("★ Gold") && screen.shows("0.02 s"));
    screen.click("Courses").click("File").click("Quit").click("Edit").click("Undo");
    assert_eq!(screen.asked(), [bindings::QUIT]);
}

#[test]
fn the_walls_panel_picks_a_tool_and_removes_the_goal() {
    let mut game = Prototype::new(&[UPRIGHT]);
    game.edit(Action::Goal(Some(Goal::new(DVec2::ZERO, 5.0))));
    let mut snapping = Snapping::default();
    let editor = Editor::default();
    let mut screen = Screen::new(|ui| {
        let tools = [
            toolbox::show(ui, &editor),
            tool_options::show(ui, &editor, game.level(), &snapping, 1.0),
        ]
        .concat();
        [tools, level_settings::show(ui, game.level(), &mut snapping, 1.0)].concat()
    });
    screen
        .click("Enemy")
        .click("Circle")
        .click("Snapping")
        .click("grid")
        .click("Name, start and goal")
        .click("Remove");
    let removal = Command::Edit(EditCommand::Grouped(EditGroup::Goal, Action::Goal(None)));
    assert_eq!(
        screen.asked(),
        [bindings::use_tool(Tool::Enemy), bindings::use_tool(Tool::Circle), removal]
    );
    assert!(screen.shows("Grid size"));
}

#[test]
fn ticking_a_layer_asks_for_the_file_with_that_switch() {
    let mut game = Prototype::new(&[]);
    game.open(fixture("maps/slope.tmx"));
    let Document { reading, options, .. } = game.get();
    let layer = &reading.layers[0];
    let panel = |ui: &mut Ui| wall_choice::show(ui, reading, options, &mut Default::default());
    let asked = Screen::new(panel).click(&layer.name).asked();
    let switches: Vec<_> = asked.iter().flat_map(|options| &options.switches).collect();
    assert_eq!(switches, [(&layer.name, &!layer.is_solid)]);
}

#[test]
fn a_value_can_be_picked_from_a_layer_that_is_switched_off() {
    let mut game = Prototype::new(&[]);
    game.open(fixture("maps/rooms.ldtk"));
    let Document { reading, options, .. } = game.get();
    let layer = reading.layers.iter().find(|layer| layer.is_solid).unwrap().name.clone();
    let mut options = options.clone();
    options.switches.insert(layer.clone(), false);
    game.file(FileCommand::Reload(options));
    assert_eq!(game.level().bounds(), None);

    let Document { reading, options, .. } = game.get();
    let tile = &reading.layers.iter().find(|listed| listed.name == layer).unwrap().tiles[0];
    let panel = |ui: &mut Ui| wall_choice::show(ui, reading, options, &mut Default::default());
    let mut screen = Screen::new(panel);
    let &(_, name) = screen.texts.iter().find(|(text, _)| *text == layer).unwrap();
    let arrow = Pos2::new(8.0, name.y);
    let asked = screen.drag(PointerButton::Primary, arrow, arrow).click(&tile.name).asked();
    drop(screen);
    game.file(FileCommand::Reload(asked[0].clone()));
    assert!(game.level().solids().count() > 0);
}

#[test]
fn a_doubtful_property_is_offered_and_makes_its_tiles_solid() {
    let mut game = Prototype::new(&[]);
    let map = r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16">
        <tile id="1"><properties><property name="blockKind" value="rock"/></properties></tile></tileset>
        <layer name="Ground" width="3" height="1"><data encoding="csv">1,2,1</data></layer></map>"#;
    std::fs::write(game.path("m.tmx"), map).unwrap();
    game.open(game.path("m.tmx"));
    assert_eq!(game.level().bounds(), None);

    let Document { reading, options, .. } = game.get();
    let panel = |ui: &mut Ui| wall_choice::show(ui, reading, options, &mut Default::default());
    let asked = Screen::new(panel).click("blockKind=rock").asked();
    game.file(FileCommand::Reload(asked[0].clone()));
    assert_eq!(game.level().bounds().unwrap().min.x, 16.0);
}

#[test]
fn each_finding_has_its_own_words_and_a_click_asks_to_go_there() {
    let mut level = Source::BuiltIn("playground").load(&Default::default()).unwrap().level;
    level.start = level.walls[0].bounds().centre();
    let mut check = LevelCheck::default();
    check.report = Report::of(&level);
    let mut screen = Screen::new(|ui| check::show(ui, &check, level.start, 15.0.into()));
    for words in ["Start is in a wall", "Gap of 28", "Walls cross", "Walls overlap"] {
        screen.click(words);
    }
    let places: Vec<_> = check.findings.iter().map(level::Finding::point).collect();
    assert_eq!(screen.asked().iter().map(|place| place.centre()).collect::<Vec<_>>(), places);
}

#[test]
fn the_check_leads_with_its_answers_and_the_gaps_that_cut_off_floor() {
    let mut level = Source::BuiltIn("course-slalom").load(&Default::default()).unwrap().level;
    level.tuning.shape = collision::Shape::circle(17.0);
    let mut check = LevelCheck::default();
    check.report = Report::of(&level);
    let mut screen = Screen::new(|ui| check::show(ui, &check, level.start, 17.0.into()));
    assert!(screen.shows("The player cannot leave the level."));
    screen.click("The goal is cut off: a gap on the way is 32, and the body needs 34. Hazards count as walls.");
    screen.click("Gap of 32 cuts off floor");
    assert_eq!(screen.asked(), [check.bottleneck.unwrap().bounds(), check.shut_gaps[0].bounds()]);
}

#[test]
fn a_check_that_cannot_be_made_says_why_and_does_not_clear_the_level() {
    let mut level = Source::BuiltIn("playground").load(&Default::default()).unwrap().level;
    level.start.x = 1e9;
    let mut check = LevelCheck::default();
    check.report = Report::of(&level);
    let screen = Screen::new(|ui| check::show(ui, &check, level.start, 15.0.into()));
    let starts = |words| screen.texts.iter().any(|(text, _)| text.starts_with(words));
    assert!(starts("The level cannot be checked"));
    assert!(!starts("No tight gaps"));
}

#[test]
fn the_timeline_asks_only_when_it_is_used() {
    let mut game = Prototype::new(&[]);
    game.hold(bevy::math::Vec2::X, 128);
    let mut screen = Screen::new(|ui| timeline::show(ui, game.get(), 1.0, 240.0));
    assert!(screen.shows("2.00 of 2.00 s"));
    screen.click("⏸ Pause").click("¼×");
    assert_eq!(
        screen.asked(),
        [bindings::PAUSE, Command::Timeline(TimelineCommand::SetSpeed(0.25))]
    );
}

#[test]
fn the_explanation_lists_each_leg_and_contact() {
    let mut game = Prototype::new(&[Segment::new([-100.0, -18.0], [100.0, -18.0])]);
    let mut tuning = Tuning::default();
    tuning.speed = 640.0;
    game.edit(Action::Tune(tuning));
    game.hold(bevy::math::Vec2::new(6.0, -8.0), 1);
    let screen = Screen::new(|ui| {
        explanation::pictures(ui, game.player());
        None::<()>
    });
    for line in [
        "a wall",
        "Leg 1, free: 3.75 of 3.75",
        "Leg 2, along a wall: 3.75 of 6.25",
        "at 2.25, -18; normal 0, 1",
    ] {
        assert!(screen.shows(line), "{line}: {:?}", screen.texts);
    }
}

#[test]
fn on_the_canvas_a_left_drag_is_the_editor_s_and_a_right_drag_pans() {
    let mut view = View::default();
    let mut navigation = Navigation::default();
    let mut screen = Screen::new(|ui| canvas::interact(ui, &mut view, &mut navigation));
    screen.drag(PointerButton::Secondary, Pos2::new(500.0, 400.0), Pos2::new(400.0, 400.0));
    screen.drag(PointerButton::Primary, Pos2::new(500.0, 400.0), Pos2::new(500.0, 350.0));
    let mut asked = screen.asked();
    asked.retain(|command| !matches!(command, Command::Editor(EditorCommand::Hover(_))));
    let [Command::Editor(EditorCommand::Press(from)), Command::Editor(EditorCommand::Release(to))] =
        asked[..]
    else {
        panic!("{asked:?}")
    };
    assert_eq!([from.at, to.at], [DVec2::new(100.0, 0.0), DVec2::new(100.0, 50.0)]);
}

#[test]
fn a_link_that_is_too_long_offers_the_right_kind_of_file() {
    let mut question = LinkQuestion::TooLong(LinkKind::Run, None);
    let mut screen = Screen::new(|ui| links::show(ui.ctx(), &mut question));
    assert!(!screen.shows("Copy the link anyway"));
    let close = Command::Share(ShareCommand::CloseQuestion);
    assert_eq!(screen.click("Save a file").asked, [close, bindings::SAVE_RECORDING]);
}

#[test]
fn one_finger_steers_while_another_dashes() {
    use egui::TouchPhase::{End, Move, Start};
    let touch = |finger, phase, x, y| Event::Touch {
        device_id: egui::TouchDeviceId(0),
        id: egui::TouchId(finger),
        phase,
        pos: egui::pos2(x, y),
        force: None,
    };
    let mut controls = TouchControls::default();
    let mut screen = Screen::new(|ui| [controls.show(ui, ui.ctx().viewport_rect())]);
    assert!(!screen.shows("Dash"));
    screen.send([touch(1, Start, 500.0, 300.0), touch(1, End, 500.0, 300.0)]);
    assert!(screen.shows("Dash"));

    screen.send([touch(2, Start, 72.0, 696.0), touch(2, Move, 72.0, 400.0)]);
    screen.send([touch(3, Start, 928.0, 696.0), touch(3, End, 928.0, 696.0)]);
    let dashes: Vec<_> = screen.asked.iter().filter(|intent| intent.dash).collect();
    assert!(matches!(dashes[..], [only] if only.direction == bevy::math::Vec2::Y), "{dashes:?}");
    screen.send([touch(2, End, 72.0, 400.0)]);
    assert_eq!(screen.asked.last(), Some(&Default::default()));
}
