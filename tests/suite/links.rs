use crate::program::Folder;

const LEVEL: &str = include_str!("../fixtures/v1.level.ron");
const RECORDING: &str = include_str!("../fixtures/v1.recording.ron");
const LEVEL_LINK: &str = include_str!("../fixtures/v1.level.link");
const RUN_LINK: &str = include_str!("../fixtures/v1.run.link");

#[test]
fn links_of_version_1_open_as_the_files_that_they_were_made_from() {
    let folder = Folder::new().with("run.ron", RECORDING);
    assert_eq!(folder.run(&format!("convert {LEVEL_LINK} out.level.ron")).code, Some(0));
    let actual = std::fs::read_to_string(folder.path("out.level.ron")).unwrap();
    assert_eq!(actual, LEVEL.replace("version: 1", "version: 4"));
    let from_link = folder.run(&format!("replay {RUN_LINK}"));
    assert_eq!(from_link.positions(), folder.run("replay run.ron").positions());
}

#[test]
fn a_link_is_taken_wherever_a_level_is() {
    let folder = Folder::new().with("moves.csv", "dx,dy,repeat\n9,2,40\n");
    let link = folder.run("link course-slalom").out;
    for command in ["check", "route", "simulate --moves moves.csv", "link"] {
        let [by_name, by_link] =
            ["course-slalom", &link].map(|level| folder.run(&format!("{command} {level}")));
        assert_eq!((by_link.code, by_link.out), (by_name.code, by_name.out), "{command}");
    }
    folder.run(&format!("replay {link}")).assert_refused("to a level, not a recording");
    assert!(folder.run(&format!("check {RUN_LINK}")).messages.contains("This is a recording"));
    folder.run(&format!("play {}", &link[..90])).assert_refused("cut short");
}

#[test]
fn the_page_is_the_one_given_or_else_the_one_in_the_preferences() {
    let folder = Folder::new();
    let page = |flags: &str| folder.run(&format!("link one-wall {flags}")).out;
    assert!(page("").starts_with("wallslide:#level.1."));
    assert!(page("--page https://a.example/x/").starts_with("https://a.example/x/#level.1."));
    folder.run("link one-wall --page a.example").assert_refused("https://");

    // Only Linux takes its folders from the environment.
    if cfg!(target_os = "linux") {
        std::fs::create_dir_all(folder.path("config/wallslide")).unwrap();
        let preferences = r#"(page_address: "https://b.example/")"#;
        std::fs::write(folder.path("config/wallslide/preferences.ron"), preferences).unwrap();
        assert!(page("").starts_with("https://b.example/#level.1."));
    }
}

#[test]
fn a_link_that_is_too_long_offers_a_file() {
    let maze = wallslide::level::maze(70, 70, 0).to_ron().unwrap();
    let folder = Folder::new().with("maze.level.ron", maze);
    folder.run("link maze.level.ron").assert_refused("send the file");
    assert!(folder.run("link maze.level.ron --long").out.len() > 8000);
    folder.run("link maze-100k --long").assert_refused("send the file");
}
