//! Whether an executable is a Godot that can load the addon, and which library it needs.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

const OLDEST: (u32, u32) = (4, 6);

/// The width of an engine's vectors. A library works only in an engine of its own precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    Single,
    Double,
}

pub fn check(executable: &Path) -> Result<Precision> {
    let output = Command::new(executable).arg("--version").output();
    let output = output.with_context(|| format!("cannot start {}", executable.display()))?;
    accept(&String::from_utf8_lossy(&output.stdout)).with_context(|| format!("cannot use {}", executable.display()))
}

fn accept(output: &str) -> Result<Precision> {
    let version = output.lines().find_map(|line| Some((line, parse(line)?)));
    let (line, (major, minor)) = version.context("it prints no Godot version")?;
    ensure!(
        (major, minor) >= OLDEST,
        "it is Godot {major}.{minor}, and the addon needs {}.{} or later",
        OLDEST.0,
        OLDEST.1
    );
    let double = line.trim().split('.').any(|part| part == "double");
    Ok(if double { Precision::Double } else { Precision::Single })
}

fn parse(line: &str) -> Option<(u32, u32)> {
    let mut numbers = line.trim().split('.').map(|part| part.parse().ok());
    Some((numbers.next()??, numbers.next()??))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_from_4_6_on_are_accepted() {
        for output in [
            "4.6.stable.official.89cea1439\r\n",
            "4.6.3.stable.mono.official",
            "4.10.dev1.custom_build",
            "5.0.beta",
            "a wrapper's notice.\n4.7.stable\n",
        ] {
            assert!(accept(output).is_ok(), "{output}");
        }
    }

    #[test]
    fn the_version_tells_the_precision() {
        let precision = |output| accept(output).unwrap();
        assert_eq!(precision("4.6.3.stable.double.custom_build"), Precision::Double);
        assert_eq!(precision("4.7.stable.mono.double.custom_build.89cea1439\r\n"), Precision::Double);
        assert_eq!(precision("4.6.stable.official.89cea1439"), Precision::Single);
        assert_eq!(precision("a.double.notice\n4.6.stable.doubled"), Precision::Single);
    }

    #[test]
    fn older_versions_and_other_programs_are_refused() {
        let reason = |output| accept(output).unwrap_err().to_string();
        assert!(reason("4.5.1.stable").contains("it is Godot 4.5"));
        assert!(reason("3.6.stable").contains("it is Godot 3.6"));
        assert!(reason("bash 5.2").contains("no Godot version"));
        assert!(reason("").contains("no Godot version"));
    }
}
