//! What macOS needs.

use bevy::ecs::system::NonSendMarker;
use objc2::MainThreadMarker;
use objc2_app_kit::NSApplication;

/// The menu's Quit ends the process with no further update, so nothing would be asked or written.
/// Without that item, Cmd+Q comes to the window as a key.
pub fn remove_quit_from_menu(_on_main_thread: NonSendMarker) {
    let Some(main_thread) = MainThreadMarker::new() else { return };
    let bar = NSApplication::sharedApplication(main_thread).mainMenu();
    let Some(menu) = bar.and_then(|bar| bar.itemArray().firstObject()?.submenu()) else { return };
    if let Some(quit) =
        menu.itemArray().to_vec().into_iter().find(|item| item.keyEquivalent().to_string() == "q")
    {
        menu.removeItem(&quit);
    }
}
