//! Messages as the engine's dictionaries.

mod message;

pub use message::{read_keys, read_value, write_keys, write_value};
