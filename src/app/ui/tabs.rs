//! The tabs of the panel on the right.

use bevy_egui::egui::{Button, Ui};

use super::widgets::add_with_key;
use crate::app::commands::Command;
use crate::app::input::bindings;
use crate::app::panels::{Panels, Tab};

const TABS: [(Tab, &str); 5] = [
    (Tab::Explain, "Explain"),
    (Tab::Ghosts, "Ghosts"),
    (Tab::Check, "Check"),
    (Tab::Gizmos, "Gizmos"),
    (Tab::Map, "Map"),
];

/// From right to left. A click on the open one closes the panel.
pub fn show(ui: &mut Ui, panels: Panels, has_map: bool) -> Vec<Command> {
    let tabs = TABS.into_iter().rev().filter(|&(tab, _)| tab != Tab::Map || has_map);
    let button = |(tab, name)| {
        add_with_key(ui, bindings::open_tab(tab), Button::selectable(panels.shows(tab), name))
    };
    tabs.filter_map(button).collect()
}
