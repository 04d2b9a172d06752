//! The `wallslide` program: the prototype, behind a command line.

use wallslide::app::PrototypePlugin;

fn main() -> std::process::ExitCode {
    wallslide::cli::run(PrototypePlugin)
}
