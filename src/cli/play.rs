use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use level::Error;

use super::level_argument::{LevelOptions, report};
use crate::session::document::{self, Document, Source};
use crate::session::{self, built_in, recording};
use crate::ui::RecordTo;
use crate::{input, ui, view};

#[derive(clap::Args)]
#[group(id = "playing")]
pub struct Arguments {
    /// A level file of any kind, a recording, or a built-in level's name
    #[arg(default_value = built_in::DEFAULT)]
    level: PathBuf,
    /// On quitting, write a recording of the level that is open
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: LevelOptions,
}

pub fn run(arguments: Arguments) -> Result<(), Error> {
    // Everything that the user gave is checked before a window is opened.
    let opened = document::read(Source::named(&arguments.level), arguments.options.options())?;
    arguments.record.as_deref().map(check_writable).transpose()?;
    let mut app = windowed_app()?;
    app.add_plugins((
        session::plugin,
        session::interactive_plugin,
        input::plugin,
        view::plugin,
        ui::plugin,
    ));
    document::present(app.world_mut(), opened)?;
    report(&app.world().resource::<Document>().loaded);
    if let Some(file) = arguments.record {
        app.insert_resource(RecordTo(file));
    }
    if app.run().is_success() {
        Ok(())
    } else {
        Err(Error::new("the prototype ended with the error above"))
    }
}

fn check_writable(file: &Path) -> Result<(), Error> {
    match std::path::absolute(file).ok().as_deref().and_then(Path::parent) {
        Some(folder) if folder.is_dir() && !file.is_dir() => recording::refuse_other_kinds(file),
        _ => Err(Error::new("cannot record here: it is not a file in a folder that exists")
            .in_file(file)),
    }
}

/// Bevy panics without a display or a graphics adapter, so look first.
fn windowed_app() -> Result<App, Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_vendor = "apple")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(Error::new(
            "no display: neither DISPLAY nor WAYLAND_DISPLAY is set. Every command but `play` works without one",
        ));
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.request_adapter(&default())).map_err(|_| {
        Error::new("no graphics adapter: install a Vulkan driver (on Debian, mesa-vulkan-drivers and libvulkan1)")
    })?;
    drop(instance);

    let window =
        Window { title: "wallslide".to_owned(), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .build()
        .disable::<bevy::app::PanicHandlerPlugin>()
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin {
            level: bevy::log::Level::WARN,
            filter: "wgpu=error,winit=error,bevy_egui=error".into(),
            ..default()
        });
    // A display that cannot be reached, or a missing library, shows only when the one event loop
    // that a program may have is made. Bevy reports that by panicking too.
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(usual_hook);
    built.map(|()| app).map_err(|cause| {
        let cause = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(cause.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        let cause = if cause.contains("XOpenDisplayFailed") {
            "the display cannot be reached; check DISPLAY"
        } else {
            cause
        };
        Error::new(format!("cannot open a window: {cause}"))
    })
}
