//! Before Tiled 1.2, its JSON had objects where it now has lists.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Reads a list, or an object whose entries each stand for an item.
pub fn list_or_object<'de, D, K, V, T>(
    deserializer: D,
    from_entry: fn(K, V) -> T,
) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord,
    V: Deserialize<'de>,
    T: Deserialize<'de>,
{
    deserializer.deserialize_any(ListOrObject(from_entry))
}

struct ListOrObject<K, V, T>(fn(K, V) -> T);

impl<'de, K, V, T> Visitor<'de> for ListOrObject<K, V, T>
where
    K: Deserialize<'de> + Ord,
    V: Deserialize<'de>,
    T: Deserialize<'de>,
{
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_unit<E>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<T>, A::Error> {
        let entries = BTreeMap::<K, V>::deserialize(MapAccessDeserializer::new(object))?;
        Ok(entries.into_iter().map(|(key, value)| self.0(key, value)).collect())
    }
}
