//! Opening a level file of any kind.

use std::path::Path;

use crate::art_source::SCALE;
use crate::files::extension;
use crate::sources::{Disk, FileSystem, Sources};
use crate::{Error, ErrorKind, Level, Loaded, Options};

/// The file extensions that [`load`] reads, in lower case.
pub fn extensions() -> &'static [&'static str] {
    if cfg!(feature = "importers") {
        &["ron", "tmx", "tmj", "json", "xml", "world", "ldtk", "svg", "svgz"]
    } else {
        &["ron"]
    }
}

/// Reads a level file, of the kind that its extension says.
pub fn load(path: &Path, options: &Options) -> Result<Loaded, Error> {
    load_in(&Disk { may_be_piped: Some(path) }, path, options)
}

/// [`load`], with these files in place of the disk's.
pub fn load_in(files: &dyn FileSystem, path: &Path, options: &Options) -> Result<Loaded, Error> {
    let mut sources = Sources::new(files);
    let loaded = read_scaled(path, options, &mut sources).map_err(|error| error.in_file(path))?;
    Ok(Loaded { sources: sources.paths, ..loaded })
}

/// Each level of an LDtk project with its name, as [`load_in`] reads it when [`Options::level`]
/// names it, for the cost of reading the project once. One level may fail and leave the others.
#[cfg(feature = "importers")]
pub fn load_each_in(
    files: &dyn FileSystem,
    path: &Path,
    options: &Options,
) -> Result<Vec<(String, Result<Level, Error>)>, Error> {
    let scale = checked_scale(options)?;
    let levels =
        crate::import::import_each(path, &extension(path), options, &mut Sources::new(files))
            .map_err(|error| error.in_file(path))?;
    let finish = |(name, loaded): (String, Result<Loaded, Error>)| {
        let level = loaded.and_then(|loaded| Ok(scaled(loaded, scale)?.level));
        (name, level.map_err(|error| error.in_file(path)))
    };
    Ok(levels.into_iter().map(finish).collect())
}

pub(crate) fn checked_scale(options: &Options) -> Result<f64, Error> {
    Ok(SCALE.check("the scale", options.scale.unwrap_or(1.0))?)
}

fn read_scaled(path: &Path, options: &Options, sources: &mut Sources) -> Result<Loaded, Error> {
    let scale = checked_scale(options)?;
    let extension = extension(path);
    let loaded = match extension.as_str() {
        "tsx" | "tsj" | "tx" | "tj" => {
            return Err(ErrorKind::Unsupported.because("this is part of a Tiled map; open the map"));
        }
        "ldtkl" => {
            return Err(ErrorKind::Unsupported
                .because("this is one level of an LDtk project; open the .ldtk file"));
        }
        #[cfg(feature = "importers")]
        other if extensions()[1..].contains(&other) => {
            crate::import::import(path, other, options, sources)?
        }
        _ => {
            let mut level = Level::from_ron(&sources.text(path)?).map_err(|mut error| {
                if extension != "ron" {
                    error.cause += &format!(
                        " (read as a level, since it is none of .{})",
                        extensions().join(", .")
                    );
                }
                error
            })?;
            if !options.layers.is_empty()
                || !options.collision_layers.is_empty()
                || !options.properties.is_empty()
                || options.level.is_some()
            {
                return Err(ErrorKind::UnknownName.because(
                    "a .level.ron file has no layers, properties or levels to choose from",
                ));
            }
            if let Some(art) = &mut level.art {
                art.file = path.with_file_name(&art.file);
            }
            let tile_size =
                level.all_tiles().next().map(|tiles| tiles.grid.tile_size().min_element());
            Loaded { level, tile_size, ..Loaded::default() }
        }
    };
    scaled(loaded, scale)
}

fn scaled(mut loaded: Loaded, scale: f64) -> Result<Loaded, Error> {
    if scale != 1.0 {
        loaded.level.scale(scale)?;
    }
    loaded.tile_size = loaded.tile_size.map(|size| size * scale);
    loaded.level.validate()?;
    Ok(loaded)
}
