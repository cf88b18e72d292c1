//! Insights for the terminal.

use std::fmt;

use stratagem_core::text::printable;
use stratagem_explain::filled;

use super::{ErrorRate, Insights, Motif, Score};

const MOST_TOLD: usize = 6;

fn section<T>(
    out: &mut fmt::Formatter,
    heading: &str,
    rows: &[T],
    cells: impl Fn(&T) -> (String, String),
) -> fmt::Result {
    if !rows.is_empty() {
        writeln!(out, "\n{heading}")?;
    }
    rows.iter()
        .take(MOST_TOLD)
        .map(cells)
        .try_for_each(|(name, text)| writeln!(out, "  {:44} {text}", printable(&name)))
}

impl fmt::Display for Insights {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let accuracy = self.accuracy.map(|it| format!(", accuracy {it:.0}%")).unwrap_or_default();
        writeln!(
            out,
            "{}: games {}, reviewed {}{accuracy}",
            printable(&self.player),
            self.games,
            self.reviewed
        )?;
        let motif = |it: &Motif| (it.words.clone(), format!("{:4}", it.count));
        let rate = |it: &ErrorRate| {
            (it.name.clone(), format!("{:4.1}  {} of {}", it.percent(), it.errors, it.moves))
        };
        let score = |it: &Score| {
            let name = if it.name == it.colour {
                it.name.clone()
            } else {
                format!("{}, as {}", it.name, it.colour)
            };
            (
                name,
                format!(
                    "{:3.0}%  +{} ={} -{}",
                    it.percent(),
                    it.wins,
                    it.draws,
                    it.games - it.wins - it.draws
                ),
            )
        };
        section(out, "Motifs allowed", &self.allowed, motif)?;
        section(out, "Motifs missed", &self.missed, motif)?;
        section(out, "Mistakes and blunders in a hundred moves, by phase", &self.phases, rate)?;
        section(out, "The same, by the time left", &self.clock, rate)?;
        section(out, "Score by colour", &self.colours, score)?;
        section(out, "Score by opening", &self.openings, score)?;
        section(out, "Score by structure", &self.structures, score)?;
        writeln!(out, "\n{}", if self.is_own { "To work on" } else { "Weak spots" })?;
        for (advice, number) in self.advice.iter().zip(1..) {
            let text = printable(&format!("{}. {}", advice.title, advice.text));
            writeln!(out, "{}", filled(&text, &format!("  {number}. "), 5))?;
        }
        self.caveat.iter().try_for_each(|it| writeln!(out, "  {it}"))
    }
}
