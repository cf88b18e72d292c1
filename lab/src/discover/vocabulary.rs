//! The clues by which moves are described: short clauses of the rule language, each true or false of a move.
//!
//! A link finds the pieces or squares that have to do with a move, and a sort is a set of squares.
//! So the thousands of clues of the shape "some supporter is a knight" cost one intersection each.

use shakmaty::{Bitboard, Move};
use stratagem_core::notation::{destination, origin};
use stratagem_rules::model::Occasion;
use stratagem_rules::pattern::{
    AttackTables, Body, Compiler, Datum, Frame, PatternError, Query, Variable,
};
use stratagem_rules::{Expression, Rulebook};

const MOVE: [&str; 2] = ["?man", "?to"];
const IT: &str = "?it";
/// The values that a trait is compared with.
const THRESHOLDS: [i32; 4] = [1, 2, 3, 5];
/// In nats: what a clue must explain to be worth its words. Those of a larger family cost more,
/// since one of them is likelier to fit by chance.
const FACT_COST: f32 = 3.0;
const TRAIT_COST: f32 = 8.0;
const LINK_COST: f32 = 2.5;
const SORT_COST: f32 = 2.5;
const COUNT_COST: f32 = 2.0;
const MATE_COST: f32 = 1.3;
const BESIDE_THE_MATE_COST: f32 = 4.0;
/// The clues of more branches than this would not fit in memory.
const MOST_BRANCHES: usize = 48;

/// The index of a clue.
pub type ClueId = u16;

/// A clue or its negation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal {
    pub clue: ClueId,
    pub holds: bool,
}

enum Clue {
    Fact(usize),
    OfMate(usize),
    Trait { index: usize, least: i32 },
    Link { index: usize, sorts: Vec<usize>, least: usize },
}

/// A branch of one of the four patterns that list the words.
struct Word {
    clause: Datum,
    query: Query,
    /// The move's piece and square, and then what is found.
    variables: Vec<Variable>,
}

pub struct Vocabulary {
    facts: Vec<Word>,
    of_mates: Vec<Word>,
    traits: Vec<Expression>,
    links: Vec<Word>,
    sorts: Vec<Word>,
    clues: Vec<Clue>,
}

impl Word {
    fn list(book: &Rulebook, name: &str, parameters: &[&str]) -> Result<Vec<Word>, PatternError> {
        let definition = book.library.get(name).filter(|it| it.parameters == parameters);
        let branches = definition.and_then(|it| match &it.body {
            Body::Clauses(clauses) if let [only] = &clauses[..] => {
                only.form().filter(|it| it.0 == "or")
            }
            _ => None,
        });
        let Some((_, branches)) = branches.filter(|it| it.1.len() <= MOST_BRANCHES) else {
            let head = format!("({name} {})", parameters.join(" "));
            return Err(PatternError(format!(
                "{head} should be one (or ...) of at most {MOST_BRANCHES} branches"
            )));
        };
        branches.iter().map(|clause| Word::compile(book, clause, parameters)).collect()
    }

    fn compile(book: &Rulebook, clause: &Datum, parameters: &[&str]) -> Result<Word, PatternError> {
        let mut compiler = Compiler::new(&book.library);
        let mut variables =
            MOVE.iter().map(|it| compiler.given(it)).collect::<Result<Vec<_>, _>>()?;
        // A sort only tests a square, which something else has to find.
        let any_square = Datum::List(["square", IT].map(|it| Datum::Symbol(it.to_owned())).into());
        let clauses =
            (parameters == [IT]).then_some(any_square).into_iter().chain([clause.clone()]);
        let query = compiler.query(&clauses.collect::<Vec<_>>())?;
        variables.extend(query.variables.iter().find(|it| it.name == IT).cloned());
        if parameters.contains(&IT) && variables.len() == MOVE.len() {
            return Err(PatternError(format!("the clue {clause} does not find {IT}")));
        }
        Ok(Word { clause: clause.clone(), query, variables })
    }

    /// The squares that it finds. A fact that holds finds the move's own.
    fn squares(&self, tables: &AttackTables, chosen: Move) -> Bitboard {
        let (mut frame, mut found) = (Frame::new(tables.turn), Bitboard::EMPTY);
        frame.set(&self.variables[0], origin(chosen));
        frame.set(&self.variables[1], destination(chosen));
        self.query.search(tables, &mut frame, |frame| {
            found.add(frame.get(&self.variables[self.variables.len() - 1]));
            false
        });
        found
    }

    /// The variable of the move that it stands for, if it is as plain as `(same ?man ?it)`.
    fn alias(&self) -> Option<&str> {
        self.clause.form().filter(|it| it.0 == "same")?.1.first()?.variable()
    }
}

impl Vocabulary {
    pub fn new(book: &Rulebook) -> Result<Vocabulary, PatternError> {
        let facts = Word::list(book, "move-clue", &MOVE)?;
        let of_mates = Word::list(book, "mate-clue", &MOVE)?;
        let links = Word::list(book, "link-clue", &[MOVE[0], MOVE[1], IT])?;
        let sorts = Word::list(book, "square-clue", &[IT])?;
        let traits: Vec<_> = book.move_features(Occasion::Attack).map(|it| it.1.clone()).collect();
        let of_trait = |index| THRESHOLDS.map(|least| Clue::Trait { index, least });
        let of_link =
            |(index, link): (usize, &Word)| link_clues(index, link.alias().is_some(), sorts.len());
        let mut clues: Vec<Clue> = (0..facts.len()).map(Clue::Fact).collect();
        clues.extend((0..of_mates.len()).map(Clue::OfMate));
        clues.extend((0..traits.len()).flat_map(of_trait));
        clues.extend(links.iter().enumerate().flat_map(of_link));
        clues.truncate(ClueId::MAX.into());
        Ok(Vocabulary { facts, of_mates, traits, links, sorts, clues })
    }

    pub(super) fn len(&self) -> usize {
        self.clues.len()
    }

    /// For each of some moves of a board, given with whether it mates: the clues that hold, in order.
    pub(super) fn describe(
        &self,
        tables: &AttackTables,
        moves: &[(Move, bool)],
    ) -> Vec<Box<[ClueId]>> {
        let Some(&(any, _)) = moves.first() else { return Vec::new() };
        let sorts: Vec<_> = self.sorts.iter().map(|it| it.squares(tables, any)).collect();
        moves.iter().map(|&chosen| self.clues_of(tables, &sorts, chosen)).collect()
    }

    fn clues_of(
        &self,
        tables: &AttackTables,
        sorts: &[Bitboard],
        (chosen, is_mate): (Move, bool),
    ) -> Box<[ClueId]> {
        let mut frame = Frame::new(tables.turn);
        let traits: Vec<_> =
            self.traits.iter().map(|it| it.of_move(tables, &mut frame, chosen)).collect();
        let links: Vec<_> = self.links.iter().map(|it| it.squares(tables, chosen)).collect();
        let holds = |clue: &Clue| match clue {
            Clue::Fact(index) => self.facts[*index].squares(tables, chosen).any(),
            Clue::OfMate(index) => is_mate && self.of_mates[*index].squares(tables, chosen).any(),
            Clue::Trait { index, least } => traits[*index] >= *least,
            Clue::Link { index, sorts: own, least } => {
                links[*index].any()
                    && own.iter().fold(links[*index], |left, &it| left & sorts[it]).count()
                        >= *least
            }
        };
        self.clues.iter().zip(0..).filter(|(clue, _)| holds(clue)).map(|(_, id)| id).collect()
    }

    /// A mate is told from another by how the king is shut in, and seldom by anything else.
    pub(super) fn cost(&self, clue: ClueId, is_mate: bool) -> f32 {
        let surcharge = if is_mate { BESIDE_THE_MATE_COST } else { 0.0 };
        surcharge
            + match &self.clues[usize::from(clue)] {
                Clue::OfMate(_) if is_mate => return MATE_COST,
                Clue::OfMate(_) => f32::INFINITY,
                Clue::Fact(_) => FACT_COST,
                Clue::Trait { .. } => TRAIT_COST,
                Clue::Link { sorts, least, .. } => {
                    LINK_COST + SORT_COST * sorts.len() as f32 + COUNT_COST * (least - 1) as f32
                }
            }
    }

    /// As a clause of a rule.
    pub(super) fn clause(&self, Literal { clue, holds }: Literal) -> String {
        let compared =
            |term: String, least| format!("({} {term} {least})", if holds { ">=" } else { "<" });
        let stated = |clause: String| if holds { clause } else { format!("(not {clause})") };
        match &self.clues[usize::from(clue)] {
            Clue::Fact(index) => stated(self.facts[*index].clause.to_string()),
            Clue::OfMate(index) => stated(self.of_mates[*index].clause.to_string()),
            Clue::Trait { index, least } => {
                compared(format!("({} ?man ?to)", self.traits[*index].name), *least)
            }
            Clue::Link { index, sorts, least } => {
                let link = &self.links[*index];
                let sorts: String =
                    sorts.iter().map(|&it| format!(" {}", self.sorts[it].clause)).collect();
                match link.alias() {
                    Some(variable) => stated(sorts.trim_start().replace(IT, variable)),
                    None if *least > 1 => {
                        compared(format!("(count {IT} {}{sorts})", link.clause), *least as i32)
                    }
                    None => {
                        format!("({} {}{sorts})", if holds { "exists" } else { "not" }, link.clause)
                    }
                }
            }
        }
    }
}

/// Of the move's own piece or square, two sorts would say no more than two clues.
fn link_clues(index: usize, is_of_the_move: bool, sorts: usize) -> Vec<Clue> {
    let clue = |sorts: &[usize], least| Clue::Link { index, sorts: sorts.to_vec(), least };
    let mut clues: Vec<Clue> = (0..sorts).map(|sort| clue(&[sort], 1)).collect();
    if !is_of_the_move {
        clues.extend([clue(&[], 1), clue(&[], 2)]);
        clues.extend((0..sorts).map(|sort| clue(&[sort], 2)));
        clues.extend(
            (0..sorts).flat_map(|second| (0..second).map(move |first| clue(&[first, second], 1))),
        );
    }
    clues
}
