//! All of a level's vehicles and props together: on the network, and in a save.

mod census;
mod network;
mod object;
mod save;
mod snapshot;
