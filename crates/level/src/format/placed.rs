//! Readers for a level's numbers that check each as it is read, so that an error has its line in the file.

use collision::limits::{COORDINATE, RADIUS};
use collision::{DVec2, Shape};
use serde::de::{self, Deserialize, Deserializer};

use crate::Tuning;

type Number<E> = Result<Option<f64>, E>;

pub fn start<'de, D: Deserializer<'de>>(deserializer: D) -> Result<DVec2, D::Error> {
    let start = DVec2::deserialize(deserializer)?;
    COORDINATE.check_point("a coordinate of the start", start).map_err(de::Error::custom)
}

pub fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<DVec2>, D::Error> {
    let size = Option::<DVec2>::deserialize(deserializer)?;
    if let Some(size) = size {
        Shape::SIDE.check("the width", size.x).map_err(de::Error::custom)?;
        Shape::SIDE.check("the height", size.y).map_err(de::Error::custom)?;
    }
    Ok(size)
}

pub fn radius<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
    let radius = Option::deserialize(deserializer)?;
    // A box's corners may be smaller than any circle, and its size may come later.
    if let Some(radius) = radius.filter(|radius| !(0.0..RADIUS.min).contains(radius)) {
        RADIUS.check("the radius", radius).map_err(de::Error::custom)?;
    }
    Ok(radius)
}

/// Defines a reader that is named after each of these fields of the tuning.
macro_rules! readers {
    ($($field:ident),*) => {$(
        pub fn $field<'de, D: Deserializer<'de>>(deserializer: D) -> Number<D::Error> {
            setting(deserializer, |tuning, value| tuning.$field = value.into())
        }
    )*};
}

readers!(speed, acceleration_time, braking_time, dash, dash_time, tick_rate, keep_speed_beyond);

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
