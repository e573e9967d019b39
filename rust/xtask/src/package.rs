//! Writes the zip that a user unpacks into a project.

use std::fs::{self, File};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::godot::Precision;
use crate::library::{self, Flavour, Target};
use crate::{addon, files, notices, paths};

/// Builds the optimised libraries, and returns the zip's path.
pub fn run(target: &Target) -> Result<PathBuf> {
    // Staged apart, so that no debug library from `addons/vehicle/bin` is shipped.
    let staged = tempfile::tempdir()?;
    library::build_into(staged.path(), target, Flavour::Editor, true)?;
    library::build_into(staged.path(), target, Flavour::Export, true)?;
    addon::add_root_files()?;
    for name in files::list(&paths::addon())? {
        if !name.starts_with("bin/") {
            files::copy(&paths::addon().join(&name), &staged.path().join(&name))?;
        }
    }
    files::write(&staged.path().join(notices::FILE), notices::text()?.as_bytes())?;
    let zip = paths::root().join(match target.precision() {
        Precision::Single => "dist/vehicle-addon.zip",
        Precision::Double => "dist/vehicle-addon-double.zip",
    });
    pack(staged.path(), &zip, CompressionMethod::Deflated)?;
    println!("Wrote {}", zip.display());
    Ok(zip)
}

/// Zips the folder `addon` as `addons/vehicle/`.
pub fn pack(addon: &Path, zip: &Path, compression: CompressionMethod) -> Result<()> {
    let options = SimpleFileOptions::default().compression_method(compression);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    // A file browser leaves hidden files about, such as `.DS_Store`.
    for name in files::list(addon)?.into_iter().filter(|name| !format!("/{name}").contains("/.")) {
        writer.start_file(format!("{}/{name}", paths::ADDON), options)?;
        writer.write_all(&fs::read(addon.join(name))?)?;
    }
    files::write(zip, writer.finish()?.get_ref())
}

pub fn unpack(zip: &Path, project: &Path) -> Result<()> {
    let unpacked = ZipArchive::new(File::open(zip)?)?.extract(project);
    unpacked.with_context(|| format!("cannot unpack {}", zip.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_zip_unpacks_to_the_addons_place_in_a_project() {
        let folder = tempfile::tempdir().unwrap();
        let [addon, zip, project] = ["addon", "a.zip", "game"].map(|name| folder.path().join(name));
        files::write(&addon.join("bin/lib.so"), b"code").unwrap();
        files::write(&addon.join("bin/.DS_Store"), b"icons").unwrap();
        pack(&addon, &zip, CompressionMethod::Deflated).unwrap();
        unpack(&zip, &project).unwrap();
        let library = "addons/vehicle/bin/lib.so";
        assert_eq!(files::list(&project).unwrap(), [library]);
        assert_eq!(fs::read(project.join(library)).unwrap(), b"code");
    }
}
