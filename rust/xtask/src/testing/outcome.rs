//! The result of one test.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

pub struct Outcome {
    pub name: String,
    pub verdict: Verdict,
    /// Why it failed or was skipped.
    pub reasons: Vec<String>,
    /// What it printed.
    pub output: Vec<String>,
}

impl Outcome {
    pub fn new(name: String, verdict: Verdict) -> Self {
        Self { name, verdict, reasons: Vec::new(), output: Vec::new() }
    }

    pub fn failed(name: String, reasons: Vec<String>) -> Self {
        Self { reasons, ..Self::new(name, Verdict::Failed) }
    }
}
