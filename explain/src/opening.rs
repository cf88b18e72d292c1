//! The names of openings: from a game's tags, or from Lichess's list (CC0), which the esca crate ships.

use std::fmt;

use serde::Serialize;
use shakmaty::Position as _;
use stratagem_core::Position;
use stratagem_core::pgn::Game;

/// No position of the list comes later in a game, or has fewer pieces.
const LAST_MOVE: u32 = 25;
const FEWEST_PIECES: usize = 18;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Opening {
    pub eco: Option<String>,
    pub name: String,
}

impl Opening {
    /// That of the latest position of its game that has a name.
    pub fn of_position(position: &Position) -> Option<Opening> {
        let is_early = |it: &&Position| {
            it.chess().fullmoves().get() <= LAST_MOVE
                && it.board().occupied().count() >= FEWEST_PIECES
        };
        let named =
            |it: &Position| esca::openings::lookup(&esca::Position::from_fen(&it.fen()).ok()?);
        let found = position.history().filter(is_early).find_map(named)?;
        Some(Opening { eco: Some(found.eco.to_owned()), name: found.name.to_owned() })
    }

    /// The tags come first, since they are what the game's owner knows it by.
    pub fn of_game(game: &Game) -> Option<Opening> {
        let tag = |name| game.tag(name).map(str::trim).filter(|it| !matches!(*it, "" | "?" | "-"));
        let name = tag("Opening")
            .map(|name| [name].into_iter().chain(tag("Variation")).collect::<Vec<_>>().join(": "));
        let tagged = name.map(|name| Opening { eco: tag("ECO").map(str::to_owned), name });
        tagged.or_else(|| {
            game.positions()
                .iter()
                .take(2 * LAST_MOVE as usize)
                .rev()
                .find_map(|it| Opening::of_position(&it.chess().clone().into()))
        })
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}{}",
            self.name,
            self.eco.as_ref().map(|eco| format!(" ({eco})")).unwrap_or_default()
        )
    }
}
