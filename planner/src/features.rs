//! The inputs of the linear models: features of moves and of positions.

use shakmaty::{Color, Move};
use smallvec::SmallVec;
use stratagem_core::notation::{destination, origin};
use stratagem_rules::model::{ASPECTS, Feature, Occasion};
use stratagem_rules::pattern::{AttackTables, Frame};
use stratagem_rules::{Expression, Rulebook};

use crate::propose::MATING_GAIN;
use crate::tree::SearchTree;
use crate::value::Value;
use crate::{Plan, Proposal};

/// Gains and move features count up to a queen, and position features up to this.
const LARGEST_VALUE: i32 = 9;
const LARGEST_FACTOR: i32 = 16;
/// No probability is taken to be nearer than this to 0 or to 1.
const LEAST_PROBABILITY: f32 = 0.001;

/// One of the measures that the searches consult, or 0 if no script defines it.
pub(crate) fn reading(tables: &AttackTables, expression: Option<&Expression>) -> Value {
    expression.map_or(0, |it| position_feature(it, tables, tables.turn).clamp(0, MATING_GAIN))
}

/// The inputs of a correction to the odds of a position: its own features, and those of some rules.
pub(crate) fn of_plans(
    book: &Rulebook,
    position: &[Feature],
    odds_and_priors: [f32; 3],
    rules: &[Feature],
) -> Vec<Feature> {
    let first = 2 * book.position_features.len() as u32;
    let rules = rules.iter().map(|&(index, value)| (first + 3 + index, value));
    position.iter().copied().chain((first..).zip(odds_and_priors)).chain(rules).collect()
}

/// What a repair weighs beside rules and traits: the prior so far, and whether the refuted line made the move later.
pub(crate) fn of_repair(
    book: &Rulebook,
    prior: f32,
    is_follow_up: bool,
) -> impl Iterator<Item = Feature> {
    let first = (book.rules.len() * ASPECTS.len() + book.move_feature_count()) as u32;
    std::iter::once((first, prior.max(LEAST_PROBABILITY).ln()))
        .chain(is_follow_up.then_some((first + 1, 1.0)))
}

/// The features that rules give a move, without its traits.
pub(crate) fn of_rules_alone<'f>(book: &Rulebook, features: &'f [Feature]) -> &'f [Feature] {
    let first_trait = (book.rules.len() * ASPECTS.len()) as u32;
    &features[..features.partition_point(|&(index, _)| index < first_trait)]
}

/// The features of the root, and the log of the odds that one of its attacks is right.
pub(crate) fn of_combination(tree: &mut SearchTree) -> Vec<Feature> {
    let attacks = tree.picker(tree.root).attacks();
    let prior: f32 = attacks.iter().map(|attack| (-attack.cost).exp2()).sum();
    let prior = prior.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
    let mut features = of_position(tree.book, &tree.tables(tree.root));
    features.push((2 * tree.book.position_features.len() as u32, (prior / (1.0 - prior)).ln()));
    features
}

/// Twice as much of something counts for less than twice.
fn damped(value: i32, largest: i32) -> f32 {
    (value.saturating_abs().min(largest) as f32).sqrt() * value.signum() as f32
}

pub fn position_feature(expression: &Expression, tables: &AttackTables, side: Color) -> i32 {
    expression.formula.value(tables, &mut Frame::new(side))
}

/// The features of a position: each for the side to move, and for the other.
pub(crate) fn of_position(book: &Rulebook, tables: &AttackTables) -> Vec<Feature> {
    let sides = [tables.turn, !tables.turn];
    let values = book.position_features.iter().flat_map(|each| {
        sides.map(|side| damped(position_feature(&each.expression, tables, side), LARGEST_FACTOR))
    });
    (0..).zip(values).filter(|&(_, value)| value != 0.0).collect()
}

/// Few moves have more, so a node's need one allocation between them.
pub(crate) type MoveFeatures = SmallVec<[Feature; 36]>;

/// The features of each of some moves, given all the proposals for it and the replies that the
/// opponent's plans expect.
pub(crate) fn of_moves(
    book: &Rulebook,
    tables: &AttackTables,
    options: &[(Move, &[Proposal])],
    expected: &[(Move, Plan)],
    occasion: Occasion,
) -> Vec<MoveFeatures> {
    let squares = |&(legal, _): &(Move, _)| (origin(legal), destination(legal));
    let (moves, mut frame) = (options.iter().map(squares).collect(), Frame::new(tables.turn));
    // Promotions have the same squares, and so the same features. Those go to the last of them first.
    let mut places = [[0_u8; 64]; 64];
    for ((from, to), place) in options.iter().map(squares).zip(0..=u8::MAX) {
        places[from as usize][to as usize] = place;
    }
    let mut features: Vec<_> = options.iter().map(|&option| of_rules(option, expected)).collect();
    let first_feature = book.rules.len() * ASPECTS.len();
    for (index, expression) in book.move_features(occasion) {
        let index = first_feature + index;
        let parameters = [&expression.parameters[0], &expression.parameters[1]];
        expression.formula.for_each_move(
            tables,
            &mut frame,
            parameters,
            &moves,
            |from, to, value| {
                features[usize::from(places[from as usize][to as usize])]
                    .push((index as u32, damped(value, LARGEST_VALUE)));
            },
        );
    }
    for (own, (from, to)) in options.iter().map(squares).enumerate() {
        let last = usize::from(places[from as usize][to as usize]);
        if let Ok([own, last]) = features.get_disjoint_mut([own, last]) {
            own.extend(last.iter().copied().filter(|(index, _)| *index as usize >= first_feature));
        }
    }
    features
}

fn of_rules((chosen, proposals): (Move, &[Proposal]), expected: &[(Move, Plan)]) -> MoveFeatures {
    let mut features = MoveFeatures::new();
    let mut add = |rule: usize, aspect: usize, value| {
        features.push(((rule * ASPECTS.len() + aspect) as u32, value))
    };
    for Proposal { plan, is_inherited, .. } in proposals {
        if *is_inherited {
            plan.chain.iter().for_each(|instance| add(instance.rule_index(), 2, 1.0));
            continue;
        }
        plan.chain.iter().for_each(|instance| add(instance.rule_index(), 0, 1.0));
        if (1..MATING_GAIN).contains(&plan.gain) {
            add(plan.chain[0].rule_index(), 1, damped(plan.gain, LARGEST_VALUE));
        }
    }
    for (_, plan) in expected.iter().filter(|(reply, _)| *reply == chosen) {
        plan.chain.iter().for_each(|instance| add(instance.rule_index(), 3, 1.0));
    }
    features.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    features.dedup_by_key(|feature| feature.0);
    features
}
