//! What an assessment is made from: structures, imbalances and plans. `docs/assess.md` is their manual.

mod diagram;
mod imbalance;
mod plan;
mod rates;
mod stage;
mod structure;

use stratagem_core::text::suggestion;

pub use imbalance::Imbalance;
pub use plan::CoachedPlan;
pub use rates::{PlanRate, Share};
pub use stage::{Mover, Stage, Target};
pub use structure::{Structure, Theory};

use super::options::Options;
use super::{Checked, Source, fail};
use crate::pattern::{Datum, Library, PatternError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Structure,
    Imbalance,
    Plan,
}

/// The definitions as their scripts wrote them.
#[derive(Debug, Clone, Default)]
pub struct CoachingSources {
    sources: Vec<(Topic, Source)>,
    rates: Vec<PlanRate>,
}

/// Those that are switched on, compiled.
#[derive(Debug, Clone, Default)]
pub struct Coaching {
    pub structures: Vec<Structure>,
    pub imbalances: Vec<Imbalance>,
    pub plans: Vec<CoachedPlan>,
    pub rates: Vec<PlanRate>,
}

/// The structures in which an imbalance or a plan applies. With none, it applies anywhere.
#[derive(Debug, Clone)]
pub struct Setting {
    pub structures: Vec<String>,
    /// Whether it is for the side that is Black in their diagrams.
    pub is_black: bool,
}

impl Topic {
    pub const ALL: [Topic; 3] = [Topic::Structure, Topic::Imbalance, Topic::Plan];

    pub fn name(self) -> &'static str {
        ["structure", "imbalance", "plan"][self as usize]
    }
}

impl CoachingSources {
    pub fn all(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().map(|(_, source)| source)
    }

    pub fn of(&self, topic: Topic) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(move |(own, _)| *own == topic).map(|(_, source)| source)
    }

    /// It replaces any of the same topic and name.
    pub(super) fn add(&mut self, topic: Topic, source: Source) {
        match self.sources.iter_mut().find(|(own, it)| *own == topic && it.name == source.name) {
            Some((_, earlier)) => *earlier = source,
            None => self.sources.push((topic, source)),
        }
    }

    pub(super) fn check(&self, topic: Topic, source: &Source, library: &Library) -> Checked<()> {
        self.compile_into(&mut Coaching::default(), topic, source, library)
    }

    pub(super) fn compile(
        &self,
        library: &Library,
        is_on: impl Fn(&str) -> bool,
    ) -> Checked<Coaching> {
        let mut coaching = Coaching { rates: self.rates.clone(), ..Coaching::default() };
        for (topic, source) in self.sources.iter().filter(|(_, source)| is_on(&source.name)) {
            self.compile_into(&mut coaching, *topic, source, library)?;
        }
        Ok(coaching)
    }

    fn compile_into(
        &self,
        coaching: &mut Coaching,
        topic: Topic,
        source: &Source,
        library: &Library,
    ) -> Checked<()> {
        let written = || diagram::for_white(source);
        let compiled =
            match topic {
                Topic::Structure => {
                    Structure::compile(source, library).map(|it| coaching.structures.push(it))
                }
                Topic::Imbalance => Imbalance::compile(&written(), library, self)
                    .map(|it| coaching.imbalances.push(it)),
                Topic::Plan => CoachedPlan::compile(&written(), library, self)
                    .map(|it| coaching.plans.push(it)),
            };
        compiled.map_err(|error| {
            PatternError(format!("in the {} {}: {error}", topic.name(), source.name))
        })
    }

    fn setting(&self, options: &Options) -> Checked<Setting> {
        let known = || self.of(Topic::Structure).map(|it| it.name.as_str());
        let name = |datum: &Datum| match datum.symbol() {
            Some(name) if known().any(|it| it == name) => Ok(name.to_owned()),
            _ => fail(format!(
                "no structure is named {datum}{}",
                suggestion(&datum.to_string(), known())
            )),
        };
        let names =
            options.get("#:in").map_or(&[][..], |it| it.list().unwrap_or(std::slice::from_ref(it)));
        let is_black = match options.get("#:side").map_or(Some("white"), Datum::symbol) {
            Some("white") => false,
            Some("black") => true,
            _ => return fail("#:side takes white or black".to_owned()),
        };
        Ok(Setting { structures: names.iter().map(name).collect::<Checked<_>>()?, is_black })
    }
}

impl Coaching {
    pub fn structure_named(&self, name: &str) -> Option<&Structure> {
        self.structures.iter().find(|it| it.name == name)
    }

    pub fn plan_named(&self, name: &str) -> Result<&CoachedPlan, String> {
        self.plans.iter().find(|plan| plan.name == name).ok_or_else(|| {
            let nearest = suggestion(name, self.plans.iter().map(|plan| plan.name.as_str()));
            format!("no plan is named {}{nearest}", stratagem_core::text::quoted(name))
        })
    }

    pub fn rate(&self, plan: &str, structure: Option<&str>) -> Option<&PlanRate> {
        self.rates.iter().find(|it| it.plan == plan && it.structure.as_deref() == structure)
    }
}

/// The name in `#:theme`, or a default.
fn theme(options: &Options, default: &str) -> Checked<String> {
    match options.get("#:theme") {
        None => Ok(default.to_owned()),
        Some(Datum::Symbol(name) | Datum::Text(name)) => Ok(name.clone()),
        Some(other) => fail(format!("#:theme takes a name, not {other}")),
    }
}

/// The text of an option that may not be left out.
fn required<'a>(options: &Options<'a>, keyword: &str, meaning: &str) -> Checked<&'a str> {
    options.text(keyword)?.map_or_else(|| fail(format!("it needs {keyword}, {meaning}")), Ok)
}

fn weight<'a>(options: &Options<'a>) -> &'a Datum {
    static DEFAULT: Datum = Datum::Number(50.0);
    options.get("#:weight").unwrap_or(&DEFAULT)
}
