//! XML, for Tiled and SVG.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use xmlparser::{ElementEnd, EntityDefinition, Token, Tokenizer};

use crate::{Error, ErrorKind, files};

/// Readers recurse into elements, so this keeps them within the stack.
pub const MAX_DEPTH: usize = 100;

/// Each takes about 100 bytes once parsed, however short it is in the file.
const MAX_ELEMENTS: usize = 4_000_000;

/// Parses XML, once a pass that does not recurse or expand anything has found it safe to.
pub fn parse(text: &str) -> Result<Document<'_>, Error> {
    let mut depth = 0usize;
    let mut elements = 0;
    let mut longest_entity = 0;
    for token in Tokenizer::from(text).map_while(Result::ok) {
        match token {
            Token::ElementStart { .. } => elements += 1,
            Token::ElementEnd { end: ElementEnd::Open, .. } => depth += 1,
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth = depth.saturating_sub(1),
            Token::EntityDeclaration {
                definition: EntityDefinition::EntityValue(value), ..
            } => {
                if value.contains(['&', '<']) {
                    return Err(ErrorKind::Unsupported.because(
                        "an XML entity holds markup or other entities, which is not read",
                    ));
                }
                longest_entity = longest_entity.max(value.len());
            }
            _ => {}
        }
        if elements > MAX_ELEMENTS {
            return Err(
                ErrorKind::TooLarge.because("more than the limit of 4,000,000 XML elements")
            );
        }
        if depth > MAX_DEPTH {
            return Err(ErrorKind::TooLarge
                .because(format!("elements are nested more than the limit of {MAX_DEPTH} deep")));
        }
    }
    if longest_entity.saturating_mul(text.matches('&').count()) > files::MAX_BYTES {
        return Err(ErrorKind::TooLarge
            .because(format!("with its entities expanded, {}", files::too_large())));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        let has_ended_early = matches!(
            error,
            roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode
        );
        let ends_inside_a_tag = depth > 0 && !text.trim_end().ends_with('>');
        if has_ended_early || ends_inside_a_tag {
            ErrorKind::Malformed.because("the file is cut off").at(text.lines().count(), 1)
        } else {
            ErrorKind::Malformed.because(format!("not well-formed XML: {error}"))
        }
    })
}

/// An error at this element.
pub fn fault(node: Node, cause: impl std::fmt::Display) -> Error {
    let place = node.document().text_pos_at(node.range().start);
    ErrorKind::Malformed.because(cause).at(place.row as usize, place.col as usize)
}

pub fn number<T: FromStr>(node: Node, name: &str) -> Result<Option<T>, Error> {
    let parse = |text: &str| {
        text.trim().parse().map_err(|_| {
            fault(node, format!("{name}={text:?} is not a number of the kind it must be"))
        })
    };
    node.attribute(name).map(parse).transpose()
}

pub fn text(node: Node, name: &str) -> Option<String> {
    node.attribute(name).map(str::to_owned)
}

pub fn children<'a, 'input>(
    node: Node<'a, 'input>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.tag_name().name() == name)
}
