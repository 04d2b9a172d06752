//! Which panels and overlays are open. A tool does its work only while its panel is.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Panels>();
}

/// A panel that a key opens and closes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Side,
    Explain,
    Timeline,
    Ghosts,
    Check,
    Help,
}

/// The preferences store this as it is.
#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Panels {
    /// The one on the left, with the tuning and the tools.
    #[serde(skip)]
    pub side: bool,
    pub explain: bool,
    pub timeline: bool,
    pub ghosts: bool,
    pub check: bool,
    #[serde(skip)]
    pub help: bool,
    /// The choice of an import's walls.
    #[serde(skip)]
    pub wall_choice: bool,
    pub legend: bool,
    pub trail: bool,
    #[serde(skip)]
    pub floor: bool,
}

impl Default for Panels {
    fn default() -> Self {
        Self {
            side: true,
            explain: false,
            timeline: false,
            ghosts: false,
            check: false,
            help: false,
            wall_choice: false,
            legend: true,
            trail: true,
            floor: true,
        }
    }
}

impl Panels {
    pub fn toggle(&mut self, panel: Panel) {
        let is_open = match panel {
            Panel::Side => &mut self.side,
            Panel::Explain => &mut self.explain,
            Panel::Timeline => &mut self.timeline,
            Panel::Ghosts => &mut self.ghosts,
            Panel::Check => &mut self.check,
            Panel::Help => &mut self.help,
        };
        *is_open = !*is_open;
    }
}
