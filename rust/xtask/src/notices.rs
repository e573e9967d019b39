//! The licences of the crates that are linked into the libraries, which must go wherever those go.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process;

pub const FILE: &str = "THIRD_PARTY.txt";
const PREFACE: &str = "\
The libraries in bin/ hold these crates, unchanged, and Rust's standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust). Each one's source is at its address. Ship this file with a game that uses them.
The text of the MPL-2.0 is at https://mozilla.org/MPL/2.0/.
";

/// Each crate with its licence and source, and then each licence text that they carry, once.
pub fn text() -> Result<String> {
    let linked = ask_cargo("tree --package vehicle-godot --edges normal,no-proc-macro --prefix none")?;
    let metadata: Value =
        serde_json::from_str(&ask_cargo("metadata --format-version 1 --filter-platform host-tuple")?)?;
    let (mut notices, mut holders) = (format!("{PREFACE}\n"), BTreeMap::<String, Vec<&str>>::new());
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|it| !it["source"].is_null()) {
        let field = |key: &str| package[key].as_str().with_context(|| format!("{} has no {key}", package["name"]));
        let title = format!("{} v{}", field("name")?, field("version")?);
        if linked.lines().any(|line| line == title) {
            notices += &format!("{title}: {}, {}\n", field("license")?, field("repository")?);
            for licence in licence_texts(Path::new(field("manifest_path")?))? {
                holders.entry(licence).or_default().push(field("name")?);
            }
        }
    }
    for (licence, names) in holders {
        notices += &format!("\n======== {} ========\n\n{}\n", names.join(", "), licence.trim_end());
    }
    Ok(notices)
}

fn licence_texts(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().to_uppercase().contains("LICENSE") && entry.file_type()?.is_file() {
            texts.push(fs::read_to_string(entry.path())?);
        }
    }
    Ok(texts)
}

fn ask_cargo(words: &str) -> Result<String> {
    let output = process::cargo().args(words.split(' ')).output()?;
    ensure!(output.status.success(), "`cargo {words}` failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_linked_is_credited_and_the_tools_are_not() {
        let text = super::text().unwrap();
        let line = |name: &str| text.lines().find(|line| line.starts_with(&format!("{name} v")));
        assert!(line("godot-core").unwrap().ends_with("MPL-2.0, https://github.com/godot-rust/gdext"));
        assert!(line("serde_json").is_some() && text.contains("Permission is hereby granted"));
        assert_eq!([line("clap"), line("godot-macros"), line("vehicle-core")], [None; 3]);
    }
}
