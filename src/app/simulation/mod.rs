pub mod edited_level;
pub mod entities;
