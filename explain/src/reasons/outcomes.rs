//! What a line leaves behind: a state that the scripts know, which comes within a few plies and lasts.

use shakmaty::{Color, Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::{self, net_gain};
use stratagem_core::notation::origin;
use stratagem_planner::Outcome;
use stratagem_rules::pattern::{AttackTables, Frame, Limits};
use stratagem_rules::{ReasonKind, ReasonRule};

use super::gains::opening_of;
use super::{Detail, Kind, Phrase, Reason, Reasoner, Subject};
use crate::evidence::{Combination, Look, played_out};
use crate::scale::Standing;

/// In plies: a state comes so soon, and is still there so much later.
const FURTHEST: usize = 6;
const LASTING: usize = 3;
/// Taken off for each ply that a state takes to come about.
const WEIGHT_PER_PLY: i32 = 3;
/// In plies: so soon an attack has to bring so many checks, and so much of it is shown.
const ATTACK_PLIES: usize = 9;
const LEAST_CHECKS: usize = 2;
const SHOWN_PLIES: usize = 3;
const ATTACK_WEIGHT: i32 = 150;

/// The boards of a line.
pub(crate) struct Course<'a> {
    line: &'a [Move],
    boards: Vec<AttackTables>,
}

/// A state, and the plies that lead to it.
pub(super) struct Aftermath {
    pub plies: usize,
    pub phrase: Phrase,
}

impl<'a> Course<'a> {
    pub fn new(limits: &std::rc::Rc<Limits>, start: &Position, line: &'a [Move]) -> Course<'a> {
        let board = |plies: usize| {
            let reached = played_out(start, &line[..plies]);
            let mut tables = AttackTables::new(reached.chess(), reached.last_move());
            tables.obey(limits);
            tables
        };
        Course { line, boards: (0..=line.len().min(FURTHEST + 2 * LASTING)).map(board).collect() }
    }

    /// Each way in which a reason's state holds for a side after some plies.
    pub fn states(&self, rule: &ReasonRule, side: Color, plies: usize) -> Vec<Phrase> {
        let (board, mut found) = (&self.boards[plies], Vec::new());
        rule.after.search(board, &mut Frame::new(side), |frame| {
            let squares: Vec<_> = rule.after.variables.iter().map(|it| frame.get(it)).collect();
            found.push(Phrase {
                rule: rule.name.clone(),
                theme: rule.theme.clone(),
                is_motif: false,
                weight: rule.weight.value(&self.boards[0], &mut Frame::new(side)),
                text: rule.say[0].render_for(side, board, &squares),
                squares: rule.say[0].named(side, &squares),
            });
            false
        });
        found
    }

    /// The plies after which no exchange is under way.
    fn rests(&self) -> impl Iterator<Item = usize> {
        (1..self.boards.len()).filter(|&plies| {
            self.line
                .get(plies)
                .is_none_or(|it| !it.is_capture() || it.to() != self.line[plies - 1].to())
        })
    }

    /// Where a state first holds in more ways than at the start, if it goes on doing so.
    fn aftermath(&self, rule: &ReasonRule, side: Color) -> Option<Aftermath> {
        rule.when.holds(&self.boards[0], &mut Frame::new(side)).then_some(())?;
        let old = self.states(rule, side, 0);
        let is_new = |plies: usize| self.states(rule, side, plies).len() > old.len();
        let plies = self.rests().find(|&it| is_new(it))?;
        self.rests().find(|&it| it >= plies + LASTING).filter(|&it| is_new(it))?;
        let mut new = self.states(rule, side, plies).into_iter();
        let phrase = new
            .find(|it| old.iter().all(|old| old.squares != it.squares || it.squares.is_empty()))?;
        Some(Aftermath { plies, phrase })
    }
}

impl Aftermath {
    pub fn weight(&self) -> i32 {
        self.phrase.weight - WEIGHT_PER_PLY * self.plies as i32
    }

    /// The weightiest that a side suffers in one line and not in another.
    pub fn of(
        reasoner: &Reasoner,
        start: &Position,
        side: Color,
        [own, other]: [&[Move]; 2],
    ) -> Option<Aftermath> {
        let [own, other] = [own, other].map(|line| Course::new(&reasoner.limits(), start, line));
        let rules = reasoner.book.reasons.iter().filter(|it| it.kind == ReasonKind::Leaves);
        let found = rules
            .filter(|it| other.aftermath(it, side).is_none())
            .filter_map(|it| own.aftermath(it, side));
        // Where material changes hands, that is what the line is about.
        let is_near = |it: &Aftermath| {
            let way = &own.line[..it.plies];
            way.len() <= FURTHEST && net_gain(way).abs() <= 1 && is_forced_on(side, start, way)
        };
        found.filter(is_near).max_by_key(Aftermath::weight)
    }

    pub fn detail(self, start: &Position, line: &[Move]) -> Detail {
        let way = Combination::new(start, &line[..self.plies], Outcome::Unknown);
        Detail::Aftermath { way, phrase: self.phrase }
    }
}

/// Whether each move of a side, after the first of a line, takes the piece that has just moved, meets a check or saves a piece.
fn is_forced_on(side: Color, start: &Position, line: &[Move]) -> bool {
    (1..line.len()).all(|ply| {
        let before = played_out(start, &line[..ply]);
        before.turn() != side
            || line[ply].to() == line[ply - 1].to()
            || before.chess().is_check()
            || exchange::loss(before.board(), origin(line[ply])) > 1
    })
}

/// What the move leaves the opponent with, by force.
pub(super) fn inflicted(
    reasoner: &Reasoner,
    subject: &Subject,
    second: Option<&Look>,
) -> Option<Reason> {
    let Subject { position, played, look, .. } = *subject;
    let lines = [&look.line[..], second.map_or(&[][..], |it| &it.line)];
    let found = Aftermath::of(reasoner, position, !position.turn(), lines)?;
    let line = &look.line[..found.plies];
    // What the move or the exchange itself does is told by other reasons.
    (line.len() > 1 + usize::from(played.is_capture())).then(|| {
        subject.reason(Kind::Positional, line, found.weight(), found.detail(position, line))
    })
}

/// A run of checks that ends in mate or a winning gain, where the way to that is too long to be shown.
pub(super) fn attack(reasoner: &mut Reasoner, subject: &Subject) -> Option<Reason> {
    let Subject { position, look, .. } = *subject;
    (look.depth > 0 && Standing::of(look.score) == Standing::Winning).then_some(())?;
    position.board().queens().intersects(position.chess().us()).then_some(())?;
    let look = reasoner.evidence.drawn_out(position, look.clone());
    Combination::won(position, &look).filter(|it| it.size() > 1)?;
    let is_check = |&plies: &usize| played_out(position, &look.line[..plies]).chess().is_check();
    let checks = (1..=look.line.len().min(ATTACK_PLIES)).step_by(2).filter(is_check).count();
    let way = opening_of(position, &look.line, SHOWN_PLIES);
    (checks >= LEAST_CHECKS && is_check(&1) || checks > LEAST_CHECKS).then(|| {
        subject.reason(Kind::Positional, &way.line.clone(), ATTACK_WEIGHT, Detail::Attack(way))
    })
}
