//! Groups, bodies, zones and tunings, to and from the file's structs. All but a tuning is checked as it is read,
//! so that an error has its place in the file.

use collision::{DVec2, Layers, Shape, WallKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Solid, v4};
use crate::{Group, LevelBody, Track, Tuning, Zone};

pub fn layers_to_file(layers: Layers) -> Vec<v4::Layer> {
    layers.iter().map(v4::Layer).collect()
}

pub fn layers_from_file(layers: &[v4::Layer]) -> Layers {
    layers.iter().fold(Layers::NONE, |set, layer| set.with(layer.0))
}

/// The size, which a circle does not have, and the radius.
pub fn shape_to_file(shape: Shape) -> (Option<DVec2>, f64) {
    ((!shape.is_circle()).then(|| shape.size()), shape.corner_radius())
}

pub fn shape_from_file(size: Option<DVec2>, radius: Option<f64>) -> Shape {
    match size {
        Some(size) => Shape::rounded(size, radius.unwrap_or(0.0)),
        None => Shape::circle(radius.unwrap_or(15.0)),
    }
}

/// As it stands in a level file.
impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // No `..`, so that the compiler points out a new field that would not be saved.
        let Self { name, kind, track, crushes, walls, solids, tiles } = self;
        let motion = track.map(|Track { motion, once: _, wait: _ }| motion);
        let file = v4::Group {
            name: name.clone(),
            layer: v4::Layer(kind.layer),
            one_way: kind.is_one_way,
            motion,
            once: track.is_some_and(|track| track.once),
            wait: track.map_or(0.0, |track| track.wait),
            crushes: *crushes,
            walls: walls.clone(),
            solids: solids.iter().cloned().map(Solid).collect(),
            tiles: tiles.clone(),
        };
        file.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Group {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Group { name, layer, one_way, motion, once, wait, crushes, walls, solids, tiles } =
            v4::Group::deserialize(deserializer)?;
        let group = Self {
            name,
            kind: WallKind::new(layer.0, one_way),
            track: motion.map(|motion| Track { motion, once, wait }),
            crushes,
            walls,
            solids: solids.into_iter().map(|Solid(solid)| solid).collect(),
            tiles,
        };
        group.validate().map_err(de::Error::custom)?;
        Ok(group)
    }
}

/// What a body's speed is when it is left out, in radii per second.
const USUAL_SPEED: f64 = 16.0;

/// As it stands in a level file.
impl Serialize for LevelBody {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { start, shape, speed, is_pushable, ignores, steering, is_hazard, gun } = *self;
        let (size, radius) = shape_to_file(shape);
        let file = v4::Body {
            start,
            size,
            radius: Some(radius),
            speed: (speed != USUAL_SPEED * shape.inner_radius()).then_some(speed),
            pushable: is_pushable,
            ignores: layers_to_file(ignores),
            steering,
            hazard: is_hazard,
            gun,
        };
        file.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LevelBody {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Body { start, size, radius, speed, pushable, ignores, steering, hazard, gun } =
            v4::Body::deserialize(deserializer)?;
        let shape = shape_from_file(size, radius);
        let speed = speed.unwrap_or(USUAL_SPEED * shape.inner_radius());
        let body = Self {
            start,
            shape,
            speed,
            is_pushable: pushable,
            ignores: layers_from_file(&ignores),
            steering,
            is_hazard: hazard,
            gun,
        };
        body.checked().map_err(de::Error::custom)
    }
}

/// As it stands in a level file.
impl Serialize for Zone {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { centre, size, rule } = self.clone();
        v4::Zone { centre, size, rule }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Zone {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Zone { centre, size, rule } = v4::Zone::deserialize(deserializer)?;
        let zone = Self { centre, size, rule };
        zone.validate().map_err(de::Error::custom)?;
        Ok(zone)
    }
}

/// As it stands in a recording.
impl Serialize for Tuning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            shape,
            speed,
            acceleration_time,
            braking_time,
            dash,
            dash_time,
            tick_rate,
            keep_speed_beyond,
        } = *self;
        let (size, radius) = shape_to_file(shape);
        v4::Tuning {
            size,
            radius,
            speed,
            acceleration_time,
            braking_time,
            dash,
            dash_time,
            tick_rate,
            keep_speed_beyond,
        }
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tuning {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let file = v4::Tuning::deserialize(deserializer)?;
        Ok(Self {
            shape: shape_from_file(file.size, Some(file.radius)),
            speed: file.speed,
            acceleration_time: file.acceleration_time,
            braking_time: file.braking_time,
            dash: file.dash,
            dash_time: file.dash_time,
            tick_rate: file.tick_rate,
            keep_speed_beyond: file.keep_speed_beyond,
        })
    }
}
