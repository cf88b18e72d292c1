//! The search, the evaluation and the endgame tables in Scheme.

use std::fmt;

use super::analyses::limits;
use crate::values::moves_along;
use crate::{
    Arguments, NativeResult, ScriptValue, Section, SteelVal, allowance, list, move_value, native,
    number, start_task, symbol, wrap,
};
use shakmaty::Move;
use stratagem_core::notation::numbered_line;
use stratagem_core::{Budget, Position};
use stratagem_search::endgame::Probe;
use stratagem_search::evaluation::Breakdown;
use stratagem_search::practical::opponent::DEFAULT_RATING;
use stratagem_search::{Report, Request, Searcher, Weights};

const DEFAULT_NODES: u64 = 10_000;
const DEPTHS: std::ops::RangeInclusive<u8> = 1..=100;

#[derive(Clone)]
struct Finding {
    position: Position,
    report: Report,
}

impl PartialEq for Finding {
    fn eq(&self, other: &Finding) -> bool {
        let (ours, theirs) = (&self.report, &other.report);
        self.position == other.position
            && (ours.depth, ours.score, &ours.line) == (theirs.depth, theirs.score, &theirs.line)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { line, score, depth, .. } = &self.report;
        write!(out, "{} ({score}, at depth {depth})", numbered_line(self.position.chess(), line))
    }
}

impl ScriptValue for Finding {
    const KIND: &'static str = "the result of a search";
}

fn search(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    let [nodes, time, depth, moves] =
        arguments.keywords(1, ["#:nodes", "#:time", "#:depth", "#:moves"])?;
    let (nodes, time) = limits(arguments, nodes, time)?;
    let depth = depth.map(|index| depth_at(arguments, index)).transpose()?;
    let moves = match moves {
        Some(index) => moves_at(arguments, index, &position)?,
        None => position.legal_moves().to_vec(),
    };
    let nodes = nodes.or((time.is_none() && depth.is_none()).then_some(DEFAULT_NODES));
    let player = allowance::player();
    start_task(nodes, time, move |_, mut budget| {
        let request = Request {
            depth,
            tablebases: Some(&player.tablebases),
            ..Request::new(&position, &moves)
        };
        let report = (!moves.is_empty()).then(|| run(&request, &player.weights, &mut budget));
        (budget.spent(), move || {
            player.count_as_search(budget.spent());
            Ok(report.map_or(SteelVal::BoolV(false), |report| wrap(Finding { position, report })))
        })
    })
}

/// Each search has a fresh table, so that its answer does not depend on earlier ones. A shallow
/// search gets a small table, which would otherwise take longer to make than the search.
fn run(request: &Request, weights: &Weights, budget: &mut Budget) -> Report {
    let likely_nodes = request.depth.map_or(u64::MAX, |depth| 500 << depth.min(20));
    let mut searcher = Searcher::for_budget(weights.clone(), &budget.clone().at_most(likely_nodes));
    searcher.search(request, budget, &mut |_| {})
}

fn probe(arguments: &Arguments) -> NativeResult {
    let (position, player) = (arguments.position(0)?, allowance::player());
    start_task(None, None, move |_, mut budget| {
        let answer = player.tablebases.probe(&position, &mut budget);
        (budget.spent(), move || {
            player.count_as_search(budget.spent());
            let none = || SteelVal::BoolV(false);
            Ok(answer.map_or_else(none, |Probe { result, plies, best }| {
                let plies = plies.map_or_else(none, |plies| integer(plies.into()));
                list([
                    symbol(result),
                    plies,
                    best.map_or_else(none, |best| move_value(&position, best)),
                ])
            }))
        })
    })
}

fn depth_at(arguments: &Arguments, index: usize) -> Result<u8, String> {
    let depth = u8::try_from(arguments.integer(index)?).ok().filter(|depth| DEPTHS.contains(depth));
    depth.ok_or_else(|| format!("#:depth takes {} to {} plies", DEPTHS.start(), DEPTHS.end()))
}

pub(super) fn moves_at(
    arguments: &Arguments,
    index: usize,
    position: &Position,
) -> Result<Vec<Move>, String> {
    let items = arguments.items(index)?;
    (0..items.len()).map(|item| Arguments(&items).legal_move(item, position)).collect()
}

fn part(arguments: &Arguments, part: fn(Finding) -> SteelVal) -> NativeResult {
    arguments.value(0).map(part)
}

/// Each topic's name, and its centipawns for the side to move.
fn terms(arguments: &Arguments) -> Result<impl Iterator<Item = (&'static str, i32)>, String> {
    let position = arguments.position(0)?;
    let Breakdown(parts) = Breakdown::of(position.chess(), &allowance::player().weights);
    let sign = position.turn().fold_wb(1, -1);
    Ok(parts.into_iter().map(move |(topic, part)| (topic.name(), sign * part)))
}

fn probabilities(arguments: &Arguments) -> NativeResult {
    let position = arguments.position(0)?;
    let (_, mut moves) = allowance::player().weights.policy_value_network().predict(&position);
    moves.sort_by(|first, second| second.1.total_cmp(&first.1));
    Ok(list(
        moves
            .into_iter()
            .map(|(legal, chance)| list([move_value(&position, legal), number(chance)])),
    ))
}

fn integer(value: i32) -> SteelVal {
    SteelVal::IntV(value as isize)
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Search, evaluation and endgame tables", natives: &[
    native("(evaluate position)", "The named terms' score without looking ahead, in centipawns for the side to move, by the weights of the player on move. It costs no node, and knows no mate.",
        |arguments| Ok(integer(terms(arguments)?.map(|(_, part)| part).sum()))),
    native("(evaluation-terms position)", "That score by topic, as ((material 100) (squares -12) ...).",
        |arguments| Ok(list(terms(arguments)?.map(|(name, part)| list([symbol(name), integer(part)]))))),
    native("(network-value position)", "What the self-play network expects for the side to move: from -1, a loss, through 0, a draw, to 1. It costs no node, and knows no mate.",
        |arguments| Ok(number(allowance::player().weights.policy_value_network().predict(&arguments.position(0)?).0))),
    native("(network-probabilities position)", "Each legal move as (move probability), by that network, the likeliest first.", probabilities),
    native("(opponent-rating)", "What --opponent or the option Opponent Elo says.", |_| Ok(integer(allowance::player().opponent.unwrap_or(DEFAULT_RATING).into()))),
    native("(search position option ...)", "The result of an alpha-beta search, or #f if there is no move. The options are #:nodes (10000 if no limit is given), #:time, #:depth, and #:moves with a list to choose from. The player on move pays for its nodes, as nodes of search.", search).task(),
    native("(search-move result)", "The best move.", |arguments| part(arguments, |found| move_value(&found.position, found.report.line[0]))),
    native("(search-line result)", "That move and the best play after it.", |arguments| part(arguments, |found| moves_along(&found.position, &found.report.line))),
    native("(search-score result)", "In centipawns for the side to move. A mate is 29000 or more either way, and a quicker one is more.",
        |arguments| part(arguments, |found| integer(found.report.score.0))),
    native("(search-mate result)", "The moves to mate, negative if the side to move is mated, or #f.",
        |arguments| part(arguments, |found| found.report.score.mate().map_or(SteelVal::BoolV(false), integer))),
    native("(search-depth result)", "The plies searched. At 0 the limits did not cover one, and the move is a guess.",
        |arguments| part(arguments, |found| integer(found.report.depth.into()))),
    native("(probe-tables position)", "What the endgame tables say, as (win 31 Ra7): the result for the side to move, the plies to mate, and a best move. The plies are #f in a draw, and from Syzygy tables. It is #f if no table has the position. The moves that it tries are nodes of search.", probe).task(),
]};
