//! `cargo xtask test`.

mod cases;
mod engine;
mod main_job;
mod outcome;
mod report;
mod runner_check;
mod transcript;
mod unit;

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};
use clap::Args;

use crate::godot::{self, Godot};
use crate::{addon, paths};
use cases::CaseFile;
pub use engine::Engine;
use outcome::Outcome;
use report::Report;

#[derive(Args)]
pub struct Options {
    /// Run only the tests whose `subject/file.gd::name` holds this; `main_job` runs the main job
    filter: Option<String>,
    /// Use only this physics engine
    #[arg(long)]
    engine: Option<Engine>,
    /// Use the library that was built last
    #[arg(long)]
    no_build: bool,
    /// Leave out the Rust unit tests
    #[arg(long)]
    no_unit: bool,
    /// Show all that each test prints
    #[arg(long)]
    verbose: bool,
}

pub fn run(options: &Options) -> Result<Report> {
    let godot = Godot::find()?;
    addon::prepare(&godot, options.no_build)?;
    let filter = options.filter.as_deref().unwrap_or_default();
    // The slow extras run only when the filter starts with their name, or there is none.
    let wants = |subject| filter.is_empty() || filter.starts_with(subject);
    let engines = options.engine.map_or(Engine::BOTH.to_vec(), |only| vec![only]);
    let report = Report::new(options.verbose);

    if !options.no_unit {
        report.add("unit", unit::run(filter)?);
    }
    let project = paths::test_project();
    import(&godot, &project, &report)?;
    if wants("runner") {
        report.add("runner", runner_check::run(&godot, &project)?);
    }
    let files = cases::find(&project, "cases", filter)?;
    run_files(&godot, &project, &files, &engines, &report)?;
    if wants(main_job::FOLDER) {
        let project = main_job::project_from_checkout()?;
        run_main_job(&godot, project.path(), filter, &engines, &report)?;
    }
    ensure!(!report.is_empty(), "no test matches `{filter}`");
    Ok(report)
}

/// Runs the main job on a finished zip.
pub fn check_package(zip: &Path) -> Result<Report> {
    let report = Report::new(true);
    let project = main_job::project_from_zip(zip)?;
    run_main_job(&Godot::find()?, project.path(), "", &Engine::BOTH, &report)?;
    Ok(report)
}

fn run_main_job(godot: &Godot, project: &Path, filter: &str, engines: &[Engine], report: &Report) -> Result<()> {
    import(godot, project, report)?;
    let files = cases::find(project, main_job::FOLDER, filter)?;
    run_files(godot, project, &files, engines, report)
}

fn import(godot: &Godot, project: &Path, report: &Report) -> Result<()> {
    let complaints = godot::import(godot, project)?;
    if !complaints.is_empty() {
        let name = project.display().to_string();
        report.add("import", vec![Outcome::failed(name, complaints)]);
    }
    Ok(())
}

/// The engines run side by side, each through the files in turn.
fn run_files(godot: &Godot, project: &Path, files: &[CaseFile], engines: &[Engine], report: &Report) -> Result<()> {
    let run_under = |engine: Engine| {
        for file in files {
            report.add(engine.label(), file.run(godot, project, engine)?);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let start = |&engine| scope.spawn(move || run_under(engine));
        let threads: Vec<_> = engines.iter().map(start).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a test thread panicked"))
    })
}
