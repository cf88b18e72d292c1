//! The Scheme names of everything native, a file for each chapter of the reference.

mod assessments;
mod definitions;
mod explanations;
mod facts;
mod genes;
mod goals;
mod plans;
mod positions;
mod search;
mod symboards;
mod trackers;
mod weights;

pub(crate) use definitions::{HIDDEN, PLACED};
pub use genes::DeclaredGene;

use crate::Section;

pub(crate) const SECTIONS: &[&Section] = &[
    &positions::SECTION,
    &facts::SECTION,
    &symboards::OPERATIONS,
    &symboards::MAKERS,
    &trackers::SECTION,
    &definitions::SECTION,
    &weights::SECTION,
    &genes::SECTION,
    &plans::SECTION,
    &goals::SECTION,
    &search::SECTION,
    &explanations::SECTION,
    &assessments::SECTION,
];
