//! What a left drag does.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Wall,
    Chain,
    Rectangle,
    Circle,
    Select,
    Start,
    Goal,
    Body,
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::Wall,
        Self::Chain,
        Self::Rectangle,
        Self::Circle,
        Self::Select,
        Self::Start,
        Self::Goal,
        Self::Body,
    ];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Wall => "Drag to draw a wall. Right-click removes one.",
            Self::Chain => "Click each corner. Escape or a right-click ends the chain.",
            Self::Rectangle => "Drag from corner to corner.",
            Self::Circle => "Drag out from the centre.",
            Self::Select => "Click or box walls; Shift adds. Drag them, or drag an end.",
            Self::Start => "Click where the player starts.",
            Self::Goal => "Click to place the goal, or drag to size it.",
            Self::Body => {
                "Click to place a crate, or another like the chosen body. Drag one to move it."
            }
        }
    }
}
