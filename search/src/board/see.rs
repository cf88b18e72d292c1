//! Static exchange evaluation (SEE) against a threshold, which lets it stop early.

use shakmaty::{Color, Role, attacks};

use super::packed::MoveKind;
use super::{Board, PackedMove};

/// In centipawns. An empty square is worth nothing, and so is the king, which is never captured.
#[inline(always)]
pub(crate) fn value_of(role: Option<Role>) -> i32 {
    [0, 100, 320, 320, 500, 950, 0][role.map_or(0, |role| role as usize)]
}

impl Board {
    /// Whether a move wins at least so much when both sides take on its square while it pays.
    #[inline(always)]
    pub fn see_at_least(&self, legal: PackedMove, threshold: i32) -> bool {
        if legal.kind() == MoveKind::Castle {
            return threshold <= 0;
        }
        let (from, to) = (legal.from(), legal.to());
        let promotion = legal.promotion().map_or(0, |role| value_of(Some(role)) - 100);
        let balance = value_of(self.victim(legal)) + promotion - threshold;
        // What the side that captured last has over the threshold, if it is recaptured.
        let mut balance_if_recaptured =
            balance - value_of(legal.promotion().or(self.role_at(from)));
        if balance < 0 || balance_if_recaptured >= 0 {
            return balance >= 0;
        }
        let mut occupied = self.occupied().without(from).without(legal.victim_square());
        let mut attackers =
            self.attackers(to, Color::White, occupied) | self.attackers(to, Color::Black, occupied);
        let mut last_capturer = self.turn;
        loop {
            attackers &= occupied;
            let next_attackers = attackers & self.side(!last_capturer);
            let least_valuable = |role| Some((role, (next_attackers & self.role(role)).first()?));
            let Some((role, square)) = Role::ALL.into_iter().find_map(least_valuable) else {
                break;
            };
            if role == Role::King && (attackers & self.side(last_capturer)).any() {
                break;
            }
            last_capturer = !last_capturer;
            balance_if_recaptured = -balance_if_recaptured - 1 - value_of(Some(role));
            if balance_if_recaptured >= 0 {
                break;
            }
            occupied.discard(square);
            attackers |= (attacks::bishop_attacks(to, occupied) & self.diagonal_sliders())
                | (attacks::rook_attacks(to, occupied) & self.orthogonal_sliders());
        }
        last_capturer == self.turn
    }
}
