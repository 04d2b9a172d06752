//! What a left drag does.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Wall,
    Chain,
    Rectangle,
    Circle,
    Arc,
    Door,
    Select,
    Split,
    Ruler,
    Start,
    Goal,
    Body,
    Paint,
}

impl Tool {
    /// As the panel shows them.
    pub const ROWS: [[Self; 3]; 4] = [
        [Self::Wall, Self::Chain, Self::Rectangle],
        [Self::Circle, Self::Arc, Self::Door],
        [Self::Select, Self::Split, Self::Ruler],
        [Self::Start, Self::Goal, Self::Body],
    ];

    pub fn hint(self) -> &'static str {
        match self {
            Self::Wall => {
                "Drag to draw a wall, or click and type its length. Right-click removes one."
            }
            Self::Chain => "Click each corner, or type each length. Escape ends the chain.",
            Self::Rectangle => "Drag from corner to corner, or click and type its size.",
            Self::Circle => "Drag out from the centre, or click and type its radius.",
            Self::Arc => "Drag from end to end. Then bend it and click, or type its degrees.",
            Self::Door => "Click a wall, or solid ground, to cut a door in it.",
            Self::Select => {
                "Click, box or double-click things; Shift adds. Drag anything to move it."
            }
            Self::Split => "Click a wall to make it two.",
            Self::Ruler => "Drag between two points to measure.",
            Self::Start => "Click where the player starts.",
            Self::Goal => "Click to place the goal, or drag to size it.",
            Self::Paint => "Drag to paint tiles. Right-click clears one.",
            Self::Body => "Click to place a crate, or another like the chosen body.",
        }
    }
}
