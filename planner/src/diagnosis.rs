//! Says why a rule does not fire in a position, for whoever is writing it.

use shakmaty::Square;
use stratagem_core::notation::{san, side_name};
use stratagem_core::text::suggestion;
use stratagem_rules::pattern::{Body, Datum, Library, Scene};

use crate::Rulebook;
use crate::explore::Explorer;
use crate::plan::{Stage, Table};
use crate::propose::{Proposer, arguments_of, unmet_needs};
use crate::rules::{Purpose, Rule};

/// Of the ways in which the earlier clauses match, so many are shown.
const MOST_SHOWN: usize = 3;
/// With which the threat is looked for that a defence rule has to meet.
const THREAT_EFFORT: f32 = 6.0;

impl Rulebook {
    pub fn rule_named(&self, name: &str) -> Result<&Rule, String> {
        self.rules.iter().find(|rule| rule.name == name).ok_or_else(|| {
            let nearest = suggestion(name, self.rules.iter().map(|rule| rule.name.as_str()));
            format!("no rule named {name} is switched on{nearest}")
        })
    }
}

impl Explorer<'_> {
    /// The moves that a rule proposes at the root, or else the first thing that stops it.
    pub fn diagnose(&mut self, rule: &Rule) -> String {
        let name = &rule.name;
        let chess = self.tree[self.root].position.chess().clone();
        let mut moves: Vec<String> =
            self.moves_of(rule).into_iter().map(|chosen| san(&chess, chosen)).collect();
        moves.sort();
        moves.dedup();
        match moves.is_empty() {
            true => format!("{name} does not fire: {}.", self.hindrance(rule)),
            false => format!("{name} fires, and proposes {}.", moves.join(", ")),
        }
    }

    fn hindrance(&mut self, rule: &Rule) -> String {
        let (book, (mut scene, legal)) = (self.book, self.scene(self.root));
        match rule.purpose {
            Purpose::Serves(goal) => {
                let goal = &book.goals[goal].name;
                return format!("it serves {goal}, and finds no move for a rule that needs that");
            }
            Purpose::Repair => return "it prepares none of the moves that were refuted".to_owned(),
            Purpose::Defence => match self.pressing_threat(THREAT_EFFORT) {
                Some(threat) => scene.threat = threat,
                None => return format!("{} faces no threat", side_name(scene.turn)),
            },
            _ => {}
        }
        let probe = Probe { library: &book.library, scene: &scene };
        if let Some(failure) = probe.first_failure(&[], &rule.conditions) {
            return failure;
        }
        let (table, position) =
            (Table { scene: &scene, legal: &legal }, &self.tree[self.root].position);
        let index = book.rules.iter().position(|other| other.name == rule.name).unwrap_or(0);
        let mut proposer = Proposer::new(book, &table, position, self.scripts, &mut self.budget);
        let Some((stage, _)) = proposer.matches(index, &[]).into_iter().next() else {
            return "#:when matches, but #:guard accepts no match".to_owned();
        };
        unmet_need(book, &table, &stage).or_else(|| probe.first_steps(rule)).unwrap_or_else(|| {
            match rule.purpose {
                Purpose::Advice => "its move is legal, but #:until cannot be forced",
                Purpose::Strategy => {
                    "its move is legal, but no plan begins with a capture or in check"
                }
                _ => "its first step matches no legal move",
            }
            .to_owned()
        })
    }
}

fn unmet_need(book: &Rulebook, table: &Table, stage: &Stage) -> Option<String> {
    let need = unmet_needs(book, table, stage).next()?;
    let goal = &book.goals[need.goal];
    let obstacle = goal.obstacle.render(table.scene, &arguments_of(need, stage));
    Some(format!("it needs {}, but {obstacle}, and no rule has a move against that", goal.name))
}

/// Tries ever longer runs of clauses on one board.
struct Probe<'a> {
    library: &'a Library,
    scene: &'a Scene,
}

impl Probe<'_> {
    /// Each match as "?man e4, ?to d5". None if the clauses do not compile by themselves.
    fn matches(&self, clauses: &[Datum]) -> Option<Vec<String>> {
        let query = self.library.compile(clauses).ok()?;
        let written = |squares: Vec<Square>| {
            let pairs = query.variables.iter().zip(squares);
            pairs.map(|(it, square)| format!("{} {square}", it.name)).collect::<Vec<_>>().join(", ")
        };
        let found = query.matches(self.scene, self.scene.turn, MOST_SHOWN + 1);
        Some(found.into_iter().map(written).collect())
    }

    /// The first of some clauses that cannot hold together with those before it.
    fn first_failure(&self, given: &[Datum], clauses: &[Datum]) -> Option<String> {
        let fails = |index: &usize| {
            self.matches(&[given, &clauses[..=*index]].concat()).is_some_and(|all| all.is_empty())
        };
        let index = (0..clauses.len()).find(fails)?;
        let (before, clause) = ([given, &clauses[..index]].concat(), &clauses[index]);
        let inner =
            self.unfolded(clause, &before).and_then(|body| self.first_failure(&before, &body));
        Some(match inner {
            Some(inner) => format!("{clause} fails, because {inner}"),
            None => format!("{clause} fails{}", self.candidates(&before)),
        })
    }

    fn candidates(&self, clauses: &[Datum]) -> String {
        let mut shown = self.matches(clauses).unwrap_or_default();
        shown.retain(|bindings| !bindings.is_empty());
        let more = if shown.len() > MOST_SHOWN { "; and others" } else { "" };
        shown.truncate(MOST_SHOWN);
        if shown.is_empty() {
            String::new()
        } else {
            format!(" for {}{more}", shown.join("; for "))
        }
    }

    /// The clauses of the pattern that a clause calls, in the caller's names.
    fn unfolded(&self, clause: &Datum, before: &[Datum]) -> Option<Vec<Datum>> {
        let (name, arguments) = clause.form()?;
        let definition = self.library.get(name)?;
        let Body::Clauses(body) = &definition.body else { return None };
        let is_taken = |name: &str| before.iter().chain([clause]).any(|it| mentions(it, name));
        let rename = |variable: &str| {
            let place = definition.parameters.iter().position(|parameter| parameter == variable);
            let argument = place.and_then(|place| arguments.get(place));
            argument.filter(|it| it.symbol() != Some("_")).cloned().unwrap_or_else(|| {
                let mut names =
                    std::iter::successors(Some(variable.to_owned()), |it| Some(format!("{it}*")));
                Datum::Symbol(names.find(|name| !is_taken(name)).unwrap_or_default())
            })
        };
        Some(body.iter().map(|clause| renamed(clause, &rename)).collect())
    }

    fn first_steps(&self, rule: &Rule) -> Option<String> {
        let steps = rule.first_steps.iter().map(|&step| &rule.steps[step].clauses);
        let failures: Option<Vec<String>> =
            steps.map(|clauses| self.first_failure(&rule.conditions, clauses)).collect();
        Some(format!("#:when matches, but in the plan's first step {}", failures?.first()?))
    }
}

fn mentions(datum: &Datum, name: &str) -> bool {
    datum.symbol() == Some(name)
        || datum.list().unwrap_or_default().iter().any(|it| mentions(it, name))
}

fn renamed(datum: &Datum, rename: &impl Fn(&str) -> Datum) -> Datum {
    match (datum.variable(), datum.list()) {
        (Some(variable), _) => rename(variable),
        (_, Some(items)) => Datum::List(items.iter().map(|item| renamed(item, rename)).collect()),
        _ => datum.clone(),
    }
}
