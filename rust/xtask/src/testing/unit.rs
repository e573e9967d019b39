//! Runs the Rust unit tests, so that they count in the same totals.

use anyhow::Result;

use super::outcome::{Outcome, Verdict};
use crate::process;

pub fn run(filter: &str) -> Result<Vec<Outcome>> {
    println!("Running the unit tests");
    let mut cargo = process::cargo();
    cargo.args(["test", "--workspace", "--no-fail-fast", "--", filter]);
    let process::Captured { lines, status } = process::capture(cargo)?;
    let mut outcomes: Vec<_> = lines.iter().filter_map(|line| parse(line)).collect();
    if !status.success() {
        lines.iter().for_each(|line| println!("{line}"));
        if outcomes.iter().all(|test| test.verdict != Verdict::Failed) {
            outcomes.push(Outcome::failed("cargo test".into(), vec![status.to_string()]));
        }
    }
    Ok(outcomes)
}

fn parse(line: &str) -> Option<Outcome> {
    let (name, result) = line.strip_prefix("test ")?.split_once(" ... ")?;
    let verdict = match result {
        "ok" => Verdict::Passed,
        _ if result.starts_with("ignored") => Verdict::Skipped,
        _ => Verdict::Failed,
    };
    Some(Outcome::new(name.to_owned(), verdict))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_test_line_is_one_outcome() {
        let verdict = |line| parse(line).map(|test| test.verdict);
        assert_eq!(verdict("test a::b ... ok"), Some(Verdict::Passed));
        assert_eq!(verdict("test a::b ... FAILED"), Some(Verdict::Failed));
        assert_eq!(verdict("test a ... ignored, slow"), Some(Verdict::Skipped));
        assert_eq!(verdict("test result: ok. 3 passed; 0 failed"), None);
    }
}
