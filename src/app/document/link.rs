//! A level or a recording in the fragment of a URL: `ADDRESS#KIND.VERSION.DATA.end`.
//!
//! The data is the text of the file, compressed as zlib, in base64url. Every later release reads
//! version 1.

use std::io::{Cursor, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use level::{Error, ErrorKind, Level, files};

use crate::app::timeline::Recording;

const VERSION: u32 = 1;

/// Shows that a link is whole, and keeps a chat program from taking a last `-` or `_` for punctuation.
const END: &str = ".end";

/// The longest link that most mail and chat programs carry whole.
pub const SAFE_LENGTH: usize = 8_000;

/// The most data in any link, in characters. It still fits in one argument of a command on Linux.
const MOST_DATA: usize = 100_000;

/// The most that a link's text may unpack to.
const MOST_BYTES: usize = 4 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LinkKind {
    Level,
    Run,
}

impl LinkKind {
    fn word(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Run => "run",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Run => "recording",
        }
    }
}

/// Fails with [`ErrorKind::TooLarge`] if no link can hold it.
pub fn to_level(address: &str, mut level: Level) -> Result<String, Error> {
    // The path of its picture is nobody else's business, and of no use to them.
    level.art = None;
    pack(address, LinkKind::Level, &level.to_ron()?)
}

/// The same.
pub fn to_run(address: &str, recording: &Recording) -> Result<String, Error> {
    pack(address, LinkKind::Run, &recording.to_ron()?)
}

pub(super) fn pack(address: &str, kind: LinkKind, text: &str) -> Result<String, Error> {
    let too_large =
        || ErrorKind::TooLarge.because(format!("this {} is too large for a link", kind.noun()));
    if text.len() > MOST_BYTES {
        return Err(too_large());
    }
    // With room for no more than a link holds, so that a large level is given up early.
    let mut room = vec![0; MOST_DATA / 4 * 3];
    let mut encoder = ZlibEncoder::new(Cursor::new(&mut room[..]), Compression::best());
    encoder.write_all(text.as_bytes()).map_err(|_| too_large())?;
    let length = encoder.finish().map_err(|_| too_large())?.position() as usize;
    let data = URL_SAFE_NO_PAD.encode(&room[..length]);
    Ok(format!("{address}#{}.{VERSION}.{data}{END}", kind.word()))
}

/// Whether text is meant as a link, sound or not, rather than as a file's name or a level's text.
pub fn is_link(text: &str) -> bool {
    let first_word = text.split_whitespace().next().unwrap_or_default();
    is_web_address(first_word.trim_start_matches(['<', '(', '"', '\''])) || kind_of(text).is_some()
}

fn is_web_address(text: &str) -> bool {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_lowercase());
    matches!(scheme.as_deref(), Some("http" | "https"))
}

/// A page's address as it was typed, ready for a fragment to be added.
pub fn page_address(typed: &str) -> Result<String, Error> {
    let address = typed.trim().split('#').next().unwrap_or_default();
    if !is_web_address(address) || address.contains(char::is_whitespace) {
        return Err(ErrorKind::Malformed
            .because("a page's address begins with https:// or http://, and has no spaces"));
    }
    Ok(address.to_owned())
}

/// What follows the link's `#`, less the spaces and line breaks that mail programs put in, and that a browser then escapes.
pub fn fragment_of(link: &str) -> Option<String> {
    let mut link: String = link.split_whitespace().collect();
    for space in ["%20", "%09", "%0A", "%0a", "%0D", "%0d", "%C2%A0"] {
        link = link.replace(space, "");
    }
    // The words before a link may have a `#` of their own.
    let start = ["#level.", "#run."].iter().find_map(|start| link.find(start)).or(link.find('#'))?;
    Some(link[start + 1..].to_owned())
}

pub(super) fn kind_of(link: &str) -> Option<LinkKind> {
    let fragment = fragment_of(link)?;
    let (word, _) = fragment.split_once('.')?;
    [LinkKind::Level, LinkKind::Run].into_iter().find(|kind| kind.word() == word)
}

/// The text of the file in a link of this kind.
pub(super) fn unpack(link: &str, wanted: LinkKind) -> Result<String, Error> {
    let Some(kind) = kind_of(link) else {
        return Err(ErrorKind::Malformed.because(
            "this link holds no level or recording: it should go on with #level. or #run.",
        ));
    };
    if kind != wanted {
        let cause = format!("this link is to a {}, not a {}", kind.noun(), wanted.noun());
        return Err(ErrorKind::Unsupported.because(cause));
    }
    let fragment = fragment_of(link).unwrap_or_default();
    let mut parts = fragment.splitn(3, '.').skip(1);
    let (Some(version), Some(rest)) = (parts.next(), parts.next()) else { return Err(cut_short()) };
    files::check_version("link", version.parse().map_err(|_| damaged())?, VERSION)?;
    let (data, _) = rest.split_once(END).ok_or_else(cut_short)?;
    if data.len() > MOST_DATA {
        return Err(
            ErrorKind::TooLarge.because("this link is longer than the limit of 100,000 characters")
        );
    }
    inflate(&URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?)
}

fn inflate(packed: &[u8]) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let mut decoder = ZlibDecoder::new(packed).take(MOST_BYTES as u64 + 1);
    decoder.read_to_end(&mut bytes).map_err(|_| damaged())?;
    if bytes.len() > MOST_BYTES {
        return Err(
            ErrorKind::TooLarge.because("this link unpacks to more than the limit of 4 MiB")
        );
    }
    String::from_utf8(bytes).map_err(|_| damaged())
}

fn cut_short() -> Error {
    ErrorKind::Malformed.because("this link is cut short: a whole one ends with .end")
}

fn damaged() -> Error {
    ErrorKind::Malformed.because("this link is damaged: some of its characters are lost or changed")
}
