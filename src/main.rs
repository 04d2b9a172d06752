//! The `wallslide` program: the prototype, behind a command line or in a web page. It is an ordinary game,
//! and uses only what the library makes public.

mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(target_family = "wasm")]
mod page;

use self::app::PrototypePlugin;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    cli::run(PrototypePlugin)
}

#[cfg(target_family = "wasm")]
fn main() {
    page::run(PrototypePlugin);
}
