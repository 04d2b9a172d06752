//! A `LEVEL` argument, and the options that go with it.

use std::path::Path;

use collision::limits::LAYER;
use level::{Error, Level, Loaded, Options};

use super::output::say;
use crate::app::document::read::{Opened, read};
use crate::app::document::{Source, built_in, link};
use crate::app::platform::files;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the level")]
pub struct LevelOptions {
    /// A layer, or a group of layers, that is walls; may be repeated [default: guessed]
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// Put a layer's walls on a collision layer from 0 to 31, such as Water=1; may be repeated
    #[arg(long = "collision-layer", value_name = "NAME=N", value_parser = named_layer)]
    collision_layers: Vec<(String, u8)>,
    /// A property that makes a tile, an object or a layer solid, such as blocks or kind=rock; may be repeated
    #[arg(long = "property", value_name = "NAME[=VALUE]")]
    properties: Vec<String>,
    /// The LDtk level or world to read [default: all of the first world]
    #[arg(long = "level", id = "part", value_name = "NAME")]
    level: Option<String>,
    /// Multiply every length by this
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    scale: Option<f64>,
}

impl LevelOptions {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.layers.clone_from(&self.layers);
        options.properties.clone_from(&self.properties);
        options.level.clone_from(&self.level);
        options.collision_layers.extend(self.collision_layers.iter().cloned());
        options.scale = self.scale;
        options
    }

    /// Reads a file, a link or a built-in level, and says what was guessed.
    pub fn read(&self, name: &Path) -> Result<Loaded, Error> {
        let loaded = match read(source_named(name), self.options())? {
            Opened::Level { loaded, .. } => loaded,
            Opened::Recording { recording, .. } => {
                say("note: This is a recording, so the level that it starts with is used.");
                Source::load_text(&recording.first_level().to_ron()?, &self.options())?
            }
        };
        report(&loaded);
        Ok(loaded)
    }

    /// [`read`](Self::read), for the level alone.
    pub fn load(&self, name: &Path) -> Result<Level, Error> {
        Ok(self.read(name)?.level)
    }
}

/// A file comes before a built-in level or a link.
pub fn source_named(name: &Path) -> Source {
    let text = name.to_string_lossy();
    if files::is_file(name) {
        Source::File(name.to_owned())
    } else if let Some(known) = built_in::names().find(|known| text.eq_ignore_ascii_case(known)) {
        Source::BuiltIn(known)
    } else if link::is_link(&text) {
        Source::Link(text.into_owned())
    } else {
        Source::File(name.to_owned())
    }
}

fn named_layer(text: &str) -> Result<(String, u8), &'static str> {
    let (name, number) = text.rsplit_once('=').ok_or("expected NAME=N, such as Water=1")?;
    let layer = number.trim().parse().ok().filter(|&layer| f64::from(layer) <= LAYER.max);
    Ok((name.trim().to_owned(), layer.ok_or("the number must be from 0 to 31")?))
}

pub fn report(loaded: &Loaded) {
    for note in &loaded.notes {
        say(format_args!("note: {note}"));
    }
    for warning in &loaded.warnings {
        say(format_args!("warning: {warning}"));
    }
}
