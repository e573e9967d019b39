//! Starting other programs, with no shell in between.

use std::env;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::paths;

/// The runner's tick limit cannot end a loop that never lets a tick pass; this does.
const SILENCE_LIMIT: Duration = Duration::from_secs(600);

/// A finished program's standard output and error, in the order written.
pub struct Captured {
    pub lines: Vec<String>,
    pub status: ExitStatus,
}

pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(paths::root());
    command
}

/// Runs a program on this terminal. It must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    let program = command.get_program().display();
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}

pub fn capture(mut command: Command) -> Result<Captured> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| cannot_start(&command))?;
    // The command holds the pipe's writing end, and the reader waits for that to close.
    drop(command);

    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().to_owned()))
    });
    let mut lines = Vec::new();
    loop {
        match receiver.recv_timeout(SILENCE_LIMIT) {
            Ok(line) => lines.push(line),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                lines.push(format!("ERROR: stopped after {SILENCE_LIMIT:?} of silence"));
                child.kill()?;
                break;
            }
        }
    }
    let status = child.wait()?;
    Ok(Captured { lines, status })
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
