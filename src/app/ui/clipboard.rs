//! The system's clipboard, for the editor and for text fields.

use bevy::prelude::*;
use bevy_egui::egui::{Event, InputState, Key};
use bevy_egui::{EguiClipboard, EguiContexts};

use crate::app::commands::Command;
use crate::app::document::{FileCommand, Source, link};
use crate::app::editor::{Clipboard, EditorCommand};
use crate::app::input::TypedShortcuts;
use crate::app::platform;

pub fn serve_editor(
    mut asked: ResMut<Clipboard>,
    mut system: ResMut<EguiClipboard>,
    mut commands: MessageWriter<Command>,
) {
    if let Some(text) = asked.to_write.take() {
        platform::copy_text(&mut system, &text);
    }
    if std::mem::take(&mut asked.is_text_wanted) {
        let text = system.get_text().unwrap_or_default();
        commands.write(if link::is_link(&text) {
            Command::File(FileCommand::Open(Source::Link(text)))
        } else {
            Command::Editor(EditorCommand::PasteText(text))
        });
    }
}

/// egui misses a Ctrl that goes down and up within one frame, and would type the shortcut's letter.
pub fn restore_shortcuts(
    mut contexts: EguiContexts,
    shortcuts: Res<TypedShortcuts>,
    mut system: ResMut<EguiClipboard>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    for letter in &shortcuts.0 {
        context.input_mut(|input| restore_shortcut(input, letter, || system.get_text()));
    }
}

fn restore_shortcut(
    input: &mut InputState,
    letter: &str,
    read_clipboard: impl FnOnce() -> Option<String>,
) {
    let is_missed = |pair: &[Event]| matches!(pair, [Event::Text(text), Event::Key { modifiers, .. }] if text.eq_ignore_ascii_case(letter) && !modifiers.command);
    let Some(place) = input.events.windows(2).position(is_missed) else { return };
    if let Event::Key { modifiers, .. } = &mut input.events[place + 1] {
        modifiers.command = true;
    }
    let meant = match Key::from_name(letter) {
        Some(Key::C) => Some(Event::Copy),
        Some(Key::X) => Some(Event::Cut),
        Some(Key::V) => read_clipboard().map(Event::Paste),
        _ => None,
    };
    input.events.splice(place..=place, meant);
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::Modifiers;

    use super::*;

    #[test]
    fn a_paste_arrives_once_whether_or_not_egui_saw_the_ctrl() {
        let key = |modifiers| Event::Key {
            key: Key::V,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let restored = |events: &[Event]| {
            let mut input = InputState::default();
            input.events = events.to_vec();
            restore_shortcut(&mut input, "V", || Some("cave".into()));
            input.events
        };
        let seen = [key(Modifiers::COMMAND), Event::Text("cave".into())];
        assert_eq!(restored(&seen), seen);
        let missed = [Event::Text("v".into()), key(Modifiers::NONE)];
        assert_eq!(restored(&missed), [Event::Paste("cave".into()), key(Modifiers::COMMAND)]);
    }
}
