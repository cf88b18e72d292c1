//! Draws principal variations out of the tactical search's tree.
//!
//! A zero-window search proves the winner's moves, but stops at any bound for the loser's, and may
//! stand pat. So the loser's best try is looked for here, mostly among nodes that are already made.

use shakmaty::Move;
use stratagem_core::exchange::immediate_gain;

use super::{Depth, TacticalSearch};
use crate::analysis::winning_captures;
use crate::parameters::lines::*;
use crate::parameters::root::SHALLOW;
use crate::tree::{Choice, DEEPEST_PLY, NodeId, SearchTree, Searching, Tree};
use crate::value::{self, LIKELY_MATE, Value};
use crate::{Line, Ply};

/// The line that starts with a move of the root, whose value is known.
pub fn of_root_move(search: &mut TacticalSearch, edge: usize, value: Value, after: Depth) -> Line {
    let mut line = Line { value, plies: Vec::new() };
    extend(search, (search.tree.root, edge), value, after, &mut line);
    line.trimmed(&search.tree)
}

/// A shallow look at another move of the root, if the budget allows.
pub fn of_other_move(search: &mut TacticalSearch, chosen: Move) -> Option<Line> {
    let (root, edge) = (search.tree.root, search.tree.root_edge(chosen));
    let kept = search.tree[root].best;
    let value = search.value_of_root_move(edge, None, SHALLOW).ok();
    let line = value.map(|value| of_root_move(search, edge, value, SHALLOW));
    search.tree[root].best = kept;
    line
}

/// The line by which the opponent would mate or win material after a null move at the root.
pub fn of_threat(search: &mut TacticalSearch) -> Option<Line> {
    let root = search.tree.root;
    let passed = search.tree.pass(root).ok()??;
    let material = search.tree[passed].material;
    search.below(root, |search| {
        let value = search.mtdf(material + 1, |search, target| match target > material {
            true => search.zero_window(passed, target, SHALLOW),
            false => Ok(material),
        });
        let value = value.ok().filter(|&value| value > material)?;
        let (edge, after) = next_move(search, passed, value, SHALLOW, true)?;
        let mut line = Line { value, plies: Vec::new() };
        extend(search, (passed, edge), value, after, &mut line);
        Some(line.trimmed(&search.tree)).filter(|line| !line.plies.is_empty())
    })
}

/// When the main line declines a sacrifice, the line in which it is accepted, which is what makes it sound.
pub fn of_acceptance(search: &mut TacticalSearch, main: &Line) -> Option<Line> {
    let first = *main.plies.first()?;
    let accepts = |reply: Move| reply.is_capture() && reply.to() == first.chosen.to();
    if main.plies.get(1).is_some_and(|ply| accepts(ply.chosen)) {
        return None;
    }
    let node = &search.tree[first.to];
    let (capture, _) = winning_captures(&node.position).into_iter().find(|it| accepts(it.0))?;
    let edge = node.edges.iter().position(|edge| edge.chosen == capture)?;
    let answered = &search.tree[node.edges[edge].child?];
    let value = answered.proof.or(answered.best.map(|(_, value)| value));
    let value = value::backed_up(value.filter(|&value| value >= main.value)?);
    let mut line = Line { value: value::backed_up(value), plies: vec![first] };
    search.below(first.from, |it| extend(it, (first.to, edge), value, SLIGHT_DEPTH, &mut line));
    Some(line.trimmed(&search.tree)).filter(|line| line.plies.len() > 2)
}

fn extend(
    search: &mut TacticalSearch,
    (from, edge): (NodeId, usize),
    value: Value,
    after: Depth,
    line: &mut Line,
) {
    let Ok(to) = search.tree.child(from, edge) else { return };
    line.plies.push(Ply { from, chosen: search.tree[from].edges[edge].chosen, to });
    search.below(from, |search| {
        let tree = &search.tree;
        let longest = if value.abs() < LIKELY_MATE { LONGEST_LINE } else { DEEPEST_PLY };
        let is_over =
            tree[to].ending.is_some() || line.plies.len() >= longest || tree.is_repetition(to);
        let is_winners_move =
            (line.value > tree[line.plies[0].from].material) == line.plies.len().is_multiple_of(2);
        let value = value::negated(value) - 1;
        if !is_over
            && !has_made_its_point(tree, line)
            && let Some((edge, next)) = next_move(search, to, value, after, is_winners_move)
        {
            extend(search, (to, edge), value, next, line);
        }
    });
}

/// Whether the bulk of a gain or a loss is on the board, and the loser can take nothing back.
/// Going on for a last pawn would bury the point.
fn has_made_its_point(tree: &Tree, line: &Line) -> bool {
    let Some((first, last)) = line.plies.first().zip(line.plies.last()) else { return false };
    let (found, shown) = (line.value - tree[first.from].material, line.gain());
    let is_bulk =
        found * shown > 0 && shown.abs() <= found.abs() + 1 && 5 * shown.abs() >= 3 * found.abs();
    let is_checked = tree[last.to].is_check && line.plies.len() % 2 != usize::from(found > 0);
    line.value.abs() < LIKELY_MATE && is_bulk && !is_checked && line.recapture(tree) == 0
}

/// The move by which the side to move gets the value, unless it can stand pat. The winner keeps
/// to the move that was proved; the loser plays the likeliest of those that lose least.
fn next_move(
    search: &mut TacticalSearch,
    id: NodeId,
    value: Value,
    depth: Depth,
    is_winner: bool,
) -> Option<(usize, Depth)> {
    if value::is_mate(value) {
        return mating_move(&mut search.tree, id, value).map(|edge| (edge, depth));
    }
    if let Some(edge) = search.guided_edge(id).filter(|_| !is_winner) {
        // A script's own reply needs no second search.
        return Some((edge, depth.after(0.0)));
    }
    let best =
        search.tree[id].best.filter(|&(it, reached)| reached >= value && it != Choice::StandPat);
    let proved = best.map(|(choice, _)| choice);
    let mut look = |depth| {
        search.within_percent(PERCENT_FOR_A_MOVE, |it| {
            move_that_holds(it, id, value, depth, is_winner)
        })
    };
    let found = match is_winner {
        true => proved.or_else(|| look(depth)).or_else(|| look(SLIGHT_DEPTH)),
        false if value == -LIKELY_MATE => None,
        false => look(depth).or(proved),
    };
    match found {
        Some(Choice::Edge(edge, after)) => Some((edge, after)),
        None if !is_winner => {
            let edges = ordered_edges(&mut search.tree, id).into_iter().rev();
            let best = edges.max_by_key(|&edge| search.tree[id].edges[edge].value)?;
            Some((best, depth.after(0.0)))
        }
        _ => None,
    }
}

/// The likeliest move that reaches the value. A null move will not do in a line, and the loser does
/// not stand pat while it seems to have something to take.
fn move_that_holds(
    search: &mut TacticalSearch,
    id: NodeId,
    value: Value,
    depth: Depth,
    is_winner: bool,
) -> Option<Choice> {
    (search.tree[id].last_result, search.pv_node) = (None, Some(id));
    let reached = search.zero_window(id, value, depth);
    search.pv_node = None;
    let node = &search.tree[id];
    let captures = if is_winner { Vec::new() } else { winning_captures(&node.position) };
    match node.best.filter(|_| reached.is_ok_and(|reached| reached >= value))?.0 {
        Choice::StandPat if !is_winner && (node.material > value || !captures.is_empty()) => {}
        choice => return Some(choice),
    }
    let after = Depth { opponent: depth.mover.min(SLIGHT_DEPTH.opponent), mover: depth.opponent };
    let edges = losers_tries(&mut search.tree, id, captures);
    let holds = |&edge: &usize| {
        search.below(id, |it| it.try_edge(id, edge, value, after)).is_ok_and(|it| it >= value)
    };
    edges.into_iter().find(holds).map(|edge| Choice::Edge(edge, after))
}

/// Some captures, the moves that have been made, and a few waiting moves.
fn losers_tries(tree: &mut SearchTree, id: NodeId, captures: Vec<(Move, i32)>) -> Vec<usize> {
    let mut edges: Vec<usize> = captures.into_iter().map(|it| tree[id].edge_for(it.0)).collect();
    let ordered = ordered_edges(tree, id).into_iter();
    edges.extend(ordered.filter(|&edge| tree[id].edges[edge].child.is_some()));
    let quiet = tree.picker(id).quiet_moves().into_iter().filter(|it| immediate_gain(it.0) == 0);
    edges.extend(quiet.take(WAITING_MOVES).map(|(chosen, _)| tree[id].edge_for(chosen)));
    edges
}

/// The defences of a node if it has any, or else its attacks, and then what else was tried.
fn ordered_edges(tree: &mut SearchTree, id: NodeId) -> Vec<usize> {
    let (attacks, node) = (tree.picker(id).attacks(), &tree[id]);
    let ordered = node.defences.last().map_or(&attacks, |(_, defences)| defences);
    let is_other = |&edge: &usize| {
        node.edges[edge].value.is_some() && ordered.iter().all(|it| it.edge != edge)
    };
    ordered.iter().map(|it| it.edge).chain((0..node.edges.len()).filter(is_other)).collect()
}

/// In a proved mate: the winner's move, or the loser's longest defence.
fn mating_move(tree: &mut SearchTree, id: NodeId, value: Value) -> Option<usize> {
    let proved = ordered_edges(tree, id).into_iter().rev().filter_map(|edge| {
        let child = &tree[tree[id].edges[edge].child?];
        let worth = value::backed_up(child.ending.or(child.proof)?);
        (value::is_mate(worth) && (worth > 0) == (value > 0)).then_some((worth, edge))
    });
    proved.max_by_key(|&(worth, _)| worth).map(|(_, edge)| edge)
}
