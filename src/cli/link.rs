//! `wallslide link`.

use std::io::Write;
use std::path::PathBuf;

use level::{Error, ErrorKind};

use super::level_argument::{LevelOptions, report, source_named};
use super::output::{Failure, say};
use wallslide::inspector::numbers::thousands;

use crate::app::document::link::{self, SAFE_LENGTH};
use crate::app::document::read::{Opened, read};
use crate::app::{platform, preferences};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wallslide link cave.level.ron --page https://example.com/wallslide/\n  wallslide replay \"$(wallslide link bug.recording.ron)\""
)]
pub struct Arguments {
    /// A level file of any kind, a recording, a built-in level's name, or another link
    file: PathBuf,
    /// The address of the page that opens it [default: as set under Share]
    #[arg(long, value_name = "URL", value_parser = link::page_address)]
    page: Option<String>,
    /// Print it even if it has over 8,000 characters, which mail or chat may cut
    #[arg(long)]
    long: bool,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn run(arguments: Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let chosen_address = arguments.page.or_else(preferences::page_address);
    let address = chosen_address.clone().unwrap_or_else(platform::usual_page_address);
    let made = match read(source_named(&arguments.file), arguments.options.options())? {
        Opened::Level { loaded, .. } => {
            report(&loaded);
            link::to_level(&address, loaded.level)
        }
        Opened::Recording { recording, .. } => link::to_run(&address, &recording),
    };
    let link = made.map_err(offer_a_file)?;
    if link.len() > SAFE_LENGTH && !arguments.long {
        let cause = format!(
            "the link would have {} characters, and mail or chat may cut one of over {}; \
             add --long to have it anyway, or send the file",
            thousands(link.len()),
            thousands(SAFE_LENGTH),
        );
        return Err(ErrorKind::TooLarge.because(cause).into());
    }
    if chosen_address.is_none() {
        say(
            "note: It opens when it is pasted into wallslide. For one to click, name a published page with --page.",
        );
    }
    Ok(writeln!(out, "{link}")?)
}

fn offer_a_file(mut error: Error) -> Error {
    if error.kind == ErrorKind::TooLarge {
        error.cause += "; send the file instead";
    }
    error
}
