//! The format, the check and each importer's rules, on small files written for the purpose.

// Helpers outside `#[test]` functions should fail a test the same way.
#![allow(clippy::unwrap_used, clippy::panic)]

mod check;
mod format;
mod groups;
#[cfg(feature = "importers")]
mod imports;
