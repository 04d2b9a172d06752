//! Before Tiled 1.2, its JSON had objects where it now has lists.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::model::{Property, Tile};

#[derive(Deserialize)]
pub struct Properties(#[serde(deserialize_with = "properties")] pub Vec<Property>);

pub fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Property>, D::Error> {
    let from_entry = |name: String, value: Value| Property { name, value };
    deserializer.deserialize_any(ListOrObject { from_entry, entries: PhantomData })
}

pub fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    let from_entry = |id: u32, tile: Tile| Tile { id, ..tile };
    deserializer.deserialize_any(ListOrObject { from_entry, entries: PhantomData })
}

struct ListOrObject<K, V, F> {
    from_entry: F,
    entries: PhantomData<(K, V)>,
}

impl<'de, K, V, T, F> Visitor<'de> for ListOrObject<K, V, F>
where
    K: Deserialize<'de> + Ord,
    V: Deserialize<'de>,
    T: Deserialize<'de>,
    F: Fn(K, V) -> T,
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
        Ok(entries.into_iter().map(|(key, value)| (self.from_entry)(key, value)).collect())
    }
}
