//! The narrator: tells what the explorer checked, in the words of the rules that were borne out.

mod account;
mod headline;
mod outcome;
mod reasons;
mod steps;
mod thread;

use shakmaty::Move;

pub use account::{Account, Actor, Claim, Remark, Telling};
use outcome::Outcome;
use thread::Thread;

use crate::explore::{Explorer, Findings, Footing, Line};
use crate::rules::Purpose;

/// What the narrator works from.
struct Story<'a> {
    findings: &'a Findings,
    /// The main line, if it shows what it is worth.
    line: Option<&'a Line>,
    outcome: Outcome,
    threads: Vec<Thread>,
}

impl Explorer<'_> {
    /// Chooses a move and accounts for it. The position must have a legal move.
    pub fn choose_move(&mut self) -> Account {
        let findings = self.find();
        self.narrate(&findings)
    }

    /// Accounts for a given legal move, good or bad.
    pub fn account_for(&mut self, chosen: Move) -> Account {
        let findings = self.examine(chosen);
        self.narrate(&findings)
    }

    fn narrate(&mut self, findings: &Findings) -> Account {
        let outcome = findings.line.as_ref().map_or(Outcome::Unknown, |line| self.outcome(line));
        let line = findings.line.as_ref().filter(|_| outcome != Outcome::Unknown);
        let threads = self.threads(
            findings.chosen,
            line.filter(|_| outcome.is_success()),
            findings.threat.as_ref(),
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
            account.motifs = self.motifs(&story, line);
            account.idea = self.idea(&story.threads);
            account.steps = self.steps(line, &story.threads);
            account.rejected = self.temptation(line, &story.threads);
        } else if account.is_planned {
            self.tell_move_alone(&story, &mut account);
        }
        account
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
