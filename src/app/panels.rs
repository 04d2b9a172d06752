//! Which panels and overlays are open. A tool does its work only while its panel is.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>();
}

/// A page of the panel on the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tab {
    Explain,
    Ghosts,
    Check,
    Gizmos,
    Map,
}

/// What a key opens and closes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    PlayView,
    Tab(Tab),
    Timeline,
    Help,
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Panels {
    /// The play view hides every panel, tool and gizmo, and leaves them as they were.
    pub is_playing: bool,
    pub tab: Option<Tab>,
    pub timeline: bool,
    pub help: bool,
    pub legend: bool,
    pub trail: bool,
    pub floor: bool,
}

impl Default for Panels {
    fn default() -> Self {
        let (is_playing, tab, timeline, help) = default();
        Self { is_playing, tab, timeline, help, legend: true, trail: true, floor: true }
    }
}

impl Panels {
    pub fn shows(&self, tab: Tab) -> bool {
        !self.is_playing && self.tab == Some(tab)
    }

    pub fn shows_timeline(&self) -> bool {
        !self.is_playing && self.timeline
    }

    pub fn toggle(&mut self, panel: Panel) {
        match panel {
            Panel::PlayView => self.is_playing = !self.is_playing,
            Panel::Help => self.help = !self.help,
            Panel::Tab(tab) => {
                self.tab = (!self.shows(tab)).then_some(tab);
                self.is_playing = false;
            }
            Panel::Timeline => {
                self.timeline = !self.shows_timeline();
                self.is_playing = false;
            }
        }
    }
}

pub fn is_building(panels: Res<Panels>) -> bool {
    !panels.is_playing
}
