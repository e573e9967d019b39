//! Following a route as a driver does: by the pedals and the steering alone.

mod controls;
mod driver;
mod route;

pub use driver::{Bearings, Driver, Intent, Manners};
pub use route::Route;
