//! A value for each seat, in an array that is quick to copy.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{MAX_SEATS, is_default};

/// A snapshot lists at least so many seats, and beyond them only up to the last that has a value.
const ALWAYS_STORED: usize = 4;

/// Seats that the table lacks have the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BySeat<T>([T; MAX_SEATS]);

impl<T: Default> FromIterator<T> for BySeat<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> BySeat<T> {
        let mut values = values.into_iter();
        BySeat(std::array::from_fn(|_| values.next().unwrap_or_default()))
    }
}

impl<T> Deref for BySeat<T> {
    type Target = [T; MAX_SEATS];

    fn deref(&self) -> &[T; MAX_SEATS] {
        &self.0
    }
}

impl<T> DerefMut for BySeat<T> {
    fn deref_mut(&mut self) -> &mut [T; MAX_SEATS] {
        &mut self.0
    }
}

impl<T: Default + PartialEq + Serialize> Serialize for BySeat<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let used = self.iter().rposition(|value| !is_default(value)).map_or(0, |last| last + 1);
        self[..used.max(ALWAYS_STORED)].serialize(serializer)
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for BySeat<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<BySeat<T>, D::Error> {
        match Vec::deserialize(deserializer)? {
            values if values.len() > MAX_SEATS => Err(de::Error::custom("too many seats")),
            values => Ok(values.into_iter().collect()),
        }
    }
}
