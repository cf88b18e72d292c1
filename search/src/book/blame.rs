//! Chooses the move of a lost game that goes into the anti-book.

use shakmaty::{Color, Move, Position as _};
use stratagem_core::Position;
use stratagem_core::pgn::{Game, Ply};

/// Scores are cut to this many centipawns, since a fall from lost to more lost is no mistake.
const DECISIVE: i32 = 300;
/// The `Termination` tags of losses that say nothing about the moves.
const FORFEITS: [&str; 3] = ["time forfeit", "abandoned", "rules infraction"];

/// The side that lost a game on the board.
pub fn loser(game: &Game) -> Option<Color> {
    let termination = game.tag("Termination").unwrap_or_default().to_lowercase();
    Some(!game.outcome.winner()?).filter(|_| !FORFEITS.contains(&termination.as_str()))
}

/// The loser's move to avoid among the first plies of a game, with the position before it.
///
/// It is the move after which the loser's own score fell most. Where no score fell, it is the
/// last quiet move, which is the cheapest way not to play the same game again.
pub fn blamed_move(game: &Game, plies: usize) -> Option<(Position, Move)> {
    let loser: Color = !game.outcome.winner()?;
    let steps = game.steps().enumerate().take(plies);
    let choices = steps.filter(|(_, (at, _))| at.turn() == loser && at.legal_moves().len() > 1);
    let scored = choices.filter_map(|(index, (position, played))| {
        let score_drop =
            score_drop(&game.plies[index], game.plies.get(index + 2)).unwrap_or(0).max(0);
        let is_quiet = !played.is_capture() && !position.chess().is_check();
        (score_drop > 0 || is_quiet).then_some((score_drop, position, played))
    });
    // Of equals, this takes the last.
    scored
        .max_by_key(|(score_drop, ..)| *score_drop)
        .map(|(_, position, played)| (position, played))
}

/// From the score of a move to that of the loser's next. After its last, the game is lost.
fn score_drop(ply: &Ply, next: Option<&Ply>) -> Option<i32> {
    let score = |ply: &Ply| Some(ply.score()?.centipawns().clamp(-DECISIVE, DECISIVE));
    Some(score(ply)? - next.map_or(Some(-DECISIVE), score)?)
}
