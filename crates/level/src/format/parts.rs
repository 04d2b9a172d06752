//! Groups and bodies, to and from the file's structs. Each is checked as it is read, so that an
//! error has its place in the file.

use collision::{Layers, WallKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Solid, v4};
use crate::{Group, LevelBody, Track};

pub fn layers_to_file(layers: Layers) -> Vec<v4::Layer> {
    layers.iter().map(v4::Layer).collect()
}

pub fn layers_from_file(layers: &[v4::Layer]) -> Layers {
    layers.iter().fold(Layers::NONE, |set, layer| set.with(layer.0))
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
        let Self { start, radius, speed, is_pushable, ignores, steering } = *self;
        let file = v4::Body {
            start,
            radius: Some(radius),
            speed: (speed != USUAL_SPEED * radius).then_some(speed),
            pushable: is_pushable,
            ignores: layers_to_file(ignores),
            steering,
        };
        file.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LevelBody {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Body { start, radius, speed, pushable, ignores, steering } =
            v4::Body::deserialize(deserializer)?;
        let radius = radius.unwrap_or(15.0);
        let speed = speed.unwrap_or(USUAL_SPEED * radius);
        let body = Self {
            start,
            radius,
            speed,
            is_pushable: pushable,
            ignores: layers_from_file(&ignores),
            steering,
        };
        body.checked().map_err(de::Error::custom)
    }
}
