//! Why there is no way.

use std::fmt;

use collision::OutOfRange;

/// Why [`Router::way`](crate::Router::way) has none to give.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWay {
    /// The body fits at both ends, but not all the way between them.
    #[error("the two ends are cut off from each other")]
    CutOff,
    /// The body does not fit at one end.
    #[error("at the {end}, the body is {depth} deep in wall {wall}")]
    #[non_exhaustive]
    InWall {
        /// Which end.
        end: End,
        /// The nearest wall's number in the [`Walls`](collision::Walls).
        wall: usize,
        /// How far the body reaches into it.
        depth: f64,
    },
    /// At one end, the body's centre is inside solid ground, or the body overlaps a tile.
    #[error("at the {end}, the body is in solid ground")]
    #[non_exhaustive]
    InSolid {
        /// Which end.
        end: End,
    },
    /// A point or the radius is past the [limits](collision::limits).
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// One end of a way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Where it is from.
    Start,
    /// Where it is to.
    Goal,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

impl NoWay {
    /// An answer as `None` if there is no way, so that only a number past its limit is an error.
    pub fn as_none<T>(answer: Result<T, Self>) -> Result<Option<T>, OutOfRange> {
        match answer {
            Ok(found) => Ok(Some(found)),
            Err(Self::OutOfRange(error)) => Err(error),
            Err(Self::CutOff | Self::InWall { .. } | Self::InSolid { .. }) => Ok(None),
        }
    }
}
