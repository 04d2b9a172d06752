//! Levels for wallslide: the `*.level.ron` format, importers, and a check for faults.
//!
//! ```
//! let level = level::Level::from_ron("(version: 1, start: (0, 20), walls: [((-50, 0), (50, 0))])")?;
//! let moved = collision::slide(&level.walls, level.start, level.tuning.shape, [9.0, -9.0].into())?;
//! assert_eq!(moved.position.round(), [9.0, 15.0].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`load`] reads a file. With the `importers` feature that can also be a Tiled, LDtk or SVG file.
//!
//! Only a [`Level`] and its parts are serialised in a form that later releases read. The other types
//! can be serialised so that they can pass between a program and its workers.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(feature = "art")]
mod art;
mod art_source;
mod body;
mod check;
mod error;
mod export;
#[doc(hidden)]
pub mod files;
mod format;
mod group;
#[cfg(feature = "importers")]
mod import;
mod load;
mod maze;
mod merge;
mod model;
mod object;
mod reading;
mod routing;
mod sources;
mod tiles;
mod tuning;
mod zone;

// For the prototype, as are `files` and `maze`.
#[cfg(feature = "art")]
#[doc(hidden)]
pub use art::{Art, Mark, Painting, Raster};
pub use art_source::ArtSource;
pub use body::{Gun, LevelBody, MAX_BODIES, Steering};
pub use check::{Finding, GoalRoute, Ledge, MAX_FINDINGS, RouteCheck, check, check_reach};
pub use error::{Error, ErrorKind};
pub use export::EXPORT_EXTENSIONS;
#[doc(hidden)]
pub use format::Solid as StoredSolid;
pub use format::{EXTENSION, VERSION};
pub use group::{Group, MAX_GROUPS, Track, WallMotion};
#[cfg(feature = "importers")]
pub use load::load_each_in;
pub use load::{extensions, load, load_in};
#[doc(hidden)]
pub use maze::maze;
#[doc(hidden)]
pub use merge::cut_out;
pub use model::{Goal, Level, MAX_WALLS};
pub use object::{MapObject, ObjectShape, Property};
pub use reading::{Layer, LayerTile, Loaded, Options};
pub use sources::FileSystem;
pub use tiles::Tiles;
pub use tuning::Tuning;
pub use zone::{MAX_ZONES, Zone, ZoneRule};
