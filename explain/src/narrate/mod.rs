//! Reads an analysis for telling: the steps of its line, with the words of the rules that it bears out.

mod idea;
mod narration;
mod scripted;
mod steps;
mod strategy;
mod wording;

use stratagem_planner::{
    Analysis, Basis, Claim, Draw, Evidence, Expectation, ForcingTree, Line, LinePlans,
    MoveAnalysis, Outcome, Searched, Tree, Variation,
};
use stratagem_rules::{Purpose, Rulebook};

pub use narration::*;
pub use scripted::as_script_plan;
pub(crate) use wording::{RuleWords, Wording};

use crate::Branch;
use crate::evidence::{Combination, Look};

/// The analysis's best move, and then each of its alternatives.
pub fn narrate(book: &Rulebook, analysis: &Analysis) -> Vec<Narration> {
    let narrator = Narrator { book, tree: &analysis.tree };
    let threat = analysis.threat.as_ref().map(|Variation { line, .. }| Look {
        score: narration::score_of(line.value),
        line: line.moves(),
        depth: 0,
    });
    let tell = |analysed: &MoveAnalysis| {
        let told = match &analysed.evidence {
            Evidence::Advice(advice) => narrator.advice(advice),
            Evidence::Search(searched) => narrator.searched(analysed, searched, threat.is_some()),
            Evidence::Rules(plans) => narrator.sketch(analysed, plans),
        };
        let has_quiet_plan = analysed.has_quiet_plan(book);
        let mut narration = Narration { threat: threat.clone(), has_quiet_plan, ..told };
        if !matches!(analysed.evidence, Evidence::Advice(_)) {
            narrator.add_context(analysis, analysed, &mut narration);
        }
        narration
    };
    std::iter::once(&analysis.best).chain(&analysis.alternatives).map(tell).collect()
}

pub(crate) struct Narrator<'a> {
    pub book: &'a Rulebook,
    pub tree: &'a Tree,
}

pub(crate) fn add_new<'a>(motifs: &mut Vec<String>, more: impl IntoIterator<Item = &'a str>) {
    for motif in more {
        if !motifs.iter().any(|known| known == motif) {
            motifs.push(motif.to_owned());
        }
    }
}

fn motif_of(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Draws(Draw::PerpetualCheck) => Some("perpetualCheck"),
        Outcome::Draws(Draw::Stalemate) => Some("stalemate"),
        _ => None,
    }
}

impl Narrator<'_> {
    fn combination(&self, Variation { line, outcome, .. }: &Variation) -> Combination {
        Combination::new(&self.tree.root().position, &line.moves(), *outcome)
    }

    fn searched(
        &self,
        analysed: &MoveAnalysis,
        searched: &Searched,
        is_threatened: bool,
    ) -> Narration {
        let (chosen, line) = (analysed.chosen, searched.line.as_ref());
        let mut narration = Narration {
            is_planned: searched.is_planned(),
            claim: searched.outcome.claim(),
            line: line.map_or(vec![chosen], Line::moves),
            value: line.map(|line| line.value),
            tree: line.map(|line| Branch::of_proof(self.tree, &line.plies)),
            ..Narration::bare(chosen)
        };
        if let Some(line) = line.filter(|_| searched.outcome.is_success()) {
            self.add_combination(searched, line, &mut narration);
        } else if let Some(expectation) = &searched.expectation {
            self.add_expectation(expectation, &mut narration);
        } else if narration.is_planned {
            self.add_move_alone(&searched.plans, &mut narration);
        }
        let has_point = !narration.motifs.is_empty() || narration.claim != Claim::None;
        let has_words = self.tree.script_words(self.tree.root, chosen).is_some();
        if searched.is_level() && !has_point && !has_words {
            narration = self.with_purpose(analysed, searched, is_threatened, narration);
        }
        self.add_script_words(searched, &mut narration);
        narration
    }

    fn add_combination(&self, searched: &Searched, line: &Line, narration: &mut Narration) {
        narration.motifs = self.motifs(&searched.plans, line);
        narration.motifs.extend(motif_of(searched.outcome).map(str::to_owned));
        narration.idea = self.idea(&searched.plans);
        searched
            .acceptance
            .iter()
            .for_each(|it| self.add_acceptance(it, &searched.plans, narration));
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
        narration.rejected =
            searched.temptation.as_ref().map(|(it, is_hasty)| (self.combination(it), *is_hasty));
    }

    /// The steps are only expected, so only what they themselves show is said.
    fn add_expectation(&self, expectation: &Expectation, narration: &mut Narration) {
        let Expectation { line, plans, q, is_calm } = expectation;
        narration.line = line.moves();
        narration.tree = Some(Branch::of_proof(self.tree, &line.plies));
        narration.steps = self.expected_steps(line, plans);
        narration.is_unproved = !narration.is_planned;
        narration.is_planned |= narration.steps[0].names_its_plan();
        // In calm play a motif far down an expected line is no reason for the move.
        if expectation.looks_winning() || (!is_calm && *q > 0.0) {
            narration.motifs = self.motifs(plans, line);
            // Only the tactical search compares a side's moves with a null move.
            narration.motifs.retain(|motif| motif != "zugzwang");
        }
        let deed = narration.steps[0]
            .words
            .as_ref()
            .filter(|_| expectation.looks_winning())
            .map(|it| it.text.clone());
        let hope = narration
            .motifs
            .first()
            .zip(deed)
            .map(|(motif, deed)| Aim::motive(motif, None, Some(deed)));
        narration.aim = hope.map(|aim| Aim { is_hope: true, ..aim });
        narration.idea = self.idea(plans);
        narration.idea.extend(line.plies.last().and_then(|last| self.new_asset(last.to)));
    }

    /// A move that neither wins nor loses anything is told by its strategic plan, or else by its goal.
    fn with_purpose(
        &self,
        analysed: &MoveAnalysis,
        searched: &Searched,
        is_threatened: bool,
        plain: Narration,
    ) -> Narration {
        let goal = searched.goal.clone().filter(|_| !(is_threatened && plain.is_planned));
        let of_goal = || {
            let narration = Narration::of_goal(goal?);
            let aim = narration.aim.clone().map(|aim| Aim { is_motive: false, ..aim });
            Some(Narration { aim, ..narration })
        };
        let Some(purpose) = self.strategic(analysed).or_else(of_goal) else { return plain };
        let is_planned =
            purpose.is_planned && !matches!(searched.basis, Basis::Asked | Basis::Checked);
        Narration { value: plain.value, is_planned, ..purpose }
    }

    /// Adds the line in which a declined offer is taken, with its motifs and its idea.
    fn add_acceptance(&self, acceptance: &Variation, main: &LinePlans, narration: &mut Narration) {
        let Variation { line, outcome, plans } = acceptance;
        narration.accepted = Some(self.combination(acceptance));
        if main.leading(0).is_none() && plans.leading(0).is_some() {
            narration.idea = self.idea(plans);
        }
        let motifs = self.motifs(plans, line);
        add_new(&mut narration.motifs, motifs.iter().map(String::as_str).chain(motif_of(*outcome)));
    }

    /// A move that wins nothing has only its own words. A quiet plan's is positional.
    fn add_move_alone(&self, plans: &LinePlans, narration: &mut Narration) {
        let step = self.first_step(narration.chosen(), plans);
        let rule = plans.leading(0).map(|it| it.proposal.plan.rule(self.book));
        if let Some(rule) = rule.filter(|rule| rule.purpose == Purpose::Quiet) {
            (narration.motifs, narration.claim) = (rule.motifs.clone(), Claim::Positional);
            narration.idea = self.idea(plans);
            let theme = rule.motifs.first().unwrap_or(&rule.name);
            narration.aim =
                step.words.clone().map(|words| Aim::motive(theme, None, Some(words.text)));
        }
        narration.steps = vec![step];
    }

    /// What the rules say of a move, with no look at the replies.
    fn sketch(&self, analysed: &MoveAnalysis, plans: &LinePlans) -> Narration {
        self.strategic(analysed).unwrap_or_else(|| {
            let (chosen, step) = (analysed.chosen, self.first_step(analysed.chosen, plans));
            let is_planned = step.names_its_plan();
            let steps = Vec::from_iter(is_planned.then_some(step));
            Narration { is_planned, is_unproved: true, steps, ..Narration::bare(chosen) }
        })
    }

    fn advice(&self, advice: &ForcingTree) -> Narration {
        let (first, tables) = (&advice.steps[0], self.tree.tables(self.tree.root));
        let (rule, moves) = (first.rule(self.book), advice.moves);
        let aim = Aim::motive(
            rule.motifs.first().unwrap_or(&rule.name),
            Some(first.aim(self.book, &tables)),
            None,
        );
        Narration {
            line: advice.plies.iter().map(|ply| ply.chosen).collect(),
            is_planned: true,
            is_advice: true,
            claim: advice.claim,
            motifs: rule.motifs.clone(),
            aim: Some(Aim {
                forced_within: (moves > 1 && !rule.is_passive() && rule.minimised.is_none())
                    .then_some(moves.into()),
                ..aim
            }),
            idea: Vec::from_iter(first.idea(self.book, &tables).map(PlanIdea::from)),
            steps: self.plain_steps(&advice.plies, ReplyStanding::Sample, |index, ply, tracker| {
                self.told_by(ply.from, ply.chosen, Some(&advice.steps[index / 2]), tracker)
            }),
            tree: Some(Branch::of_line(self.tree, &advice.plies)),
            ..Narration::bare(advice.plies[0].chosen)
        }
    }
}
