//! Tries a rule on its own examples and near misses, from both sides of the board.

use shakmaty::Move;
use stratagem_core::notation::san;
use stratagem_core::{Budget, Position};
use stratagem_planner::{Planner, Scripts};
use stratagem_rules::{Example, Purpose, Rule, Rulebook};

use crate::diagnosis::{diagnose, moves_of};

/// Enough to find the threat that a defence rule has to meet, or the forcing tree of advice.
const NODES: u64 = 20_000;
const NODES_FOR_REPAIRS: u64 = 2_000;

/// A sentence for each example of the rule that fails.
pub fn failures(book: &Rulebook, scripts: &mut dyn Scripts, rule: &Rule) -> Vec<String> {
    let mut check = |example: &Example| failure(book, scripts, rule, example);
    let both_sides = |example| {
        check(example).or_else(|| Some(check(&mirrored(example))? + " (the colours exchanged)"))
    };
    rule.examples.iter().filter_map(both_sides).collect()
}

fn mirrored(example: &Example) -> Example {
    let (start, moves) = example.position.game();
    let replay = |position: Position, played: Move| position.play(played.to_mirrored());
    Example {
        position: moves.into_iter().fold(start.mirrored(), replay),
        expected: example.expected.map(Move::to_mirrored),
        is_near_miss: example.is_near_miss,
    }
}

/// The nodes that it takes to see whether a rule fires.
pub fn nodes_for(rule: &Rule) -> u64 {
    if rule.purpose == Purpose::Repair { NODES_FOR_REPAIRS } else { NODES }
}

fn failure(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    rule: &Rule,
    example: &Example,
) -> Option<String> {
    let Example { position, expected, is_near_miss } = example;
    let budget = Budget::of_nodes(nodes_for(rule));
    let mut planner = Planner::new(book, scripts, position, budget.clone());
    if let Some(expected) = expected.filter(|_| rule.purpose == Purpose::Advice) {
        planner = planner.among(&[expected]);
    }
    let is_expected = |&chosen: &Move| expected.is_none_or(|expected| expected == chosen);
    let hit = moves_of(&mut planner.into(), rule).into_iter().find(is_expected);
    let (name, fen) = (|chosen| san(position.chess(), chosen), position.fen());
    match (hit, is_near_miss) {
        (Some(chosen), true) => Some(format!("proposes {} in its near miss {fen}", name(chosen))),
        (None, false) => Some(format!(
            "does not propose {} in its example {fen}\n    {}",
            expected.map_or("a move".to_owned(), name),
            diagnose(&mut Planner::new(book, scripts, position, budget).into(), rule)
        )),
        _ => None,
    }
}
