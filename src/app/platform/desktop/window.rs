//! Opening the window, with a message where Bevy would panic.

use std::panic::{self, AssertUnwindSafe};

use bevy::log::LogPlugin;
use bevy::prelude::*;
use level::Error;

/// Bevy panics without a display or a graphics adapter, so look first.
pub fn windowed_app() -> Result<App, Error> {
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
            filter: "wgpu=error,winit=error,bevy_egui=error,calloop=error,sctk_adwaita=off".into(),
            ..default()
        });
    // A display that cannot be reached, or a missing library, shows only when the one event loop
    // that a program may have is made. Bevy reports that by panicking too.
    let mut app = App::new();
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(usual_hook);
    built.map(|()| app).map_err(|cause| {
        let cause = cause
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(cause.downcast_ref::<&str>().copied())
            .unwrap_or_default();
        Error::new(format!("cannot open a window: {}", in_plain_words(cause)))
    })
}

fn in_plain_words(panic: &str) -> String {
    let mut words = panic.split([' ', '(', ':', '"']);
    match words.find(|word| word.starts_with("lib") && word.contains(".so")) {
        Some(library) => format!(
            "{library} is missing (on Debian, install libxkbcommon-x11-0, libxcursor1 and libxi6)"
        ),
        None if panic.contains("XOpenDisplayFailed") => {
            "the display cannot be reached; check DISPLAY".to_owned()
        }
        None => panic.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_missing_library_is_named() {
        let panic = r#"OpenError { kind: Library, detail: "opening library failed (libXi.so.6: cannot open"#;
        assert!(super::in_plain_words(panic).starts_with("libXi.so.6 is missing"));
    }
}
