//! The Scheme names of everything native, a file for each chapter of the reference.

mod analyses;
mod assessments;
mod definitions;
mod explanations;
mod facts;
mod games;
mod genes;
mod goals;
mod plans;
mod positions;
mod proposals;
mod search;
mod standard;
mod symboards;
mod trackers;
mod weights;

pub(crate) use definitions::PLACED;
pub use genes::DeclaredGene;

use crate::{Native, Section};

/// What the prelude is made of.
pub(crate) const HIDDEN: &[&[Native]] = &[definitions::HIDDEN, games::HIDDEN, standard::HIDDEN];

pub(crate) const SECTIONS: &[&Section] = &[
    &standard::SECTION,
    &positions::SECTION,
    &games::SECTION,
    &facts::SECTION,
    &symboards::OPERATIONS,
    &symboards::MAKERS,
    &trackers::SECTION,
    &definitions::SECTION,
    &weights::SECTION,
    &genes::SECTION,
    &plans::SECTION,
    &proposals::SECTION,
    &analyses::SECTION,
    &goals::SECTION,
    &search::SECTION,
    &explanations::SECTION,
    &assessments::SECTION,
];
