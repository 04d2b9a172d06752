//! The real window, with real keys and clicks. It needs Xvfb, xdotool and ImageMagick, so it runs
//! only when asked: `cargo test --workspace -- --ignored`.

#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "it waits on a real program"
)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use wallslide::Level;

use crate::program::Folder;

/// The canvas's middle is the origin, at about one unit a pixel.
const ROOM: &str = "(version: 1, start: (0, 0), walls: [
    ((-450, -250), (450, -250)), ((450, -250), (450, 250)), ((450, 250), (-450, 250)), ((-450, 250), (-450, -250))])";

/// A process that ends when the test does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Screen {
    display: String,
    _server: Running,
}

#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

impl Screen {
    fn new() -> Self {
        let mut command = Command::new("Xvfb");
        let mut server = Running(
            command
                .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
                .stdout(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn tool(&self, program: &str, arguments: &str) -> String {
        let output = Command::new(program)
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    fn title(&self) -> String {
        self.tool("xdotool", "search --name -- -.wallslide getwindowname")
    }

    /// A fingerprint of the pixels in a part of the screen.
    fn look(&self, area: &str) -> String {
        self.tool("import", &format!("-window root -crop {area} -format %k:%# info:"))
    }

    /// Does something, and waits until a part of the screen has changed and come to rest again.
    #[track_caller]
    fn act(&self, input: &str, area: &str) {
        let before = self.look(area);
        self.tool("xdotool", input);
        wait_until(&format!("`{input}` shows"), || self.look(area) != before);
        let (mut last, mut since) = (String::new(), Instant::now());
        wait_until(&format!("`{input}` settles"), || {
            let now = self.look(area);
            if now != last {
                (last, since) = (now, Instant::now());
            }
            since.elapsed() > Duration::from_secs(1)
        });
    }

    fn open(&self, folder: &Folder, arguments: &str) -> Running {
        let mut program =
            Running(folder.command(arguments).env("DISPLAY", &self.display).spawn().unwrap());
        wait_until("the panels are drawn", || {
            assert!(program.0.try_wait().unwrap().is_none(), "it could not open a window");
            !self.title().is_empty() && !self.look(SLIDERS).starts_with("1:")
        });
        self.tool("xdotool", "search --name -- -.wallslide windowfocus --sync");
        program
    }
}

const SLIDERS: &str = "250x90+0+35";
const READOUT: &str = "800x40+250+675";
/// Where the player ends up, with the arrows of its move.
const CORNER: &str = "200x150+820+510";
const CANVAS: &str = "700x300+400+200";

#[test]
#[ignore = "needs Xvfb"]
fn a_person_tunes_draws_slides_saves_and_the_recording_replays() {
    let (screen, folder) = (Screen::new(), Folder::new().with("room.level.ron", ROOM));
    let mut program = screen.open(&folder, "play room.level.ron --record run.recording.ron");
    screen.act("mousemove 150 70 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1", SLIDERS);
    screen.act("mousemove 140 112 sleep 0.3 mousedown 1 sleep 0.3 mouseup 1", SLIDERS);
    screen.act("mousemove 950 150 mousedown 1 mousemove 950 660 mouseup 1", CANVAS);
    assert_eq!(screen.title(), "*room.level.ron - wallslide");
    // Into the new wall, then down it into the corner.
    screen.act("keydown d", READOUT);
    screen.act("keydown Down", READOUT);
    screen.act("keyup d keyup Down", CORNER);
    screen.tool("xdotool", "key ctrl+s");
    wait_until("it is saved", || screen.title() == "room.level.ron - wallslide");
    screen.tool("xdotool", "key ctrl+q");
    wait_until("it quits", || program.0.try_wait().unwrap().is_some());
    assert!(program.0.wait().unwrap().success());

    let level =
        Level::from_ron(&std::fs::read_to_string(folder.path("room.level.ron")).unwrap()).unwrap();
    let (radius, ran) = (level.tuning.radius(), folder.run("replay run.recording.ron"));
    assert!(level.walls.len() == 5 && radius > 20.0 && level.tuning.speed > 300.0, "{level:?}");
    assert_eq!(ran.positions().last(), Some(&[level.walls[4].a.x - radius, radius - 250.0]));
    assert!(
        ran.lines()
            .iter()
            .any(|line| line["outcome"] == "slid" && line["contacts"][0]["wall"] == 4)
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn work_is_offered_back_after_a_kill() {
    let (screen, folder) = (Screen::new(), Folder::new().with("room.level.ron", ROOM));
    let program = screen.open(&folder, "room.level.ron");
    screen.act("mousemove 950 250 mousedown 1 mousemove 900 450 mouseup 1", CANVAS);
    let copies = || std::fs::read_dir(folder.path("data/wallslide/unsaved")).unwrap().flatten();
    wait_until("a copy is kept", || {
        copies().any(|file| file.path().extension().is_some_and(|end| end == "ron"))
    });
    drop(program);
    wait_until("the window has gone", || screen.title().is_empty());

    let _program = screen.open(&folder, "one-wall");
    screen.tool("xdotool", "key Return");
    wait_until("the work is back", || screen.title() == "*room.level.ron - wallslide");
    screen.tool("xdotool", "sleep 0.5 key ctrl+s");
    wait_until("it is saved", || screen.title() == "room.level.ron - wallslide");
    assert_eq!(
        Level::from_ron(&std::fs::read_to_string(folder.path("room.level.ron")).unwrap())
            .unwrap()
            .walls
            .len(),
        5
    );
}
