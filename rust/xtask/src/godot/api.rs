//! Asks an editor for its API, which a double-precision library is compiled against.

use std::fs;

use anyhow::{Context, Result, ensure};

use super::Godot;
use crate::process;

/// The JSON that describes `godot`'s classes.
pub fn dump_api(godot: &Godot) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let mut command = godot.headless(folder.path());
    command.arg("--dump-extension-api");
    let process::Captured { lines, status } = process::capture(command)?;
    ensure!(status.success(), "{}\ndumping Godot's API ended with {status}", lines.join("\n"));
    fs::read(folder.path().join("extension_api.json")).context("Godot did not write its API")
}
