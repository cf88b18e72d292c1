//! Data generation for the NNUE: cheap games of alpha-beta against itself.

use fastrand::Rng;
use shakmaty::{Move, Position as _};
use stratagem_core::{Budget, Position};
use stratagem_search::board::PackedMove;
use stratagem_search::{Report, Request, Searcher, Weights};

use crate::training::game_file::{GameRecord, MoveRecord};

const OPENING_PLIES: std::ops::RangeInclusive<u8> = 6..=9;
/// An opening that leaves a larger lead, in centipawns, is drawn again.
const LARGEST_OPENING_LEAD: i32 = 300;
const OPENING_NODES: u64 = 200;
/// An iteration that was begun may take this many times the nodes of a move.
const HARD_LIMIT_FACTOR: u64 = 8;
/// One game in so many is played out, so that a network also sees how a won game is finished.
const GAMES_PER_WHOLE_GAME: u8 = 6;
const WINNING_SCORE: i16 = 900;
const PLIES_TO_WIN: usize = 4;
const LEVEL_SCORE: i16 = 12;
const PLIES_TO_DRAW: usize = 12;
const FIRST_PLY_TO_DRAW: usize = 70;
/// So many plies with no capture or pawn move are taken for a draw.
const IDLE_PLIES: u32 = 50;
const LONGEST_GAME: usize = 500;

/// A soft node limit: the iteration that passes it is the last.
pub fn search_soft_nodes(searcher: &mut Searcher, position: &Position, nodes: u64) -> Report {
    let moves = position.legal_moves();
    let request = Request { soft_node_limit: nodes, ..Request::new(position, &moves) };
    searcher.search(
        &request,
        &mut Budget::of_nodes(nodes.saturating_mul(HARD_LIMIT_FACTOR)),
        &mut |_| {},
    )
}

pub fn searcher_for(weights: &Weights, nodes: u64) -> Searcher {
    Searcher::for_budget(
        weights.clone(),
        &Budget::of_nodes(nodes.saturating_mul(4 * HARD_LIMIT_FACTOR)),
    )
}

/// A few random moves that leave a game to play, as a searcher sees it.
pub fn opening(
    searcher: &mut Searcher,
    start: &Position,
    random: &mut Rng,
) -> (Position, Vec<Move>) {
    let mut largest_lead = LARGEST_OPENING_LEAD;
    while largest_lead < i32::from(i16::MAX) {
        let (position, moves) = random_moves(start, random.u8(OPENING_PLIES), random);
        let mut lead = || search_soft_nodes(searcher, &position, OPENING_NODES).score.0.abs();
        if position.ending().is_none() && lead() <= largest_lead {
            return (position, moves);
        }
        // A lopsided start, or weights on another scale, may leave no opening level.
        largest_lead += largest_lead / 64;
    }
    (start.clone(), Vec::new())
}

/// Fewer, if the game ends.
pub fn random_moves(start: &Position, plies: u8, random: &mut Rng) -> (Position, Vec<Move>) {
    let (mut position, mut moves) = (start.clone(), Vec::new());
    while moves.len() < usize::from(plies) && position.ending().is_none() {
        let legal = position.legal_moves();
        moves.push(legal[random.u32(..legal.len() as u32) as usize]);
        position = position.play(moves[moves.len() - 1]);
    }
    (position, moves)
}

pub fn play(weights: &Weights, nodes: u64, random: &mut Rng) -> GameRecord {
    let mut searcher = searcher_for(weights, nodes);
    let (start, opening) = opening(&mut searcher, &Position::default(), random);
    let opening = opening.into_iter().map(|legal| PackedMove::pack(legal).0).collect();
    let (turns, result) = play_out(start, random.u8(..GAMES_PER_WHOLE_GAME) == 0, |position| {
        let Report { line, score, .. } = search_soft_nodes(&mut searcher, position, nodes);
        Some((line[0], score.0))
    });
    GameRecord { opening, turns, result }
}

/// Asks for each move and its score, and returns White's result. A side with no answer resigns.
pub fn play_out(
    mut position: Position,
    is_whole: bool,
    mut choose: impl FnMut(&Position) -> Option<(Move, i32)>,
) -> (Vec<MoveRecord>, i8) {
    let mut turns = Vec::new();
    let result = loop {
        let early = || adjudicated(&position, &turns).filter(|_| !is_whole);
        if let Some(result) = ended(&position, turns.len() >= LONGEST_GAME).or_else(early) {
            break result;
        }
        let Some((chosen, score)) = choose(&position) else { break -1 };
        turns.push(MoveRecord {
            played: PackedMove::pack(chosen).0,
            score: score as i16,
            visits: Vec::new(),
        });
        position = position.play(chosen);
    };
    (turns, position.turn().fold_wb(result, -result))
}

/// The result for the side to move. A game that is too long is drawn.
pub(crate) fn ended(position: &Position, is_too_long: bool) -> Option<i8> {
    (is_too_long || position.ending().is_some()).then(|| -i8::from(position.chess().is_checkmate()))
}

/// For the side to move, when the last scores leave no doubt.
fn adjudicated(position: &Position, turns: &[MoveRecord]) -> Option<i8> {
    let all = |plies: usize, holds: fn(i16) -> bool| {
        let mut scores = turns.iter().rev().zip([-1, 1].into_iter().cycle()).take(plies);
        turns.len() >= plies && scores.all(|(turn, sign)| holds(turn.score * sign))
    };
    if all(PLIES_TO_WIN, |score| score >= WINNING_SCORE) {
        Some(1)
    } else if all(PLIES_TO_WIN, |score| score <= -WINNING_SCORE) {
        Some(-1)
    } else {
        let is_level = all(PLIES_TO_DRAW, |score| score.abs() <= LEVEL_SCORE);
        let is_idle = position.chess().halfmoves() >= IDLE_PLIES;
        (is_idle || (is_level && turns.len() >= FIRST_PLY_TO_DRAW)).then_some(0)
    }
}
