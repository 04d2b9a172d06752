//! Running the built program in a folder of its own.

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub messages: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    /// The program, with no display and with its own files kept in this folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wallslide"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env("XDG_CONFIG_HOME", self.path("config")).env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let [out, messages] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), out, messages }
    }
}

impl Ran {
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn positions(&self) -> Vec<[f64; 2]> {
        assert_eq!(self.code, Some(0), "{}", self.messages);
        self.lines()
            .into_iter()
            .map(|line| serde_json::from_value(line["position"].clone()).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(
            self.code == Some(2) && self.messages.contains(words),
            "{:?}: {}",
            self.code,
            self.messages
        );
    }
}
