//! Says what the rules propose in a position, and why one does not fire, for whoever is writing it.

mod silence;

use shakmaty::{Move, Square};
use stratagem_core::Position;
use stratagem_core::notation::{numbered_line, san, side_name};
use stratagem_planner::{Inspector, Plan, RuleInstance, ScriptPlan, arguments_of, unmet_needs};
use stratagem_rules::pattern::{AttackTables, Body, Datum, Library};
use stratagem_rules::{Purpose, Rule, Rulebook};

use crate::narrate::Wording;

/// Of the ways in which the earlier clauses match, so many are shown.
const MOST_SHOWN: usize = 3;

/// A proposal as scripts see it: unchecked, with its rules and their bindings.
pub fn described(book: &Rulebook, position: &Position, chosen: Move, plan: &Plan) -> ScriptPlan {
    let tables = AttackTables::new(position.chess(), position.last_move());
    let rules = || plan.chain.iter().map(|instance| instance.rule(book));
    ScriptPlan {
        line: vec![chosen],
        key: position.key(),
        words: plan.current().words(book, &tables).map(|it| it.text).unwrap_or_default(),
        aim: plan.chain[0].aim(book, &tables),
        idea: plan.chain[0].idea(book, &tables).unwrap_or_default(),
        motifs: rules().rev().flat_map(|rule| rule.motifs.clone()).collect(),
        rules: rules().map(|rule| rule.name.clone()).collect(),
        bindings: plan.chain.iter().map(|instance| instance.bindings(book)).collect(),
        ..ScriptPlan::default()
    }
}

/// The moves that a rule proposes at the root and why it is still not named, or else the first thing that stops it.
pub fn diagnose(inspector: &mut Inspector, rule: &Rule) -> String {
    let (name, chess) = (&rule.name, inspector.tree().root().position.chess().clone());
    let mut moves = moves_of(inspector, rule);
    moves.sort_by_key(|&it| san(&chess, it));
    moves.dedup();
    if moves.is_empty() {
        return format!("{name} does not fire: {}.", hindrance(inspector, rule));
    }
    let written: Vec<String> = moves.iter().map(|&it| san(&chess, it)).collect();
    let silence = silence::of(inspector, index_of(inspector.book(), rule), &moves);
    format!("{name} fires, and proposes {}.{silence}", written.join(", "))
}

/// For a rule that attacks: where its plan cannot go on after a move, whatever the replies are.
pub(crate) fn dead_end(inspector: &mut Inspector, rule: &Rule, chosen: Move) -> Option<String> {
    let (book, chess) = (inspector.book(), inspector.tree().root().position.chess().clone());
    let (index, mut proposals) =
        (index_of(book, rule), inspector.proposals(inspector.tree().root, Purpose::Attack));
    proposals.retain(|it| it.chosen == chosen && it.plan.chain[0].rule_index() == index);
    let ends: Vec<_> = proposals.iter().map(|it| inspector.dead_end(it)).collect::<Option<_>>()?;
    let (line, plan) = ends.into_iter().max_by_key(|(line, _)| line.len())?;
    let waiting = plan
        .chain
        .iter()
        .rev()
        .find_map(|it| Some(&it.rule(book).steps[*it.next_steps(book).first()?]))?;
    Some(format!("after {}, nothing fits {}", numbered_line(&chess, &line), waiting.written))
}

fn index_of(book: &Rulebook, rule: &Rule) -> usize {
    book.rules.iter().position(|other| other.name == rule.name).unwrap_or(0)
}

/// What a rule proposes at the root. Advice proposes a move only if it has a forcing tree.
pub(crate) fn moves_of(inspector: &mut Inspector, rule: &Rule) -> Vec<Move> {
    let index = index_of(inspector.book(), rule);
    let proposals = match rule.purpose {
        Purpose::Advice => {
            return Vec::from_iter(inspector.forcing_tree(index).map(|it| it.plies[0].chosen));
        }
        Purpose::Review | Purpose::Blame => {
            inspector.proposals(inspector.tree().root, rule.purpose)
        }
        Purpose::Repair => {
            inspector.grow_tree();
            inspector.survey()
        }
        _ => inspector.survey(),
    };
    proposals.iter().filter(|it| it.plan.has_rule(index)).map(|proposal| proposal.chosen).collect()
}

fn hindrance(inspector: &mut Inspector, rule: &Rule) -> String {
    let (book, mut tables) = (inspector.book(), inspector.tree().tables(inspector.tree().root));
    match rule.purpose {
        Purpose::Serves(goal) => {
            let goal = &book.goals[goal].name;
            return format!("it serves {goal}, and finds no move for a rule that needs that");
        }
        Purpose::Repair => return "it prepares none of the moves that were refuted".to_owned(),
        Purpose::Defence => match inspector.threat() {
            Some(threat) => tables.threat = threat,
            None => return format!("{} faces no threat", side_name(tables.turn)),
        },
        _ => {}
    }
    let tester = ClauseTester { library: &book.library, tables: &tables };
    if let Some(failure) = tester.first_failure(&[], &rule.conditions) {
        return failure;
    }
    let Some(instance) = inspector.first_match(index_of(book, rule), &tables) else {
        return "#:when matches, but #:guard accepts no match".to_owned();
    };
    let otherwise = match rule.purpose {
        Purpose::Advice => "its move is legal, but #:until cannot be forced",
        Purpose::Strategy => "its move is legal, but no plan begins with a capture or in check",
        _ => "its first step matches no legal move",
    };
    let known = unmet_need(book, &tables, &instance).or_else(|| tester.first_steps(rule));
    known.unwrap_or_else(|| otherwise.to_owned())
}

fn unmet_need(book: &Rulebook, tables: &AttackTables, instance: &RuleInstance) -> Option<String> {
    let need = unmet_needs(book, tables, instance).next()?;
    let goal = &book.goals[need.goal];
    let obstacle = goal.obstacle.render(tables, &arguments_of(need, instance));
    Some(format!("it needs {}, but {obstacle}, and no rule has a move against that", goal.name))
}

/// Tries ever longer runs of clauses on one board.
struct ClauseTester<'a> {
    library: &'a Library,
    tables: &'a AttackTables,
}

impl ClauseTester<'_> {
    /// Each match as "?man e4, ?to d5". None if the clauses do not compile by themselves.
    fn matches(&self, clauses: &[Datum]) -> Option<Vec<String>> {
        let query = self.library.compile(clauses).ok()?;
        let written = |squares: Vec<Square>| {
            let pairs = query.variables.iter().zip(squares);
            pairs.map(|(it, square)| format!("{} {square}", it.name)).collect::<Vec<_>>().join(", ")
        };
        let found = query.matches(self.tables, self.tables.turn, MOST_SHOWN + 1);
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
