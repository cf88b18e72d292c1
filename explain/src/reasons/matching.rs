//! Matches the reasons that scripts define against a move and the boards around it.

use std::rc::Rc;

use shakmaty::{Bitboard, Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{destination, origin, unnumbered, victim_square};
use stratagem_core::tracker::rook_path;
use stratagem_rules::pattern::{self, AttackTables, Frame, Limits, Threat, Variable};
use stratagem_rules::{ReasonKind, ReasonRule, Rulebook};

use crate::evidence::played_out;

/// In plies: the move, and two more of each side. Further on, a line says little about one move.
const HORIZON: usize = 5;

/// What a reason says of a move.
#[derive(Debug, Clone)]
pub struct Phrase {
    pub rule: String,
    pub theme: String,
    /// Whether the theme is a tactical motif.
    pub is_motif: bool,
    pub weight: i32,
    pub text: String,
    /// Those that it names, as they stand before the move.
    pub squares: Bitboard,
}

/// The second move that a reason is about.
#[derive(Debug, Clone)]
pub struct Idea {
    /// The piece where it stands before our move, and the square that it goes to.
    pub squares: [Square; 2],
    pub name: String,
}

impl Idea {
    /// A move of a position that the moves `since` have led to.
    pub fn new(position: &Position, idea: Move, since: &[Move]) -> Idea {
        let victim = Some(idea.to()).filter(|&to| position.board().occupied().contains(to));
        let victim = victim.filter(|_| !idea.is_castle()).map(|to| traced(to, since));
        let squares = [traced(origin(idea), since), victim.unwrap_or(destination(idea))];
        Idea { squares, name: unnumbered(position.chess(), idea) }
    }
}

/// The board before a move, the one after it, and one further down its line.
pub struct Boards<'a> {
    book: &'a Rulebook,
    tables: [AttackTables; 3],
    /// The moves from the first board to the second, and from there to the third.
    steps: [Vec<Move>; 2],
}

impl<'a> Boards<'a> {
    /// The second board comes after so many plies of the line.
    pub fn new(
        book: &'a Rulebook,
        limits: &Rc<Limits>,
        position: &Position,
        line: &[Move],
        plies: usize,
    ) -> Boards<'a> {
        let is_settled =
            |&end: &usize| line.get(end).is_none_or(|it| it.to() != line[end - 1].to());
        let end = (HORIZON.clamp(plies, line.len())..).find(is_settled).unwrap_or(line.len());
        let tables = [0, plies, end].map(|plies| {
            let reached = played_out(position, &line[..plies]);
            let mut tables = AttackTables::new(reached.chess(), reached.last_move());
            tables.obey(limits);
            tables
        });
        Boards { book, tables, steps: [line[..plies].to_vec(), line[plies..end].to_vec()] }
    }

    /// Lets the reasons see the whole line of a threat.
    pub fn against(mut self, threat: Threat) -> Boards<'a> {
        self.tables[0].threat = threat;
        self
    }

    /// What the reasons of a kind say, the weightiest first.
    pub fn phrases(&self, kind: ReasonKind, idea: Option<&Idea>) -> Vec<Phrase> {
        // Of equals, the one that was defined last leads.
        let rules = self.book.reasons.iter().rev().filter(|rule| rule.kind == kind);
        let mut phrases: Vec<Phrase> = rules.filter_map(|rule| self.phrase(rule, idea)).collect();
        phrases.sort_by_key(|phrase| -phrase.weight);
        phrases
    }

    pub fn best(&self, kind: ReasonKind, idea: Option<&Idea>) -> Option<Phrase> {
        self.phrases(kind, idea).into_iter().next()
    }

    /// The weightiest match of one reason.
    pub fn phrase(&self, rule: &ReasonRule, idea: Option<&Idea>) -> Option<Phrase> {
        let (before, played) = (&self.tables[0], self.steps[0][0]);
        let given = [origin(played), destination(played)].into_iter();
        let mut frame = Frame::new(before.turn);
        for (parameter, square) in
            rule.parameters.iter().zip(given.chain(idea.into_iter().flat_map(|it| it.squares)))
        {
            frame.set(parameter, square);
        }
        let mut best: Option<(i32, Vec<Square>)> = None;
        rule.when.search(before, &mut frame, |frame| {
            let weight = rule.weight.value(before, &mut frame.clone());
            if best.as_ref().is_none_or(|(known, _)| weight > *known) {
                best = self.borne_out(rule, frame).map(|squares| (weight, squares)).or(best.take());
            }
            false
        });
        let (weight, squares) = best.filter(|(weight, _)| *weight > 0)?;
        let parts: Vec<String> = rule.say.iter().map(|it| it.render(before, &squares)).collect();
        Some(Phrase {
            rule: rule.name.clone(),
            theme: rule.theme.clone(),
            is_motif: rule.kind == ReasonKind::Threatens && rule.theme != rule.name,
            weight,
            text: parts.join(idea.map_or("", |idea| &idea.name)),
            squares: rule.say.iter().flat_map(|words| words.named(before.turn, &squares)).collect(),
        })
    }

    /// The variables of a match that the later boards bear out, as they stand on the first.
    fn borne_out(&self, rule: &ReasonRule, first: &Frame) -> Option<Vec<Square>> {
        let (variables, known) = (&rule.after.variables, &rule.when.variables);
        let is_known = |variable: &Variable| known.iter().any(|it| it.name == variable.name);
        let (mut second, mut found) = (first.clone(), None);
        for variable in variables.iter().filter(|it| is_known(it) && is_piece(rule, it)) {
            let square = first.get(variable);
            second.set(variable, followed(square, &self.steps[0]).unwrap_or(square));
        }
        rule.after.search(&self.tables[1], &mut second, |second| {
            let at_first = |variable: &Variable| match second.get(variable) {
                _ if is_known(variable) => first.get(variable),
                square if is_piece(rule, variable) => traced(square, &self.steps[0]),
                square => square,
            };
            found = self.lasts(rule, second).then(|| variables.iter().map(at_first).collect());
            found.is_some()
        });
        found
    }

    fn lasts(&self, rule: &ReasonRule, second: &Frame) -> bool {
        let Some(holding) = &rule.holding else { return true };
        let mut third = second.clone();
        for variable in rule.after.variables.iter().filter(|it| is_piece(rule, it)) {
            // A piece that is taken is looked for where it fell.
            let step = |square, played: &Move| followed(square, &[*played]).ok_or(square);
            let (Ok(square) | Err(square)) =
                self.steps[1].iter().try_fold(second.get(variable), step);
            third.set(variable, square);
        }
        holding.holds(&self.tables[2], &mut third)
    }
}

/// Whether a variable follows a piece from board to board. Of the parameters, every second is a square.
fn is_piece(rule: &ReasonRule, variable: &Variable) -> bool {
    let index = rule.parameters.iter().position(|it| it.name == variable.name);
    index.map_or(variable.kind == pattern::Kind::Piece, |index| index % 2 == 0)
}

fn paths(played: Move) -> impl Iterator<Item = (Square, Square)> {
    std::iter::once((origin(played), destination(played))).chain(rook_path(played))
}

/// Where a piece stands after some moves, unless it is taken.
pub fn followed(square: Square, line: &[Move]) -> Option<Square> {
    line.iter().try_fold(square, |square, &played| {
        let path = paths(played).find(|(from, _)| *from == square);
        (victim_square(played) != Some(square)).then(|| path.map_or(square, |(_, to)| to))
    })
}

/// Where a piece stood before some moves.
pub fn traced(square: Square, line: &[Move]) -> Square {
    line.iter().rev().fold(square, |square, &played| {
        paths(played).find(|(_, to)| *to == square).map_or(square, |(from, _)| from)
    })
}
