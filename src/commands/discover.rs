//! `stratagem discover`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use clap::Args;
use stratagem_lab::discover::{self, Exercise, HANDFUL, Problems, Vocabulary};
use stratagem_lisp::Host;

use super::Status;
use super::batch::BatchOptions;
use super::setup::ScriptOptions;

/// Each problem takes about ten kilobytes, and more than this tell little more.
const MOST_PROBLEMS: usize = 20_000;

/// The file has positions with their right moves (bm) and near misses (am): up to 30 examples of one
/// idea, or any number of misses from solve --epd. The rules go to the standard output, as a script that --load reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// Other problems, such as a Lichess puzzle CSV. They show what is usual, and a third of them tests each rule
    #[arg(long, value_name = "FILE")]
    on: Option<PathBuf>,
    /// The name of the rule, which is numbered if there are several
    #[arg(long, default_value = "learnt", value_parser = rule_name)]
    name: String,
    /// With more than 30 problems: how many rules to look for
    #[arg(long, value_name = "N", default_value_t = 10)]
    rules: u8,
    #[command(flatten)]
    scripts: ScriptOptions,
}

fn rule_name(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || it == '-');
    is_name
        .then(|| text.to_owned())
        .ok_or("a name begins with a letter, and has only letters, digits and hyphens")
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let (book, file) = (host.rulebook(), options.batch.file.display());
    let (vocabulary, mut status) = (Vocabulary::new(&book)?, ExitCode::SUCCESS);
    let mut read = |path: &PathBuf| {
        problems(
            &options.batch.for_file(path.clone(), MOST_PROBLEMS),
            &host,
            &vocabulary,
            &mut status,
        )
    };
    let examples = read(&options.batch.file)?;
    let others = match &options.on {
        Some(path) => read(path)?,
        None if examples.len() > HANDFUL => Vec::new(),
        None => bail!("{file} has too few problems to test a rule on; name others with --on"),
    };
    let findings = discover::discover(&book, &vocabulary, examples, others, options.rules.into())?;
    ensure!(!findings.is_empty(), "no rule for {file} holds on problems that it has not seen");
    for (finding, number) in findings.iter().zip(1..) {
        let name = if findings.len() > 1 {
            format!("{}-{number}", options.name)
        } else {
            options.name.clone()
        };
        write!(output, "{}{}", if number > 1 { "\n" } else { "" }, finding.script(&name))?;
    }
    Ok(status)
}

fn problems(
    batch: &BatchOptions,
    host: &Host,
    vocabulary: &Vocabulary,
    status: &mut ExitCode,
) -> Result<Problems> {
    let (book, mut problems) = (host.rulebook(), Problems::new());
    let own = batch.run_scripted(
        host,
        |problem, scripts| Exercise::of(problem, vocabulary, &book, scripts),
        |exercises| {
            problems.extend(Some(exercises).filter(|it| !it.is_empty()));
            Ok(())
        },
    )?;
    ensure!(
        !problems.is_empty(),
        "{} holds no position with a move to learn from",
        batch.file.display()
    );
    *status = if own == ExitCode::SUCCESS { *status } else { own };
    Ok(problems)
}
