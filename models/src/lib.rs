//! Every fitted file. `README.md` says what each is, and which command makes it.
//!
//! This crate is internal, and only embeds the files so that the binary needs none.

macro_rules! script {
    ($name:literal) => {
        (concat!("models/planner/", $name), include_str!(concat!("../planner/", $name)))
    };
}

/// The planner's weights: each script's file name and text, in the order of loading.
pub const SCRIPTS: &[(&str, &str)] = &[
    script!("goal-ranking.scm"),
    script!("balance.scm"),
    script!("combination.scm"),
    script!("ranking.scm"),
    script!("outlook.scm"),
    script!("corrections.scm"),
    script!("strategy-ranking.scm"),
    script!("masters.scm"),
];

/// The weights of the hand-crafted evaluation's terms.
pub static TERM_WEIGHTS: &[u8] = include_bytes!("../search/weights.txt");

/// The network that evaluates for alpha-beta.
pub static NNUE: &[u8] = include_bytes!("../search/nnue.net");

/// The network of the Monte Carlo tree search.
pub static POLICY_VALUE: &[u8] = include_bytes!("../search/policy-value.net");

/// The model of a human opponent's moves, for expectimax.
pub static OPPONENT: &[u8] = include_bytes!("../search/opponent.net");
