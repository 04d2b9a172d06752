//! The `wallslide` program.

fn main() -> std::process::ExitCode {
    wallslide::run_command_line()
}
