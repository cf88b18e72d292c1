//! What can be seen on a board: patterns, measures, traits of moves, and defences.
//!
//! This crate is internal, and only embeds its scripts so that the binary needs no files.

macro_rules! script {
    ($name:literal) => {
        (concat!("knowledge/scheme/", $name), include_str!(concat!("../scheme/", $name)))
    };
}

/// Each script's file name and text, in the order of loading. They hold only definitions, which are
/// read with no interpreter.
pub const SCRIPTS: &[(&str, &str)] = &[
    script!("men.scm"),
    script!("lines.scm"),
    script!("pawns.scm"),
    script!("runners.scm"),
    script!("kings.scm"),
    script!("danger.scm"),
    script!("structure.scm"),
    script!("pieces.scm"),
    script!("defences.scm"),
    script!("traits.scm"),
    script!("nuances.scm"),
    script!("causes.scm"),
    script!("factors.scm"),
    script!("collections.scm"),
];
