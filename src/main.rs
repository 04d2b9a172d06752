//! The `wallslide` program: the prototype, behind a command line or in a web page.

use wallslide::app::PrototypePlugin;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    wallslide::cli::run(PrototypePlugin)
}

#[cfg(target_family = "wasm")]
fn main() {
    wallslide::page::run(PrototypePlugin);
}
