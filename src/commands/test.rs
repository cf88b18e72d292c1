//! `stratagem test`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use stratagem_core::messages;
use stratagem_core::text::printable_lines;
use stratagem_explain::examples;
use stratagem_planner::Scripts;

use super::Status;
use super::setup::ScriptOptions;

#[derive(Args)]
pub struct Options {
    /// The scripts whose rules are checked; without any, the built-in rules are
    files: Vec<PathBuf>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let before = host.with_world(|world| world.knowledge().rules().to_vec());
    options.files.iter().try_for_each(|file| host.load(file))?;
    let (book, mut scripts) = (host.rulebook(), host.caller());
    let (mut rules, mut positions, mut failed) = (0, 0, 0);
    for rule in &book.rules {
        let origin = host.with_world(|world| world.origin("define-rule", &rule.name).cloned());
        let is_in_files =
            |file: &str| options.files.iter().any(|path| path.display().to_string() == file);
        let is_new = before.iter().all(|earlier| earlier.name != rule.name);
        if !(options.files.is_empty()
            || is_new
            || origin.as_ref().is_some_and(|origin| is_in_files(&origin.file)))
        {
            continue;
        }
        let place =
            origin.map_or_else(String::new, |origin| format!("{}:{}: ", origin.file, origin.line));
        if rule.examples.is_empty() {
            messages::warn(format_args!("{place}{} has no #:example", rule.name));
        }
        for failure in examples::failures(&book, &mut scripts, rule) {
            writeln!(output, "{}", printable_lines(&format!("{place}{} {failure}", rule.name)))?;
            failed += 1;
        }
        (rules, positions) = (rules + 1, positions + rule.examples.len());
    }
    let complaints = scripts.take_complaints();
    complaints.iter().for_each(messages::error);
    writeln!(output, "rules: {rules}, examples and near misses: {positions}, failed: {failed}")?;
    Ok(if failed == 0 && complaints.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
