//! The images of a map's picture, within limits. One that cannot be used is a note, and never an error.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, ImageReader, RgbaImage};

use crate::sources::Sources;
use crate::{Error, ErrorKind};

/// Of all the images together, and again of all that is cut from them: 256 MiB each time.
pub const MOST_PIXELS: u64 = 64 << 20;

const MOST_NOTES: usize = 20;

#[derive(Default)]
pub struct Images {
    pixels: u64,
    pub notes: Vec<String>,
}

impl Images {
    pub fn read(&mut self, file: &Path, sources: &mut Sources) -> Option<Vec<u8>> {
        sources.bytes(file).map_err(|error| self.note(error.in_file(file))).ok()
    }

    /// The image's format, if its header is sound and there is room for its pixels.
    pub fn admit(&mut self, file: &Path, bytes: &[u8]) -> Option<ImageFormat> {
        self.count(bytes).map_err(|error| self.note(error.in_file(file))).ok()
    }

    pub fn decode(&mut self, file: &Path, sources: &mut Sources) -> Option<RgbaImage> {
        let bytes = self.read(file, sources)?;
        let format = self.admit(file, &bytes)?;
        let image = image::load_from_memory_with_format(&bytes, format);
        Some(image.map_err(|_| self.note(unreadable().in_file(file))).ok()?.into_rgba8())
    }

    fn count(&mut self, bytes: &[u8]) -> Result<ImageFormat, Error> {
        let format = image::guess_format(bytes).map_err(|_| unreadable())?;
        let header = ImageReader::with_format(Cursor::new(bytes), format).into_dimensions();
        let (width, height) = header.map_err(|_| unreadable())?;
        let pixels = self.pixels + u64::from(width) * u64::from(height);
        if pixels > MOST_PIXELS {
            let cause = format!(
                "at {width} by {height}, it takes the images past their limit of 64 megapixels"
            );
            return Err(ErrorKind::TooLarge.because(cause));
        }
        self.pixels = pixels;
        Ok(format)
    }

    fn note(&mut self, error: Error) {
        let note = format!("An image is not drawn: {error}.");
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

fn unreadable() -> Error {
    ErrorKind::Malformed.because("it is damaged, or is not PNG, JPEG, GIF, WebP or BMP")
}
