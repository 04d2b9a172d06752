pub mod storage;
pub mod watch;
pub mod window;
