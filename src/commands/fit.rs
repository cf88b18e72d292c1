//! `stratagem fit`.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use stratagem_core::text::quoted;
use stratagem_lab::suite::Problem;
use stratagem_lab::{fit, scorer};
use stratagem_lisp::Host;
use stratagem_planner::Scripts;

use super::Status;
use super::batch::BatchOptions;
use super::setup::{ScriptOptions, WrongCall};

/// The weights go to the standard output, as a script that --load reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// Fit the weights of this scorer, such as goals, instead of the rankings
    #[arg(long, value_name = "NAME")]
    scorer: Option<String>,
    #[command(flatten)]
    scripts: ScriptOptions,
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let (status, script) = match &options.scorer {
        Some(name) => {
            if !host.with_world(|world| world.knowledge().scorers.contains(name)) {
                return Err(WrongCall(format!(
                    "no script has registered a scorer named {}",
                    quoted(name)
                ))
                .into());
            }
            let (status, choices) = gather(options, &host, |problem, scripts| {
                Vec::from_iter(scorer::choice(name, scripts, problem))
            })?;
            (status, scorer::fit(&choices))
        }
        None => {
            let book = host.rulebook();
            let (status, lessons) =
                gather(options, &host, |problem, scripts| fit::lessons(&book, scripts, problem))?;
            (status, fit::fit(&book, &lessons))
        }
    };
    write!(output, "{script}")?;
    Ok(status)
}

fn gather<T: Send>(
    options: &Options,
    host: &Host,
    learn: impl Fn(&Problem, &mut dyn Scripts) -> Vec<T> + Sync,
) -> Result<(ExitCode, Vec<T>)> {
    let mut lessons = Vec::new();
    let status = options.batch.run_scripted(host, learn, |more| {
        lessons.extend(more);
        Ok(())
    })?;
    anyhow::ensure!(
        !lessons.is_empty(),
        "{} holds no problem to learn from",
        options.batch.file.display()
    );
    Ok((status, lessons))
}
