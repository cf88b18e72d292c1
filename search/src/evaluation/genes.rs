//! The terms as genes for evolution. A gene is added to the weights that evolution starts from.
//!
//! A row that is ordered by a count or a rank is one gene, its slope, since games could never tell
//! a change to one of its weights from noise.

use super::terms::{TERMS, Term, TermInfo, Topic, WEIGHT_COUNT};
use super::{MAX_WEIGHT, TaperedScore, Weights};

#[derive(Debug, Clone)]
pub struct TermGene {
    pub name: String,
    /// 64 for a table, or 1.
    pub length: usize,
    first: usize,
    /// For one number: how much of it each weight gets.
    shares: Vec<f32>,
    is_endgame_only: bool,
}

impl TermGene {
    pub fn all() -> Vec<TermGene> {
        TERMS.iter().flat_map(TermGene::of_term).collect()
    }

    /// The most by which 1 more of this gene changes a weight.
    pub fn largest_share(&self) -> f32 {
        self.shares.iter().copied().fold(1.0, f32::max)
    }

    fn of_term(term: &TermInfo) -> Vec<TermGene> {
        let (name, first) = (term.name.to_owned(), term.term.start());
        let plain = TermGene { name, length: 1, first, shares: vec![1.0], is_endgame_only: false };
        let slope = |period: usize| {
            let share = |index: usize| (index % period) as f32 - period as f32 / 4.0;
            vec![TermGene { shares: (0..term.length).map(share).collect(), ..plain.clone() }]
        };
        match (term.topic, term.term) {
            (Topic::Squares, _) => {
                let table = TermGene { length: 64, ..plain };
                let name = format!("{}-late", term.name);
                vec![table.clone(), TermGene { name, is_endgame_only: true, ..table }]
            }
            (Topic::Mobility, _) if term.length > 1 => slope(term.length),
            (Topic::PawnStructure | Topic::PassedPawns, _) if term.length == 8 => slope(8),
            (_, Term::Shelter | Term::Storm | Term::BlockedStorm) => slope(8),
            (Topic::Threats, _) | (_, Term::SafeChecks | Term::OtherChecks | Term::ZoneAttacks) => {
                vec![TermGene { shares: vec![1.0; term.length], ..plain }]
            }
            _ => {
                let name = |index| format!("{}/{}", term.name, index + 1);
                let single =
                    |index| TermGene { name: name(index), first: first + index, ..plain.clone() };
                (0..term.length).map(single).collect()
            }
        }
    }
}

impl Weights {
    /// These terms with the values of some genes added, and no network.
    pub fn with_term_genes<'a>(
        &self,
        genes: impl Iterator<Item = (&'a TermGene, &'a [f32])>,
    ) -> Weights {
        let mut added = vec![[0.0_f32; 2]; WEIGHT_COUNT];
        for (gene, values) in genes {
            let amounts =
                values.iter().flat_map(|value| gene.shares.iter().map(move |share| share * value));
            for ([opening, endgame], amount) in added[gene.first..].iter_mut().zip(amounts) {
                *opening += if gene.is_endgame_only { 0.0 } else { amount };
                *endgame += amount;
            }
        }
        let sum = |weight: i32, more: f32| {
            ((weight as f32 + more).round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
        };
        let mut weights = Weights::new(|index| {
            let (pair, [opening, endgame]) = (self.terms[index], added[index]);
            TaperedScore::new(sum(pair.opening(), opening), sum(pair.endgame(), endgame))
        });
        weights.genes = self.genes.clone();
        weights
    }
}
