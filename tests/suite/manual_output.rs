//! What the manual shows the program printing.

use std::path::Path;
use std::process::Command;

use crate::program::Folder;

#[test]
#[cfg(unix)]
fn each_console_example_prints_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_wallslide")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let blocks: Vec<_> =
        include_str!("../../docs/command-line.md").split("```console\n").skip(1).collect();
    assert!(blocks.len() >= 4);
    for block in blocks {
        let lines = block.lines().take_while(|line| *line != "```");
        let (typed, shown): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("$ "));
        let script: String = typed.iter().map(|line| format!("{}\n", &line[2..])).collect();
        let folder = Folder::new();
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", &script]).env("PATH", &path).current_dir(folder.path("")).output();
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        assert_eq!(printed.lines().collect::<Vec<_>>(), shown, "{script}");
    }
}
