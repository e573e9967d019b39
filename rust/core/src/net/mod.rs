//! The replicated state. Each key's type, channel and rounding are declared once, in [`VehicleState`];
//! updates, the full state and restoring all come from that declaration.

mod declare;
mod field;
mod outbox;
mod state;
mod trail;
mod wire;

pub use declare::{Channel, Declared, Key, KeySet, Pace};
pub use field::{Field, Pose, Table};
pub use outbox::Outbox;
pub use state::{PartKey, PartState, PropKey, PropState, VehicleKey, VehicleState};
pub use trail::{Snapshot, Trail};
pub use wire::Wire;
