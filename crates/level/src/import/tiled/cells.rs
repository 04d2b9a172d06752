//! A tile layer's ids, out of any of their encodings.

use std::io::Read;

use base64::Engine;
use collision::DVec2;

use super::model::{Chunk, Data, Layer};
use crate::sources::Sources;
use crate::{Error, ErrorKind};

/// A rectangle of tile ids, row by row.
pub struct Cells {
    /// The first cell's column and row.
    pub corner: DVec2,
    pub size: [usize; 2],
    pub ids: Vec<u32>,
}

/// Takes the tiles out of a layer. `None` if they are packed in a way that is not known.
pub fn decode(layer: &mut Layer, sources: &mut Sources) -> Result<Option<Vec<Cells>>, Error> {
    let whole = layer.data.take().map(|data| Chunk {
        x: 0.0,
        y: 0.0,
        width: layer.width,
        height: layer.height,
        data,
    });
    let fault =
        |cause: String| ErrorKind::Malformed.because(format!("layer {:?} {cause}", layer.name));
    let mut decoded = Vec::new();
    for chunk in layer.chunks.drain(..).chain(whole) {
        let count = chunk.width.saturating_mul(chunk.height);
        let ids = match (chunk.data, layer.encoding.as_str()) {
            (Data::Ids(ids), _) => ids,
            (Data::Text(text), "csv") => {
                let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
                let id = |item: &str| {
                    item.parse().map_err(|_| {
                        fault(format!(
                            "has {:?} for a tile id",
                            item.chars().take(20).collect::<String>()
                        ))
                    })
                };
                items.map(id).collect::<Result<_, _>>()?
            }
            (Data::Text(text), "base64") => {
                sources.spend(count.saturating_mul(4))?;
                let unpacked = unpack(text, &layer.compression, count)
                    .map_err(|error| fault(format!("is damaged: {error}")))?;
                let Some(ids) = unpacked else { return Ok(None) };
                ids
            }
            (Data::Text(_), _) => return Ok(None),
        };
        if ids.len() != count {
            let found =
                if ids.len() > count { "more".to_owned() } else { format!("only {}", ids.len()) };
            return Err(fault(format!(
                "is {} by {} and so needs {count} tiles, but has {found}",
                chunk.width, chunk.height
            )));
        }
        decoded.push(Cells {
            corner: DVec2::new(chunk.x, chunk.y),
            size: [chunk.width, chunk.height],
            ids,
        });
    }
    Ok(Some(decoded))
}

/// Unpacks at most one id more than `count`, which is enough to tell that there are too many.
fn unpack(
    mut text: String,
    compression: &str,
    count: usize,
) -> Result<Option<Vec<u32>>, Box<dyn std::error::Error>> {
    text.retain(|letter| !letter.is_whitespace());
    let packed = base64::engine::general_purpose::STANDARD.decode(text)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed.as_slice()),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed.as_slice())),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed.as_slice())),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed.as_slice())?),
        _ => return Ok(None),
    };
    let mut reader = reader.take(4 * (count as u64 + 1));
    let mut bytes = Vec::new();
    let mut ids = Vec::new();
    while reader.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
        ids.extend(bytes.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)));
        bytes.clear();
    }
    Ok(Some(ids))
}
