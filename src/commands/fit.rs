//! `stratagem fit`.

use std::io::Write;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stratagem_lab::fit::{self, InitialWeights};
use stratagem_rules::model::Occasion;

use super::Status;
use super::batch::BatchOptions;
use super::setup::ScriptOptions;

/// The weights go to the standard output, as a script that --load reads.
#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    batch: BatchOptions,
    /// Fit only this ranking [default: the tactical ones to puzzles, manoeuvre and outlook to studies, and strategy to games]
    #[arg(long, value_name = "NAME", value_parser = occasions())]
    ranking: Option<Occasion>,
    /// Adjust the weights in use, instead of fitting them afresh; this takes far fewer problems
    #[arg(long)]
    refine: bool,
    #[command(flatten)]
    scripts: ScriptOptions,
}

fn occasions() -> impl TypedValueParser<Value = Occasion> {
    PossibleValuesParser::new(Occasion::ALL.map(Occasion::name))
        .try_map(|name| Occasion::named(&name).ok_or("no ranking has that name"))
}

pub fn run(options: &Options) -> Status {
    let mut output = crate::platform::claim_stdout()?;
    let host = options.scripts.start()?;
    let (book, mut samples) = (host.rulebook(), Vec::new());
    let status = options.batch.run_scripted(
        &host,
        |problem, scripts| fit::samples(&book, scripts, problem, options.ranking),
        |more| {
            samples.extend(more);
            Ok(())
        },
    )?;
    anyhow::ensure!(
        !samples.is_empty(),
        "{} holds no problem to learn from",
        options.batch.file.display()
    );
    let initial = if options.refine { InitialWeights::Current } else { InitialWeights::Zero };
    write!(output, "{}", fit::fit(&book, &samples, initial))?;
    Ok(status)
}
