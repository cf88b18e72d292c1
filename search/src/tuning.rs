//! The search's tunable numbers. They are constants, but in a build with the feature `tuning`,
//! where each is a UCI option. Margins are in centipawns, and reductions in 1024ths of a ply.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

const IS_TUNING: bool = cfg!(feature = "tuning");
/// OpenBench's advice: the last perturbation is a twentieth of the range, at this learning rate.
const STEPS_IN_RANGE: f64 = 20.0;
const FINAL_LEARNING_RATE: f64 = 0.002;

#[derive(Debug)]
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    index: usize,
}

impl Tunable {
    /// There are none but in a tuning build.
    pub fn all() -> &'static [Tunable] {
        if IS_TUNING { TUNABLES } else { &[] }
    }

    /// For all searches of the process. A value beyond the range counts as its end, since SPSA's
    /// perturbations may go there.
    pub fn set(&self, value: i32) {
        VALUES[self.index].store(value.clamp(self.min, self.max), Relaxed);
    }

    /// Its line of OpenBench's SPSA input.
    pub fn spsa_input(&self) -> String {
        let Tunable { name, default, min, max, .. } = self;
        let step = (f64::from(max - min) / STEPS_IN_RANGE).max(0.5);
        format!("{name}, int, {default}, {min}, {max}, {step}, {FINAL_LEARNING_RATE}")
    }
}

macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $default:literal, $min:literal ..= $max:literal;)*) => {
        #[allow(non_camel_case_types)]
        enum Index { $($name),* }

        const TUNABLES: &[Tunable] = &[$(Tunable {
            name: stringify!($name),
            default: $default,
            min: $min,
            max: $max,
            index: Index::$name as usize,
        }),*];

        static VALUES: [AtomicI32; TUNABLES.len()] = [$(AtomicI32::new($default)),*];

        $($(#[$doc])*
        #[inline(always)]
        pub(crate) fn $name() -> i32 {
            if IS_TUNING { VALUES[Index::$name as usize].load(Relaxed) } else { $default }
        })*
    };
}

tunables! {
    aspiration_window = 12, 4..=30;

    /// For each ply of depth.
    reverse_futility_margin = 59, 20..=120;
    reverse_futility_improving = 87, 0..=140;
    /// In 128ths of the correction to the static evaluation.
    reverse_futility_complexity = 46, 0..=160;
    razor_margin = 220, 80..=400;
    null_move_reduction = 4793, 3000..=6500;
    null_move_depth_reduction = 290, 150..=450;
    /// A null move is reduced one more ply for each such margin over beta, up to three.
    null_move_margin_per_ply = 156, 60..=300;
    /// The static evaluation must pass beta by this, less so much for each ply of depth.
    null_move_margin = 55, 0..=180;
    null_move_depth_margin = 8, 0..=35;
    probcut_margin = 166, 70..=280;
    probcut_improving = 52, 0..=100;
    /// The swing in the static evaluation from which a reduced move is reduced again.
    hindsight_margin = 35, 0..=140;
    /// The plies of reduction from which a move that gained gets one back.
    hindsight_plies = 3, 2..=5;

    futility_base = 67, 20..=200;
    futility_margin = 78, 30..=150;
    /// For a capture that loses by SEE, for each ply of depth.
    capture_futility_margin = 109, 50..=220;
    history_pruning_margin = 1773, 800..=4000;
    /// What a quiet move may lose by SEE, by the square of its depth, and a capture by its depth.
    see_quiet_margin = 26, 5..=50;
    see_capture_margin = 95, 40..=160;
    /// Late move pruning keeps so many 128ths of a move, and so many by the square of the depth.
    late_move_base = 562, 260..=900;
    late_move_growth = 163, 80..=280;
    /// What a capture in quiescence search may gain in position, beside its victim.
    delta_margin = 186, 50..=260;
    quiescence_moves = 2, 1..=5;

    quiet_reduction_base = 799, 0..=1600;
    /// In 1024ths of the product of the logarithms of the depth and the move's number.
    quiet_reduction_growth = 420, 300..=620;
    noisy_reduction_base = 52, -800..=800;
    noisy_reduction_growth = 329, 180..=500;
    /// For each 1024 of history.
    history_reduction = 192, 60..=320;
    /// So much less at a PV node, and so much more elsewhere.
    node_type_reduction = 300, 0..=900;
    cut_node_reduction = 1734, 500..=2600;
    worsening_reduction = 490, 0..=1300;
    noisy_tt_move_reduction = 1065, 0..=1800;
    /// Where the children of this node have often been cut off.
    cutoffs_reduction = 800, 0..=1600;
    pv_reduction = 1112, 200..=2000;
    check_reduction = 1032, 0..=1800;
    killer_reduction = 1032, 0..=1800;
    /// For a quiet move that attacks a dearer piece.
    threat_reduction = 1201, 0..=2400;
    /// For each centipawn of correction to the static evaluation.
    complexity_reduction = 10, 0..=24;
    /// A reduced move that beats the best so far by this is searched again one ply deeper, and one
    /// that does not by that, one ply less.
    deeper_research_margin = 46, 10..=100;
    shallower_research_margin = 12, 0..=24;

    /// In 16ths, for each ply of depth.
    singular_margin = 19, 6..=36;
    /// The other moves must fail low by so much more, for two plies and for three.
    double_extension_margin = 14, 0..=40;
    triple_extension_margin = 69, 25..=160;

    /// For each ply of depth, and at most.
    history_bonus = 174, 60..=280;
    max_history_bonus = 1361, 700..=2400;
    history_malus = 211, 60..=320;
    max_history_malus = 958, 600..=2400;
    /// In 128ths of the bonus: for the move before a fail low, and for a TT move that cuts off.
    fail_low_bonus = 73, 0..=160;
    tt_cutoff_bonus = 74, 0..=200;
    /// In 16ths of what a quiet move has added to the static evaluation.
    evaluation_bonus = 50, 0..=120;
    /// For ordering quiet moves: a check, and leaving the attack of a cheaper piece.
    check_order = 4075, 0..=10000;
    threat_order = 4577, 0..=12000;
    /// Most valuable victim (MVV): a centipawn of the victim counts for this much history.
    victim_order = 9, 3..=14;

    /// In 16ths: what an entry learns of an error, for each ply of depth.
    correction_rate = 20, 4..=44;
    /// In 1024ths of a centipawn, for each 16 of an entry.
    pawn_correction = 75, 20..=160;
    non_pawn_correction = 88, 20..=160;
    minor_correction = 53, 0..=140;
    continuation_correction = 60, 0..=160;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_lies_in_its_range() {
        for tunable in TUNABLES {
            assert!((tunable.min..=tunable.max).contains(&tunable.default), "{tunable:?}");
        }
    }

    #[test]
    fn a_line_of_input_has_the_fields_that_openbench_reads() {
        let tunable = Tunable { name: "margin", default: 30, min: -10, max: 90, index: 0 };
        assert_eq!(tunable.spsa_input(), "margin, int, 30, -10, 90, 5, 0.002");
    }
}
