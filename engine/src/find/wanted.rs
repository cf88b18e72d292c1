//! What a query means: a pattern to match, or a rule or a motif whose move has to work.

use std::sync::Arc;

use stratagem_core::text::{nearest, quoted};
use stratagem_rules::pattern::{Body, Datum, PatternError, Query};
use stratagem_rules::{Purpose, Rule, Rulebook, reader};

const MOST_SUGGESTIONS: usize = 3;
/// After the name of a motif that has no rule, this names the pattern of the moves that may show it.
const CANDIDATE: &str = "-candidate";
/// The motifs whose point is to win material.
const WAYS_TO_MATERIAL: [&str; 3] = ["fork", "pin", "skewer"];

/// A position matches if any of the queries does, and the move of any tactic works.
pub struct Wanted {
    pub(super) queries: Vec<Query>,
    pub(super) tactic: Option<Tactic>,
}

pub(super) struct Tactic {
    pub book: Arc<Rulebook>,
    pub test: Test,
    /// For each query, where its matches have the move's piece and square.
    pub moves: Vec<[usize; 2]>,
    /// Whether the move is one that the game passed over.
    pub is_missed: bool,
}

/// What it takes for a move to work, beside the search's word.
pub(super) enum Test {
    /// It wins, and the planner's line follows one of these rules from its first move.
    Follows(Vec<usize>),
    /// The same, and that is what wins the material: neither a mate nor a free capture.
    Gains(Vec<usize>),
    /// It wins or saves the game, and the planner reads this motif off its line.
    Shows(String),
    Wins,
    /// For a quiet plan, it only must not be an error.
    IsSound,
}

type Opening<'a> = (Vec<Datum>, [&'a str; 2]);

impl Wanted {
    /// From the name of a motif, a pattern, a structure, a rule or a plan, or from clauses. Nothing is evaluated.
    pub fn read(text: &str, book: &Arc<Rulebook>, is_missed: bool) -> Result<Wanted, PatternError> {
        let alternatives = match &reader::read(text)?[..] {
            [] => return Err(PatternError("the pattern is empty".to_owned())),
            [Datum::Symbol(name)] => match tactic_named(name, book) {
                Some((openings, test)) => {
                    return Wanted::of_tactic(openings, test, book, is_missed);
                }
                None => pattern_named(name, book)?,
            },
            [only @ Datum::List(clauses)] if only.form().is_none() => vec![clauses.clone()],
            clauses => vec![clauses.to_vec()],
        };
        if is_missed {
            return Err(PatternError("--missed takes the name of a rule or a motif".to_owned()));
        }
        let queries = alternatives.iter().map(|clauses| book.library.compile(clauses));
        Ok(Wanted { queries: queries.collect::<Result<_, _>>()?, tactic: None })
    }

    /// The motifs that have a winning move to find, in the order of their names.
    pub fn motifs(book: &Rulebook) -> Vec<&str> {
        let candidates = patterns(book).filter_map(|it| it.strip_suffix(CANDIDATE));
        let of_rules = book.rules.iter().flat_map(|it| &it.motifs).map(String::as_str);
        let names: std::collections::BTreeSet<&str> = of_rules.chain(candidates).collect();
        let wins =
            |name: &&str| tactic_named(name, book).is_some_and(|it| !matches!(it.1, Test::IsSound));
        names.into_iter().filter(wins).collect()
    }

    fn of_tactic(
        openings: Vec<Opening>,
        test: Test,
        book: &Arc<Rulebook>,
        is_missed: bool,
    ) -> Result<Wanted, PatternError> {
        let form = |words: &[&str]| {
            Datum::List(words.iter().map(|&it| Datum::Symbol(it.to_owned())).collect())
        };
        let (mut queries, mut moves) = (Vec::new(), Vec::new());
        for (clauses, [piece, to]) in openings {
            let played = Vec::from_iter((!is_missed).then(|| form(&["played", piece, to])));
            let query =
                book.library.compile(&[vec![form(&["our-turn"])], clauses, played].concat())?;
            moves
                .push([piece, to].map(|name| {
                    query.variables.iter().position(|it| it.name == name).unwrap_or(0)
                }));
            queries.push(query);
        }
        Ok(Wanted { queries, tactic: Some(Tactic { book: book.clone(), test, moves, is_missed }) })
    }
}

/// A motif comes before a pattern of the same name, and a pattern or a structure before a rule.
fn tactic_named<'a>(name: &str, book: &'a Rulebook) -> Option<(Vec<Opening<'a>>, Test)> {
    if let Some(pattern) = book.library.get(&format!("{name}{CANDIDATE}"))
        && let [piece, to] = &pattern.parameters[..]
    {
        return Some((vec![(vec![pattern.head()], [piece, to])], Test::Shows(name.to_owned())));
    }
    let is_taken =
        patterns(book).any(|it| it == name) || book.coaching.structure_named(name).is_some();
    let is_meant =
        |rule: &Rule| rule.motifs.iter().any(|it| it == name) || rule.name == name && !is_taken;
    let meant = |is_kind: fn(Purpose) -> bool| {
        let fits = |&it: &usize| {
            is_meant(&book.rules[it])
                && is_kind(book.rules[it].purpose)
                && !book.rules[it].openings().is_empty()
        };
        Some((0..book.rules.len()).filter(fits).collect::<Vec<_>>()).filter(|it| !it.is_empty())
    };
    let (rules, test) = match meant(|it| matches!(it, Purpose::Attack | Purpose::Serves(_))) {
        Some(rules) if WAYS_TO_MATERIAL.contains(&name) => (rules.clone(), Test::Gains(rules)),
        Some(rules) => (rules.clone(), Test::Follows(rules)),
        None => meant(Purpose::is_commentary)
            .map(|it| (it, Test::Wins))
            .or_else(|| Some((meant(|_| true)?, Test::IsSound)))?,
    };
    Some((rules.into_iter().flat_map(|it| book.rules[it].openings()).collect(), test))
}

fn patterns(book: &Rulebook) -> impl Iterator<Item = &str> {
    book.library.definitions().filter(|it| matches!(it.body, Body::Clauses(_))).map(|it| &*it.name)
}

fn pattern_named(name: &str, book: &Rulebook) -> Result<Vec<Vec<Datum>>, PatternError> {
    if let Some(pattern) = book.library.get(name).filter(|it| matches!(it.body, Body::Clauses(_))) {
        return Ok(vec![vec![pattern.head()]]);
    } else if let Some(structure) = book.coaching.structure_named(name) {
        return Ok(vec![structure.clauses.clone()]);
    } else if let Ok(plan) = book.coaching.plan_named(name) {
        return Ok(plan.as_played(&book.coaching));
    }
    let findable = book.rules.iter().filter(|rule| !rule.openings().is_empty()).flat_map(names_of);
    let structures = book.coaching.structures.iter().map(|it| &*it.name);
    let known =
        patterns(book).map(|it| it.trim_end_matches(CANDIDATE)).chain(findable).chain(structures);
    let known = known.chain(book.coaching.plans.iter().map(|it| &*it.name));
    let fault = match book.rules.iter().flat_map(names_of).any(|it| it == name) {
        true => format!("one board does not show whether {name} applies, so it cannot be found"),
        false => format!("no pattern, rule or motif is named {}", quoted(name)),
    };
    let others = nearest(name, known, MOST_SUGGESTIONS).join(", ");
    Err(PatternError(format!("{fault}; the nearest names are {others}")))
}

fn names_of(rule: &Rule) -> impl Iterator<Item = &str> {
    std::iter::once(&rule.name).chain(&rule.motifs).map(String::as_str)
}
