//! JSON, for Tiled and LDtk.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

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

/// For a field that no wall depends on: a value of the wrong type counts as none, and is no error.
pub fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(T::deserialize(serde_json::Value::deserialize(deserializer)?).unwrap_or_default())
}
