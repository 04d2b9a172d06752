//! `wallslide convert`.

use std::path::PathBuf;

use level::{ArtSource, Error};
use wallslide::inspector::numbers::counted;

use super::level_argument::LevelOptions;
use super::output::say;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  wallslide convert map.tmx map.level.ron --layer Walls --scale 2"
)]
pub struct Arguments {
    /// A level file of any kind, a link, or a built-in level's name
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The *.level.ron file to write, or a new *.svg or Tiled *.tmx
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Does nothing, since the level always refers to IN for its picture
    #[arg(long = "keep-art", hide = true)]
    _keep_art: bool,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Error> {
    let mut loaded = arguments.options.read(&arguments.input)?;
    if loaded.is_imported {
        loaded.level.art =
            Some(ArtSource::of_import(&arguments.input, &arguments.options.options()));
    }
    let mut level = loaded.level;
    level.keep_tile_size(loaded.tile_size);
    let extension = arguments.output.extension().unwrap_or_default();
    if level::EXPORT_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        level.export(&arguments.output)?;
        if let Some(warning) = level.export_warning() {
            say(format_args!("warning: {warning}"));
        }
    } else if let Some(copy) = level.save_keeping_old(&arguments.output)? {
        say(format_args!("note: The file that was there is kept as {}", copy.display()));
    }
    let walls = counted(level.all_walls().count(), "wall");
    say(format_args!("Wrote {walls} to {}", arguments.output.display()));
    Ok(())
}
