//! JSON, for Tiled and LDtk.

use serde::de::DeserializeOwned;

use crate::{Error, ErrorKind};

/// Reads JSON, with an error that has the place apart from the cause.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the file is cut off",
            Some((cause, _)) => cause,
            None => &message,
        };
        ErrorKind::Malformed.because(cause).at(error.line(), error.column())
    })
}
