//! What a left drag does.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    /// This and the next four draw the [`Material`] in hand.
    #[default]
    Line,
    Rectangle,
    Circle,
    Arc,
    Paint,
    Door,
    Plate,
    Crate,
    Enemy,
    Hazard,
    Goal,
    Start,
    Ruler,
    Select,
}

/// What is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Material {
    #[default]
    Wall,
    Solid,
    Water,
    Ledge,
}

impl Material {
    pub const ALL: [Self; 4] = [Self::Wall, Self::Solid, Self::Water, Self::Ledge];

    /// The tools that draw it, the usual one first.
    pub fn forms(self) -> &'static [Tool] {
        match self {
            Self::Wall => &[Tool::Line, Tool::Rectangle, Tool::Circle, Tool::Arc],
            Self::Solid | Self::Water => &[Tool::Rectangle, Tool::Circle, Tool::Line, Tool::Paint],
            Self::Ledge => &[Tool::Line, Tool::Arc],
        }
    }

    pub fn is_filled(self) -> bool {
        matches!(self, Self::Solid | Self::Water)
    }
}

impl Tool {
    pub fn is_form(self) -> bool {
        Material::ALL.iter().any(|material| material.forms().contains(&self))
    }

    pub fn hint(self, material: Material) -> &'static str {
        match self {
            Self::Line if material.is_filled() => "Click each corner, and then the first again.",
            Self::Line if material == Material::Ledge => {
                "Drag to draw a ledge. Bodies cross it the way that its arrows point."
            }
            Self::Line => {
                "Drag to draw a wall, or click each corner of several. Right-click removes one."
            }
            Self::Rectangle => "Drag from corner to corner, or click and type its size.",
            Self::Circle => "Drag out from the centre, or click and type its radius.",
            Self::Arc => "Drag from end to end. Then bend it and click, or type its degrees.",
            Self::Paint => "Drag to paint tiles. Right-click clears one.",
            Self::Door => "Click a wall or solid ground to cut a door, or an opening to hang one.",
            Self::Plate => {
                "Click to place a plate, and then click the door or the wall that it opens."
            }
            Self::Crate => "Click to place a crate.",
            Self::Enemy => {
                "Click to place an enemy. Its touch, or its shot, sends the player back."
            }
            Self::Hazard => "Drag out an area that sends the player back.",
            Self::Goal => "Click to place the goal, or drag to size it.",
            Self::Start => "Click where the player starts.",
            Self::Ruler => "Drag between two points to measure.",
            Self::Select => {
                "Click, box or double-click things; Shift adds. Drag anything to move it."
            }
        }
    }
}
