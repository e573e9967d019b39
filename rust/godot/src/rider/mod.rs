//! `VehicleRider`: what makes any player body able to use vehicles.

mod aim;
mod bindings;
mod class;
mod controls;
mod prompts;
mod ride;
mod view;
