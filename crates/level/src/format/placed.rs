//! Readers for a level's numbers that check each as it is read, so that an error has its line in the file.

use collision::DVec2;
use collision::limits::COORDINATE;
use serde::de::{self, Deserialize, Deserializer};

use crate::Tuning;

type Number<E> = Result<Option<f64>, E>;

pub fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
    let start = DVec2::deserialize(deserializer)?;
    COORDINATE.check_point("a coordinate of the start", start).map_err(de::Error::custom)
}

/// Defines a reader that is named after each of these fields of the tuning.
macro_rules! readers {
    ($($field:ident),*) => {$(
        pub fn $field<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
            setting(deserializer, |tuning, value| tuning.$field = value.into())
        }
    )*};
}

readers!(
    radius,
    speed,
    acceleration_time,
    braking_time,
    dash,
    dash_time,
    tick_rate,
    keep_speed_beyond
);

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
