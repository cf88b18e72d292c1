//! Static exchange evaluation against a threshold, which lets it stop early.

use shakmaty::{Color, Role, attacks};

use super::packed::Kind;
use super::{Board, PackedMove};

/// In centipawns. An empty square is worth nothing, and so is the king, who is never taken.
#[inline(always)]
pub(crate) fn value_of(role: Option<Role>) -> i32 {
    [0, 100, 320, 320, 500, 950, 0][role.map_or(0, |role| role as usize)]
}

impl Board {
    /// Whether a move wins at least so much when both sides take on its square while it pays.
    #[inline(always)]
    pub fn wins_at_least(&self, legal: PackedMove, threshold: i32) -> bool {
        if legal.kind() == Kind::Castle {
            return threshold <= 0;
        }
        let (from, to) = (legal.from(), legal.to());
        let promotion = legal.promotion().map_or(0, |role| value_of(Some(role)) - 100);
        let surplus = value_of(self.victim(legal)) + promotion - threshold;
        // What the side that took last has over its need, if the taker is lost in turn.
        let mut surplus_if_lost = surplus - value_of(legal.promotion().or(self.role_at(from)));
        if surplus < 0 || surplus_if_lost >= 0 {
            return surplus >= 0;
        }
        let mut occupied = self.occupied().without(from).without(legal.victim_square());
        let mut attackers =
            self.attackers(to, Color::White, occupied) | self.attackers(to, Color::Black, occupied);
        let mut last_taker = self.turn;
        loop {
            attackers &= occupied;
            let takers = attackers & self.side(!last_taker);
            let cheapest = |role| Some((role, (takers & self.role(role)).first()?));
            let Some((role, square)) = Role::ALL.into_iter().find_map(cheapest) else { break };
            if role == Role::King && (attackers & self.side(last_taker)).any() {
                break;
            }
            last_taker = !last_taker;
            surplus_if_lost = -surplus_if_lost - 1 - value_of(Some(role));
            if surplus_if_lost >= 0 {
                break;
            }
            occupied.discard(square);
            attackers |= (attacks::bishop_attacks(to, occupied) & self.diagonal_sliders())
                | (attacks::rook_attacks(to, occupied) & self.straight_sliders());
        }
        last_taker == self.turn
    }
}
