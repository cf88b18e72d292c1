//! Which genes an individual has, and how they become a player's weights.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use serde::Serialize;
use stratagem_core::Position;
use stratagem_lisp::DeclaredGene;
use stratagem_search::Weights;
use stratagem_search::evaluation::{Breakdown, TermGene};

use crate::training::datagen::random_moves;

/// In centipawns: how far a mutation should move a usual position's score, and how far one weight.
const USUAL_EFFECT: f32 = 20.0;
const LARGEST_SPREAD: f32 = 15.0;
const SAMPLE_POSITIONS: u8 = 100;

/// The values of each gene.
pub type Individual = Vec<Vec<f32>>;

#[derive(Serialize)]
pub struct Gene {
    pub name: String,
    pub start: Vec<f32>,
    /// The standard deviation of a mutation.
    pub spread: f32,
    #[serde(skip)]
    term: Option<TermGene>,
}

pub struct Genome {
    pub genes: Vec<Gene>,
    /// The original heuristic.
    pub start: Weights,
}

impl Genome {
    /// Some terms count once and some dozens of times, so each gets its spread from how much it
    /// moves the score in positions of random games.
    pub fn of_terms(start: Weights) -> Genome {
        let mut random = Rng::with_seed(0);
        let positions: Vec<Position> = (0..SAMPLE_POSITIONS)
            .map(|plies| random_moves(&Position::default(), 10 + plies, &mut random).0)
            .collect();
        let genes = TermGene::all().into_iter().map(|term| {
            let probe: Vec<f32> =
                (0..term.length).map(|_| if random.bool() { 100.0 } else { -100.0 }).collect();
            let weights = Weights::new(|_| Default::default())
                .with_term_genes([(&term, &probe[..])].into_iter());
            let squares = positions.iter().map(|position| {
                (Breakdown::of(position.chess(), &weights).total() as f32 / 100.0).powi(2)
            });
            let effect = (squares.sum::<f32>() / positions.len() as f32).sqrt();
            let spread = (USUAL_EFFECT / effect).min(LARGEST_SPREAD / term.largest_share());
            Gene {
                name: term.name.clone(),
                start: vec![0.0; term.length],
                spread,
                term: Some(term),
            }
        });
        Genome { genes: genes.collect(), start }
    }

    pub fn of_scripts(
        start: Weights,
        declared: &BTreeMap<String, DeclaredGene>,
    ) -> Result<Genome, String> {
        let genes = declared.iter().map(|(name, gene)| {
            let start = gene.values_with(name, start.genes.get(name).map(Vec::as_slice))?.to_vec();
            Ok(Gene { name: name.clone(), start, spread: gene.spread, term: None })
        });
        Ok(Genome { genes: genes.collect::<Result<_, String>>()?, start })
    }

    pub fn original(&self) -> Individual {
        self.genes.iter().map(|gene| gene.start.clone()).collect()
    }

    pub fn weights(&self, individual: &Individual) -> Weights {
        let genes = || self.genes.iter().zip(individual);
        let terms =
            genes().filter_map(|(gene, values)| Some((gene.term.as_ref()?, values.as_slice())));
        let mut weights = self.start.with_term_genes(terms);
        let of_scripts = genes().filter(|(gene, _)| gene.term.is_none());
        Arc::make_mut(&mut weights.genes)
            .extend(of_scripts.map(|(gene, values)| (gene.name.clone(), values.clone())));
        weights
    }
}
