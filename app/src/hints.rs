//! Three hints for a move: its idea, its piece, and the move.

use serde::{Deserialize, Serialize};
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::notation::{destination, numbered, origin};
use stratagem_explain::evidence::is_plain_motif;
use stratagem_explain::in_words;
use stratagem_explain::reasons::Kind;
use stratagem_rules::piece_name;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Hint {
    text: String,
    /// None, the piece's, or those of the move.
    squares: Vec<u8>,
}

/// `kind` and `theme` are those of the move's main reason.
pub fn hints(
    position: &Position,
    best: Move,
    kind: Option<Kind>,
    theme: Option<&str>,
    motifs: &[String],
) -> [Hint; 3] {
    let squares = [origin(best), destination(best)].map(u8::from);
    let texts = [
        idea(kind, theme, motifs),
        format!("Move {}.", piece_name(position.board(), origin(best))),
        format!("Play {}.", numbered(position.chess(), best)),
    ];
    std::array::from_fn(|it| Hint { text: texts[it].clone(), squares: squares[..it].to_vec() })
}

fn idea(kind: Option<Kind>, theme: Option<&str>, motifs: &[String]) -> String {
    let aim = match kind {
        Some(Kind::Mates) => "There is a forced mate.",
        Some(Kind::Wins) => "You can win material.",
        Some(Kind::Draws) => "You can force a draw.",
        Some(Kind::Trades) => "Look at your captures.",
        Some(Kind::Defends) => "Your opponent has a threat. Find it first.",
        Some(Kind::Threatens) => "Make a threat of your own.",
        Some(Kind::Prevents) => "Ask what your opponent wants to play, and stop it.",
        Some(Kind::Prepares) => "The move that you want needs preparing.",
        Some(Kind::Forced) => "The other moves fail. Check the reply to each.",
        _ => "Improve your position.",
    };
    let motif = motifs.iter().find(|it| !is_plain_motif(it) && *it != "mate");
    let motif = match kind {
        Some(Kind::Mates | Kind::Wins) => motif.map(String::as_str),
        _ => theme.filter(|&it| kind == Some(Kind::Positional) && it != "plan"),
    };
    match motif {
        Some(motif) => format!("{aim} The idea: {}.", in_words(motif)),
        None => aim.to_owned(),
    }
}
