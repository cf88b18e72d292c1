//! Answers for the position that a call names, or for each on the standard input.

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use serde::Deserialize;
use stratagem_core::notation::play_moves;
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen, messages};

use super::Status;
use super::setup::position_from;

/// A position, and perhaps a move that is asked about.
pub struct Question {
    pub position: Position,
    pub asked: Option<String>,
}

/// A line of the standard input in JSON.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    fen: Option<String>,
    moves: Option<Vec<String>>,
    #[serde(rename = "move")]
    asked: Option<String>,
}

pub fn is_stream(words: &[String]) -> bool {
    words == ["-"]
}

/// Writes each answer as it comes. A bad position gets an error, and the rest go on.
pub fn answer_each(
    words: &[String],
    json: bool,
    output: &mut impl Write,
    mut answer: impl FnMut(&Question) -> Result<String>,
) -> Status {
    let mut status = ExitCode::SUCCESS;
    for (place, question) in questions(words) {
        match question.and_then(|question| answer(&question)) {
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
fn questions(words: &[String]) -> Box<dyn Iterator<Item = (String, Result<Question>)>> {
    if !is_stream(words) {
        let question = position_from(words).map(|position| Question { position, asked: None });
        return Box::new(std::iter::once((String::new(), question)));
    }
    let is_skipped = |line: &String| line.trim().is_empty() || line.trim_start().starts_with('#');
    let lines =
        Lines::new(std::io::stdin()).filter(move |(_, line)| !line.as_ref().is_ok_and(is_skipped));
    Box::new(lines.map(|(number, line)| {
        (
            format!("line {number}: "),
            line.map_err(Into::into).and_then(|line| question(number, line)),
        )
    }))
}

fn question(number: usize, line: String) -> Result<Question> {
    let Request { fen, moves, asked } = match line.trim_start().starts_with('{') {
        true => serde_json::from_str(&line).context("the request cannot be read")?,
        false => Request { fen: Some(line), ..Request::default() },
    };
    let reading = fen.as_deref().map(fen::read).transpose()?;
    for warning in reading.iter().flat_map(|reading| &reading.warnings) {
        messages::warn(format_args!("line {number}: {warning}"));
    }
    let start = reading.map(|reading| reading.position).unwrap_or_default();
    let position = play_moves(&start, &moves.unwrap_or_default().join(" "));
    Ok(Question { position: position.context("in the request's moves")?, asked })
}
