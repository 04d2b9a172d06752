//! Other editors' files. Each importer reads its format and draws into a [`Drawing`].

mod drawing;
mod ground;
mod json;
mod layers;
mod ldtk;
mod placing;
mod svg;
mod tiled;
mod words;
mod xml;

use std::path::{Path, PathBuf};

use self::drawing::Drawing;
use crate::sources::Sources;
use crate::{Error, Loaded, Options, files};

pub(crate) fn import(
    path: &Path,
    extension: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Loaded, Error> {
    let text = match extension {
        "svgz" => {
            let packed = sources.bytes(path)?;
            files::decode(
                &files::read_all(flate2::read::GzDecoder::new(packed.as_slice()))
                    .map_err(Error::new)?,
            )?
        }
        _ => sources.text(path)?,
    };
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let mut drawing = Drawing::new(options.scale.unwrap_or(1.0));
    if extension == "ldtk" || (extension == "json" && text.contains("\"layerInstances\"")) {
        ldtk::draw(path, &text, options, sources, &mut drawing)?;
    } else if options.level.is_some() {
        return Err(Error::new("only an LDtk project has levels to choose from"));
    } else if extension.starts_with("svg") {
        svg::draw(&text, options, &mut drawing)?;
    } else {
        tiled::draw(path, &text, options, sources, &mut drawing)?;
    }
    let name = options
        .level
        .clone()
        .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
    drawing.finish(name)
}

/// The file that `from` refers to as `reference`, which Windows may have written with backslashes.
fn beside(from: &Path, reference: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
}
