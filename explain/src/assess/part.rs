//! A move as a part of a plan, for those who explain one move or have to choose one.

use shakmaty::{Bitboard, Move, Role};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin};

use super::sight::{Candidate, Sight, Way};
use super::{Leg, LegKind};

#[derive(Debug, Clone)]
pub struct PlanPart {
    pub played: Move,
    pub name: String,
    pub title: String,
    pub aim: String,
    pub theme: String,
    /// The key's, and those that the aim names.
    pub squares: Bitboard,
    /// What the move leaves of the key's leg. With none left, it is the key move.
    pub rest: Option<Leg>,
    /// Whether it is made by the piece that makes the key move.
    pub is_keys_own: bool,
}

impl Sight<'_> {
    /// The legal moves that begin any leg of a plan, up to its key.
    pub fn parts(&self, candidate: &Candidate, position: &Position) -> Vec<PlanPart> {
        let part = |played: Move| {
            let (way, leg) =
                candidate.ways.iter().find_map(|way| Some((way, begun(way, played)?)))?;
            let words = |words: &stratagem_rules::Words| {
                words.render_for(candidate.side, &self.tables, &way.squares)
            };
            let (plan, mut rest) = (candidate.plan, way.key().clone());
            let is_keys_own = leg.is_key || leg.goal() == rest.path[0];
            rest.path.drain(..usize::from(leg.is_key));
            let rest = Some(rest).filter(|it| it.path.len() > 1);
            Some(PlanPart {
                played,
                name: plan.name.clone(),
                title: words(&plan.title),
                aim: words(&plan.aim),
                theme: plan.theme.clone(),
                squares: plan.aim.named(candidate.side, &way.squares).with(way.key().goal()),
                rest,
                is_keys_own,
            })
        };
        position.legal_moves().into_iter().filter_map(part).collect()
    }
}

fn begun(way: &Way, played: Move) -> Option<&Leg> {
    let begins = |leg: &&Leg| {
        let is_castling = matches!(leg.kind, LegKind::Castling(_));
        leg.path.starts_with(&[origin(played), destination(played)])
            && is_castling == played.is_castle()
    };
    let key = way.legs.iter().position(|leg| leg.is_key)?;
    way.legs[..=key]
        .iter()
        .find(begins)
        .filter(|_| played.promotion().is_none_or(|it| it == Role::Queen))
}
