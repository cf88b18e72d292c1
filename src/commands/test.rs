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
    /// The scripts whose rules, reasons, structures and plans are checked; without any, the built-in ones are
    files: Vec<PathBuf>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let before = host.with_world(|world| {
        let sources = world
            .knowledge()
            .rules()
            .iter()
            .chain(world.knowledge().reasons())
            .chain(world.knowledge().coaching.all());
        sources.map(|source| source.name.clone()).collect::<Vec<_>>()
    });
    options.files.iter().try_for_each(|file| host.load(file))?;
    let (book, mut scripts) = (host.rulebook(), host.caller());
    let (mut rules, mut positions, mut failed) = (0, 0, 0);
    let mut check = |definer: &str,
                     name: &String,
                     examples: usize,
                     failures: &mut dyn FnMut() -> Vec<String>| {
        let origin = host.with_world(|world| world.origin(definer, name).cloned());
        let is_in_files =
            |file: &str| options.files.iter().any(|path| path.display().to_string() == file);
        let is_named =
            !before.contains(name) || origin.as_ref().is_some_and(|it| is_in_files(&it.file));
        if !(options.files.is_empty() || is_named) {
            return Ok(());
        }
        let place =
            origin.map_or_else(String::new, |origin| format!("{}:{}: ", origin.file, origin.line));
        if examples == 0 {
            messages::warn(format_args!("{place}{name} has no #:example"));
        }
        let failures = failures();
        (rules, positions, failed) = (rules + 1, positions + examples, failed + failures.len());
        failures.iter().try_for_each(|it| {
            writeln!(output, "{}", printable_lines(&format!("{place}{name} {it}")))
        })
    };
    for rule in &book.rules {
        check("define-rule", &rule.name, rule.examples.len(), &mut || {
            examples::failures(&book, &mut scripts, rule)
        })?;
    }
    for reason in &book.reasons {
        check("define-reason", &reason.name, reason.examples.len(), &mut || {
            examples::reason_failures(&book, reason)
        })?;
    }
    for (topic, name, examples, failures) in examples::coaching_failures(&book) {
        check(&format!("define-{}", topic.name()), name, examples, &mut || failures.clone())?;
    }
    let complaints = scripts.take_complaints();
    complaints.iter().for_each(messages::error);
    writeln!(output, "rules: {rules}, examples and near misses: {positions}, failed: {failed}")?;
    Ok(if failed == 0 && complaints.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
