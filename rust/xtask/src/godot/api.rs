//! Asks an editor for its API, which a double-precision library is compiled against.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Godot;
use crate::{files, paths, process};

/// The path of a JSON file that describes `godot`'s classes.
pub fn dump_api(godot: &Godot) -> Result<PathBuf> {
    let folder = tempfile::tempdir()?;
    let mut command = godot.headless(folder.path());
    command.arg("--dump-extension-api");
    let process::Captured { lines, status } = process::capture(command)?;
    ensure!(status.success(), "{}\ndumping Godot's API ended with {status}", lines.join("\n"));
    let api = fs::read(folder.path().join("extension_api.json")).context("Godot did not write its API")?;

    // Named by its content, because godot-rust makes its bindings again only when the path changes.
    let mut hasher = DefaultHasher::new();
    api.hash(&mut hasher);
    let path = paths::scratch(&format!("api-{:x}.json", hasher.finish()));
    files::write(&path, &api)?;
    Ok(path)
}
