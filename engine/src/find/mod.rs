//! Finds the positions of games that match a pattern. No Scheme runs, so all cores can work.

mod finder;
mod output;
mod source;

use shakmaty::{Chess, Color, Position as _, Square};
use stratagem_core::text::{nearest, quoted};
use stratagem_rules::Rule;
use stratagem_rules::Rulebook;
use stratagem_rules::pattern::{Body, Datum, Moment, PatternError, Prefilter, Query};
use stratagem_rules::reader;

pub(crate) use finder::batches;
pub use finder::{Batch, Finder};
pub use output::Format;
pub use source::{Entry, Subject, entries};

const MOST_SUGGESTIONS: usize = 3;

/// What is looked for. A position matches if any of the queries does.
pub struct Wanted {
    queries: Vec<Query>,
}

/// A position that matches.
pub struct Hit {
    /// The plies that have been played.
    ply: usize,
    chess: Chess,
    /// The one that is "ours".
    side: Color,
    /// Each variable without its question mark.
    bindings: Vec<(String, Square)>,
}

impl Wanted {
    /// From the name of a pattern, a structure, a rule, a motif or a plan, or from clauses. Nothing is evaluated.
    pub fn read(text: &str, book: &Rulebook) -> Result<Wanted, PatternError> {
        let alternatives = match &reader::read(text)?[..] {
            [] => return Err(PatternError("the pattern is empty".to_owned())),
            [Datum::Symbol(name)] => named(name, book)?,
            [only @ Datum::List(clauses)] if only.form().is_none() => vec![clauses.clone()],
            clauses => vec![clauses.to_vec()],
        };
        let queries = alternatives.iter().map(|clauses| book.library.compile(clauses));
        Ok(Wanted { queries: queries.collect::<Result<_, _>>()? })
    }

    /// The same, if a book that may lack rules is enough to tell what a text means.
    pub fn of_patterns(text: &str, book: &Rulebook) -> Option<Wanted> {
        let is_pattern = text.contains('(') || book.library.get(text).is_some();
        is_pattern.then(|| Wanted::read(text, book).ok())?
    }

    pub fn matcher(&self) -> Matcher<'_> {
        Matcher(self.queries.iter().map(|query| (query, Prefilter::new(query))).collect())
    }
}

fn named(name: &str, book: &Rulebook) -> Result<Vec<Vec<Datum>>, PatternError> {
    let patterns = || book.library.definitions().filter(|it| matches!(it.body, Body::Clauses(_)));
    if let Some(definition) = patterns().find(|definition| definition.name == name) {
        return Ok(vec![vec![definition.head()]]);
    }
    if let Some(structure) = book.coaching.structure_named(name) {
        return Ok(vec![structure.clauses.clone()]);
    }
    let is_meant = |rule: &&Rule| names_of(rule).any(|own| own == name);
    let played: Vec<Vec<Datum>> =
        book.rules.iter().filter(is_meant).flat_map(Rule::as_played).collect();
    if !played.is_empty() {
        return Ok(played);
    } else if let Ok(plan) = book.coaching.plan_named(name) {
        return Ok(plan.as_played(&book.coaching));
    }
    let findable = book.rules.iter().filter(|rule| !rule.as_played().is_empty()).flat_map(names_of);
    let coached = book
        .coaching
        .structures
        .iter()
        .map(|it| &it.name)
        .chain(book.coaching.plans.iter().map(|it| &it.name));
    let known = patterns()
        .map(|definition| definition.name.as_str())
        .chain(findable)
        .chain(coached.map(String::as_str));
    let fault = match book.rules.iter().any(|rule| is_meant(&rule)) {
        true => format!("one board does not show whether {name} applies, so it cannot be found"),
        false => format!("no pattern, rule or motif is named {}", quoted(name)),
    };
    let others = nearest(name, known, MOST_SUGGESTIONS).join(", ");
    Err(PatternError(format!("{fault}; the nearest names are {others}")))
}

fn names_of(rule: &Rule) -> impl Iterator<Item = &str> {
    std::iter::once(&rule.name).chain(&rule.motifs).map(String::as_str)
}

/// One thread's means of matching.
pub struct Matcher<'a>(Vec<(&'a Query, Prefilter<'a>)>);

impl Matcher<'_> {
    /// The first matches of a main line, with any of some sides as ours.
    pub fn hits(
        &mut self,
        Subject { game, end, .. }: &Subject,
        sides: &[Color],
        most: usize,
    ) -> Result<Vec<Hit>, PatternError> {
        // A null move can carry a game on past a stalemate.
        let has_null_move = || game.plies.iter().any(|ply| ply.played.is_none());
        if self.0.iter().all(|(_, prefilter)| prefilter.needs_the_end()) && !has_null_move() {
            let last_move = game.plies.last().and_then(|ply| ply.played);
            let moment = Moment { chess: end, last_move, played: None };
            return Ok(Vec::from_iter(self.hit(game.plies.len(), moment, sides)?));
        }
        let (mut chess, mut last_move, mut hits) = (game.start.chess().clone(), None, Vec::new());
        for ply in 0..=game.plies.len() {
            let next = game.plies.get(ply);
            let played = next.and_then(|next| next.played);
            hits.extend(self.hit(ply, Moment { chess: &chess, last_move, played }, sides)?);
            match next.filter(|_| hits.len() < most) {
                Some(next) => next.apply(&mut chess),
                None => break,
            }
            last_move = played;
        }
        Ok(hits)
    }

    #[inline]
    fn hit(
        &mut self,
        ply: usize,
        moment: Moment,
        sides: &[Color],
    ) -> Result<Option<Hit>, PatternError> {
        let mover_first = [moment.chess.turn(), !moment.chess.turn()];
        let sides = if sides.len() == 2 { &mover_first } else { sides };
        for (query, prefilter) in &mut self.0 {
            let Some((side, squares)) = prefilter.find(moment, sides)? else { continue };
            let names = query.variables.iter().map(|variable| variable.name[1..].to_owned());
            // The compiler's own variables begin with #.
            let bindings = names.zip(squares).filter(|(name, _)| !name.starts_with('#')).collect();
            return Ok(Some(Hit { ply, chess: moment.chess.clone(), side, bindings }));
        }
        Ok(None)
    }
}
