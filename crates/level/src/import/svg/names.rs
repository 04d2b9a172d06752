//! The names that editors show for a drawing's elements.

use roxmltree::Node;

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The ids that are given to elements with none of their own begin so.
pub const GIVEN_ID: &str = "wallslide-shape-";

/// A name that is kept apart from the id: Inkscape's, or Illustrator's.
pub fn own_name<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attribute((INKSCAPE, "label")).or(node.attribute("data-name"))
}

/// The name that its editor shows: its own, or else its id.
pub fn label(node: Node) -> String {
    let id = node.attribute("id").filter(|id| !id.starts_with(GIVEN_ID));
    own_name(node).map_or_else(|| unescaped(id.unwrap_or_default()), str::to_owned)
}

/// Illustrator writes a character that an id cannot have as `_x`, its code and `_`.
fn unescaped(id: &str) -> String {
    let mut name = String::new();
    let mut rest = id;
    while let Some((before, after)) = rest.split_once("_x") {
        let escape = after.split_once('_').filter(|(code, _)| [2, 4].contains(&code.len()));
        let decoded = escape.and_then(|(code, next)| {
            Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, next))
        });
        name += before;
        match decoded {
            Some((character, next)) => {
                name.push(character);
                rest = next;
            }
            None => {
                name += "_x";
                rest = after;
            }
        }
    }
    name + rest
}
