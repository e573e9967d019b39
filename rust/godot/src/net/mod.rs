//! What vehicles and props share of replication: messages, roles, and a replica's motion.

pub mod role;

mod follower;
mod message;

pub use follower::Follower;
pub use message::{as_message, read_keys, read_value, write_keys, write_value};
