//! Matches a pattern against very many positions.
//!
//! Working out a board's attacks and moves takes far longer than reading a move of a game. So the
//! first clauses are tried on the bare board, as far as they need no more.

use shakmaty::{Chess, Color, Move, Position as _, Square};

use super::fuel::MOST_TRIES;
use super::program::{Condition, Instruction};
use super::relations::NO_LEGAL_MOVE;
use super::{AttackTables, Frame, PatternError, Query, optimise};

/// A pattern that needs more on average would take hours over a collection, and is refused.
const TRIES_PER_POSITION: u64 = 500_000;

/// A position of a game, with the moves on both sides of it.
#[derive(Debug, Clone, Copy)]
pub struct Moment<'a> {
    pub chess: &'a Chess,
    pub last_move: Option<Move>,
    pub played: Option<Move>,
}

pub struct Prefilter<'a> {
    query: &'a Query,
    /// Holds wherever the query does.
    gate: Query,
    bare: AttackTables,
    frames: [Frame; 2],
    /// The tries that are left.
    allowance: u64,
}

impl<'a> Prefilter<'a> {
    pub fn new(query: &'a Query) -> Prefilter<'a> {
        let gate = Query::new(optimise::on_bare_board(query.written()), Vec::new());
        let frames = [Color::Black, Color::White].map(Frame::new);
        Prefilter {
            query,
            gate,
            bare: AttackTables::new(&Chess::default(), None),
            frames,
            allowance: MOST_TRIES.into(),
        }
    }

    /// True if the pattern surely holds nowhere that a move can be played.
    pub fn needs_the_end(&self) -> bool {
        let says_so = |step: &Instruction| matches!(step, Instruction::Check(Condition::Holds(call)) if call.word.usage == NO_LEGAL_MOVE);
        self.gate.written().iter().any(says_so)
    }

    /// The first of the sides for which the pattern holds, with the squares of its variables.
    #[inline]
    pub fn find(
        &mut self,
        moment: Moment,
        sides: &[Color],
    ) -> Result<Option<(Color, Vec<Square>)>, PatternError> {
        self.bare.show_bare(moment);
        self.allowance = (self.allowance + TRIES_PER_POSITION).min(MOST_TRIES.into());
        let mut tables = None;
        for &side in sides {
            let may_hold = self.gate.holds(&self.bare, &mut self.frames[side as usize]);
            pay(&mut self.allowance, &self.bare)?;
            if may_hold {
                let tables = tables.get_or_insert_with(|| full_tables(moment));
                let found = self.query.matches(tables, side, 1).pop();
                pay(&mut self.allowance, tables)?;
                if let Some(squares) = found {
                    return Ok(Some((side, squares)));
                }
            }
        }
        Ok(None)
    }
}

#[inline]
fn pay(allowance: &mut u64, tables: &AttackTables) -> Result<(), PatternError> {
    let left = allowance.checked_sub(tables.fuel.take_spent()).filter(|_| !tables.was_cut_short());
    let fault = "the pattern takes too long to match; tie its variables together, the rarest first";
    *allowance = left.ok_or_else(|| PatternError(fault.to_owned()))?;
    Ok(())
}

fn full_tables(moment: Moment) -> Box<AttackTables> {
    let mut tables = Box::new(AttackTables::new(moment.chess, moment.last_move));
    tables.played = moment.played;
    tables
}

impl AttackTables {
    /// Sets only what the words that need no attack tables look at.
    #[inline]
    fn show_bare(&mut self, Moment { chess, last_move, played }: Moment) {
        self.cache.forget();
        self.show(chess.board());
        (self.turn, self.last_move, self.played) = (chess.turn(), last_move, played);
        self.move_number = chess.fullmoves().get();
        self.castling_rooks = chess.castles().castling_rights();
        self.has_move = played.is_some() || !chess.legal_moves().is_empty();
    }
}
