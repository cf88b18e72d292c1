//! What to do about what is seen: the rules of attack, and the weights that rank them.
//!
//! This crate is internal, and only embeds its scripts so that the binary needs no files.

macro_rules! script {
    ($name:literal) => {
        (concat!("plans/scheme/", $name), include_str!(concat!("../scheme/", $name)))
    };
}

/// Each script's file name and text, in the order of loading.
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
    script!("manoeuvres.scm"),
    script!("ranking.scm"),
    script!("outlook.scm"),
];
