//! Matches a pattern against very many positions.
//!
//! Working out a board's attacks and moves takes far longer than reading a move of a game. So the
//! first clauses are tried on the bare board, as far as they need no more.

use shakmaty::{Chess, Color, Position as _, Square};

use super::fuel::MOST_TRIES;
use super::program::{Condition, Instruction};
use super::relations::NO_LEGAL_MOVE;
use super::sequence::Gated;
use super::{AttackTables, Frame, Moment, PatternError, Query};

/// A pattern that needs more on average would take hours over a collection, and is refused.
const TRIES_PER_POSITION: u64 = 500_000;

type Matches = (Color, Vec<Vec<Square>>);

pub struct Prefilter {
    pattern: Gated,
    bare: AttackTables,
    frames: [Frame; 2],
    /// The tries that are left.
    allowance: u64,
}

impl Prefilter {
    pub fn new(query: &Query) -> Prefilter {
        Prefilter {
            pattern: Gated::new(query.clone()),
            bare: AttackTables::new(&Chess::default(), None),
            frames: [Color::Black, Color::White].map(Frame::new),
            allowance: MOST_TRIES.into(),
        }
    }

    /// True if the last position of a game is all that the pattern needs to see.
    pub fn needs_the_end(&self) -> bool {
        let says_so = |step: &Instruction| matches!(step, Instruction::Check(Condition::Holds(call)) if call.word.usage == NO_LEGAL_MOVE);
        let Gated { query, gate } = &self.pattern;
        !query.is_sequence && gate.as_ref().unwrap_or(query).written().iter().any(says_so)
    }

    /// The first of the sides for which the pattern holds, with the squares of its variables in so many matches.
    #[inline]
    pub fn find(
        &mut self,
        moment: &Moment,
        sides: &[Color],
        most: usize,
    ) -> Result<Option<Matches>, PatternError> {
        self.bare.show_bare(moment);
        self.allowance = (self.allowance + TRIES_PER_POSITION).min(MOST_TRIES.into());
        let (Gated { query, gate }, mut full) = (&self.pattern, None);
        for &side in sides {
            let may_hold =
                gate.as_ref().unwrap_or(query).holds(&self.bare, &mut self.frames[side as usize]);
            pay(&mut self.allowance, &self.bare)?;
            if may_hold {
                let tables = match gate {
                    Some(_) => &**full.get_or_insert_with(|| Box::new(AttackTables::at(moment))),
                    None => &self.bare,
                };
                let found = query.matches(tables, side, most);
                pay(&mut self.allowance, tables)?;
                if !found.is_empty() {
                    return Ok(Some((side, found)));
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

impl AttackTables {
    /// With the game around the position in view.
    pub fn at(moment: &Moment) -> AttackTables {
        let mut tables = AttackTables::new(moment.chess(), moment.last_move());
        (tables.played, tables.moment) = (moment.played(), Some(moment.clone()));
        tables
    }

    /// Sets only what the words that need no attack tables look at.
    #[inline]
    pub(super) fn show_bare(&mut self, moment: &Moment) {
        let (chess, played) = (moment.chess(), moment.played());
        self.cache.forget();
        self.show(chess.board());
        (self.turn, self.last_move, self.played) = (chess.turn(), moment.last_move(), played);
        self.move_number = chess.fullmoves().get();
        self.castling_rooks = chess.castles().castling_rights();
        self.has_move = played.is_some() || !chess.legal_moves().is_empty();
        self.moment = Some(moment.clone());
    }
}
