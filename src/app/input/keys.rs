//! Turns key presses into commands.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{self, BINDINGS, CONTROL_KEYS, SHIFT_KEYS, STEERING, key_name};
use super::focus::Focus;
use crate::app::commands::Command;

/// Whether a letter was typed with Ctrl in this frame, be that a command or a text field's shortcut.
#[derive(Resource, Default)]
pub struct TypedShortcut(pub bool);

pub fn read_commands(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    focus: Res<Focus>,
    mut commands: MessageWriter<Command>,
    mut shortcut: ResMut<TypedShortcut>,
    mut held: Local<Vec<KeyCode>>,
) {
    shortcut.0 = false;
    // Modifiers are followed event by event: in a slow frame Ctrl can go down and up round a key.
    for event in events.read() {
        held.retain(|key| *key != event.key_code);
        if event.state.is_pressed() {
            let is_held = |modifiers: &[KeyCode]| modifiers.iter().any(|key| held.contains(key));
            let control = is_held(&CONTROL_KEYS);
            let shift = is_held(&SHIFT_KEYS);
            commands.write_batch(command_for(event, control, shift, *focus));
            shortcut.0 |= control && letter_of(event).is_some();
            held.push(event.key_code);
        }
    }
    // A key may have been let go in another window.
    held.retain(|key| keys.pressed(*key));
}

fn letter_of(event: &KeyboardInput) -> Option<String> {
    let Key::Character(text) = &event.logical_key else { return None };
    text.chars().all(|letter| letter.is_ascii_alphabetic()).then(|| text.to_uppercase())
}

fn command_for(event: &KeyboardInput, control: bool, shift: bool, focus: Focus) -> Option<Command> {
    // Letters go by what is printed on the key, where that is one of ours; the rest by position.
    let name = letter_of(event).unwrap_or_else(|| key_name(event.key_code));
    let chord = match (control, shift) {
        (true, true) => format!("Ctrl+Shift+{name}"),
        (true, false) => format!("Ctrl+{name}"),
        (false, _) => name,
    };
    let command = &BINDINGS.iter().find(|binding| binding.keys.contains(&chord.as_str()))?.command;
    let steers = !control && STEERING.iter().any(|way| way.keys.contains(&event.key_code));
    let is_heard = match focus {
        Focus::Player => !steers,
        Focus::Lab => true,
        Focus::Text => [bindings::SAVE, bindings::SAVE_AS, bindings::QUIT].contains(command),
        Focus::Dialog => *command == bindings::QUIT,
    };
    let repeats =
        [bindings::STEP_BACK, bindings::STEP_ON, bindings::UNDO, bindings::REDO].contains(command);
    (is_heard && (repeats || !event.repeat)).then(|| command.clone())
}
