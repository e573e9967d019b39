//! The engine's form of the names that are used often, each made once.

use std::cell::RefCell;

use godot::prelude::*;

struct Made {
    /// The address and the length of the literal.
    literal: (usize, usize),
    key: Variant,
    name: StringName,
}

thread_local! {
    static MADE: RefCell<Vec<Made>> = const { RefCell::new(Vec::new()) };
}

fn made<R>(text: &'static str, read: impl FnOnce(&Made) -> R) -> R {
    let literal = (text.as_ptr().addr(), text.len());
    let make = || Made { literal, key: text.to_variant(), name: text.into() };
    // Only the main thread is told to forget them.
    if !godot::init::is_main_thread() {
        return read(&make());
    }
    MADE.with_borrow_mut(|known| {
        let index = known.binary_search_by_key(&literal, |made| made.literal).unwrap_or_else(|index| {
            known.insert(index, make());
            index
        });
        read(&known[index])
    })
}

/// Sets the key `text` of `dictionary`, which has no key of that name yet.
pub fn put(dictionary: &mut VarDictionary, text: &'static str, value: &Variant) {
    made(text, |made| dictionary.set(&made.key, value));
}

/// `text` as a dictionary's key.
pub fn key(text: &'static str) -> Variant {
    made(text, |made| made.key.clone())
}

/// `text` as the name of a signal, a member or a meta.
pub fn name(text: &'static str) -> StringName {
    made(text, |made| made.name.clone())
}

/// Lets go of them before the engine does.
pub fn forget() {
    MADE.take();
}
