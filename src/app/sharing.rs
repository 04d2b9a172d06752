//! Copying a link to the level or to the recording.

use bevy::prelude::*;
use level::{Error, ErrorKind};
use wallslide::inspector::numbers::thousands;

use super::document::link::{self, LinkKind};
use super::editor::Clipboard;
use super::notices::Notices;
use super::platform;
use super::simulation::EditedLevel;
use super::timeline::{History, Recording};

pub fn plugin(app: &mut App) {
    app.init_resource::<Sharing>();
}

#[derive(Resource, Default)]
pub struct Sharing {
    /// The page that links open, if the user has set one.
    pub address: Option<String>,
    pub question: Option<LinkQuestion>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkQuestion {
    /// Whether to save a file instead. With the link, if one could be made at all.
    TooLong(LinkKind, Option<String>),
    /// What to share. It has what has been typed so far.
    Share { page: String, link_to_open: String },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ShareCommand {
    CopyLink(LinkKind),
    CopyAnyway,
    Ask,
    /// An empty one stands for the usual page.
    SetAddress(String),
    CloseQuestion,
}

impl Sharing {
    pub fn address(&self) -> String {
        self.address.clone().unwrap_or_else(platform::usual_page_address)
    }
}

pub fn apply(
    In(command): In<ShareCommand>,
    mut sharing: ResMut<Sharing>,
    level: Res<EditedLevel>,
    history: Res<History>,
    mut clipboard: ResMut<Clipboard>,
    mut notices: ResMut<Notices>,
) {
    let answered = sharing.question.take();
    match command {
        ShareCommand::CopyLink(kind) => match make_link(kind, &sharing.address(), &level, &history)
        {
            Ok(link) if link.len() <= link::SAFE_LENGTH => {
                copy(kind, link, &mut clipboard, &mut notices);
            }
            Ok(link) => sharing.question = Some(LinkQuestion::TooLong(kind, Some(link))),
            Err(error) if error.kind == ErrorKind::TooLarge => {
                sharing.question = Some(LinkQuestion::TooLong(kind, None));
            }
            Err(error) => notices.report_error(error),
        },
        ShareCommand::CopyAnyway => {
            if let Some(LinkQuestion::TooLong(kind, Some(link))) = answered {
                copy(kind, link, &mut clipboard, &mut notices);
            }
        }
        ShareCommand::Ask => {
            let page = sharing.address.clone().unwrap_or_default();
            sharing.question = Some(LinkQuestion::Share { page, link_to_open: default() });
        }
        ShareCommand::SetAddress(typed) if typed.trim().is_empty() => sharing.address = None,
        ShareCommand::SetAddress(typed) => match link::page_address(&typed) {
            Ok(address) => sharing.address = Some(address),
            Err(error) => notices.report_error(error),
        },
        ShareCommand::CloseQuestion => {}
    }
}

fn make_link(
    kind: LinkKind,
    address: &str,
    level: &EditedLevel,
    history: &History,
) -> Result<String, Error> {
    match kind {
        LinkKind::Level => link::to_level(address, history.last_level(level).to_level()),
        LinkKind::Run => link::to_run(address, &Recording::of(history, level)),
    }
}

fn copy(kind: LinkKind, link: String, clipboard: &mut Clipboard, notices: &mut Notices) {
    let address = link.split('#').next().unwrap_or_default();
    let how = match link::page_address(address) {
        Ok(page) => format!("It opens at {page}"),
        Err(_) => "A friend opens it by pasting it into wallslide.".to_owned(),
    };
    notices.tell(format!(
        "Copied a link to the {}, of {} characters. {how}",
        kind.noun(),
        thousands(link.len())
    ));
    clipboard.to_write = Some(link);
}
