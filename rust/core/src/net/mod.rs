//! The replicated state. Each key's type, channel and rounding are declared once, in [`VehicleState`];
//! updates, the full state and restoring all come from that declaration.

mod declare;
mod field;
mod outbox;
mod state;
mod wire;

pub use declare::{Channel, Declared, Key, KeySet, Pace};
pub use field::{Field, Pose, Table};
pub use outbox::Outbox;
pub use state::{VehicleKey, VehicleState};
pub use wire::Wire;
