pub mod crowd;
pub mod explain;
pub mod ghosts;
pub mod level_check;
pub mod race;
