use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Id;

/// A hash that is the same on every platform. It is written as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hash(u64);

impl Hash {
    pub(crate) fn of(value: &impl Serialize) -> Self {
        Self(xxh3_64(&postcard::to_allocvec(value).expect("state is plain data")))
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<Hash> for String {
    fn from(hash: Hash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for Hash {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}

/// A hash of each part of a store, so that a difference can be named.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(pub(crate) BTreeMap<Id, Hash>);

impl Digest {
    /// One hash of everything.
    pub fn total(&self) -> Hash {
        Hash::of(self)
    }

    /// The components, or other parts of the state, in which the two differ.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        let only_in_other = other.0.keys().filter(|part| !self.0.contains_key(*part));
        let changed = self.0.keys().filter(|part| self.0.get(*part) != other.0.get(*part));
        changed.chain(only_in_other).map(Id::as_str).collect()
    }
}
