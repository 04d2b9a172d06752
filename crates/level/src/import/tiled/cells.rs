//! A tile layer's ids, out of any of their encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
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
            (Data::Text(mut text), "base64") => {
                sources.spend(count.saturating_mul(4))?;
                text.retain(|letter| !letter.is_whitespace());
                let packed = BASE64
                    .decode(text)
                    .map_err(|_| fault("is damaged: its data is not base64".into()))?;
                let unpacked = unpack(&packed, &layer.compression, count).map_err(|_| {
                    fault(format!(
                        "is damaged: its data cannot be unpacked as {}",
                        layer.compression
                    ))
                })?;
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
    packed: &[u8],
    compression: &str,
    count: usize,
) -> Result<Option<Vec<u32>>, Box<dyn std::error::Error>> {
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::read::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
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
