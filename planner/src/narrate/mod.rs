//! The narrator: tells what the explorer checked, in the words of the rules that were borne out.

mod account;
mod choice;
mod counsel;
mod headline;
mod outcome;
mod prospects;
mod reasons;
mod recount;
mod steps;
mod strategy;
mod thread;

use stratagem_core::notation::numbered_line;

pub use account::{Account, Actor, Claim, Phase, Progress, Remark, Telling};
use outcome::Outcome;
pub use outcome::gain_in_words;
pub use recount::Point;
use thread::Thread;

use crate::explore::{Explorer, Findings, Footing, Forecast, Line};
use crate::rules::Purpose;

/// The plies of a side line that are written out.
const LONGEST_ASIDE: usize = 7;

/// What the narrator works from.
struct Story<'a> {
    findings: &'a Findings,
    /// The main line, if it shows what it is worth.
    line: Option<&'a Line>,
    outcome: Outcome,
    threads: Vec<Thread>,
}

impl Story<'_> {
    /// The weighing tells the move when nothing is won by force, unless it bears out a loss.
    fn forecast(&self) -> Option<&Forecast> {
        let forecast = self.findings.forecast.as_ref().filter(|_| !self.outcome.is_success())?;
        let is_loss = matches!(self.outcome, Outcome::Loses(_) | Outcome::IsMated(_));
        let is_borne_out = forecast.promise <= -prospects::CLEAR_PROMISE
            || (forecast.line.gain() < 0 && forecast.promise <= 0.0);
        (!(is_loss && is_borne_out)).then_some(forecast)
    }
}

fn add_new<'a>(motifs: &mut Vec<String>, more: impl Iterator<Item = &'a str>) {
    for motif in more {
        if !motifs.iter().any(|known| known == motif) {
            motifs.push(motif.to_owned());
        }
    }
}

impl Explorer<'_> {
    fn narrate(&mut self, findings: &Findings) -> Account {
        let outcome = findings.line.as_ref().map_or(Outcome::Unknown, |line| self.outcome(line));
        let line = findings.line.as_ref().filter(|_| outcome != Outcome::Unknown);
        let threads = self.threads(
            findings.chosen,
            line.filter(|_| outcome.is_success()),
            findings.threat.as_ref().map(Line::moves).as_deref(),
        );
        let story = Story { findings, line, outcome, threads };
        let mut account = Account {
            is_planned: findings.footing == Footing::Plan && self.is_proposed(findings.chosen),
            claim: story.outcome.claim(),
            headline: self.headline(&story),
            threat: self.threat_remark(&story),
            ..Account::bare(findings.chosen)
        };
        if let Some(line) = line {
            (account.line, account.value) = (line.moves(), Some(line.value));
            account.tree = Some(self.proof_tree(&line.plies));
        }
        if let Some(line) = line.filter(|_| story.outcome.is_success()) {
            account.motifs = self.motifs(&story.threads, line);
            account.motifs.extend(story.outcome.motif().map(str::to_owned));
            account.idea = self.idea(&story.threads);
            self.tell_acceptance(&story, line, &mut account);
            self.add_side_motifs(line, &mut account);
            account.steps = self.steps(
                line,
                &story.threads,
                account.accepted.as_ref().map(|accepted| accepted.line[1]),
            );
            account.rejected = self.temptation(line, &story.threads);
        } else if let Some(forecast) = story.forecast() {
            self.tell_forecast(forecast, &mut account);
            account.tree = Some(self.proof_tree(&forecast.line.plies));
        } else if account.is_planned {
            self.tell_move_alone(&story, &mut account);
        }
        self.tell_purpose(&story, account)
    }

    /// A move that neither wins nor loses anything is told by its strategic plan, or else by its goal.
    fn tell_purpose(&mut self, story: &Story, plain: Account) -> Account {
        let is_level =
            matches!(story.outcome, Outcome::Even | Outcome::Unknown) || story.forecast().is_some();
        let has_point = !plain.motifs.is_empty() || plain.claim != Claim::None;
        if !is_level || has_point || story.findings.footing == Footing::Unchecked {
            return plain;
        }
        let (chosen, threat) = (plain.chosen(), plain.threat.clone());
        let goal = self
            .known_goal()
            .filter(|goal| goal.line[0] == chosen && !(threat.is_some() && plain.is_planned));
        let purpose = self
            .strategic_account(chosen)
            .or_else(|| Some(Account::of_goal(self.tree[self.root].position.chess(), goal?)));
        let Some(mut purpose) = purpose else { return plain };
        if story.findings.footing == Footing::Asked {
            (purpose.headline, purpose.is_planned) =
                (format!("{} {}", purpose.headline, plain.headline), false);
        } else if threat.is_some() && story.outcome == Outcome::Even {
            purpose.headline += " It meets the threat too.";
        }
        Account { threat, value: plain.value, ..purpose }
    }

    /// Adds the motifs by which the first move survives being taken.
    fn add_side_motifs(&mut self, main: &Line, account: &mut Account) {
        for line in self.captures_answered(main) {
            let threads = self.threads(line.plies[0].chosen, Some(&line), None);
            let leading = thread::leading(&threads, 0);
            let stages = leading
                .filter(|thread| thread.is_followed_up())
                .into_iter()
                .flat_map(|thread| thread.proposal.plan.stages.iter().rev());
            add_new(
                &mut account.motifs,
                stages.flat_map(|stage| &stage.rule(self.book).motifs).map(String::as_str),
            );
        }
    }

    /// Adds the line in which a declined offer is taken, with its motifs and its idea.
    fn tell_acceptance(&mut self, story: &Story, main: &Line, account: &mut Account) {
        let Some(line) = self.accepted_line(main) else { return };
        let outcome = self.outcome(&line);
        if !outcome.is_success() {
            return;
        }
        let threads = self.threads(
            story.findings.chosen,
            Some(&line),
            story.findings.threat.as_ref().map(Line::moves).as_deref(),
        );
        let shown = &line.moves()[1..line.plies.len().min(LONGEST_ASIDE)];
        let moves = numbered_line(&self.numbered_at(&line.plies, 1), shown);
        let result = match outcome {
            _ if line.plies.len() > LONGEST_ASIDE => {
                ", and the attack wins at least as much".to_owned()
            }
            Outcome::Mates(_) | Outcome::Attacks => String::new(),
            _ => format!(", which in all {outcome}"),
        };
        account.accepted = Some(Remark { line: line.moves(), text: format!("{moves}{result}.") });
        if thread::leading(&story.threads, 0).is_none() && thread::leading(&threads, 0).is_some() {
            account.idea = self.idea(&threads);
        }
        add_new(
            &mut account.motifs,
            self.motifs(&threads, &line).iter().map(String::as_str).chain(outcome.motif()),
        );
    }

    /// A move that wins nothing has only its own words. A quiet plan's is positional.
    fn tell_move_alone(&self, story: &Story, account: &mut Account) {
        account.steps = vec![self.first_step(story.findings.chosen, &story.threads)];
        let rule = thread::leading(&story.threads, 0)
            .map(|thread| thread.proposal.plan.stages[0].rule(self.book));
        if let Some(rule) = rule.filter(|rule| rule.purpose == Purpose::Quiet) {
            (account.motifs, account.claim) = (rule.motifs.clone(), Claim::Positional);
            account.idea = self.idea(&story.threads);
        }
    }
}
