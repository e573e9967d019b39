//! Reads the output of `tests/runner/main.gd`. The runner judges each test; this judges the
//! process around them.

use super::outcome::{Outcome, Verdict};
use crate::godot::log;

/// `exit_code` is `None` if a signal ended the process.
pub fn read(file: &str, lines: Vec<String>, exit_code: Option<i32>) -> Vec<Outcome> {
    let mut outcomes = Vec::new();
    let mut running: Option<Outcome> = None;
    let mut outside = Vec::new();
    let mut done = false;
    for line in lines {
        if let Some(test) = &mut running {
            if let Some(verdict) = verdict(&line) {
                outcomes.extend(running.take().map(|test| conclude(test, verdict)));
            } else if let Some(reason) = line.strip_prefix("@why ") {
                test.reasons.push(reason.to_owned());
            } else {
                test.output.push(line);
            }
        } else if let Some(name) = line.strip_prefix("@run ") {
            running = Some(Outcome::failed(format!("{file}::{name}"), Vec::new()));
        } else if line == "@done" {
            done = true;
        } else {
            outside.push(line);
        }
    }

    let ending = exit_code.map_or("a signal".into(), |code| format!("exit code {code}"));
    let complaints = outside.iter().filter(|line| log::is_complaint(line));
    let mut reasons: Vec<_> = complaints.map(|line| format!("outside any test: {line}")).collect();
    let any_failed = outcomes.iter().any(|test| test.verdict == Verdict::Failed);
    if let Some(mut test) = running {
        test.reasons.push(format!("Godot died with {ending}; the file's later tests did not run"));
        outcomes.push(test);
    } else if !done || outcomes.is_empty() {
        reasons.push(format!("Godot ended early, with {ending}"));
    } else if exit_code != Some(i32::from(any_failed)) {
        reasons.push(format!("Godot ended with {ending}"));
    }
    if !reasons.is_empty() {
        outcomes.push(Outcome { output: outside, ..Outcome::failed(file.to_owned(), reasons) });
    }
    outcomes
}

fn verdict(line: &str) -> Option<Verdict> {
    match line {
        "@pass" => Some(Verdict::Passed),
        "@fail" => Some(Verdict::Failed),
        "@skip" => Some(Verdict::Skipped),
        _ => None,
    }
}

fn conclude(mut test: Outcome, verdict: Verdict) -> Outcome {
    if verdict == Verdict::Failed {
        return test;
    }
    // A panic on a thread of Rust's own bypasses Godot's loggers.
    if let Some(panic) = test.output.iter().find(|line| log::is_panic(line)) {
        test.reasons.push(panic.clone());
        return test;
    }
    Outcome { verdict, output: log::without_errors(&test.output), ..test }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Failed, Passed, Skipped};
    use super::*;

    fn verdicts(transcript: &str, exit_code: Option<i32>) -> Vec<Verdict> {
        let lines = transcript.split('|').map(String::from).collect();
        read("f.gd", lines, exit_code).iter().map(|test| test.verdict).collect()
    }

    #[test]
    fn the_runners_verdicts_stand() {
        let run = "banner|@run a|ERROR: expected|@pass|@run b|@fail|@run c|@why x|@skip|@done";
        assert_eq!(verdicts(run, Some(1)), [Passed, Failed, Skipped]);
    }

    #[test]
    fn a_bad_ending_fails_a_file_whose_tests_passed() {
        assert_eq!(verdicts("@run a|@pass|@done", Some(0)), [Passed]);
        assert_eq!(verdicts("@run a|@pass|@done", Some(1)), [Passed, Failed]);
        assert_eq!(verdicts("@run a|@pass|@done", None), [Passed, Failed]);
        assert_eq!(verdicts("@run a|@pass", Some(0)), [Passed, Failed]);
        assert_eq!(verdicts("@run a|@pass|@run b", Some(0)), [Passed, Failed]);
        assert_eq!(verdicts("@done", Some(0)), [Failed]);
    }

    #[test]
    fn what_the_runner_cannot_see_fails_too() {
        assert_eq!(verdicts("ERROR: x|@run a|@pass|@done", Some(0)), [Passed, Failed]);
        assert_eq!(verdicts("@run a|thread panicked at x|@pass|@done", Some(0))[0], Failed);
    }
}
