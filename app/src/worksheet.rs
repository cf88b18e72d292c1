//! Diagrams on one motif, with the answers and their reasons on a page of their own.

use serde::Serialize;
use stratagem_core::Stop;
use stratagem_core::notation::side_name;
use stratagem_core::text::{Lines, quoted, suggestion};
use stratagem_engine::find::{self, Exercise, Finder, Format, Scope, Wanted};
use stratagem_engine::parallel;
use stratagem_explain::views::men;
use stratagem_explain::{in_words, reasons::Kind};

use crate::{Coach, Fault, Result};

pub const MOST_DIAGRAMS: usize = 60;
/// For the last check of a solution, which also finds its reasons.
const NODES: u64 = 400_000;

#[derive(Debug, Serialize)]
pub struct Worksheet {
    motif: String,
    pub problems: Vec<Problem>,
    /// The games that could not be read.
    #[serde(skip)]
    pub faults: Vec<String>,
    #[serde(skip)]
    wanted: usize,
}

#[derive(Debug, Serialize)]
pub struct Problem {
    men: String,
    side: &'static str,
    heading: String,
    answer: String,
}

impl Worksheet {
    /// An empty one. A motif may be written as in a text, such as "back rank mate".
    pub fn on(coach: &Coach, motif: &str, wanted: usize) -> Result<Worksheet> {
        if !(1..=MOST_DIAGRAMS).contains(&wanted) {
            return Err(Fault::Input(format!("a worksheet has 1 to {MOST_DIAGRAMS} diagrams")));
        }
        let book = coach.host.rulebook();
        let (known, letters) =
            (Wanted::motifs(&book), |text: &str| text.replace([' ', '-'], "").to_lowercase());
        let Some(motif) = known.iter().find(|it| letters(it) == letters(motif)) else {
            let nearest = suggestion(motif, known.iter().copied());
            return Err(Fault::Input(format!(
                "there is no motif {}: the motifs are {}{nearest}",
                quoted(motif),
                known.join(", ")
            )));
        };
        Ok(Worksheet {
            motif: (*motif).to_owned(),
            problems: Vec::new(),
            faults: Vec::new(),
            wanted,
        })
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() >= self.wanted
    }

    pub(crate) fn title(&self) -> String {
        format!("Worksheet: {}", in_words(&self.motif))
    }

    /// Looks through some games for where the motif was played, or else for where it was missed.
    pub fn fill(&mut self, coach: &Coach, games: Lines, is_missed: bool) -> Result<()> {
        let wanted = Wanted::read(&self.motif, &coach.host.rulebook(), is_missed)?;
        let scope = Scope { is_first_only: true, has_variations: false };
        let (finder, enough) =
            (Finder::new(wanted, Vec::new(), None, scope, Format::Exercises), Stop::default());
        let entries = find::entries(games).take_while(|_| !enough.is_raised());
        coach.session(|session| {
            session.find(&finder, "the games", entries, parallel::cores(), |batch| {
                self.faults.extend(batch.faults.into_iter().filter(|_| !is_missed));
                batch.exercises.iter().try_for_each(|it| self.add(coach, it))?;
                if self.is_full() {
                    enough.raise();
                }
                Ok(())
            })
        })?
    }

    /// Unless a longer search doubts it, or can give no reason.
    fn add(
        &mut self,
        coach: &Coach,
        Exercise { position, solution, heading }: &Exercise,
    ) -> Result<()> {
        let men = men(position.chess());
        if self.is_full() || self.problems.iter().any(|it| it.men == men) {
            return Ok(());
        }
        let explanation = coach.within_nodes(NODES).explain(position, Some(*solution))?;
        let has_point = explanation.reasons.iter().any(|it| {
            matches!(it.kind, Kind::Mates | Kind::Wins | Kind::Draws)
                || it.theme.as_deref() == Some("sacrifice")
        });
        if has_point && !explanation.is_at_fault() && !coach.stop().is_raised() {
            let steps =
                explanation.rows.iter().filter(|it| !it.lead.is_empty() || it.label == "If");
            let steps = steps.map(|it| format!("\n{} {}", it.lead.trim(), it.text));
            let answer = explanation.headline.clone() + &steps.collect::<String>();
            self.problems.push(Problem {
                men,
                side: side_name(position.turn()),
                heading: heading.clone(),
                answer,
            });
        }
        Ok(())
    }
}
