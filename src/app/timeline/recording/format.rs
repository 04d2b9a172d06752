//! Converts a recording to and from the file's structs.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Recording, v4};

/// Reads any version.
impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let v4::Recording { version: _, solver, level, player, surroundings, steps } =
            v4::Recording::deserialize(deserializer)?;
        let surroundings = surroundings.unwrap_or_else(|| v4::Surroundings::at_start(&level));
        let start = v4::Keyframe { player, surroundings };
        Ok(Self { solver, level, start, steps })
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { solver, level, start, steps } = self;
        let is_at_start = start.surroundings == v4::Surroundings::at_start(level);
        let file = v4::Recording {
            version: v4::VERSION,
            solver: *solver,
            level: level.clone(),
            player: start.player.clone(),
            surroundings: (!is_at_start).then(|| start.surroundings.clone()),
            steps: steps.clone(),
        };
        file.serialize(serializer)
    }
}
