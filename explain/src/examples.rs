//! Tries a rule on its own examples and near misses, from both sides of the board.

use shakmaty::{Color, Move, Position as _};
use stratagem_core::notation::san;
use stratagem_core::{Budget, Position};
use stratagem_planner::{Planner, Scripts};
use stratagem_rules::pattern::{Limits, Threat};
use stratagem_rules::{Coaching, Example, Purpose, ReasonKind, ReasonRule, Rule, Rulebook, Topic};

use crate::assess::sight::Sight;
use crate::diagnosis::{dead_end, diagnose, moves_of};
use crate::reasons::{Boards, Course, Idea};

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

/// The same for a reason. Only its patterns are tried, since its test is the judge's.
pub fn reason_failures(book: &Rulebook, reason: &ReasonRule) -> Vec<String> {
    let failure = |Example { position, expected, is_near_miss }: &Example| {
        if reason.kind == ReasonKind::Leaves {
            let course = Course::new(&Limits::of(&Budget::of_nodes(0)), position, &[]);
            let holds = !course.states(reason, position.turn(), 0).is_empty();
            let verdict =
                if holds { "holds in its near miss" } else { "does not hold in its example" };
            return (holds == *is_near_miss).then(|| format!("{verdict} {}", position.fen()));
        }
        let Some(played) = *expected else {
            return Some(format!("names no move in {}", position.fen()));
        };
        let (name, fen) = (san(position.chess(), played), position.fen());
        match (is_matched(book, reason, position, played), is_near_miss) {
            (true, true) => Some(format!("is given for {name} in its near miss {fen}")),
            (false, false) => Some(format!("is not given for {name} in its example {fen}")),
            _ => None,
        }
    };
    let both_sides =
        |it| failure(it).or_else(|| Some(failure(&mirrored(it))? + " (the colours exchanged)"));
    reason.examples.iter().filter_map(both_sides).collect()
}

/// The same for a structure, an imbalance or a plan. `finds` is given a board and the side that is White in the
/// example's diagram, and answers with the plan's first moves, if it applies.
fn sighting_failures<'a>(
    book: &'a Rulebook,
    examples: &[Example],
    finds: impl Fn(&Sight<'a>, &Position, Color) -> Option<Vec<Move>>,
) -> Vec<String> {
    let failure = |Example { position, expected, is_near_miss }: &Example, side| {
        let sight = Sight::new(&book.coaching, position, &Limits::of(&Budget::of_nodes(0)));
        let is_found = finds(&sight, position, side)
            .is_some_and(|moves| expected.is_none_or(|it| moves.contains(&it)));
        let verdict =
            if is_found { "applies in its near miss" } else { "does not apply in its example" };
        (is_found == *is_near_miss).then(|| format!("{verdict} {}", position.fen()))
    };
    let both_sides = |it| {
        failure(it, Color::White)
            .or_else(|| Some(failure(&mirrored(it), Color::Black)? + " (the colours exchanged)"))
    };
    examples.iter().filter_map(both_sides).collect()
}

/// Each structure, imbalance and plan with the number of its examples, and a sentence for each that fails.
pub fn coaching_failures(book: &Rulebook) -> Vec<(Topic, &String, usize, Vec<String>)> {
    let Coaching { structures, imbalances, plans, .. } = &book.coaching;
    let structures = structures.iter().map(|it| {
        let failures = sighting_failures(book, &it.examples, |sight, _, side| {
            sight.named(it, side).map(|_| Vec::new())
        });
        (Topic::Structure, &it.name, it.examples.len(), failures)
    });
    let imbalances = imbalances.iter().map(|it| {
        let failures = sighting_failures(book, &it.examples, |sight, _, side| {
            sight.imbalance(it, side ^ it.setting.is_black).map(|_| Vec::new())
        });
        (Topic::Imbalance, &it.name, it.examples.len(), failures)
    });
    let plans = plans.iter().map(|it| {
        let failures = sighting_failures(book, &it.examples, |sight, position, side| {
            let parts = sight.parts(&sight.candidate(it, side ^ it.setting.is_black)?, position);
            Some(parts.iter().map(|part| part.played).collect())
        });
        (Topic::Plan, &it.name, it.examples.len(), failures)
    });
    structures.chain(imbalances).chain(plans).collect()
}

/// With any idea, and with any reply.
fn is_matched(book: &Rulebook, reason: &ReasonRule, position: &Position, played: Move) -> bool {
    let (after, limits) = (position.play(played), Limits::of(&Budget::of_nodes(0)));
    let boards = |line: &[Move]| Boards::new(book, &limits, position, line, line.len());
    let (other, since) = match reason.kind {
        ReasonKind::Defends | ReasonKind::Prevents => (position.pass(), &[][..]),
        ReasonKind::Threatens | ReasonKind::Prepares => (
            after.pass().or_else(|| Some(after.play(*after.legal_moves().first()?))),
            &[played][..],
        ),
        ReasonKind::Offers => (Some(after), &[played][..]),
        kind => {
            let is_exchange = |reply: Move| {
                played.is_capture() && reply.to() == played.to() && kind != ReasonKind::Positional
            };
            let with_reply = |reply| {
                Boards::new(
                    book,
                    &limits,
                    position,
                    &[played, reply],
                    1 + usize::from(is_exchange(reply)),
                )
            };
            let mut all = std::iter::once(boards(&[played]))
                .chain(after.legal_moves().into_iter().map(with_reply));
            return all.any(|boards| boards.phrase(reason, None).is_some());
        }
    };
    let matches = |other: &Position, second: Move| {
        let idea = Idea::new(other, second, since);
        let threat = Threat {
            moves: vec![idea.squares.into()],
            is_mate: other.play(second).chess().is_checkmate(),
            attempt: None,
        };
        boards(&[played]).against(threat).phrase(reason, Some(&idea)).is_some()
    };
    other.is_some_and(|other| other.legal_moves().into_iter().any(|second| matches(&other, second)))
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
        (Some(chosen), false) => {
            let stuck =
                dead_end(&mut Planner::new(book, scripts, position, budget).into(), rule, chosen)?;
            Some(format!("cannot finish its plan in its example {fen}\n    {stuck}"))
        }
        (None, false) => Some(format!(
            "does not propose {} in its example {fen}\n    {}",
            expected.map_or("a move".to_owned(), name),
            diagnose(&mut Planner::new(book, scripts, position, budget).into(), rule)
        )),
        (None, true) => None,
    }
}
