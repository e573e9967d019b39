//! Fetches Godot on Debian, whose stable releases have none that is new enough.

use std::path::{self, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::{files, paths, process};

pub fn is_this_system() -> bool {
    fs::read_to_string("/etc/os-release").is_ok_and(|release| release.lines().any(|line| line == "ID=debian"))
}

/// The cached executable, fetched first if need be.
pub fn fetch() -> Result<PathBuf> {
    let folder = path::absolute(cache_folder()?)?;
    let executable = folder.join("bin/godot");
    if !executable.exists() {
        let _lock = files::lock(&folder.join("fetch.lock"))?;
        // Another xtask may have fetched it while this one waited.
        if !executable.exists() {
            eprintln!("Fetching Godot from Debian testing into {}", folder.display());
            let script = paths::script("fetch-godot.sh");
            process::run(Command::new("bash").arg(script).arg(&folder))?;
        }
    }
    Ok(executable)
}

fn cache_folder() -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|v| !v.is_empty()).map(PathBuf::from);
    let caches = variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    variable("GODOT_CACHE")
        .or_else(|| Some(caches?.join("godot-debian")))
        .context("there is no home folder: set GODOT_CACHE")
}
