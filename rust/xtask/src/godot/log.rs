//! Picks the errors out of Godot's output.

/// Jolt says the first on a busy machine, whatever the scene, and a virtual display says the second.
const HARMLESS: [&str; 2] = ["exceeded the maximum number of jobs", "Could not set V-Sync mode"];

/// Whether the line starts an error or a warning, which indented lines may continue.
pub fn is_logged_error(line: &str) -> bool {
    line.contains("ERROR:") || line.contains("WARNING:")
}

pub fn is_panic(line: &str) -> bool {
    line.contains("[panic") || line.contains("panicked at")
}

/// Whether the line fails a run, unless a test expected it.
pub fn is_complaint(line: &str) -> bool {
    let leak = line.contains("leaked") || line.contains("Leaked");
    (is_logged_error(line) || is_panic(line) || leak) && !HARMLESS.iter().any(|text| line.contains(text))
}

/// The lines that are no part of an error or a warning.
pub fn without_errors(lines: &[String]) -> Vec<String> {
    let mut in_error = false;
    let kept = lines.iter().filter(|line| {
        in_error = is_logged_error(line) || (in_error && line.starts_with([' ', '\t']));
        !in_error
    });
    kept.cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_warning_fails_but_the_harmless_ones() {
        for line in [
            "SCRIPT ERROR: Parse Error",
            "WARNING: anything",
            "thread '<unnamed>' panicked at src/lib.rs:1:1:",
            "Leaked instance: Node:123",
        ] {
            assert!(is_complaint(line), "{line}");
        }
        let jolt = "WARNING: Jolt Physics job system exceeded the maximum number of jobs.";
        assert!(!is_complaint(jolt));
        assert!(!is_complaint("Godot Engine v4.6.3"));
    }

    #[test]
    fn an_error_goes_with_its_backtrace() {
        let lines = ["ERROR: a", "   at: b", "note: c", "  d"].map(String::from);
        assert_eq!(without_errors(&lines), ["note: c", "  d"]);
    }
}
