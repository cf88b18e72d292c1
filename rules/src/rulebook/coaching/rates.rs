//! How often masters follow each plan, as `stratagem masters` counts it.

use super::CoachingSources;
use crate::pattern::Datum;
use crate::rulebook::{Checked, fail};

const VERSION: u32 = 1;
/// Fewer games than this say nothing against a plan.
const LEAST_GAMES: u32 = 30;
/// In hundredths: masters do not play a plan whose key move comes less often.
const LEAST_PERCENT: u32 = 5;

/// Of so many games, those in which a move was made.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Share {
    pub played: u32,
    pub games: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlanRate {
    pub plan: String,
    /// None for a plan that needs no structure.
    pub structure: Option<String>,
    /// Of the key move where the plan applies.
    pub own: Share,
    /// Of the same move at the same stage of games without the structure.
    pub elsewhere: Share,
}

impl Share {
    pub fn percent(self) -> u32 {
        (100.0 * f64::from(self.played) / f64::from(self.games.max(1))).round() as u32
    }
}

impl PlanRate {
    pub fn is_measured(&self) -> bool {
        self.own.games >= LEAST_GAMES
    }

    /// Whether masters seldom make the key move in a structure, or no more often than anywhere else.
    pub fn is_shunned(&self) -> bool {
        let own = self.own.percent();
        self.is_measured()
            && self.structure.is_some()
            && (own < LEAST_PERCENT || own <= self.elsewhere.percent())
    }

    /// A script that gives these rates.
    pub fn script(rates: &[PlanRate]) -> String {
        let entry = |PlanRate { plan, structure, own, elsewhere }: &PlanRate| {
            let structure = structure.as_deref().unwrap_or("_");
            format!(
                "\n  ({plan} {structure} {} {} {} {})",
                own.played, own.games, elsewhere.played, elsewhere.games
            )
        };
        format!("(use-plan-rates! {VERSION} '({}))", rates.iter().map(entry).collect::<String>())
    }

    fn read(entry: &Datum) -> Option<PlanRate> {
        let (plan, [Datum::Symbol(structure), counts @ ..]) = entry.form()? else { return None };
        let count =
            |it: &Datum| if let Datum::Number(count) = it { Some(*count as u32) } else { None };
        let [played, games, other, others] =
            counts.iter().map(count).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(PlanRate {
            plan: plan.to_owned(),
            structure: Some(structure.clone()).filter(|it| it != "_"),
            own: Share { played, games },
            elsewhere: Share { played: other, games: others },
        })
    }
}

impl CoachingSources {
    pub fn use_rates(&mut self, version: f64, entries: &[Datum]) -> Checked<()> {
        if version != f64::from(VERSION) {
            return fail(format!(
                "these rates have version {version}, but this Stratagem reads version {VERSION}"
            ));
        }
        let read = |entry| {
            PlanRate::read(entry).map_or_else(
                || fail(format!("{entry} should be (plan structure played games played games)")),
                Ok,
            )
        };
        self.rates = entries.iter().map(read).collect::<Checked<_>>()?;
        Ok(())
    }
}
