//! What the page asks.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A command, with what the page wants to see after it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Query {
    pub command: String,
    /// The source file to show in place of the selected frame's.
    pub file: Option<String>,
    /// What a person has opened or asked for more of, by its key, with how many of its parts are wanted.
    opened: BTreeMap<String, usize>,
    /// The keys of the large parts that the page has already.
    known: Vec<String>,
}

/// The start of a list that may be long.
#[derive(Serialize)]
pub struct Portion<T> {
    /// The key under which the page asks for more.
    pub key: String,
    /// How many parts it was cut to.
    pub limit: usize,
    /// How many that leaves out, or 1 for an unknown number.
    pub hidden: usize,
    pub shown: T,
}

impl Query {
    /// How many parts of `key` are wanted, if it has been opened.
    pub fn opened(&self, key: &str) -> Option<usize> {
        self.opened.get(key).copied()
    }

    /// As much of `key` as is wanted, and at least `least` parts. `take` gives so many, and how many there are.
    pub fn portion<T>(&self, key: &str, least: usize, take: impl FnOnce(usize) -> (T, usize)) -> Portion<T> {
        let limit = self.opened(key).unwrap_or(0).max(least);
        let (shown, count) = take(limit);
        Portion { key: key.into(), limit, hidden: count.saturating_sub(limit), shown }
    }

    /// A large part that seldom changes. It is made only if the page does not know it.
    pub fn part<T: Serialize>(&self, key: String, make: impl FnOnce() -> T) -> Value {
        if self.known.contains(&key) { json!({"key": key}) } else { json!({"key": key, "value": make()}) }
    }
}
