//! The tree of a player's openings, one position at a time.

use serde_json::{Value, json};
use stratagem_explain::views::Step;

use super::{OWN, SCORE, Score};
use crate::Result;
use crate::library::Library;
use crate::place::{Board, Place, legal_move};

/// The moves that followed a line in the games in which a player had a colour.
pub fn branches(
    library: &Library,
    player: Option<&str>,
    colour: &str,
    line: &str,
) -> Result<Value> {
    let moves: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
    let prefix: String = moves.iter().map(|it| format!("{it} ")).collect();
    let position = Place { fen: None, moves }.position()?;
    let query = format!(
        "SELECT substr(rest, 1, instr(rest, ' ') - 1), {SCORE} FROM
            (SELECT substr(line, length(?3) + 1) AS rest, colour, score FROM sides
            WHERE {OWN} AND colour = ?2 AND score IS NOT NULL AND substr(line, 1, length(?3)) = ?3)
        WHERE rest <> '' GROUP BY 1 ORDER BY 3 DESC, 1"
    );
    let scores =
        library.all(&query, (library.player(player)?.keys, colour, prefix), Score::read)?;
    let branch = |score: &Score| {
        let step = Step::new(position.chess(), legal_move(&position, &score.name).ok()?);
        Some(json!({ "step": step, "score": score }))
    };
    Ok(
        json!({ "board": Board::of(&position), "branches": scores.iter().filter_map(branch).collect::<Vec<_>>() }),
    )
}
