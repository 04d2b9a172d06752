//! Readers for a level's numbers that check each as it is read, so that an error has its place in the file.

use collision::DVec2;
use collision::limits::COORDINATE;
use serde::de::{self, Deserialize, Deserializer};

use crate::Tuning;

type Number<E> = Result<Option<f64>, E>;

pub fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
    let start = DVec2::deserialize(deserializer)?;
    COORDINATE.check_point("a coordinate of the start", start).map_err(de::Error::custom)
}

pub fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.radius = value)
}

pub fn speed<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.speed = value)
}

pub fn acceleration_time<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.acceleration_time = value)
}

pub fn braking_time<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.braking_time = value)
}

pub fn dash<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.dash = value)
}

pub fn dash_time<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.dash_time = value)
}

pub fn tick_rate<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.tick_rate = value)
}

pub fn keep_speed_beyond<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    setting(deserializer, |tuning, value| tuning.keep_speed_beyond = Some(value))
}

/// Tries the number in a tuning that is otherwise sound, so that its limit is stated in one place.
fn setting<'de, D: Deserializer<'de>>(
    deserializer: D,
    set: fn(&mut Tuning, f64),
) -> Number<D::Error> {
    let value = Option::deserialize(deserializer)?;
    if let Some(value) = value {
        let mut tuning = Tuning::default();
        set(&mut tuning, value);
        tuning.checked().map_err(de::Error::custom)?;
    }
    Ok(value)
}
