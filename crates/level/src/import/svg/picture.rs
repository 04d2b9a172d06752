//! An SVG as it is shown: with its text and images, which walls have no use for.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use collision::DVec2;
use image::ImageFormat;
use percent_encoding::percent_decode_str;
use usvg::{Font, FontData, FontKey, ImageKind};

use super::prepare::{Purpose, href, prepare};
use super::{PLAIN, convert_with, origin};
use crate::Error;
use crate::import::drawing::Drawing;
use crate::import::images::Images;
use crate::import::vector::vector;
use crate::import::{beside, xml};
use crate::sources::Sources;

/// The drawing, and where its corner is in the map.
pub fn picture(
    path: &Path,
    text: &str,
    sources: &mut Sources,
    images: &mut Images,
) -> Result<(usvg::Tree, DVec2), Error> {
    let text = prepare(text, Purpose::Picture, &mut Drawing::default())?;
    let document = xml::parse(&text)?;
    let links =
        document.descendants().filter(|node| node.tag_name().name() == "image").filter_map(href);
    let mut linked = HashMap::new();
    for link in links.filter(|link| !link.trim_start().starts_with("data:")) {
        let decoded = percent_decode_str(link.trim_start_matches("file://")).decode_utf8_lossy();
        let file = beside(path, &decoded);
        linked.entry(link).or_insert_with(|| images.read(&file, sources).map(Arc::new));
    }

    let images = Mutex::new(images);
    let admit = |name: &Path, bytes: Arc<Vec<u8>>| match images
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .admit(name, &bytes)?
    {
        ImageFormat::Png => Some(ImageKind::PNG(bytes)),
        ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
        ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
        ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
        _ => None,
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| admit(path, bytes)),
        resolve_string: Box::new(|link, _, _| {
            admit(&beside(path, link), linked.get(link)?.clone()?)
        }),
    };
    let tree = convert_with(&document, PLAIN, &usvg::Resolvers { image_href, font: &OneFont })?;
    Ok((tree, vector(origin(document.root_element()).translation().to_point())))
}

/// All text is set in the panels' own font, so that it looks the same on every machine.
struct OneFont;

impl usvg::FontResolver for OneFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(epaint_default_fonts::UBUNTU_LIGHT, 0))
    }
}
