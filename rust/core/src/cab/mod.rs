//! What is seen and heard of a vehicle. All of it follows from the replicated state.

mod alarm;
mod estimate;
mod grips;
mod panel;
mod states;
mod voices;

pub use alarm::{Beat, DoorAlarm};
pub use estimate::Estimate;
pub use grips::steering_grips;
pub use panel::{Rect, zones};
pub use states::{Playhead, Sense, State, States};
pub use voices::{Fader, Roll, Shocks};
