//! What a position is worth to the side to move: its material balance in pawns, or a mate.

pub type Value = i32;

/// Being checkmated is worth `-MATE`, and each ply on the way to a mate takes one off.
pub const MATE: Value = 10_000;
const SLOWEST_MATE: Value = MATE - 1_000;
/// Every defence that the rules know is mated, but not every legal move has been tried.
pub const LIKELY_MATE: Value = 1_000;

pub fn is_mate(value: Value) -> bool {
    value.abs() >= SLOWEST_MATE
}

/// A value one ply further down, as the side that moved there sees it.
pub fn backed_up(value: Value) -> Value {
    if is_mate(value) { -value + value.signum() } else { -value }
}

/// The zero window as the opponent sees it: the value that it must reach, one ply down, to keep us from reaching `target`.
pub fn negated(target: Value) -> Value {
    1 - if is_mate(target) { target + target.signum() } else { target }
}

/// The next value worth asking for after this one was reached.
pub fn next_above(value: Value) -> Value {
    if (LIKELY_MATE..SLOWEST_MATE).contains(&value) { SLOWEST_MATE } else { value + 1 }
}

/// The moves of the winner in a mate of this value.
pub fn moves_to_mate(value: Value) -> u32 {
    (MATE - value.abs() + 1) as u32 / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_reaches_a_target_exactly_when_the_reply_misses_the_negated_one() {
        let values = [-MATE, 3 - MATE, -LIKELY_MATE, -2, 0, 1, LIKELY_MATE, MATE - 4, MATE - 1];
        for (target, reply) in values.into_iter().flat_map(|it| values.map(|reply| (it, reply))) {
            assert_eq!(backed_up(reply) >= target, reply < negated(target), "{target} {reply}");
        }
    }
}
