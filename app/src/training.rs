//! Sets an exercise, and answers a try at it.

use serde_json::{Value, json};
use shakmaty::Move;
use stratagem_core::Position;
use stratagem_core::notation::{coordinates, numbered};
use stratagem_explain::Explanation;
use stratagem_explain::games::heading;
use stratagem_explain::reasons::Kind;
use stratagem_explain::spans::spans;
use stratagem_explain::views::Step;

use crate::library::{Exercise, Library};
use crate::place::{Board, legal_move};
use crate::{Coach, Fault, Result, cards};

/// Enough to see what the review saw. A limit of nodes gives a move the same answer each time.
const NODES: u64 = 700_000;

/// The position with its history, the move that was played, and the game's heading.
fn scene(library: &Library, exercise: &Exercise) -> Result<(Position, Move, String)> {
    let (game, index) = (library.game(exercise.game)?, exercise.ply - 1);
    let played = game.plies.get(index).and_then(|it| it.played);
    let played =
        played.ok_or_else(|| Fault::Missing(format!("exercise {} has no move", exercise.id)))?;
    Ok((game.positions().swap_remove(index), played, heading(&game)))
}

pub fn next(library: &Library, motif: Option<&str>) -> Result<Value> {
    let set = |exercise: Exercise| {
        let (position, played, heading) = scene(library, &exercise)?;
        Ok::<_, Fault>(json!({
            "id": exercise.id, "game": exercise.game, "ply": exercise.ply, "heading": heading,
            "board": Board::of(&position), "played": numbered(position.chess(), played), "hints": exercise.hints,
        }))
    };
    Ok(
        json!({ "exercise": library.next_exercise(motif)?.map(set).transpose()?, "deck": library.deck()? }),
    )
}

/// With no move, the solution is asked for.
pub fn attempt(library: &Library, coach: &Coach, id: i64, text: Option<&str>) -> Result<Value> {
    let exercise = library.exercise(id)?;
    let (position, played, _) = scene(library, &exercise)?;
    let tried = legal_move(&position, text.unwrap_or(&exercise.sound[0]))?;
    let explanation = coach.within_nodes(NODES).explain(&position, Some(tried))?;
    let mut value = cards::explanation(&explanation)?;
    let is_sound = !explanation.is_at_fault() && tried != played;
    let is_right = is_sound || exercise.sound.contains(&coordinates(position.chess(), tried));
    if !is_right {
        return Ok(
            json!({ "isRight": false, "card": failure(&explanation, &position, tried, tried == played) }),
        );
    } else if !is_sound {
        // The review's longer search has accepted it, and this one's doubts would only confuse.
        value["card"] = json!({ "step": Step::new(position.chess(), tried), "spans": [], "rows": [], "motifs": [] });
    }
    let lesson = spans(&exercise.verdict, position.chess(), Some(played));
    Ok(json!({ "isRight": true, "card": value["card"], "lesson": lesson }))
}

/// Why a move fails, with nothing that gives the solution away.
fn failure(explanation: &Explanation, position: &Position, tried: Move, was_played: bool) -> Value {
    let (chess, name) = (position.chess(), numbered(position.chess(), tried));
    let is_fault =
        |kind| matches!(kind, Kind::Allows | Kind::Ignores | Kind::Positional | Kind::Draws);
    let fault =
        explanation.reasons.iter().find(|it| explanation.is_at_fault() && is_fault(it.kind));
    let lead = if was_played { format!("{name} is what you played. It") } else { name };
    let text = match fault {
        Some(fault) => format!("{lead} {}.", fault.text),
        None => format!("{lead} passes over something much stronger."),
    };
    let spans = spans(&text, chess, Some(tried));
    json!({ "step": Step::new(chess, tried), "spans": spans, "rows": [], "motifs": [] })
}
