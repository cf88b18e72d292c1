//! Tries a rule on its own examples and near misses, from both sides of the board.

use shakmaty::Move;
use stratagem_core::Budget;
use stratagem_core::notation::san;

use crate::explore::Explorer;
use crate::rules::{Example, Purpose, Rule};
use crate::{Rulebook, Scripts};

/// Enough to find the threat that a defence rule has to meet, or the forcing tree of advice.
const NODES: u64 = 20_000;
const NODES_FOR_REPAIRS: u64 = 2_000;

/// A sentence for each example of the rule that fails.
pub fn failures(book: &Rulebook, scripts: &mut dyn Scripts, rule: &Rule) -> Vec<String> {
    let mirrored = |example: &Example| Example {
        position: example.position.mirrored(),
        expected: example.expected.map(Move::to_mirrored),
        is_near_miss: example.is_near_miss,
    };
    let mut check = |example: &Example| failure(book, scripts, rule, example);
    let both_sides = |example| {
        check(example).or_else(|| Some(check(&mirrored(example))? + " (the colours exchanged)"))
    };
    rule.examples.iter().filter_map(both_sides).collect()
}

/// Advice proposes a move only if it has a forcing tree.
fn proposed(explorer: &mut Explorer, rule: &Rule) -> Vec<Move> {
    if rule.purpose == Purpose::Advice {
        let index = explorer.book.rules.iter().position(|other| other.name == rule.name);
        return Vec::from_iter(
            index
                .and_then(|index| explorer.counsel_of(index))
                .map(|counsel| counsel.plies[0].chosen),
        );
    } else if rule.purpose == Purpose::Repair {
        explorer.explored();
    }
    let advice = explorer.survey().into_iter().filter(|advice| advice.rules.contains(&rule.name));
    advice.map(|advice| advice.line[0]).collect()
}

fn failure(
    book: &Rulebook,
    scripts: &mut dyn Scripts,
    rule: &Rule,
    example: &Example,
) -> Option<String> {
    let Example { position, expected, is_near_miss } = example;
    let nodes = if rule.purpose == Purpose::Repair { NODES_FOR_REPAIRS } else { NODES };
    let mut explorer = Explorer::new(book, scripts, position, Budget::of_nodes(nodes));
    if let Some(expected) = expected.filter(|_| rule.purpose == Purpose::Advice) {
        explorer = explorer.among(&[expected]);
    }
    let hit = proposed(&mut explorer, rule)
        .into_iter()
        .find(|&chosen| expected.is_none_or(|expected| expected == chosen));
    let (name, fen) = (|chosen| san(position.chess(), chosen), position.fen());
    match (hit, is_near_miss) {
        (Some(chosen), true) => Some(format!("proposes {} in its near miss {fen}", name(chosen))),
        (None, false) => Some(format!(
            "does not propose {} in its example {fen}",
            expected.map_or("a move".to_owned(), name)
        )),
        _ => None,
    }
}
