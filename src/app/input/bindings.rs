//! Every key, in one table from which the help and the menus are made.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::Focus;
use crate::app::editor::Tool;

/// By physical key, so that they are in the same place on every layout.
pub const STEERING: [([KeyCode; 2], Vec2); 4] = [
    ([KeyCode::KeyW, KeyCode::ArrowUp], Vec2::Y),
    ([KeyCode::KeyA, KeyCode::ArrowLeft], Vec2::NEG_X),
    ([KeyCode::KeyS, KeyCode::ArrowDown], Vec2::NEG_Y),
    ([KeyCode::KeyD, KeyCode::ArrowRight], Vec2::X),
];
pub const DASH: KeyCode = KeyCode::Space;
pub const CONTROL_KEYS: [KeyCode; 4] =
    [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];
const SHIFT_KEYS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Restart,
    FitLevel,
    Follow,
    Lab,
    LabView,
    Explain,
    Timeline,
    Ghosts,
    Check,
    Help,
    Pause,
    StepBack,
    StepOn,
    PreviousLoss,
    NextLoss,
    Use(Tool),
    Undo,
    Redo,
    SelectAll,
    Duplicate,
    Delete,
    Cancel,
    New,
    Open,
    Save,
    SaveAs,
    SaveRecording,
    Quit,
}

/// Keys are written as they are shown. A command may have several, the usual one first.
pub const BINDINGS: &[(Command, &[&str], &str)] = &[
    (Command::Restart, &["R"], "Return to the start"),
    (Command::FitLevel, &["F"], "Fit the level in view"),
    (Command::Follow, &["C"], "Centre on the player"),
    (Command::Lab, &["L"], "Intersection lab"),
    (Command::LabView, &["Z"], "Next view of the lab"),
    (Command::Explain, &["E"], "Explain the slide"),
    (Command::Timeline, &["T"], "Timeline"),
    (Command::Ghosts, &["G"], "Ghosts"),
    (Command::Check, &["K"], "Level check"),
    (Command::Help, &["H", "F1"], "Keys"),
    (Command::Pause, &["P"], "Pause or play on"),
    (Command::StepBack, &[","], "One tick back"),
    (Command::StepOn, &["."], "One tick on"),
    (Command::PreviousLoss, &["["], "Previous loss of speed"),
    (Command::NextLoss, &["]"], "Next loss of speed"),
    (Command::Use(Tool::Wall), &["1"], "Wall"),
    (Command::Use(Tool::Chain), &["2"], "Chain"),
    (Command::Use(Tool::Rectangle), &["3"], "Rectangle"),
    (Command::Use(Tool::Circle), &["4"], "Circle"),
    (Command::Use(Tool::Select), &["5"], "Select"),
    (Command::Use(Tool::Start), &["6"], "Start"),
    (Command::Use(Tool::Goal), &["7"], "Goal"),
    (Command::Undo, &["Ctrl+Z"], "Undo"),
    (Command::Redo, &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo"),
    (Command::SelectAll, &["Ctrl+A"], "Select all"),
    (Command::Duplicate, &["Ctrl+D"], "Duplicate"),
    (Command::Delete, &["Delete", "Backspace"], "Delete"),
    (Command::Cancel, &["Escape", "Enter"], "End a chain, or deselect"),
    (Command::New, &["Ctrl+N"], "New"),
    (Command::Open, &["Ctrl+O"], "Open…"),
    (Command::Save, &["Ctrl+S"], "Save"),
    (Command::SaveAs, &["Ctrl+Shift+S"], "Save as…"),
    (Command::SaveRecording, &["Ctrl+R"], "Save recording…"),
    (Command::Quit, &["Ctrl+Q"], "Quit"),
];

impl Command {
    /// Its usual key, and its name.
    pub fn key_and_name(self) -> (&'static str, &'static str) {
        BINDINGS
            .iter()
            .find(|(command, ..)| *command == self)
            .map_or(("", ""), |(_, keys, name)| (keys[0], name))
    }

    fn repeats(self) -> bool {
        matches!(self, Self::StepBack | Self::StepOn | Self::Undo | Self::Redo)
    }
}

/// A physical key's name, by what it is on a US keyboard.
pub fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Comma => ",".to_owned(),
        KeyCode::Period => ".".to_owned(),
        KeyCode::BracketLeft => "[".to_owned(),
        KeyCode::BracketRight => "]".to_owned(),
        other => format!("{other:?}").replace("Key", "").replace("Digit", "").replace("Arrow", ""),
    }
}

/// What has been typed since the panels last looked.
#[derive(Resource, Default)]
pub struct Pressed {
    pub commands: Vec<Command>,
    /// Whether a letter was typed with Ctrl, be that a command or a text field's own shortcut.
    pub has_shortcut: bool,
}

pub fn read_commands(
    mut events: MessageReader<KeyboardInput>,
    (keys, focus): (Res<ButtonInput<KeyCode>>, Res<Focus>),
    mut pressed: ResMut<Pressed>,
    mut held: Local<Vec<KeyCode>>,
) {
    // Modifiers are followed event by event: in a slow frame Ctrl can go down and up round a key.
    for event in events.read() {
        held.retain(|key| *key != event.key_code);
        if event.state.is_pressed() {
            let is_held = |modifiers: &[KeyCode]| modifiers.iter().any(|key| held.contains(key));
            let (control, shift) = (is_held(&CONTROL_KEYS), is_held(&SHIFT_KEYS));
            pressed.commands.extend(command_for(event, control, shift, *focus));
            pressed.has_shortcut |= control && letter_of(event).is_some();
            held.push(event.key_code);
        }
    }
    held.retain(|key| keys.pressed(*key));
}

fn letter_of(event: &KeyboardInput) -> Option<String> {
    match &event.logical_key {
        Key::Character(letter) if letter.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Some(letter.to_uppercase())
        }
        _ => None,
    }
}

fn command_for(event: &KeyboardInput, control: bool, shift: bool, focus: Focus) -> Option<Command> {
    // Letters go by what is printed on the key, where that is one of ours; the rest by position.
    let name = letter_of(event).unwrap_or_else(|| key_name(event.key_code));
    let chord = format!(
        "{}{name}",
        [["", ""], ["Ctrl+", "Ctrl+Shift+"]][usize::from(control)][usize::from(shift)]
    );
    let (command, ..) = *BINDINGS.iter().find(|(_, keys, _)| keys.contains(&chord.as_str()))?;
    let is_heard = match focus {
        Focus::Player => {
            control || !STEERING.iter().any(|(keys, _)| keys.contains(&event.key_code))
        }
        Focus::Lab => true,
        Focus::Text => matches!(command, Command::Save | Command::SaveAs | Command::Quit),
        Focus::Dialog => command == Command::Quit,
    };
    (is_heard && (!event.repeat || command.repeats())).then_some(command)
}
