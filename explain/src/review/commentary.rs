//! What a review prints of a move's reasons: the errors, and the combinations that were found.

use shakmaty::Move;
use stratagem_core::{Position, exchange};

use crate::english::verdict;
use crate::evidence::Comparison;
use crate::narrate::add_new;
use crate::reasons::{Detail, Kind, Reason, Reasoning};

/// In plies, of a line with no point to end at.
const SHOWN_PLIES: usize = 4;

/// A line with the motifs that it shows.
#[derive(Debug, Clone, Default)]
pub struct Shown {
    pub line: Vec<Move>,
    pub motifs: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Commentary {
    /// Empty unless the move is an error or a find.
    pub text: String,
    /// The play after an error, from the reply on.
    pub punishment: Shown,
    /// What should have been played instead.
    pub better: Shown,
    /// The combination that a good move begins.
    pub find: Shown,
}

impl Shown {
    /// A reason's line, which ends where its gain is on the board; or else the start of the judge's.
    fn of(reason: Option<&Reason>, judged: &[Move]) -> Shown {
        let shows_gain = |it: &&Reason| match &it.detail {
            Detail::Other(other) => matches!(other[0].detail, Detail::Gain { .. }),
            Detail::Aftermath { .. } | Detail::SlowLoss(_) => {
                exchange::net_gain(&judged[..it.line.len()]).abs() <= 1
            }
            _ => true,
        };
        let own = reason.filter(shows_gain).map(|it| it.line.clone());
        let mut motifs = Vec::new();
        add_new(&mut motifs, reason.into_iter().flat_map(Reason::motifs));
        Shown { line: own.unwrap_or_else(|| quiet_start(judged)), motifs }
    }
}

/// So much of a line as shows no gain that the text does not name.
fn quiet_start(line: &[Move]) -> Vec<Move> {
    let is_level = |&plies: &usize| exchange::net_gain(&line[..plies]).abs() <= 1;
    let plies = (1..=line.len().min(SHOWN_PLIES)).rev().find(is_level);
    line[..plies.unwrap_or(line.len().min(1))].to_vec()
}

impl Commentary {
    pub fn of(
        position: &Position,
        Comparison { best, played }: &Comparison,
        reasoning: &Reasoning,
    ) -> Commentary {
        let paragraph =
            |is_find| verdict::paragraph(position, played.line[0], reasoning, is_find, false);
        let of_kind = |kinds: &[Kind]| reasoning.reasons.iter().find(|it| kinds.contains(&it.kind));
        if reasoning.better.is_some() {
            let better = verdict::better(position, reasoning).map(|it| format!(" Better was {it}"));
            return Commentary {
                text: paragraph(false) + &better.unwrap_or_default(),
                punishment: Shown::of(of_kind(&[Kind::Allows, Kind::Ignores]), &played.line[1..]),
                better: Shown::of(of_kind(&[Kind::Misses]), &best.line),
                find: Shown::default(),
            };
        }
        match reasoning.reasons.first().filter(|it| is_find(it)) {
            Some(it) => Commentary {
                text: paragraph(true),
                find: Shown::of(Some(it), &[]),
                ..Commentary::default()
            },
            None => Commentary::default(),
        }
    }
}

/// Whether a move that is not obvious begins a combination with a motif, which wins two pawns or more.
fn is_find(Reason { position, played, detail, .. }: &Reason) -> bool {
    let Detail::Gain { combination, .. } = detail else { return false };
    let is_obvious =
        exchange::of_legal(position.board(), *played) > 1 || position.legal_moves().len() == 1;
    let has_idea = combination.points.first().is_some_and(|it| it.index == 0 && !it.is_plain());
    combination.size() > 1 && has_idea && !is_obvious
}
