//! Where things are in the checkout.

use std::env;
use std::path::PathBuf;

/// Where the addon sits, in the checkout, in the zip and in any project.
pub const ADDON: &str = "addons/vehicle";
pub const MANIFEST: &str = "vehicle.gdextension";

pub fn root() -> PathBuf {
    let mut folder = env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    folder.pop();
    folder.pop();
    folder
}

pub fn addon() -> PathBuf {
    root().join(ADDON)
}

pub fn demo_project() -> PathBuf {
    root().join("demo_project")
}

pub fn test_project() -> PathBuf {
    root().join("tests")
}

pub fn script(name: &str) -> PathBuf {
    root().join("rust/xtask/scripts").join(name)
}

/// A file or folder that xtask may make again at any time.
pub fn scratch(name: &str) -> PathBuf {
    root().join("target/xtask").join(name)
}
