use bevy::prelude::*;
use collision::DVec2;
use level::{ArtSource, Error, ErrorKind, Level, Tuning};

use crate::app::commands::Command;
use crate::app::document::link::{self, LinkKind};
use crate::app::document::{Document, FileCommand, Source, UnsavedAnswer};
use crate::app::editor::Clipboard;
use crate::app::notices::Notices;
use crate::app::sharing::{LinkQuestion, ShareCommand, Sharing};
use crate::app::simulation::Action;
use crate::app::testing::{Prototype, UPRIGHT};
use crate::app::timeline::History;

const PAGE: &str = "https://example.com/play/";

fn one_wall() -> Level {
    Level::new(DVec2::ZERO, vec![UPRIGHT])
}

fn level_in(link: &str) -> Result<Level, Error> {
    Ok(Source::Link(link.to_owned()).load(&default())?.level)
}

impl Prototype {
    fn share(&mut self, command: ShareCommand) -> Option<String> {
        self.send(Command::Share(command));
        self.get_mut::<Clipboard>().to_write.take()
    }

    fn open_link(&mut self, link: String) {
        self.file(FileCommand::Open(Source::Link(link)));
    }

    fn path_walked(&self) -> Vec<DVec2> {
        self.get::<History>().ticks.iter().map(|tick| tick.after.player().position).collect()
    }
}

#[test]
fn a_link_carries_the_level_as_it_is_and_another_the_whole_run() {
    for seed in 0..4 {
        let mut game = Prototype::new(&[UPRIGHT]);
        game.muddle(seed);
        game.edit(Action::Name("<b>\"a\" #run.1 .end\n".into()));
        let mut other = Prototype::new(&[]);
        other.open_link(game.share(ShareCommand::CopyLink(LinkKind::Level)).unwrap());
        assert_eq!(other.level_text(), game.level_text());
        assert_eq!(other.get::<Document>().save_path(), None);

        other.open_link(game.share(ShareCommand::CopyLink(LinkKind::Run)).unwrap());
        assert_eq!(other.path_walked(), game.path_walked());
        assert!(other.get::<Notices>().latest.is_none());
    }
}

#[test]
fn opening_a_link_asks_before_it_replaces_unsaved_work() {
    let mut game = Prototype::edited();
    game.open_link(link::to_level(PAGE, level::maze(2, 2, 0)).unwrap());
    assert!(game.is_asking());
    game.file(FileCommand::AnswerUnsaved(UnsavedAnswer::Cancel));
    assert_eq!(game.level().wall_count(), 1);
}

#[test]
fn a_link_is_read_as_mail_and_chat_deliver_it() {
    let link = link::to_level(PAGE, one_wall()).unwrap();
    let (head, tail) = link.split_at(70);
    for delivered in [
        format!("  {link}\r\n"),
        format!("<{link}>"),
        format!("({link})."),
        format!("{head}\r\n  {tail}"),
        link.replace(PAGE, "HTTP://other.example/index.html?from=chat"),
        link.replace(PAGE, ""),
    ] {
        assert_eq!(level_in(&delivered), Ok(one_wall()), "{delivered}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_says_so_and_a_changed_one_never_gives_another_level() {
    let link = link::to_level(PAGE, one_wall()).unwrap();
    let data = PAGE.len() + "#level.1.".len()..link.len() - ".end".len();
    for length in PAGE.len()..link.len() {
        let words = if length < PAGE.len() + "#level.".len() { "holds no" } else { "cut short" };
        assert!(level_in(&link[..length]).unwrap_err().cause.contains(words), "{length}");
    }
    for place in data {
        let other = if &link[place..=place] == "A" { "B" } else { "A" };
        for change in [other, "", "é"] {
            let mut changed = link.clone();
            changed.replace_range(place..=place, change);
            match level_in(&changed) {
                // A few bits are padding.
                Ok(level) => assert_eq!(level, one_wall()),
                Err(error) => assert!(error.cause.contains("damaged"), "{changed}: {error}"),
            }
        }
    }
}

#[test]
fn a_newer_link_or_a_newer_level_in_one_says_so() {
    let newer_link = format!("{PAGE}#level.2.whatever");
    let newer_level = link::pack(PAGE, LinkKind::Level, "(version: 99, shapes: [])").unwrap();
    for link in [newer_link, newer_level] {
        assert_eq!(level_in(&link).unwrap_err().kind, ErrorKind::NewerVersion);
    }
}

#[test]
fn a_link_that_unpacks_past_the_limit_is_refused() {
    use base64::Engine;

    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), default());
    std::io::Write::write_all(&mut encoder, &vec![b' '; (4 << 20) + 1]).unwrap();
    let data = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(encoder.finish().unwrap());
    assert_eq!(level_in(&format!("#level.1.{data}.end")).unwrap_err().kind, ErrorKind::TooLarge);
}

#[test]
fn a_link_neither_gives_nor_takes_the_path_of_a_picture() {
    let mut level = one_wall();
    level.art = Some(ArtSource::of_import("/home/me/secret.svg".as_ref(), &default()));
    let forged = link::pack(PAGE, LinkKind::Level, &level.to_ron().unwrap()).unwrap();
    assert_eq!(level_in(&forged), Ok(one_wall()));
    assert_eq!(link::to_level(PAGE, level), link::to_level(PAGE, one_wall()));
}

#[test]
fn a_long_link_is_copied_only_if_the_user_insists_and_a_huge_one_never() {
    let question = |game: &Prototype| game.get::<Sharing>().question.clone();
    let mut game = Prototype::new(&level::maze(70, 70, 0).walls);
    assert_eq!(game.share(ShareCommand::CopyLink(LinkKind::Level)), None);
    let link = game.share(ShareCommand::CopyAnyway).unwrap();
    assert!(link.len() > link::SAFE_LENGTH && question(&game).is_none());
    assert_eq!(level_in(&link).unwrap().walls.len(), game.level().wall_count());

    let mut game = Prototype::new(&level::maze(220, 220, 0).walls);
    assert_eq!(game.share(ShareCommand::CopyLink(LinkKind::Level)), None);
    assert_eq!(question(&game), Some(LinkQuestion::TooLong(LinkKind::Level, None)));
}

#[test]
fn the_page_s_address_is_a_setting_that_is_kept() {
    let mut game = Prototype::new(&[]);
    game.share(ShareCommand::SetAddress(format!(" {PAGE}#level.1.old.end ")));
    game.share(ShareCommand::SetAddress("javascript:alert(1)".into()));
    assert!(game.error().contains("https://"));
    game.file(FileCommand::Quit);

    let mut game = game.restart();
    game.edit(Action::Tune(Tuning::new(7.0)));
    let link = game.share(ShareCommand::CopyLink(LinkKind::Level)).unwrap();
    assert!(link.starts_with(&format!("{PAGE}#level.1.")), "{link}");
    assert_eq!(level_in(&link).unwrap().tuning.radius(), 7.0);
}
