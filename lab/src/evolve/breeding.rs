//! One generation from the last: selection, crossover and mutation.

use fastrand::Rng;

use super::EvolutionConfig;
use super::genome::{Gene, Individual};

pub fn next_generation(
    parents: &[Individual],
    fitness: &[i32],
    genes: &[Gene],
    config: &EvolutionConfig,
    random: &mut Rng,
) -> Vec<Individual> {
    // Shuffled first, so that equals have equal chances.
    let mut ranked: Vec<usize> = (0..parents.len()).collect();
    random.shuffle(&mut ranked);
    ranked.sort_by_key(|&index| -fitness[index]);
    let parent = |random: &mut Rng| {
        let best_drawn = (0..config.tournament).map(|_| random.u32(..parents.len() as u32)).min();
        &parents[ranked[best_drawn.unwrap_or(0) as usize]]
    };
    let individual = |place: usize| match place < config.elite {
        true => parents[ranked[place]].clone(),
        false => mutated(
            crossed([parent(random), parent(random)], config, random),
            genes,
            config,
            random,
        ),
    };
    (0..parents.len()).map(individual).collect()
}

/// Each whole gene comes from one parent.
fn crossed(
    [first, second]: [&Individual; 2],
    config: &EvolutionConfig,
    random: &mut Rng,
) -> Individual {
    let pairs = first.iter().zip(second);
    pairs
        .map(|(own, other)| if random.f32() < config.crossover { other } else { own }.clone())
        .collect()
}

pub fn mutated(
    mut individual: Individual,
    genes: &[Gene],
    config: &EvolutionConfig,
    random: &mut Rng,
) -> Individual {
    for (values, gene) in individual.iter_mut().zip(genes) {
        if random.f32() < config.mutations / genes.len() as f32 {
            let noise: Vec<f32> =
                values.iter().map(|_| gaussian(random) * gene.spread * config.spread).collect();
            // A square of the kingside takes the noise of its twin on the queenside.
            let source =
                |cell: usize| if config.mirrors && cell % 8 >= 4 { cell ^ 7 } else { cell };
            values.iter_mut().enumerate().for_each(|(cell, value)| *value += noise[source(cell)]);
        }
    }
    individual
}

/// By Box and Muller.
fn gaussian(random: &mut Rng) -> f32 {
    (-2.0 * (1.0 - random.f32()).ln()).sqrt() * (std::f32::consts::TAU * random.f32()).cos()
}

/// There must be one.
pub fn mean(individuals: &[&Individual]) -> Individual {
    let value = |gene: usize, cell: usize| {
        let sum: f64 = individuals.iter().map(|individual| f64::from(individual[gene][cell])).sum();
        (sum / individuals.len() as f64) as f32
    };
    let genes = individuals[0].iter().enumerate();
    genes.map(|(gene, values)| (0..values.len()).map(|cell| value(gene, cell)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use stratagem_search::Weights;

    use super::super::genome::Genome;
    use super::*;

    #[test]
    fn one_gene_mutates_on_average_in_all_its_values_and_tables_stay_mirrored() {
        let (genome, mut random) = (Genome::of_terms(Weights::material()), Rng::with_seed(1));
        let children = (0..2000).map(|_| {
            mutated(genome.original(), &genome.genes, &EvolutionConfig::DEFAULT, &mut random)
        });
        let changed: Vec<Vec<f32>> =
            children.flatten().filter(|values| values.iter().any(|&value| value != 0.0)).collect();
        assert!((1850..2150).contains(&changed.len()), "{}", changed.len());
        assert!(changed.iter().flatten().all(|&value| value != 0.0));
        let table = changed.iter().find(|values| values.len() == 64).unwrap();
        assert!((0..64).all(|cell| table[cell] == table[cell ^ 7]) && table[0] != table[8]);
    }

    #[test]
    fn the_elite_survive_and_children_take_whole_genes_mostly_from_the_fit() {
        let genes = Genome::of_terms(Weights::material()).genes;
        let marked =
            |mark: i32| genes.iter().map(|gene| vec![mark as f32; gene.start.len()]).collect();
        let (parents, fitness): (Vec<Individual>, Vec<i32>) =
            (0..100).map(|mark| (marked(mark), mark)).unzip();
        let config = EvolutionConfig { mutations: 0.0, elite: 2, ..EvolutionConfig::DEFAULT };
        let children = next_generation(&parents, &fitness, &genes, &config, &mut Rng::with_seed(1));
        assert_eq!(children[..2], [marked(99), marked(98)]);
        assert!(
            children.iter().flatten().all(|values| values.iter().all(|&value| value == values[0]))
        );
        assert!(children[2].iter().any(|values| values[0] != children[2][0][0]));
        assert!(mean(&children.iter().collect::<Vec<_>>())[0][0] > 60.0);
    }
}
