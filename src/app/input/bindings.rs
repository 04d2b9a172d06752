//! Every key, in one table from which the help and the menus are made.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use crate::app::commands::Command;
use crate::app::document::{DialogPurpose, EditCommand, FileCommand, Source};
use crate::app::editor::{EditorCommand, Material, Reshape, Tool};
use crate::app::lab::LabCommand;
use crate::app::panels::{Panel, Tab};
use crate::app::platform::RESERVED_KEYS;
use crate::app::timeline::TimelineCommand;
use crate::app::view::ViewCommand;

/// A direction, and the physical keys for it, which are in the same place on every layout.
pub struct SteeringKeys {
    pub direction: Vec2,
    pub keys: [KeyCode; 2],
}

pub const STEERING: [SteeringKeys; 4] = [
    SteeringKeys { direction: Vec2::Y, keys: [KeyCode::KeyW, KeyCode::ArrowUp] },
    SteeringKeys { direction: Vec2::NEG_X, keys: [KeyCode::KeyA, KeyCode::ArrowLeft] },
    SteeringKeys { direction: Vec2::NEG_Y, keys: [KeyCode::KeyS, KeyCode::ArrowDown] },
    SteeringKeys { direction: Vec2::X, keys: [KeyCode::KeyD, KeyCode::ArrowRight] },
];
pub const DASH: KeyCode = KeyCode::Space;
/// By what they mean, since Caps Lock is often made one of them.
pub const CONTROL_KEYS: [Key; 3] = [Key::Control, Key::Super, Key::Meta];

// The commands that menus and buttons share with the keys.
pub const PLAY_VIEW: Command = Command::Toggle(Panel::PlayView);
pub const TIMELINE: Command = Command::Toggle(Panel::Timeline);
pub const HELP: Command = Command::Toggle(Panel::Help);
pub const NEXT_FORM: Command = Command::Editor(EditorCommand::NextForm);
pub const RESTART: Command = Command::Timeline(TimelineCommand::Restart);
pub const PAUSE: Command = Command::Timeline(TimelineCommand::TogglePause);
pub const STEP_BACK: Command = Command::Timeline(TimelineCommand::StepBack);
pub const STEP_ON: Command = Command::Timeline(TimelineCommand::StepOn);
pub const PREVIOUS_LOSS: Command = Command::Timeline(TimelineCommand::PreviousLoss);
pub const NEXT_LOSS: Command = Command::Timeline(TimelineCommand::NextLoss);
pub const FIT_LEVEL: Command = Command::View(ViewCommand::FitLevel);
pub const CENTRE: Command = Command::View(ViewCommand::CentreOnPlayer);
pub const ZOOM_IN: Command = Command::View(ViewCommand::Zoom(1.5));
pub const ZOOM_OUT: Command = Command::View(ViewCommand::Zoom(1.0 / 1.5));
pub const LAB: Command = Command::Lab(LabCommand::Toggle);
pub const UNDO: Command = Command::Edit(EditCommand::Undo);
pub const REDO: Command = Command::Edit(EditCommand::Redo);
pub const RUN_AGAIN: Command = Command::Edit(EditCommand::RunAgain);
pub const SELECT_ALL: Command = Command::Editor(EditorCommand::SelectAll);
pub const DUPLICATE: Command = Command::Editor(EditorCommand::Duplicate);
pub const DELETE: Command = Command::Editor(EditorCommand::Delete);
pub const CUT: Command = Command::Editor(EditorCommand::Cut);
pub const COPY: Command = Command::Editor(EditorCommand::Copy);
pub const PASTE: Command = Command::Editor(EditorCommand::Paste);
pub const MIRROR_LEFT_RIGHT: Command =
    Command::Editor(EditorCommand::Reshape(Reshape::MirrorLeftRight));
pub const MIRROR_UP_DOWN: Command = Command::Editor(EditorCommand::Reshape(Reshape::MirrorUpDown));
pub const TURN: Command = Command::Editor(EditorCommand::Reshape(Reshape::Turn(90.0)));
pub const REMOVE_OVERLAPS: Command = Command::Editor(EditorCommand::RemoveOverlaps);
pub const NEXT_COURSE: Command = Command::File(FileCommand::NextCourse);
pub const NEW: Command = Command::File(FileCommand::Open(Source::Nowhere));
pub const OPEN: Command = Command::File(FileCommand::Choose(DialogPurpose::Open));
pub const SAVE: Command = Command::File(FileCommand::Save);
pub const SAVE_AS: Command = Command::File(FileCommand::Choose(DialogPurpose::SaveLevel));
pub const SAVE_RECORDING: Command =
    Command::File(FileCommand::Choose(DialogPurpose::SaveRecording));
pub const QUIT: Command = Command::File(FileCommand::Quit);

pub const fn use_tool(tool: Tool) -> Command {
    Command::Editor(EditorCommand::Use(tool))
}

pub const fn draw(material: Material) -> Command {
    Command::Editor(EditorCommand::Draw(material))
}

pub const fn open_tab(tab: Tab) -> Command {
    Command::Toggle(Panel::Tab(tab))
}

pub struct Binding {
    pub command: Command,
    /// Written as they are shown, the usual one first.
    keys: &'static [&'static str],
    pub name: &'static str,
}

impl Binding {
    /// Its keys, less those that a browser keeps for itself.
    pub fn usable_keys(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().copied().filter(|key| !RESERVED_KEYS.contains(key))
    }
}

const fn bind(command: Command, keys: &'static [&'static str], name: &'static str) -> Binding {
    Binding { command, keys, name }
}

/// Each group of keys, with its title.
pub const BINDINGS: [(&str, &[Binding]); 6] = [
    (
        "Play",
        &[
            bind(PLAY_VIEW, &["B"], "Play, or build"),
            bind(RESTART, &["R", "Home"], "Return to the start"),
            bind(Command::Walk(None), &["M"], "Walk to the pointer"),
            bind(NEXT_COURSE, &["N"], "Next course"),
        ],
    ),
    (
        "Rewind",
        &[
            bind(PAUSE, &["P"], "Pause or play on"),
            bind(STEP_BACK, &[","], "One tick back"),
            bind(STEP_ON, &["."], "One tick on"),
            bind(PREVIOUS_LOSS, &["["], "Previous snag"),
            bind(NEXT_LOSS, &["]"], "Next snag"),
            bind(RUN_AGAIN, &["I"], "Same input, with my edits"),
        ],
    ),
    (
        "Look",
        &[
            bind(FIT_LEVEL, &["F"], "Fit the level in view"),
            bind(CENTRE, &["C"], "Centre on the player"),
            bind(ZOOM_IN, &["=", "Ctrl+="], "Zoom in"),
            bind(ZOOM_OUT, &["-", "Ctrl+-"], "Zoom out"),
            bind(open_tab(Tab::Explain), &["E", "F2"], "Explain the slide"),
            bind(TIMELINE, &["T"], "Timeline"),
            bind(open_tab(Tab::Ghosts), &["G"], "Ghosts"),
            bind(open_tab(Tab::Check), &["K"], "Level check"),
            bind(LAB, &["L"], "Intersection lab"),
            bind(Command::Lab(LabCommand::NextView), &["Z"], "Next view of the lab"),
            bind(HELP, &["H", "F1"], "Keys"),
        ],
    ),
    (
        "Tools",
        &[
            bind(draw(Material::Wall), &["1"], "Wall"),
            bind(draw(Material::Solid), &["2"], "Solid"),
            bind(draw(Material::Water), &["3"], "Water"),
            bind(draw(Material::Ledge), &["4"], "Ledge"),
            bind(use_tool(Tool::Door), &["5"], "Door"),
            bind(use_tool(Tool::Plate), &["6"], "Plate"),
            bind(use_tool(Tool::Crate), &["7"], "Crate"),
            bind(use_tool(Tool::Enemy), &["8"], "Enemy"),
            bind(use_tool(Tool::Hazard), &["9"], "Hazard"),
            bind(use_tool(Tool::Goal), &["0"], "Goal"),
            bind(use_tool(Tool::Ruler), &["U"], "Ruler"),
            bind(use_tool(Tool::Select), &["V"], "Select"),
            bind(NEXT_FORM, &["Q"], "The tool's next shape"),
        ],
    ),
    (
        "Edit",
        &[
            bind(UNDO, &["Ctrl+Z"], "Undo"),
            bind(REDO, &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo"),
            bind(CUT, &["Ctrl+X"], "Cut"),
            bind(COPY, &["Ctrl+C"], "Copy"),
            bind(PASTE, &["Ctrl+V"], "Paste"),
            bind(DUPLICATE, &["Ctrl+D"], "Duplicate"),
            bind(DELETE, &["Delete", "Backspace"], "Delete"),
            bind(SELECT_ALL, &["Ctrl+A"], "Select all"),
            bind(MIRROR_LEFT_RIGHT, &["X"], "Mirror left to right"),
            bind(MIRROR_UP_DOWN, &["Y"], "Mirror top to bottom"),
            bind(TURN, &["O"], "Rotate a quarter turn"),
            bind(REMOVE_OVERLAPS, &["J"], "Merge overlapping walls"),
            bind(Command::Back, &["Escape"], "Cancel, deselect or go back"),
        ],
    ),
    (
        "File",
        &[
            bind(NEW, &["Ctrl+N"], "New"),
            bind(OPEN, &["Ctrl+O"], "Open…"),
            bind(SAVE, &["Ctrl+S"], "Save"),
            bind(SAVE_AS, &["Ctrl+Shift+S"], "Save as…"),
            bind(SAVE_RECORDING, &["Ctrl+R"], "Save recording…"),
            bind(QUIT, &["Ctrl+Q"], "Quit"),
        ],
    ),
];

fn all() -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().flat_map(|(_, bindings)| *bindings)
}

pub fn command_of(keys: &str) -> Option<&'static Command> {
    all()
        .find(|binding| binding.usable_keys().any(|usable| usable == keys))
        .map(|binding| &binding.command)
}

/// A command's usual key and its name. Both are empty if it has no key.
pub fn key_and_name(command: &Command) -> (&'static str, &'static str) {
    let binding = all().find(|binding| binding.command == *command);
    binding.map_or(("", ""), |binding| {
        (binding.usable_keys().next().unwrap_or_default(), binding.name)
    })
}

/// A physical key's name, by what it is on a US keyboard.
pub fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Equal | KeyCode::NumpadAdd => "=".to_owned(),
        KeyCode::Minus | KeyCode::NumpadSubtract => "-".to_owned(),
        KeyCode::Comma => ",".to_owned(),
        KeyCode::Period => ".".to_owned(),
        KeyCode::BracketLeft => "[".to_owned(),
        KeyCode::BracketRight => "]".to_owned(),
        other => format!("{other:?}").replace("Key", "").replace("Digit", "").replace("Arrow", ""),
    }
}
