//! What to do about what is seen: tactics, strategy, endgame advice, and the goal player.
//!
//! This crate is internal, and only embeds its scripts so that the binary needs no files.

macro_rules! script {
    ($name:literal) => {
        (concat!("plans/scheme/", $name), include_str!(concat!("../scheme/", $name)))
    };
}

/// Each script's file name and text, in the order of loading. They hold only definitions, which are
/// read with no interpreter.
pub const SCRIPTS: &[(&str, &str)] = &[
    script!("goals.scm"),
    script!("preparation.scm"),
    script!("mates.scm"),
    script!("named-mates.scm"),
    script!("captures.scm"),
    script!("forks.scm"),
    script!("lines.scm"),
    script!("promotion.scm"),
    script!("timing.scm"),
    script!("sacrifices.scm"),
    script!("repairs.scm"),
    script!("manoeuvres.scm"),
    script!("placement.scm"),
    script!("pawn-play.scm"),
    script!("piece-play.scm"),
    script!("lone-king.scm"),
    script!("two-bishops.scm"),
    script!("bishop-and-knight.scm"),
    script!("pawn-endings.scm"),
    script!("mistakes.scm"),
    script!("reasons/words.scm"),
    script!("clues.scm"),
    script!("reasons/threats.scm"),
    script!("reasons/ideas.scm"),
    script!("reasons/trades.scm"),
    script!("reasons/pieces.scm"),
    script!("reasons/pawns.scm"),
    script!("reasons/kings.scm"),
    script!("reasons/concessions.scm"),
    script!("reasons/outcomes.scm"),
    script!("assess/words.scm"),
    script!("assess/structures.scm"),
    script!("assess/queens-pawn.scm"),
    script!("assess/indian.scm"),
    script!("assess/sicilian.scm"),
    script!("assess/kings-pawn.scm"),
    script!("assess/wings.scm"),
    script!("assess/imbalances.scm"),
    script!("assess/forces.scm"),
    script!("assess/general.scm"),
    script!("assess/endings.scm"),
    script!("assess/techniques.scm"),
    script!("goal-maps.scm"),
    script!("goal-terms.scm"),
];

/// Those with functions, which Steel evaluates when it starts.
pub const PLANNERS: &[(&str, &str)] = &[script!("goal-player.scm"), script!("paradise.scm")];

/// The modes that those register.
pub const MODES: [&str; 2] = ["goals", "paradise"];
