//! Which item a name in the model's code refers to.
//!
//! This goes by names, visibility and the model's habits: `s` is what a rule runs on, `m` a machine and `v` a verifier. Where those
//! do not settle it, the name refers to nothing.

use super::tokens::{Class, Language, tokens};
use crate::source::{Item, Kind, SOURCE};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

static BY_NAME: LazyLock<FxHashMap<&str, Vec<&Item>>> = LazyLock::new(|| {
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    SOURCE.items.iter().filter(|item| !item.of_trait).for_each(|item| by_name.entry(item.name).or_default().push(item));
    by_name
});

/// The folders of the model. Each uses only those before it.
const LAYERS: [&str; 7] = ["classfile", "verify", "machine", "linking", "instructions", "intrinsics", "step"];

/// Methods of the standard library whose names have several words, as the model's do.
const STANDARD: [&str; 12] = [
    "is_empty",
    "is_some",
    "is_none",
    "to_string",
    "as_bytes",
    "as_slice",
    "contains_key",
    "get_mut",
    "iter_mut",
    "starts_with",
    "copy_within",
    "split_off",
];

fn folder(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

fn is_visible(item: &Item, from: &str) -> bool {
    let layer = |path| LAYERS.iter().position(|&layer| layer == folder(path));
    let declaration = item.text.trim_start();
    match item.path.strip_suffix("mod.rs") {
        _ if declaration.starts_with("pub(super)") => folder(item.path) == folder(from),
        _ if declaration.starts_with("pub") || item.owner == Some("Jvm") => layer(item.path) <= layer(from),
        Some(parent) => from.starts_with(parent),
        None => item.path == from,
    }
}

/// The one of `items` that is nearest to the file `from`. Of those equally near, it is that of the highest layer.
fn nearest(items: impl Iterator<Item = &'static Item>, from: &str) -> Option<&'static Item> {
    let shared = |item: &Item| item.path.split('/').zip(from.split('/')).take_while(|(a, b)| a == b).count();
    items.max_by_key(|item| (shared(item), LAYERS.iter().position(|&layer| layer == folder(item.path))))
}

/// The item that a comment in the file `from` means by a path such as `Machine::raise` or `crate::machine::Task`.
pub fn named(path: &str, from: &str) -> Option<&'static Item> {
    let mut words = path.trim_end_matches("()").rsplit("::");
    let (name, owner) = (words.next()?, words.next().filter(|owner| owner.starts_with(char::is_uppercase)));
    let all = || BY_NAME.get(name).into_iter().flatten().copied();
    let fits = |item: &&Item| item.owner == owner || (owner == Some("Self") && item.path == from);
    nearest(all().filter(fits), from).or_else(|| named(owner?, from))
}

/// What `name` refers to where it stands between `before` and `after` in the code of `within`.
pub fn target(within: &Item, before: &str, name: &str, after: &str) -> Option<&'static Item> {
    let visible = BY_NAME.get(name)?.iter().copied().filter(|item| is_visible(item, within.path));
    let is_call = after.starts_with('(') || after.starts_with("::<");
    let last_word = |text: &'_ str| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().map(String::from);
    let owned_by = |owners: &[&str]| {
        let of = |owner| nearest(visible.clone().filter(|item| item.owner == Some(owner)), within.path);
        owners.iter().find_map(|&owner| of(owner))
    };
    let free = visible.clone().filter(|item| item.owner.is_none());
    let found = if let Some(receiver) = before.strip_suffix('.').filter(|rest| !rest.ends_with('.')) {
        let only = || {
            let mut methods = visible.clone().filter(|item| item.owner.is_some());
            methods.next().filter(|_| methods.next().is_none() && name.contains('_') && !STANDARD.contains(&name))
        };
        let found = match last_word(receiver.trim_end())?.as_str() {
            "s" => owned_by(&["Jvm", "Machine"]),
            "current" => owned_by(&["Current", "Machine"]),
            "m" => owned_by(&["Machine"]),
            "v" => owned_by(&["Verifier"]),
            "self" => owned_by(within.owner.as_slice()),
            "heap" => owned_by(&["Heap"]),
            "frames" => owned_by(&["Frames"]),
            "" if receiver.trim_end().ends_with('?') => owned_by(&["Jvm"]).or_else(only),
            _ => only(),
        };
        found.filter(|_| is_call)
    } else if let Some(path) = before.strip_suffix("::") {
        match last_word(path)?.as_str() {
            "Self" => owned_by(within.owner.as_slice()),
            owner if owner.starts_with(char::is_uppercase) => owned_by(&[owner]),
            "super" => nearest(free, within.path),
            module => nearest(free.filter(|item| item.path.split(['/', '.']).any(|it| it == module)), within.path),
        }
    } else if name.starts_with(char::is_uppercase) {
        let is_variant = within.text.trim_start().contains("enum ") && before.ends_with("    ");
        nearest(free, within.path).filter(|_| !is_variant)
    } else {
        let is_local = ["fn ", "let "]
            .iter()
            .any(|word| within.text.split(word).skip(1).any(|rest| crate::source::identifier(rest) == name));
        nearest(free, within.path).filter(|_| is_call && !is_local)
    };
    found.filter(|&item| item != within)
}

/// The functions that `code`, a part of `within`, calls: each once, in order.
pub fn called(within: &Item, code: &str) -> Vec<&'static Item> {
    let mut called = Vec::new();
    for (at, word, _) in tokens(code, Language::Rust).filter(|token| token.2 == Class::Word) {
        let found = target(within, &code[..at], word, &code[at + word.len()..]);
        called.extend(found.filter(|item| item.kind == Kind::Function && !called.contains(item)));
    }
    called
}

/// The functions that `item` calls.
pub fn callees(item: &Item) -> Vec<&'static Item> {
    called(item, item.text)
}

/// `roots`, then the functions that they call, directly or not, through those that `follow` accepts.
pub fn reached(roots: impl IntoIterator<Item = &'static Item>, follow: impl Fn(&Item) -> bool) -> Vec<&'static Item> {
    let (mut reached, mut done) = (Vec::from_iter(roots), 0);
    while let Some(&item) = reached.get(done) {
        let new: Vec<_> = callees(item).into_iter().filter(|it| follow(it) && !reached.contains(it)).collect();
        reached.extend(new);
        done += 1;
    }
    reached
}
