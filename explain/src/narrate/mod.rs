//! The narrator: tells an analysis, in the words of the rules that its lines bear out.

mod expectation;
mod headline;
mod narration;
mod outcome;
mod reasons;
mod steps;
mod strategy;
mod wording;

use shakmaty::Move;
use stratagem_core::notation::{numbered, numbered_line};
use stratagem_planner::{
    Analysis, Assessment, Basis, Claim, Evidence, ForcingTree, Line, LinePlans, Outcome, Searched,
    Tree, Variation,
};
use stratagem_rules::{Purpose, Rulebook};

pub use narration::{NarratedStep, Narration, Phase, PlanPiece, PlanProgress, Remark};
pub(crate) use outcome::gain_in_words;
use reasons::capitalised;
pub(crate) use strategy::aim_of;
pub(crate) use wording::Wording;

use crate::Branch;

/// The plies of a side line that are written out.
const LONGEST_ASIDE: usize = 7;

/// The analysis's best move in words, and then each of its alternatives.
pub fn narrate(book: &Rulebook, analysis: &Analysis) -> Vec<Narration> {
    let narrator = Narrator { book, tree: &analysis.tree };
    let threat = analysis.threat.as_ref().map(|threat| narrator.threat_remark(threat));
    let tell = |assessment: &Assessment| {
        let told = match &assessment.evidence {
            Evidence::Advice(advice) => narrator.advice(advice),
            Evidence::Search(searched) => narrator.searched(assessment, searched, threat.is_some()),
            Evidence::Rules(plans) => narrator.sketch(assessment, plans),
        };
        let has_quiet_plan = assessment.has_quiet_plan(book);
        let mut narration = Narration { threat: threat.clone(), has_quiet_plan, ..told };
        if !matches!(assessment.evidence, Evidence::Advice(_)) {
            narrator.add_context(analysis, assessment, &mut narration);
        }
        narration
    };
    std::iter::once(&analysis.best).chain(&analysis.alternatives).map(tell).collect()
}

pub(crate) struct Narrator<'a> {
    pub book: &'a Rulebook,
    pub tree: &'a Tree,
}

fn add_new<'a>(motifs: &mut Vec<String>, more: impl Iterator<Item = &'a str>) {
    for motif in more {
        if !motifs.iter().any(|known| known == motif) {
            motifs.push(motif.to_owned());
        }
    }
}

impl Narrator<'_> {
    fn name(&self, chosen: Move) -> String {
        numbered(self.tree.root().position.chess(), chosen)
    }

    fn searched(
        &self,
        assessment: &Assessment,
        searched: &Searched,
        is_threatened: bool,
    ) -> Narration {
        let (chosen, line) = (assessment.chosen, searched.line.as_ref());
        let mut narration = Narration {
            is_planned: searched.is_planned(),
            claim: searched.outcome.claim(),
            headline: self.headline(chosen, searched, is_threatened),
            line: line.map_or(vec![chosen], Line::moves),
            value: line.map(|line| line.value),
            tree: line.map(|line| Branch::of_proof(self.tree, &line.plies)),
            ..Narration::bare(chosen)
        };
        if let Some(line) = line.filter(|_| searched.outcome.is_success()) {
            self.tell_combination(searched, line, &mut narration);
        } else if let Some(expectation) = &searched.expectation {
            self.tell_expectation(expectation, &mut narration);
        } else if narration.is_planned {
            self.tell_move_alone(&searched.plans, &mut narration);
        }
        let has_point = !narration.motifs.is_empty() || narration.claim != Claim::None;
        match searched.is_level() && !has_point {
            true => self.with_purpose(assessment, searched, is_threatened, narration),
            false => narration,
        }
    }

    fn tell_combination(&self, searched: &Searched, line: &Line, narration: &mut Narration) {
        narration.motifs = self.motifs(&searched.plans, line);
        narration.motifs.extend(outcome::motif_of(searched.outcome).map(str::to_owned));
        narration.idea = self.idea(&searched.plans);
        searched
            .acceptance
            .iter()
            .for_each(|it| self.tell_acceptance(it, &searched.plans, narration));
        // The motifs by which the first move survives being taken.
        let answers = searched.answered_captures.iter().filter_map(|plans| plans.leading(0));
        let rules = answers
            .filter(|it| it.is_followed_up())
            .flat_map(|it| it.proposal.plan.chain.iter().rev());
        add_new(
            &mut narration.motifs,
            rules.flat_map(|it| &it.rule(self.book).motifs).map(String::as_str),
        );
        let accepting = narration.accepted.as_ref().map(|accepted| accepted.line[1]);
        narration.steps = self.steps(line, &searched.plans, accepting);
        narration.rejected = searched.temptation.as_ref().map(|it| self.temptation_remark(it));
    }

    /// A move that neither wins nor loses anything is told by its strategic plan, or else by its goal.
    fn with_purpose(
        &self,
        assessment: &Assessment,
        searched: &Searched,
        is_threatened: bool,
        plain: Narration,
    ) -> Narration {
        let goal = searched.goal.clone().filter(|_| !(is_threatened && plain.is_planned));
        let of_goal = || Some(Narration::of_goal(self.tree.root().position.chess(), goal?));
        let Some(mut purpose) = self.strategic(assessment).or_else(of_goal) else { return plain };
        if searched.basis == Basis::Asked {
            purpose.headline = format!("{} {}", purpose.headline, plain.headline);
            purpose.is_planned = false;
        } else if is_threatened && searched.outcome == Outcome::Even {
            purpose.headline += " It meets the threat too.";
        }
        Narration { value: plain.value, ..purpose }
    }

    /// Adds the line in which a declined offer is taken, with its motifs and its idea.
    fn tell_acceptance(&self, acceptance: &Variation, main: &LinePlans, narration: &mut Narration) {
        let Variation { line, outcome, plans } = acceptance;
        let shown = &line.moves()[1..line.plies.len().min(LONGEST_ASIDE)];
        let moves = numbered_line(&self.tree.numbered_at(&line.plies, 1), shown);
        let result = match outcome {
            _ if line.plies.len() > LONGEST_ASIDE => {
                ", and the attack wins at least as much".to_owned()
            }
            Outcome::Mates(_) | Outcome::MatingAttack => String::new(),
            _ => format!(", which in all {}", self.result(line, *outcome)),
        };
        narration.accepted = Some(Remark { line: line.moves(), text: format!("{moves}{result}.") });
        if main.leading(0).is_none() && plans.leading(0).is_some() {
            narration.idea = self.idea(plans);
        }
        let motifs = self.motifs(plans, line);
        add_new(
            &mut narration.motifs,
            motifs.iter().map(String::as_str).chain(outcome::motif_of(*outcome)),
        );
    }

    /// A move that wins nothing has only its own words. A quiet plan's is positional.
    fn tell_move_alone(&self, plans: &LinePlans, narration: &mut Narration) {
        narration.steps = vec![self.first_step(narration.chosen(), plans)];
        let rule = plans.leading(0).map(|it| it.proposal.plan.rule(self.book));
        if let Some(rule) = rule.filter(|rule| rule.purpose == Purpose::Quiet) {
            (narration.motifs, narration.claim) = (rule.motifs.clone(), Claim::Positional);
            narration.idea = self.idea(plans);
        }
    }

    /// What the rules say of a move, with no look at the replies.
    fn sketch(&self, assessment: &Assessment, plans: &LinePlans) -> Narration {
        self.strategic(assessment).unwrap_or_else(|| {
            let (chosen, step) = (assessment.chosen, self.first_step(assessment.chosen, plans));
            let (headline, is_planned) =
                (format!("{} {}.", self.name(chosen), step.words), step.names_its_plan());
            let steps = Vec::from_iter(is_planned.then_some(step));
            Narration { is_planned, is_unproved: true, headline, steps, ..Narration::bare(chosen) }
        })
    }

    fn advice(&self, advice: &ForcingTree) -> Narration {
        let (first, tables) = (&advice.steps[0], self.tree.tables(self.tree.root));
        let (played, aim) = (self.name(advice.plies[0].chosen), first.aim(self.book, &tables));
        let headline = match (advice.claim, advice.moves) {
            (Claim::Mate { moves: 1 }, _) => format!("{played} is checkmate."),
            (Claim::Mate { moves }, _) => format!("{played} mates in {moves}."),
            (_, moves @ 2..) if !first.rule(self.book).is_passive() => format!(
                "{played} follows the advice to {aim}, which takes {moves} moves at most against any defence."
            ),
            _ => format!("{played} follows the advice to {aim}."),
        };
        Narration {
            line: advice.plies.iter().map(|ply| ply.chosen).collect(),
            is_planned: true,
            claim: advice.claim,
            motifs: first.rule(self.book).motifs.clone(),
            headline,
            idea: first.idea(self.book, &tables).map(|idea| capitalised(&idea)),
            steps: self.plain_steps(&advice.plies, "Then, say,", |index, ply, tracker| {
                self.told_by(ply.from, ply.chosen, Some(&advice.steps[index / 2]), tracker)
            }),
            tree: Some(Branch::of_line(self.tree, &advice.plies)),
            ..Narration::bare(advice.plies[0].chosen)
        }
    }
}
