//! The keys, the gamepad and the touch screen, as the player's intent.

use bevy::input::keyboard::Key;
use bevy::prelude::*;

use super::bindings::{CONTROL_KEYS, DASH, STEERING};
use super::focus::Focus;
use crate::app::timeline::{History, Steering};
use crate::app::tools::walk::Walk;

/// What fingers ask of the player. The panels set it each frame, and it is used once.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct TouchIntent {
    pub direction: Vec2,
    pub dash: bool,
}

pub fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    meanings: Res<ButtonInput<Key>>,
    (gamepads, mut touch): (Query<&Gamepad>, ResMut<TouchIntent>),
    focus: Res<Focus>,
    history: Res<History>,
    mut steering: ResMut<Steering>,
    mut walk: ResMut<Walk>,
) {
    let touch = std::mem::take(&mut *touch);
    // A tap that begins and ends within one frame still counts.
    let is_down = |key: &KeyCode| keys.pressed(*key) || keys.just_pressed(*key);
    let is_shortcut = meanings.any_pressed(CONTROL_KEYS) || meanings.any_just_pressed(CONTROL_KEYS);
    if !focus.steers() || is_shortcut {
        steering.0 = default();
        return;
    }
    let pressed: Vec2 =
        STEERING.iter().filter(|way| way.keys.iter().any(is_down)).map(|way| way.direction).sum();
    let sticks: Vec2 =
        gamepads.iter().map(|pad| without_dead_zone(pad.left_stick()) + pad.dpad()).sum();
    steering.direction = pressed + sticks + touch.direction;
    if steering.direction != Vec2::ZERO {
        walk.stop();
    }
    let dashes = keys.just_pressed(DASH)
        || touch.dash
        || gamepads.iter().any(|pad| pad.just_pressed(GamepadButton::South));
    steering.dash |= dashes && !history.is_paused;
}

/// Round, so that a gentle push keeps its direction, and rescaled, so that speed starts from zero.
fn without_dead_zone(stick: Vec2) -> Vec2 {
    const DEAD_ZONE: f32 = 0.15;
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).max(0.0)
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    fn steering_with(focus: Focus, keys: &[KeyCode], stick: Vec2) -> Vec2 {
        let mut world = World::new();
        let mut input = ButtonInput::<KeyCode>::default();
        for &key in keys {
            input.press(key);
        }
        let mut pad = Gamepad::default();
        pad.analog_mut().set(GamepadAxis::LeftStickX, stick.x);
        pad.analog_mut().set(GamepadAxis::LeftStickY, stick.y);
        world.spawn(pad);
        let mut meanings = ButtonInput::<Key>::default();
        if input.pressed(KeyCode::ControlLeft) {
            meanings.press(Key::Control);
        }
        world.insert_resource(meanings);
        world.insert_resource(input);
        world.insert_resource(focus);
        world.init_resource::<History>();
        world.init_resource::<Steering>();
        world.init_resource::<Walk>();
        world.init_resource::<TouchIntent>();
        world.run_system_once(steer).unwrap();
        world.resource::<Steering>().direction
    }

    #[test]
    fn two_keys_for_one_way_count_once() {
        let keys = [KeyCode::KeyD, KeyCode::ArrowRight, KeyCode::KeyW];
        assert_eq!(steering_with(Focus::Player, &keys, Vec2::ZERO), Vec2::ONE);
    }

    #[test]
    fn typing_and_shortcuts_do_not_steer() {
        assert_eq!(steering_with(Focus::Text, &[KeyCode::KeyD], Vec2::ZERO), Vec2::ZERO);
        assert_eq!(
            steering_with(Focus::Player, &[KeyCode::ControlLeft, KeyCode::KeyS], Vec2::ZERO),
            Vec2::ZERO
        );
    }

    #[test]
    fn a_stick_is_analogue_outside_its_dead_zone() {
        assert_eq!(steering_with(Focus::Player, &[], Vec2::new(0.1, 0.05)), Vec2::ZERO);
        assert!(
            steering_with(Focus::Player, &[], Vec2::new(0.0, -0.575))
                .distance(Vec2::new(0.0, -0.5))
                < 1e-6
        );
    }
}
