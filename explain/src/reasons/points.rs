//! Finds the rules' words for the points of a winning line. Nothing is searched, and nothing claimed.

use std::time::Duration;

use shakmaty::Move;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::origin;
use stratagem_core::{Budget, Position};
use stratagem_planner::{Inspector, NodeId, Planner};
use stratagem_rules::{Purpose, ReasonKind};

use super::{Idea, Reasoner};
use crate::evidence::{Combination, Point, played_out};
use crate::narrate::{Narrator, Wording};

/// The planner only follows a line, and tries a move or two beside it.
const NODES_PER_LINE: u64 = 200;
/// Naming takes a millisecond unless a rule is slow, so it may run on for this long after the deadline.
const GRACE: Duration = Duration::from_millis(50);
const MOST_POINTS: usize = 2;
/// By their index in the line: the last move with which a combination may begin, and the last
/// capture that may be the point by itself.
const LATEST_IDEA: usize = 4;
const LATEST_CAPTURE: usize = 2;
/// Gives a combination its points. The winner's play begins with the ply `from`.
pub(super) fn name(reasoner: &mut Reasoner, combination: &mut Combination, from: usize) {
    let (start, line) =
        (played_out(&combination.start, &combination.line[..from]), &combination.line[from..]);
    // Taking back as much as the last move took is no point.
    let price = from.checked_sub(1).map_or(0, |last| immediate_gain(combination.line[last]));
    let is_mate = combination.is_mate();
    let mut points = inspect(reasoner, &start, |it| chosen(it, &start, line, price, is_mate));
    // Where the piece that moves first takes at once, the reply is no part of the idea.
    let is_direct =
        line.get(2).is_some_and(|it| origin(*it) == line[0].to() && immediate_gain(*it) > 1);
    let is_doubtful =
        is_direct && points.iter().any(|it| it.motifs.iter().any(|it| it == "interference"));
    if !is_mate && (is_special(line[0]) || is_doubtful || points.iter().all(Point::is_plain)) {
        points = by_boards(reasoner, &start, line)
            .or_else(|| by_boards(reasoner, &start, &without_desperado(&start, line)?))
            .map_or(points, |point| vec![point]);
    }
    // After a capture, what is taken later is only taken back.
    points.retain(|it| {
        !it.is_plain() || price == 0 || it.index == 0 || line[it.index].is_promotion()
    });
    combination.points =
        points.into_iter().map(|it| Point { index: it.index + from, ..it }).collect();
}

/// Whether a move does more than the planner's patterns see.
pub(crate) fn is_special(played: Move) -> bool {
    played.is_en_passant() || played.is_promotion() || played.is_castle()
}

/// What the last move did to allow a reply, if a rule can say.
pub(super) fn blame(reasoner: &mut Reasoner, after: &Position, reply: Move) -> Option<String> {
    inspect(reasoner, after, |it| comment_on(it, it.tree().root, reply, Purpose::Blame))
        .map(|(words, _)| words)
}

fn inspect<T: Default>(
    reasoner: &mut Reasoner,
    start: &Position,
    work: impl FnOnce(&mut Inspector) -> T,
) -> T {
    let whole = &reasoner.evidence.budget;
    if whole.remaining() == 0 {
        return T::default();
    }
    let deadline = whole.deadline().and_then(|end| end.checked_add(GRACE));
    let budget =
        Budget::new(Some(whole.remaining().min(NODES_PER_LINE)), deadline, whole.stop().clone());
    let mut inspector = Planner::new(reasoner.book, reasoner.scripts, start, budget).into();
    let (result, nodes) = (work(&mut inspector), inspector.nodes());
    reasoner.evidence.budget.charge(nodes);
    reasoner.evidence.planner_nodes += nodes;
    result
}

/// The points that explain a line, without those that come by the way.
fn chosen(
    inspector: &mut Inspector,
    start: &Position,
    line: &[Move],
    price: i32,
    is_mate: bool,
) -> Vec<Point> {
    let mut points = of_plans(inspector, line);
    if is_mate {
        // A capture that wins a piece needs no idea.
        let first = if exchange::of_legal(start.board(), line[0]) > 2 { line.len() - 1 } else { 0 };
        points.retain(|point| !point.is_plain() && [first, line.len() - 1].contains(&point.index));
    } else {
        points.retain(|point| point.index <= LATEST_IDEA || line[point.index].is_promotion());
        // Where the first capture wins it all by itself, what follows is no combination.
        let at_once = exchange::of_legal(start.board(), line[0]) - price;
        let is_simple = at_once > 1 && at_once + 1 >= net_gain(line) - price;
        if points.is_empty() || is_simple {
            let remark =
                remarks(inspector, line).into_iter().find(|point| counts(point, line, price));
            points = remark.map_or(points, |remark| vec![remark]);
        }
    }
    points.dedup_by(|later, earlier| later.motifs == earlier.motifs);
    points.truncate(MOST_POINTS);
    points
}

fn counts(remark: &Point, line: &[Move], price: i32) -> bool {
    let (index, made) = (remark.index, line[remark.index]);
    let takes_back = index > 0 && line[index - 1].is_capture() && line[index - 1].to() == made.to();
    match made.is_capture() {
        true => index <= LATEST_CAPTURE && !takes_back && net_gain(&line[..=index]) > price,
        false => index <= LATEST_IDEA && (made.is_promotion() || is_cashed(remark, line)),
    }
}

/// Whether our next move takes something, as it must after a fork, a pin or a trap that is the point.
fn is_cashed(remark: &Point, line: &[Move]) -> bool {
    remark.is_plain()
        || line.iter().skip(remark.index + 2).step_by(2).take(2).any(|it| it.is_capture())
}

/// The points of the plans that the line bears out.
fn of_plans(inspector: &mut Inspector, moves: &[Move]) -> Vec<Point> {
    let Some((line, plans)) = inspector.plans_along(moves) else { return Vec::new() };
    let (book, tree) = (inspector.book(), inspector.tree());
    let point = |(index, ply): (usize, &stratagem_planner::Ply)| {
        let speaker = Narrator { book, tree }.speaker(&plans, index, ply.from)?;
        let (motifs, words) =
            (speaker.rule(book).motifs.clone(), speaker.words(book, &tree.tables(ply.from))?);
        (speaker.has_just_begun(book) && !motifs.is_empty()).then_some(Point {
            index,
            words: words.text,
            motifs,
        })
    };
    line.plies.iter().enumerate().step_by(2).filter_map(point).collect()
}

/// Each of the winner's moves that has a point by itself, whatever follows.
fn remarks(inspector: &mut Inspector, moves: &[Move]) -> Vec<Point> {
    let plies = inspector.follow(moves).into_iter().enumerate().step_by(2);
    let remark = |(index, ply): (usize, stratagem_planner::Ply)| {
        let (words, motifs) = comment_on(inspector, ply.from, ply.chosen, Purpose::Review)?;
        Some(Point { index, words, motifs })
    };
    plies.filter_map(remark).collect()
}

/// The words and the motifs of the last rule of a purpose that matches a move.
fn comment_on(
    inspector: &mut Inspector,
    id: NodeId,
    chosen: Move,
    purpose: Purpose,
) -> Option<(String, Vec<String>)> {
    let (book, tables, proposals) =
        (inspector.book(), inspector.tree().tables(id), inspector.proposals(id, purpose));
    proposals.iter().rev().filter(|proposal| proposal.chosen == chosen).find_map(|proposal| {
        let instance = proposal.plan.current();
        Some((instance.words(book, &tables)?.text, instance.rule(book).motifs.clone()))
    })
}

/// The motif by which a move brings about the line's greatest capture. The reasons see the real
/// board after the move, and so also what en passant, promotion and castling do.
fn by_boards(reasoner: &Reasoner, start: &Position, line: &[Move]) -> Option<Point> {
    let captures = (2..line.len()).step_by(2).filter(|&ply| line[ply].is_capture());
    let capture = captures.rev().max_by_key(|&ply| immediate_gain(line[ply]))?;
    let position = played_out(start, &line[..capture]);
    (0..capture).step_by(2).rev().take(2).find_map(|index| {
        let (before, since) = (played_out(start, &line[..index]), &line[index..capture]);
        let idea = Idea::new(&position, line[capture], since);
        let phrase =
            reasoner.boards(&before, &line[index..], 1).best(ReasonKind::Threatens, Some(&idea))?;
        phrase.is_motif.then(|| Point { index, words: phrase.text, motifs: vec![phrase.theme] })
    })
}

/// A piece that is lost anyway may be thrown away at once, which hides why it was lost. This is the
/// line in which it stays, and is taken where it stands.
fn without_desperado(start: &Position, line: &[Move]) -> Option<[Move; 3]> {
    let &[first, reply, capture, ..] = line else { return None };
    (!reply.is_capture() && capture.to() == reply.to()).then_some(())?;
    let (after, square) = (start.play(first), origin(reply));
    after.legal_moves().into_iter().filter(|&it| origin(it) != square).find_map(|other| {
        let taking = after.play(other).legal_moves().into_iter().find(|it| it.to() == square)?;
        Some([first, other, taking])
    })
}
