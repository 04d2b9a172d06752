//! Other editors' files. Each importer reads its format and draws into a [`Drawing`].

// The files' models have fields that only the picture reads.
#![cfg_attr(not(feature = "art"), allow(dead_code))]

mod blocks;
mod drawing;
mod finish;

#[cfg(feature = "art")]
pub mod images;
mod json;
mod layers;
pub mod ldtk;
#[cfg(feature = "art")]
pub mod picture;
mod placing;
mod properties;
mod start;
pub mod svg;
mod things;
mod tile_choice;
pub mod tiled;
mod vector;
mod words;
mod xml;

use std::path::{Path, PathBuf};

use self::drawing::Drawing;
use crate::sources::Sources;
use crate::{Error, ErrorKind, Loaded, Options, files};

pub(crate) fn import(
    path: &Path,
    extension: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Loaded, Error> {
    let text = read_text(path, extension, sources)?;
    import_text(path, extension, &text, options, sources)
}

pub fn read_text(path: &Path, extension: &str, sources: &mut Sources) -> Result<String, Error> {
    let text = match extension {
        "svgz" => files::decode(&gunzip(&sources.bytes(path)?)?)?,
        _ => sources.text(path)?,
    };
    if text.trim().is_empty() {
        return Err(ErrorKind::Malformed.because("the file is empty"));
    }
    Ok(text)
}

fn import_text(
    path: &Path,
    extension: &str,
    text: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Loaded, Error> {
    let mut drawing = Drawing::new(options);
    if is_ldtk(extension, text) {
        ldtk::draw(path, text, options, sources, &mut drawing)?;
    } else if options.level.is_some() {
        return Err(
            ErrorKind::UnknownName.because("only an LDtk project has levels to choose from")
        );
    } else if extension.starts_with("svg") {
        svg::draw(text, options, &mut drawing)?;
    } else {
        tiled::draw(path, text, options, sources, &mut drawing)?;
    }
    let name = options
        .level
        .clone()
        .unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
    drawing.finish(name)
}

/// Each level of an LDtk project by itself, with its name. Other files have none.
pub(crate) fn import_each(
    path: &Path,
    extension: &str,
    options: &Options,
    sources: &mut Sources,
) -> Result<Vec<(String, Result<Loaded, Error>)>, Error> {
    let mut levels = Vec::new();
    let text = sources.text(path)?;
    if is_ldtk(extension, &text) {
        ldtk::draw_each(path, &text, options, sources, |name, drawing| {
            let loaded = drawing.and_then(|drawing| drawing.finish(name.clone()));
            levels.push((name, loaded));
        })?;
    }
    Ok(levels)
}

pub fn is_ldtk(extension: &str, text: &str) -> bool {
    extension == "ldtk" || (extension == "json" && text.contains("\"layerInstances\""))
}

fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Error> {
    files::read_all(flate2::read::GzDecoder::new(packed)).map_err(|error| {
        if error.kind() == std::io::ErrorKind::FileTooLarge {
            ErrorKind::TooLarge.because(error)
        } else {
            ErrorKind::Malformed.because("the file is damaged, or is not packed with gzip")
        }
    })
}

/// The file that `from` refers to as `reference`, which Windows may have written with backslashes.
pub fn beside(from: &Path, reference: &str) -> PathBuf {
    from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"))
}
