//! Finding Godot, starting it, and reading what it prints.

mod debian;
mod import;
mod locate;
pub mod log;
mod version;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

pub use import::import;

/// An editor executable of a version that can load the addon.
pub struct Godot(PathBuf);

impl Godot {
    pub fn find() -> Result<Self> {
        locate::executable().map(Self)
    }

    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.arg("--path").arg(project);
        command
    }

    pub fn headless(&self, project: &Path) -> Command {
        let mut command = self.command(project);
        // Containers run as root, and any warning fails a test run.
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        command.arg("--headless");
        command
    }
}
