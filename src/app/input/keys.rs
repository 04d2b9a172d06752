//! Turns key presses into commands.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{self, CONTROL_KEYS, STEERING, key_name};
use super::focus::{Focus, WidgetUse};
use crate::app::commands::Command;
use crate::app::editor::{EditorCommand, Keystroke};

/// The letters that were typed with Ctrl in this frame, be they commands or a text field's shortcuts.
#[derive(Resource, Default)]
pub struct TypedShortcuts(pub Vec<String>);

pub fn read_commands(
    mut events: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    (focus, widgets): (Res<Focus>, Res<WidgetUse>),
    mut commands: MessageWriter<Command>,
    mut shortcuts: ResMut<TypedShortcuts>,
    mut held: Local<Vec<(KeyCode, Key)>>,
) {
    shortcuts.0.clear();
    // Modifiers are followed event by event: in a slow frame Ctrl can go down and up round a key.
    for event in events.read() {
        held.retain(|(code, _)| *code != event.key_code);
        // That Escape is for the menu alone.
        if !event.state.is_pressed() || (widgets.has_menu_open && event.logical_key == Key::Escape)
        {
            continue;
        }
        let control = held.iter().any(|(_, key)| CONTROL_KEYS.contains(key));
        let shift = held.iter().any(|(_, key)| *key == Key::Shift);
        if *focus == Focus::Gesture && !widgets.is_pointer_down && steers(event, control) {
            commands.write(Command::Editor(EditorCommand::Steered));
        }
        commands.write_batch(command_for(event, control, shift, *focus));
        shortcuts.0.extend(letter_of(event).filter(|_| control));
        held.push((event.key_code, event.logical_key.clone()));
    }
    // A key may have been let go in another window.
    held.retain(|(code, _)| keys.pressed(*code));
}

fn letter_of(event: &KeyboardInput) -> Option<String> {
    let Key::Character(text) = &event.logical_key else { return None };
    text.chars().all(|letter| letter.is_ascii_alphabetic()).then(|| text.to_uppercase())
}

fn steers(event: &KeyboardInput, control: bool) -> bool {
    !control && STEERING.iter().any(|way| way.keys.contains(&event.key_code))
}

fn command_for(event: &KeyboardInput, control: bool, shift: bool, focus: Focus) -> Option<Command> {
    if let Some(keystroke) = keystroke_of(event).filter(|_| focus == Focus::Gesture && !control) {
        return Some(Command::Editor(EditorCommand::Type(keystroke)));
    }
    let command = bound_to(event, control, shift)?;

    let is_heard = match focus {
        Focus::Player | Focus::Gesture => !steers(event, control),
        Focus::Lab => true,
        Focus::Text => [bindings::SAVE, bindings::SAVE_AS, bindings::QUIT].contains(command),
        Focus::Dialog => *command == bindings::QUIT,
    };
    let repeats =
        [bindings::STEP_BACK, bindings::STEP_ON, bindings::UNDO, bindings::REDO].contains(command);
    (is_heard && (repeats || !event.repeat)).then(|| command.clone())
}

/// Letters go by what is printed on the key, and the rest by its place.
fn bound_to(event: &KeyboardInput, control: bool, shift: bool) -> Option<&'static Command> {
    let modifiers = match (control, shift) {
        (true, true) => "Ctrl+Shift+",
        (true, false) => "Ctrl+",
        (false, _) => "",
    };
    let printed = match &event.logical_key {
        Key::Escape => Some("Escape".to_owned()),
        _ => letter_of(event),
    };
    let place = key_name(event.key_code);
    // A letter's place stands in for it only on a keyboard of another script.
    let is_other_letter = printed.is_some() && place.chars().all(char::is_alphabetic);
    let mut names = printed.into_iter().chain((!is_other_letter).then_some(place));
    names.find_map(|name| bindings::command_of(&format!("{modifiers}{name}")))
}

/// The key as part of a number that is being typed.
fn keystroke_of(event: &KeyboardInput) -> Option<Keystroke> {
    let letter = match &event.logical_key {
        Key::Tab => return Some(Keystroke::NextField),
        Key::Backspace => return Some(Keystroke::Backspace),
        Key::Enter => return Some(Keystroke::Enter),
        Key::Character(text) => text.chars().next()?,
        _ => return None,
    };
    // Some layouts need Shift for their digits.
    let digit = key_name(event.key_code).parse::<char>().ok().filter(char::is_ascii_digit);
    match digit.unwrap_or(letter) {
        ',' => Some(Keystroke::Letter('.')),
        letter @ ('0'..='9' | '.' | '-') => Some(Keystroke::Letter(letter)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use bevy::input::ButtonState;

    use super::*;

    fn letter(text: &str) -> Key {
        Key::Character(text.into())
    }

    /// The commands for these keys, all going down within one frame.
    fn commands(focus: Focus, has_menu_open: bool, keys: &[(KeyCode, Key)]) -> Vec<Command> {
        let mut app = App::new();
        app.add_message::<KeyboardInput>().add_message::<Command>();
        app.init_resource::<ButtonInput<KeyCode>>().init_resource::<TypedShortcuts>();
        app.insert_resource(focus).insert_resource(WidgetUse { has_menu_open, ..default() });
        let world = app.world_mut();
        for (key_code, logical_key) in keys.iter().cloned() {
            let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
            world.write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            });
        }
        world.run_system_once(read_commands).unwrap();
        world.resource_mut::<Messages<Command>>().drain().collect()
    }

    #[test]
    fn keys_work_on_other_layouts() {
        let play = |keys: &[_]| commands(Focus::Player, false, keys);
        assert_eq!(
            play(&[(KeyCode::CapsLock, Key::Control), (KeyCode::KeyS, letter("s"))]),
            [bindings::SAVE]
        );
        // Colemak has its R on a steering key.
        assert_eq!(
            play(&[(KeyCode::KeyS, letter("r")), (KeyCode::Home, Key::Home)]),
            [bindings::RESTART]
        );
        // Dvorak has a letter in the comma's place.
        assert_eq!(play(&[(KeyCode::Comma, letter("w"))]), [bindings::STEP_BACK]);
        assert_eq!(play(&[(KeyCode::KeyR, letter("к"))]), [bindings::RESTART]);
    }

    #[test]
    fn escape_that_closes_a_menu_does_nothing_else() {
        let escape = [(KeyCode::Escape, Key::Escape)];
        assert_eq!(commands(Focus::Player, true, &escape), []);
        assert_eq!(commands(Focus::Player, false, &escape), [Command::Back]);
    }

    #[test]
    fn a_digit_picks_a_tool_except_in_a_gesture() {
        let three = [(KeyCode::Digit3, letter("3"))];
        assert_eq!(
            commands(Focus::Player, false, &three),
            [bindings::draw(crate::app::editor::Material::Water)]
        );
        assert_eq!(
            commands(Focus::Gesture, false, &three),
            [Command::Editor(EditorCommand::Type(Keystroke::Letter('3')))]
        );
    }
}
