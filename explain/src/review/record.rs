//! A review as JSON, and as text for the terminal.

use serde::Serialize;
use shakmaty::Move;
use stratagem_core::notation::{coordinates, san};
use stratagem_core::text::printable;

use super::{Review, Verdict};
use crate::english::{filled, in_words, verdict};
use crate::explanation::ReasonJson;
use crate::games::heading;
use crate::scale::{self, Judgement};

/// Its fields are the JSON of `stratagem review`, which `docs/review.md` describes.
#[derive(Serialize)]
struct Record<'a> {
    game: usize,
    ply: usize,
    fen: String,
    #[serde(rename = "move")]
    coordinates: String,
    san: String,
    judgement: Judgement,
    better: Option<String>,
    motifs: Vec<&'a str>,
    text: String,
    reasons: Vec<ReasonJson>,
    better_reasons: Vec<ReasonJson>,
    allowed: &'a [String],
    missed: &'a [String],
    punishment: Vec<String>,
    better_line: Vec<String>,
    chances_before: f64,
    chances_after: f64,
    accuracy: f64,
}

pub(super) fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

impl Verdict {
    /// For a move that is neither an error nor a find.
    pub(super) fn plain_text(&self) -> String {
        verdict::paragraph(&self.position, self.played(), &self.reasoning, false, true)
    }

    fn record(&self, game: usize) -> Record<'_> {
        let (chess, told, [before, after]) =
            (self.position.chess(), &self.commentary, self.chances());
        let written = |line: &[Move]| line.iter().map(|&legal| coordinates(chess, legal)).collect();
        Record {
            game,
            ply: self.index + 1,
            fen: self.position.fen(),
            coordinates: coordinates(chess, self.played()),
            san: san(chess, self.played()),
            judgement: self.judgement,
            better: told.better.line.first().map(|&better| coordinates(chess, better)),
            motifs: self.motifs(),
            text: if told.text.is_empty() { self.plain_text() } else { told.text.clone() },
            reasons: ReasonJson::all(&self.reasoning.reasons),
            better_reasons: ReasonJson::all(self.reasoning.better.as_deref().unwrap_or_default()),
            allowed: &told.punishment.motifs,
            missed: &told.better.motifs,
            punishment: written(&told.punishment.line),
            better_line: written(&told.better.line),
            chances_before: tenths(before),
            chances_after: tenths(after),
            accuracy: tenths(scale::accuracy(self.comparison.loss())),
        }
    }

    fn paragraph(&self) -> String {
        let [before, after] = self.chances();
        let lead = match self.judgement.is_error() {
            true => format!("  {before:3.0}% to {after:2.0}%  "),
            false => format!("  {after:10.0}%  "),
        };
        let motifs: Vec<String> = self.motifs().into_iter().map(in_words).collect();
        let motifs =
            if motifs.is_empty() { String::new() } else { format!("[{}]", motifs.join(", ")) };
        filled(&format!("{} {motifs}", self.commentary.text), &lead, lead.len())
    }
}

impl Review {
    /// One object for each judged move.
    pub fn json_lines(&self) -> serde_json::Result<String> {
        let line =
            |verdict: &Verdict| Ok(serde_json::to_string(&verdict.record(self.number))? + "\n");
        self.judged().map(line).collect()
    }

    /// The moves that there is something to say about, each with the mover's winning chances.
    pub fn for_terminal(&self) -> String {
        let told = self.judged().filter(|verdict| !verdict.commentary.text.is_empty());
        let mut lines: Vec<String> = told.map(Verdict::paragraph).collect();
        lines.extend(lines.is_empty().then(|| "  No error was found.".to_owned()));
        let heading = printable(&heading(&self.game));
        let story = Some(printable(&self.story()))
            .filter(|it| !it.is_empty())
            .map(|it| filled(&it, "  ", 2) + "\n\n");
        format!(
            "Game {}: {heading}\n\n{}{}\n\n",
            self.number,
            story.unwrap_or_default(),
            lines.join("\n")
        )
    }
}
