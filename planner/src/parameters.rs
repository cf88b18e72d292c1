//! Every number that tunes the planner. They were chosen on puzzles and on games: see `docs/measurements.md`.
//!
//! Depth is fractional and counted in bits: a move whose prior is 1/8 costs about three. A percent
//! is a share of the nodes and the time that are left.

use crate::search::Depth;

pub mod tree {
    /// Keeps the memory bounded, whatever the budget.
    pub const MOST_NODES: u64 = 40_000;
    /// The plans that one move carries on with it.
    pub const MOST_PLANS: usize = 6;
    /// How many of a threat's moves the defence rules are shown.
    pub const THREAT_LENGTH: usize = 3;
}

pub mod check {
    use super::Depth;

    /// After a script's move: the defence's depth, and ours for answering what the script left out.
    pub const DEPTHS: [Depth; 2] =
        [Depth { mover: 3.0, opponent: 3.0 }, Depth { mover: 3.0, opponent: 8.0 }];
}

/// Staged move generation.
pub mod stages {
    /// With less depth than this, only free rules are asked to attack: as a rule, and in the mate
    /// search, where checks are cheap.
    pub const DIRECT_DEPTH: [f32; 2] = [2.5, 1.0];
    /// The tactical search, and PUCT in calm play, ask rules that have to chain only up to this ply.
    pub const CHAINED_PLIES: usize = 2;
    /// In bits: the least cost of a free move that the policy has not seen.
    pub const CAPTURE_COST: f32 = 1.0;
    /// A plan's next move is tried with no survey if the policy gives it this score, and then has this prior.
    pub const LEAST_STEP_SCORE: f32 = -1.0;
    pub const STEP_PRIOR: f32 = 0.85;
}

/// What moves cost in depth.
pub mod depth {
    /// Every move costs at least this, so that no line goes on for ever.
    pub const LEAST_COST: f32 = 0.3;
    /// The policy is too sure that unlikely moves are wrong: bits past the knee count for less.
    pub const KNEE: f32 = 4.0;
    pub const SLOPE_PAST_KNEE: f32 = 0.7;
    /// For a move whose plans do not promise as much as is missing.
    pub const SHORTFALL_PENALTY: f32 = 2.7;
    pub const KILLER_FACTOR: f32 = 0.7;
    /// For a free move, which is tried at any depth, as a capture is in quiescence search.
    pub const FREE_FACTOR: f32 = 0.3;
    pub const EVASION_FACTOR: f32 = 0.45;
    /// An evasion that costs this much more than the depth is left to the proof of a mate.
    pub const EVASION_SLACK: f32 = 5.0;
    /// What a check costs for each doubling of its replies: as a rule, and in the mate search.
    pub const PER_DOUBLING: [f32; 2] = [0.3, 0.6];
    pub const DEFENCE_FACTOR: f32 = 0.8;
    pub const FREE_DEFENCE_COST: f32 = 0.5;
    /// So many defences are free at depth 0, and so many more for each bit.
    pub const FREE_DEFENCES: (f32, f32) = (2.5, 0.7);
    /// Below this depth none is, since a side could fend off a threat for ever.
    pub const LOWEST: f32 = -3.0;
    /// In the mate search: a factor and a constant for a check, a mating plan's move, and any other.
    pub const FOR_MATE: [(f32, f32); 3] = [(0.25, 0.1), (0.4, 1.0), (1.0, 2.5)];
}

pub mod tactical {
    /// In a thorough search, a defence that is no less likely than this is tried for nothing.
    pub const THOROUGH_DEFENCE_COST: f32 = 6.0;
    /// Going over known nodes costs none, but it takes time: the clock is read once in so many visits.
    pub const VISITS_BETWEEN_CLOCK_READS: u64 = 1024;
    /// Under a node limit alone, the visits are limited to this many for each node made.
    pub const VISITS_PER_NODE: u64 = 2_000;
    /// With more legal moves than this, a side is taken not to be in zugzwang.
    pub const FEW_MOVES: usize = 10;
    /// With less depth than this a side is not expected to spring a trap or a zugzwang.
    pub const DEPTH_FOR_A_TRAP: f32 = 3.0;
    /// What it costs to look for a threat that neither a plan nor the board announces.
    pub const UNFORESEEN_THREAT_COST: f32 = 4.0;
    pub const ZUGZWANG_COST: f32 = 1.0;
    /// The share of its depth that a side keeps after a null move. It only has to see the threat.
    pub const NULL_MOVE_SHARE: f32 = 0.3;
}

pub mod deepening {
    pub const FIRST_DEPTH: f32 = 2.0;
    pub const LAST_DEPTH: f32 = 40.0;
    /// The opponent's depth, as a share of ours, when we attack and when we only hold on.
    pub const DEFENDERS_SHARE: f32 = 0.45;
    pub const THREATENERS_SHARE: f32 = 0.7;
    /// Keeping the material is checked in every other iteration, up to this depth.
    pub const LAST_HOLDING_DEPTH: f32 = 6.0;
    /// The shares of its cost that a move pays at the root, as a challenger and as the best so far.
    pub const CHALLENGERS_FACTOR: f32 = 0.7;
    pub const LEADERS_FACTOR: f32 = 0.5;
    /// What the policy would make of standing pat, and what a defence costs extra as a try to win.
    pub const STAND_PAT_COST: f32 = 3.0;
    pub const DEFENCE_COST: f32 = 2.5;
    /// The utility that each bit of a move's cost takes off, up to so many bits.
    pub const PENALTY_PER_BIT: f32 = 0.15;
    pub const MOST_PENALISED_BITS: f32 = 14.0;
    /// A winning gain is clear at this depth, and so much later for each bit of its move's cost.
    pub const EARLIEST_CLEAR_DEPTH: f32 = 4.2;
    pub const DEPTH_PER_BIT: f32 = 3.5;
    pub const ITERATIONS_UNCHALLENGED: f32 = 2.0;
    /// A gain of two pawns is clear at this depth, if PUCT prefers the same move.
    pub const SECONDED_DEPTH: f32 = 5.0;
    /// A gain is clear only after a share of the nodes has gone on looking for better: a tenth of a
    /// small budget, rising to a third of this one.
    pub const AMPLE_NODES: u64 = 10_000;
    /// Only moves this likely, in bits, are worth repairing.
    pub const HIGHEST_REPAIRED_COST: f32 = 3.5;
    /// A repair is this many bits less likely than the move that it prepares.
    pub const REPAIR_COST: f32 = 4.0;
}

pub mod mate {
    pub const SHARE_OF_NODES: f32 = 0.25;
    pub const DEPTH_STEP: f32 = 0.5;
    /// The defender needs little, since the proof tries every defence anyway.
    pub const DEFENDERS_DEPTH: f32 = 2.0;
    pub const PROOF_ATTEMPTS: usize = 6;
    pub const PROOF_DEPTH_STEP: f32 = 1.5;
}

pub mod puct {
    use crate::search::PuctParameters;

    pub const SHARP: PuctParameters = PuctParameters {
        attack_share: [0.9, 0.7, 0.15],
        inverse_temperature: [0.63, 0.83],
        tactical_bonus: [0.27, 0.12],
        exploration: [2.45, 0.89],
        exploration_power: [0.6, 0.51],
        urgency: [0.0, 0.38],
        first_play_reduction: [0.15, 0.1],
        optimism: 0.09,
        forgiveness: [0.78, 0.2],
        leaders_share: 0.44,
        confidence_margin: 0.66,
        prior_weight: 0.034,
        backup_sharpness: 1.9,
        backup_prior: 0.14,
        untried_weight: 1.36,
        twin_weight: 1.0,
        failure_margin: 0.03,
    };
    /// Q values differ less here, and the policy knows more than a few hundred evaluations can show.
    pub const CALM: PuctParameters = PuctParameters {
        attack_share: [0.5, 0.0, 0.0],
        inverse_temperature: [0.85, 1.0],
        tactical_bonus: [0.0, 0.3],
        exploration: [0.87, 0.68],
        exploration_power: [0.5, 0.5],
        urgency: [0.0, 0.0],
        first_play_reduction: [0.1, 0.1],
        optimism: 0.0,
        forgiveness: [0.4, 0.0],
        leaders_share: 1.0,
        confidence_margin: 0.25,
        prior_weight: 0.06,
        backup_sharpness: 3.4,
        backup_prior: 0.0,
        untried_weight: 1.0,
        twin_weight: 0.0,
        failure_margin: 0.3,
    };
    /// Surveys, and positions that are in the tree already, cost time but no node, so the playouts are limited too.
    pub const PLAYOUTS_PER_NODE: u64 = 3;
    /// A position's static evaluation counts as so many visits, beside the prior of its untried moves.
    pub const STATIC_WEIGHT: f32 = 0.33;
    /// What a move may be behind its node before any of that is forgiven: at the root, and below it.
    pub const FORGIVEN_FROM: [f32; 2] = [0.15, 0.2];
    /// The main move of the root has so many visits beyond its share.
    pub const LEADERS_VISITS: f32 = 20.0;
    /// A survey ends its playout if it raises the node's value by more than this, since the parent may then choose again.
    pub const SURVEY_MARGIN: f32 = 0.08;
    /// The policy's share of a move that it has not seen.
    pub const LEAST_POLICY: f32 = 0.001;
    /// A node that a plan has steered is surveyed after so many visits; or if the plan's move has
    /// less than this Q value, or falls this far short of the static value.
    pub const STEERED_VISITS: u32 = 12;
    pub const STEERED_Q: (f32, f32) = (0.1, 0.15);
    /// The tactical search is told of the main move of a node with so many visits.
    pub const VISITS_FOR_HINT: u32 = 4;
    /// The principal variation goes as far as its moves were visited this often, up to so many plies.
    pub const VISITS_FOR_LINE: u32 = 6;
    pub const LONGEST_LINE: usize = 7;
    /// A sacrifice is explained by the line that takes it, so that is shown unless declining is better by this much.
    pub const ACCEPTANCE_BONUS: f32 = 0.4;
    /// A move looks winning from this Q value up, and losing from its negative down.
    pub const CLEAR_Q: f32 = 0.4;
    /// From this calm on, positions are judged by the balance alone.
    pub const FULL_BALANCE: f32 = 0.5;
    /// The balance tells small leads apart better than the outlook, so its odds count for more.
    pub const BALANCE_WEIGHT: f32 = 1.4;
}

/// When PUCT stops before its nodes are spent.
pub mod stopping {
    /// Only if the best move has this Q value, since otherwise a better one is often still to be found.
    pub const DECISIVE_Q: f32 = 0.15;
    /// After so many visits for each node of the budget, divided by e for each unit of ease. A
    /// smaller budget than this has as many as this one, since it takes little time anyway.
    pub const PATIENCE: f32 = 4.0;
    pub const SMALL_BUDGET: u64 = 1_000;
    /// The share of that once the tactical search has had its look, and once it has found a clear win.
    pub const LATER_PATIENCE: [f32; 2] = [0.8, 0.2];
    /// The ease of a choice: the weights of the best move's Q value, its lead over the next, and its prior.
    pub const EASE: [f32; 3] = [3.0, 2.8, 1.8];
    pub const LARGEST_LEAD: f32 = 0.6;
}

/// What PUCT learns from refutations and from twins.
pub mod causes {
    /// No more refutations than this are shown to the rules at one node, and none of a move with a smaller prior.
    pub const MOST_CAUSES: usize = 4;
    pub const LEAST_REFUTED_PRIOR: f32 = 0.15;
    /// A prior changes by this power of what the policy of repairs asks.
    pub const REPAIR_POWER: f32 = 0.57;
    /// With fewer visits, no move of a node has been tried. A twin with so many is trusted by half.
    pub const VISITS_TO_TEACH: u32 = 2;
    /// The share of what search added to a twin's static value that is expected here too.
    pub const TWIN_CORRECTION: f32 = 0.19;
    /// What is added to the prior of the twin's main move, and so much more for each unit of Q that it gained there.
    pub const TWIN_BONUS: (f32, f32) = (0.26, 1.17);
    /// The prior of its other moves falls by this power of e for each unit of Q that they were behind.
    pub const TWIN_PENALTY: f32 = 1.25;
}

pub mod strategy {
    use std::time::Duration;

    /// The goal player is not asked with less time than this, since it would have to be interrupted.
    pub const TIME_FOR_GOALS: Duration = Duration::from_millis(80);
    pub const GOALS_PERCENT: u32 = 50;
    /// What is added to the prior of the goal player's move.
    pub const GOAL_BONUS: f32 = 0.02;
    /// Even in the calmest position the policy of manoeuvres keeps the rest, since it alone favours sacrifices.
    pub const STRATEGY_WEIGHT: f32 = 0.65;
    /// The share that the merit for the goals has in a strategic move's score.
    pub const GOALS_WEIGHT: f32 = 0.6;
    /// That merit is not worked out with fewer nodes than this for each move.
    pub const NODES_PER_MOVE: u64 = 2;
}

/// How the root shares its budget between the searches, and chooses between their moves.
pub mod root {
    use super::Depth;

    pub const THREAT_PERCENT: u32 = 8;
    /// For finding the move, in sharp and in calm play. The rest checks a quiet move and draws the lines.
    pub const FINDING_PERCENT: [u32; 2] = [93, 95];
    pub const MOST_NODES_FOR_LINES: u64 = 400;
    pub const VERIFYING_PERCENT: u32 = 60;
    /// In sharp play, the first look of the tactical search and then of PUCT. The first has so many nodes at most.
    pub const GLANCE_PERCENT: [u32; 2] = [15, 5];
    pub const MOST_NODES_FOR_GLANCE: u64 = 25;
    /// PUCT makes more of a few nodes, so the tactical search leaves it so many.
    pub const LEAST_NODES_FOR_PUCT: u64 = 80;
    /// For looking for a quicker mate than PUCT has proved, by moves that cost at most so many bits.
    pub const QUICKER_MATE_PERCENT: u32 = 15;
    pub const QUICKER_MATE_COST: f32 = 6.0;
    /// Each piece of advice may use this much, so that later ones get a turn.
    pub const PERCENT_FOR_ONE_ADVICE: u32 = 75;
    /// Against a lone king, with so few pieces on the board, advice needs no help. Otherwise it
    /// leaves the rest of the nodes to tactics, which come first if they win.
    pub const MOST_PIECES_FOR_ADVICE_ALONE: usize = 4;
    pub const ADVICE_PERCENT: u32 = 40;
    /// In plies. Where advice applies, a longer way to win material is likelier to be a misreading of checks.
    pub const LONGEST_WIN_OVER_ADVICE: usize = 5;
    /// Strategy has its full weight up to one probability of a combination, and none from the other.
    pub const CALM_PROBABILITIES: (f32, f32) = (0.05, 0.22);
    /// The same for cutting the tactical search short. A missed combination costs more than a few nodes do.
    pub const SPARING_PROBABILITIES: (f32, f32) = (0.04, 0.2);
    pub const MOST_PERCENT_SPARED: f32 = 30.0;
    /// A move is likely if it costs at most this many bits.
    pub const LIKELY_COST: f32 = 3.0;
    /// For checking quiet and tempting moves, and for the threat.
    pub const SHALLOW: Depth = Depth { mover: 3.0, opponent: 3.0 };
    /// After a move that PUCT chose: the opponent's depth, and ours in each of the tries.
    pub const VERIFICATION: (f32, [f32; 3]) = (3.0, [5.0, 7.0, 9.0]);
    /// The Q value that PUCT must find above the tactical search's move, and above one that wins.
    pub const LEADERS_BONUS: f32 = 0.045;
    pub const WINNERS_BONUS: f32 = 0.3;
    /// A move that failed with less depth behind it, and fewer visits, was not given a fair try.
    pub const DEPTH_FOR_A_REFUTATION: f32 = 6.0;
    pub const VISITS_FOR_A_REFUTATION: u32 = 20;
}

/// The lines of an analysis.
pub mod lines {
    use super::Depth;

    /// How many moves that no rule proposed are tried when the loser has nothing better than to wait.
    pub const WAITING_MOVES: usize = 3;
    /// Each move of a line may use this much, so that the line can end.
    pub const PERCENT_FOR_A_MOVE: u32 = 40;
    /// A gain that takes more plies than this to show is followed as far as it gets.
    pub const LONGEST_LINE: usize = 15;
    /// With which a move is found when the depth that settled the value would now cost too much.
    pub const SLIGHT_DEPTH: Depth = Depth { mover: 3.0, opponent: 1.0 };
    /// The plies after a capture of the first move that are read for plans.
    pub const LONGEST_CAPTURE_LINE: usize = 5;
    /// So many moves are looked at for one that tempts and fails, if they cost at most so many bits.
    pub const MOST_TEMPTATIONS: usize = 2;
    pub const TEMPTING_COST: f32 = 5.0;
    /// A longer refutation teaches nothing at a glance.
    pub const LONGEST_REFUTATION: usize = 6;
}
