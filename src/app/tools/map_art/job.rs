//! The worker's side: it keeps the picture, which is large, and hands out parts of it.

use std::collections::HashMap;
use std::path::PathBuf;

use collision::Bounds;
use level::{Art, Error, Layer, Mark, Options, Painting, Raster};
use serde::{Deserialize, Serialize};

use crate::app::document::built_in;
use crate::app::platform::{Job, files};

/// Tiles past this are listed by name alone.
const MOST_SWATCH_BYTES: usize = 32 << 20;

/// All of an [`Art`] but its pixels.
#[derive(Serialize, Deserialize)]
pub struct ArtSummary {
    pub bounds: Option<Bounds>,
    pub own_pixel: Option<f64>,
    pub objects: Vec<Mark>,
    pub levels: Vec<Mark>,
    /// By the names of the layer and the tile.
    pub swatches: HashMap<(String, String), Raster>,
    pub(super) notes: Vec<String>,
    pub(super) sources: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// With the layers whose tiles need swatches.
    Read {
        file: PathBuf,
        options: Options,
        layers: Vec<Layer>,
    },
    Paint {
        area: Bounds,
        pixel: f64,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Read(Result<ArtSummary, Error>),
    Painted(Option<Painting>),
}

#[derive(Default)]
pub struct PaintArt(Option<Art>);

impl Job for PaintArt {
    const NAME: &'static str = "painting the map";
    type Question = Request;
    type Answer = Reply;

    fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Read { file, options, layers } => {
                // The old picture goes first, so that two are never in memory.
                self.0 = None;
                let art = if built_in::is_map(&file) {
                    Art::load_in(&built_in::read_map_file, &file, &options)
                } else {
                    files::load_art(&file, &options)
                };
                Reply::Read(art.map(|art| summary(self.0.insert(art), &layers)))
            }
            Request::Paint { area, pixel } => {
                Reply::Painted(self.0.as_ref().and_then(|art| art.paint(area, pixel)))
            }
        }
    }
}

fn summary(art: &Art, layers: &[Layer]) -> ArtSummary {
    ArtSummary {
        bounds: art.bounds(),
        own_pixel: art.own_pixel(),
        objects: art.objects.clone(),
        levels: art.levels.clone(),
        swatches: swatches(art, layers),
        notes: art.notes.clone(),
        sources: art.sources.clone(),
    }
}

fn swatches(art: &Art, layers: &[Layer]) -> HashMap<(String, String), Raster> {
    let mut swatches = HashMap::new();
    let mut bytes = 0;
    for layer in layers {
        for tile in &layer.tiles {
            let Some(swatch) = art.swatch(&layer.name, &tile.name) else { continue };
            bytes += swatch.rgba.len();
            if bytes > MOST_SWATCH_BYTES {
                return swatches;
            }
            swatches.insert((layer.name.clone(), tile.name.clone()), swatch);
        }
    }
    swatches
}
