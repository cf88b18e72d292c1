//! Everything that scripts have defined, and the rulebook that is compiled from it.

use std::collections::{BTreeMap, BTreeSet};

use crate::maps::MapLibrary;
use crate::pattern::{
    AttackTables, Body, Compiler, Datum, Definition, Formula, Frame, Library, PatternError, Query,
    Variable,
};
use shakmaty::Move;
use stratagem_core::notation::{destination, origin};
use stratagem_core::text::suggestion;

use super::options::Options;
use super::{
    Checked, Coaching, CoachingSources, Purpose, ReasonRule, Rule, Term, Terms, Topic, Words, fail,
};
use crate::model::{Fitted, Models, Occasion};

/// The definitions that the planner itself asks for by name.
const CONSULTED: [&str; 7] =
    ["calm", "danger", "sharpness", "sure-gain", "short-of-moves", "quiet-merit", "menace"];

/// A rule, a reason, a structure, an imbalance or a plan as its script wrote it.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub help: String,
    pub options: Vec<Datum>,
}

/// A state that one rule needs and others bring about.
#[derive(Debug, Clone)]
pub struct Goal {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub holds: Query,
    /// What is in the way while it does not hold.
    pub obstacle: Words,
}

/// A measure that the planner consults, with the variables that it is given.
#[derive(Debug, Clone)]
pub struct Expression {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub formula: Formula,
}

/// A measure of a position that the static evaluation weighs.
#[derive(Debug, Clone)]
pub struct PositionFeature {
    pub expression: Expression,
    /// What a side has when the measure is above 0.
    pub words: Option<String>,
}

/// The definitions, by name. A later one replaces an earlier one of the same name, and one that
/// would break another is refused.
#[derive(Debug, Clone, Default)]
pub struct Knowledge {
    library: Library,
    /// The name of each goal, with the words for its obstacle.
    goals: Vec<(String, String)>,
    rules: Vec<Source>,
    /// Each with its parameters.
    reasons: Vec<(Source, Vec<String>)>,
    /// The name of each move feature, with the policy that alone weighs it, if one does.
    move_features: Vec<(String, Option<Occasion>)>,
    /// The name of each position feature, with its words.
    position_features: Vec<(String, Option<String>)>,
    pub coaching: CoachingSources,
    maps: MapLibrary,
    /// The circumstances come first.
    terms: Vec<Term>,
    switched_off: BTreeSet<String>,
    pub weights: Fitted,
    /// The names of the knowledge sources, with their help texts.
    pub sources: BTreeMap<String, String>,
    pub planners: BTreeSet<String>,
    /// Whether definitions are taken on trust.
    is_unchecked: bool,
}

/// The compiled knowledge. It holds nothing of the interpreter, so threads can share it.
#[derive(Debug, Clone)]
pub struct Rulebook {
    /// The rules that are switched on.
    pub rules: Vec<Rule>,
    /// Their indices.
    by_purpose: Vec<(Purpose, Vec<usize>)>,
    /// The reasons that are switched on.
    pub reasons: Vec<ReasonRule>,
    pub coaching: Coaching,
    pub planners: BTreeSet<String>,
    pub library: Library,
    pub models: Models,
    pub goal_terms: Terms,
    pub balance_terms: Terms,
    pub sources: Vec<String>,
    pub goals: Vec<Goal>,
    move_features: Vec<Expression>,
    /// For each of those, the policy that alone weighs it, if one does.
    audiences: Vec<Option<Occasion>>,
    pub position_features: Vec<PositionFeature>,
    /// The hundredths of the nodes that go on proving a win before PUCT takes over.
    pub sharpness: Option<Expression>,
    /// In hundredths, how far strategy takes over where no combination is likely.
    pub calm: Option<Expression>,
    /// The threats that one board shows, as a piece of theirs and a square.
    pub menace: Option<Query>,
    /// What the side to move stands to lose by doing nothing, as far as one board shows.
    pub danger: Option<Expression>,
    /// Whether the side to move may be in zugzwang.
    pub short_of_moves: Option<Expression>,
    /// What the side to move can win by a capture, as far as one board shows.
    pub sure_gain: Option<Expression>,
    /// Orders the moves that are played where no plan stands.
    pub quiet_merit: Option<Expression>,
}

impl Knowledge {
    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn maps(&self) -> &MapLibrary {
        &self.maps
    }

    pub fn rules(&self) -> &[Source] {
        &self.rules
    }

    pub fn reasons(&self) -> impl Iterator<Item = &Source> {
        self.reasons.iter().map(|(source, _)| source)
    }

    pub fn is_on(&self, name: &str) -> bool {
        !self.switched_off.contains(name)
    }

    pub(super) fn unchecked<T>(&mut self, define: impl FnOnce(&mut Knowledge) -> T) -> T {
        self.is_unchecked = true;
        let result = define(self);
        self.is_unchecked = false;
        result
    }

    /// Makes a change that may affect other definitions, unless it breaks one of them.
    fn revise(&mut self, change: impl FnOnce(&mut Knowledge) -> Checked<()>) -> Checked<()> {
        if self.is_unchecked {
            return change(self);
        }
        let mut revised = self.clone();
        change(&mut revised)?;
        Knowledge { switched_off: BTreeSet::new(), ..revised.clone() }.compile()?;
        *self = revised;
        Ok(())
    }

    /// Defines a pattern or a measure.
    pub fn define(&mut self, definition: Definition) -> Checked<()> {
        let is_consulted = CONSULTED.contains(&definition.name.as_str());
        if self.is_unchecked {
            self.library.define_unchecked(definition);
            Ok(())
        } else if is_consulted || self.library.get(&definition.name).is_some() {
            self.revise(|knowledge| knowledge.library.define(definition))
        } else {
            self.library.define(definition)
        }
    }

    /// Defines a measure of a move that the policy weighs.
    pub(super) fn define_trait(&mut self, head: &Datum, help: &str, body: &[Datum]) -> Checked<()> {
        let (definition, options) = measure_with_options(head, help, body, "#:for")?;
        let name = definition.name.clone();
        if definition.parameters.len() != 2 {
            return fail(format!("a trait takes a piece and a square, as in ({name} ?man ?to)"));
        }
        let audience = match options.get("#:for").map(Datum::symbol) {
            None => None,
            Some(Some("strategy")) => Some(Occasion::Strategy),
            Some(Some("repair")) => Some(Occasion::Repair),
            Some(_) => return fail("the #:for of a trait takes strategy or repair".to_owned()),
        };
        self.define(definition)?;
        self.move_features.retain(|(known, _)| *known != name);
        self.move_features.push((name, audience));
        self.move_features.sort_by_key(|&(_, audience)| audience);
        Ok(())
    }

    /// Defines a measure of a position that the static evaluation weighs.
    pub(super) fn define_factor(
        &mut self,
        head: &Datum,
        help: &str,
        body: &[Datum],
    ) -> Checked<()> {
        let (definition, options) = measure_with_options(head, help, body, "#:say")?;
        let words = options.text("#:say")?.map(str::to_owned);
        let name = definition.name.clone();
        if !definition.parameters.is_empty() {
            return fail(format!("a factor takes no arguments, as in ({name})"));
        }
        self.define(definition)?;
        match self.position_features.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) => *earlier = words,
            None => self.position_features.push((name, words)),
        }
        Ok(())
    }

    pub(super) fn define_map(&mut self, name: &str, help: &str, formula: Datum) -> Checked<()> {
        let is_known = self.maps.names().any(|(known, _)| known == name);
        match is_known {
            true => self.revise(|knowledge| knowledge.maps.define(name, help, formula)),
            false => self.maps.define(name, help, formula),
        }
    }

    /// Defines the terms of a goal, or with none, circumstances.
    pub fn define_terms(&mut self, goal: Option<&str>, entries: &[Datum]) -> Checked<()> {
        let terms = entries.iter().map(|entry| Term::read(entry, goal, &self.maps));
        for term in terms.collect::<Checked<Vec<_>>>()? {
            self.terms.retain(|known| known.name != term.name);
            self.terms.push(term);
        }
        self.terms.sort_by_key(|term| term.goal.is_some());
        Ok(())
    }

    pub(super) fn define_goal(
        &mut self,
        head: &Datum,
        help: &str,
        options: &[Datum],
    ) -> Checked<()> {
        let options = Options::read(options, &["#:when", "#:obstacle"])?;
        let definition =
            Definition::new(head, help, Body::Clauses(options.list("#:when")?.to_vec()))?;
        let Some(obstacle) = options.text("#:obstacle")? else {
            return fail(format!(
                "the goal {} needs #:obstacle, the words for what is in its way",
                definition.name
            ));
        };
        self.revise(|knowledge| {
            knowledge.goals.retain(|(name, _)| *name != definition.name);
            knowledge.goals.push((definition.name.clone(), obstacle.to_owned()));
            knowledge.library.define(definition)
        })
    }

    pub fn define_rule(&mut self, source: Source) -> Checked<()> {
        if !self.is_unchecked {
            self.compile_rule(&source, &self.compile_goals()?)?;
        }
        self.switched_off.remove(&source.name);
        match self.rules.iter_mut().find(|rule| rule.name == source.name) {
            Some(earlier) => *earlier = source,
            None => self.rules.push(source),
        }
        Ok(())
    }

    pub(super) fn define_reason(
        &mut self,
        head: &Datum,
        help: &str,
        options: &[Datum],
    ) -> Checked<()> {
        let Definition { name, parameters, help, .. } =
            Definition::new(head, help, Body::Clauses(Vec::new()))?;
        let reason = (Source { name, help, options: options.to_vec() }, parameters);
        if !self.is_unchecked {
            self.compile_reason(&reason)?;
        }
        self.switched_off.remove(&reason.0.name);
        self.reasons.retain(|(known, _)| known.name != reason.0.name);
        self.reasons.push(reason);
        Ok(())
    }

    pub(super) fn define_topic(&mut self, topic: Topic, source: Source) -> Checked<()> {
        if !self.is_unchecked {
            self.coaching.check(topic, &source, &self.library)?;
        }
        self.switched_off.remove(&source.name);
        self.coaching.add(topic, source);
        Ok(())
    }

    /// Switches on or off whatever has a name, patterns aside.
    pub fn switch(&mut self, name: &str, on: bool) -> Checked<()> {
        let names = || {
            let defined = self
                .rules
                .iter()
                .chain(self.reasons())
                .chain(self.coaching.all())
                .map(|rule| &rule.name);
            defined.chain(self.sources.keys()).map(String::as_str)
        };
        if !names().any(|known| known == name) {
            return fail(format!("no rule is named {name}{}", suggestion(name, names())));
        }
        match on {
            true => self.switched_off.remove(name),
            false => self.switched_off.insert(name.to_owned()),
        };
        Ok(())
    }

    pub fn compile(&self) -> Checked<Rulebook> {
        let goals = self.compile_goals()?;
        let active = self.rules.iter().filter(|source| self.is_on(&source.name));
        let rules: Vec<Rule> =
            active.map(|source| self.compile_rule(source, &goals)).collect::<Checked<_>>()?;
        let move_features =
            self.move_features.iter().filter_map(|(name, _)| self.expression(name, 2).transpose());
        let (move_features, position_features): (Vec<Expression>, _) =
            (move_features.collect::<Checked<_>>()?, self.compile_position_features()?);
        let goal_terms = Terms::of_moves(&self.terms, &self.maps)?;
        let balance_terms = Terms::of_balance(&self.terms, &self.maps)?;
        let reasons = self.reasons.iter().filter(|(source, _)| self.is_on(&source.name));
        Ok(Rulebook {
            reasons: reasons.map(|it| self.compile_reason(it)).collect::<Checked<_>>()?,
            coaching: self.coaching.compile(&self.library, |name| self.is_on(name))?,
            models: Models::new(
                &rules,
                &move_features,
                &position_features,
                [&goal_terms, &balance_terms],
                &self.weights,
            ),
            goal_terms,
            balance_terms,
            menace: self.menace()?,
            audiences: self.move_features.iter().map(|&(_, audience)| audience).collect(),
            calm: self.expression("calm", 0)?,
            sources: self.sources.keys().filter(|name| self.is_on(name)).cloned().collect(),
            planners: self.planners.clone(),
            library: self.library.clone(),
            danger: self.expression("danger", 0)?,
            short_of_moves: self.expression("short-of-moves", 0)?,
            sharpness: self.expression("sharpness", 0)?,
            sure_gain: self.expression("sure-gain", 0)?,
            quiet_merit: self.expression("quiet-merit", 2)?,
            by_purpose: by_purpose(&rules),
            rules,
            goals,
            move_features,
            position_features,
        })
    }

    fn compile_rule(&self, source: &Source, goals: &[Goal]) -> Checked<Rule> {
        Rule::compile(source, &self.library, goals)
            .map_err(|error| PatternError(format!("in the rule {}: {error}", source.name)))
    }

    fn compile_reason(&self, (source, parameters): &(Source, Vec<String>)) -> Checked<ReasonRule> {
        ReasonRule::compile(source, parameters, &self.library)
            .map_err(|error| PatternError(format!("in the reason {}: {error}", source.name)))
    }

    /// A compiler that is given the parameters of a definition, and a call of that definition.
    fn calling(&self, definition: &Definition) -> Checked<(Compiler<'_>, Datum)> {
        let mut compiler = Compiler::new(&self.library);
        definition.parameters.iter().try_for_each(|name| compiler.given(name).map(drop))?;
        Ok((compiler, definition.head()))
    }

    fn compile_goals(&self) -> Checked<Vec<Goal>> {
        let compile = |(definition, obstacle): (&Definition, &String)| {
            let (mut compiler, call) = self.calling(definition)?;
            let holds = compiler.query(&[call])?;
            let parameters = holds.variables.clone();
            Ok(Goal {
                name: definition.name.clone(),
                obstacle: Words::parse(obstacle, &parameters, &compiler)?,
                parameters,
                holds,
            })
        };
        self.goals
            .iter()
            .filter_map(|(name, obstacle)| Some((self.library.get(name)?, obstacle)))
            .map(compile)
            .collect()
    }

    fn menace(&self) -> Checked<Option<Query>> {
        let Some(definition) = self.library.get("menace") else { return Ok(None) };
        if definition.parameters.len() != 2 {
            return fail("the planner calls menace with 2 arguments".to_owned());
        }
        Compiler::new(&self.library).query(&[definition.head()]).map(Some)
    }

    fn compile_position_features(&self) -> Checked<Vec<PositionFeature>> {
        let compile = |(name, words): &(String, Option<String>)| {
            Ok(self
                .expression(name, 0)?
                .map(|expression| PositionFeature { expression, words: words.clone() }))
        };
        self.position_features.iter().map(compile).filter_map(Result::transpose).collect()
    }

    fn expression(&self, name: &str, arity: usize) -> Checked<Option<Expression>> {
        let Some(definition) = self.library.get(name) else { return Ok(None) };
        if definition.parameters.len() != arity {
            return fail(format!("the planner calls {name} with {arity} arguments"));
        }
        let (mut compiler, call) = self.calling(definition)?;
        Ok(Some(Expression {
            name: name.to_owned(),
            formula: compiler.formula(&call)?,
            parameters: compiler.variables(),
        }))
    }
}

fn by_purpose(rules: &[Rule]) -> Vec<(Purpose, Vec<usize>)> {
    let mut groups: Vec<(Purpose, Vec<usize>)> = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        match groups.iter_mut().find(|(purpose, _)| *purpose == rule.purpose) {
            Some((_, indices)) => indices.push(index),
            None => groups.push((rule.purpose, vec![index])),
        }
    }
    groups
}

fn measure_with_options<'a>(
    head: &Datum,
    help: &str,
    body: &'a [Datum],
    keyword: &str,
) -> Checked<(Definition, Options<'a>)> {
    let Some((term, options)) = body.split_first() else {
        return fail(format!("{head} needs a number"));
    };
    Ok((
        Definition::new(head, help, Body::Term(term.clone()))?,
        Options::read(options, &[keyword])?,
    ))
}

impl Rulebook {
    /// The move features that a policy weighs, each with its index among them all. A repair
    /// corrects a prior that has had the common ones already.
    pub fn move_features(&self, occasion: Occasion) -> impl Iterator<Item = (usize, &Expression)> {
        self.move_features.iter().enumerate().filter(move |&(index, _)| {
            self.audiences[index].map_or(occasion != Occasion::Repair, |only| only == occasion)
        })
    }

    pub fn move_feature_count(&self) -> usize {
        self.move_features.len()
    }

    /// The indices of the rules of one purpose.
    pub fn rules_for(&self, purpose: Purpose) -> impl Iterator<Item = usize> {
        let own = self.by_purpose.iter().find(|(own, _)| *own == purpose);
        own.map_or(&[][..], |(_, indices)| indices).iter().copied()
    }
}

impl Expression {
    pub fn of_move(&self, tables: &AttackTables, frame: &mut Frame, legal: Move) -> i32 {
        frame.set(&self.parameters[0], origin(legal));
        frame.set(&self.parameters[1], destination(legal));
        self.formula.value(tables, frame)
    }
}

impl Rulebook {
    pub fn rule_named(&self, name: &str) -> Result<&Rule, String> {
        self.rules.iter().find(|rule| rule.name == name).ok_or_else(|| {
            let of_motif = self.rules.iter().find(|rule| rule.motifs.iter().any(|it| it == name));
            let nearest = of_motif.map_or_else(
                || suggestion(name, self.rules.iter().map(|rule| rule.name.as_str())),
                |rule| format!("; it is the motif of {}", rule.name),
            );
            format!("no rule named {name} is switched on{nearest}")
        })
    }

    pub fn calls_scripts(&self) -> bool {
        !self.sources.is_empty() || self.rules.iter().any(|rule| rule.has_guard)
    }

    pub fn index_of(&self, rule: &str) -> Result<usize, String> {
        self.rule_named(rule).map(|_| self.rules.iter().take_while(|it| it.name != rule).count())
    }
}
