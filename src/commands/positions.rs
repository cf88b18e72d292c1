//! Answers for the position that a call names, or for each on the standard input.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen, messages};

use super::Status;
use super::setup::position_from;

pub fn is_stream(words: &[String]) -> bool {
    words == ["-"]
}

/// Writes each answer as it comes. A bad position gets an error, and the rest go on.
pub fn answer_each(
    words: &[String],
    json: bool,
    output: &mut impl Write,
    mut answer: impl FnMut(&Position) -> Result<String>,
) -> Status {
    let mut status = ExitCode::SUCCESS;
    for (place, position) in positions(words) {
        match position.and_then(|position| answer(&position)) {
            Ok(text) => writeln!(output, "{text}")?,
            Err(fault) => {
                let message = format!("{place}{fault:#}");
                messages::error(&message);
                status = ExitCode::FAILURE;
                if json {
                    writeln!(output, "{}", serde_json::json!({ "error": message }))?;
                }
            }
        }
    }
    Ok(status)
}

/// Each position, with the words that place a fault in it.
fn positions(words: &[String]) -> Box<dyn Iterator<Item = (String, Result<Position>)>> {
    if !is_stream(words) {
        return Box::new(std::iter::once((String::new(), position_from(words))));
    }
    let is_skipped = |line: &String| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines =
        Lines::new(std::io::stdin()).filter(move |(_, line)| !line.as_ref().is_ok_and(is_skipped));
    Box::new(lines.map(|(number, line)| {
        let read = || {
            let reading = fen::read(&line?)?;
            reading
                .warnings
                .iter()
                .for_each(|warning| messages::warn(format_args!("line {number}: {warning}")));
            Ok(reading.position)
        };
        (format!("line {number}: "), read())
    }))
}
