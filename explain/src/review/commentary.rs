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
    /// That is shown from the ply `start` on, but what is captured before counts too.
    fn of(reason: Option<&Reason>, judged: &[Move], start: usize) -> Shown {
        let shows_gain = |it: &&Reason| match &it.detail {
            Detail::Other(other) => matches!(other[0].detail, Detail::Gain { .. }),
            Detail::Aftermath { .. } | Detail::SlowLoss(_) => {
                is_level(&[&judged[..start], &it.line].concat())
            }
            _ => true,
        };
        let own = reason.filter(shows_gain).map(|it| it.line.clone());
        let mut motifs = Vec::new();
        add_new(&mut motifs, reason.into_iter().flat_map(Reason::motifs));
        Shown { line: own.unwrap_or_else(|| quiet_start(judged, start)), motifs }
    }
}

fn is_level(line: &[Move]) -> bool {
    exchange::net_gain(line).abs() <= 1
}

/// So much of a line as shows no gain that the text does not name. Failing that, its first move,
/// with any recapture.
fn quiet_start(line: &[Move], start: usize) -> Vec<Move> {
    let mut ends = (start + 1..=line.len().min(start + SHOWN_PLIES)).rev();
    let first_exchange = || line[start..].chunk_by(|a, b| a.to() == b.to()).next().unwrap_or(&[]);
    ends.find(|&end| is_level(&line[..end]))
        .map_or_else(first_exchange, |end| &line[start..end])
        .to_vec()
}

impl Commentary {
    pub fn of(position: &Position, played: Move, reasoning: &Reasoning) -> Commentary {
        let paragraph = |is_find| verdict::paragraph(position, played, reasoning, is_find, false);
        let of_kind = |kinds: &[Kind]| reasoning.reasons.iter().find(|it| kinds.contains(&it.kind));
        if let Some(Comparison { best, played }) = &reasoning.told {
            let better = verdict::better(position, reasoning).map(|it| format!(" Better was {it}"));
            return Commentary {
                text: paragraph(false) + &better.unwrap_or_default(),
                punishment: Shown::of(of_kind(&[Kind::Allows, Kind::Ignores]), &played.line, 1),
                better: Shown::of(of_kind(&[Kind::Misses]), &best.line, 0),
                find: Shown::default(),
            };
        }
        match reasoning.reasons.first().filter(|it| is_find(it)) {
            Some(it) => Commentary {
                text: paragraph(true),
                find: Shown::of(Some(it), &[], 0),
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

#[cfg(test)]
mod tests {
    use stratagem_core::notation;

    use super::*;

    /// Of the play after the first move of a line.
    fn shown_plies(opening: &str, line: &str) -> usize {
        let played =
            |moves: &str| notation::play_moves(&Position::default(), moves).unwrap().game().1;
        quiet_start(&played(&format!("{opening} {line}"))[played(opening).len()..], 1).len()
    }

    #[test]
    fn a_line_is_not_cut_in_the_middle_of_an_exchange() {
        let opening = "e4 e5 Nf3 Nc6 Bb5 a6";
        assert_eq!(shown_plies(opening, "Bxc6 dxc6 O-O f6 d4 exd4"), 4);
        assert_eq!(shown_plies("e4 e5 Nf3 d6", "d4 Bg4 h3 Bxf3 Qxf3"), 4);
        assert_eq!(shown_plies("e4 e5 Nf3 d6", "d4 Bg4 h3 Bxf3"), 2);
        assert_eq!(shown_plies("a4 e5", "Ra3 Bxa3 Nxa3 d5"), 2);
    }
}
