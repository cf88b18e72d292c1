//! Tells strategy: the plan behind a quiet move, how far plans have come, and the opponent's plan.

use shakmaty::Move;
use stratagem_core::Tracker;
use stratagem_core::notation::{numbered, origin, side_name, unnumbered};

use super::reasons::capitalised;
use super::{Account, Actor, Claim, Phase, Progress, Remark};
use crate::campaign::{Campaign, Fortune};
use crate::explore::Explorer;
use crate::propose::Proposal;

impl Explorer<'_> {
    /// The strategic proposal that tells a move, and its campaign once the move is made.
    pub(super) fn strategy_behind(&mut self, chosen: Move) -> Option<(Proposal, Campaign)> {
        let proposal =
            self.strategic_proposals().into_iter().find(|proposal| proposal.chosen == chosen)?;
        let (held, edge) = (self.campaign(), self.tree[self.root].edge_for(chosen));
        let child = self.child(self.root, edge).ok()?;
        let (before, after) = (&self.tree[self.root].position, &self.tree[child].position);
        let campaign =
            Campaign::of(self.book, &self.limits, held.as_ref(), &proposal, before, after);
        Some((proposal, campaign))
    }

    /// The account of a move as a strategic plan's, if one proposes it.
    pub(super) fn strategic_account(&mut self, chosen: Move) -> Option<Account> {
        let (proposal, campaign) = self.strategy_behind(chosen)?;
        let (position, scene) = (&self.tree[self.root].position, self.scene(self.root).0);
        let (played, stage) = (numbered(position.chess(), chosen), &proposal.plan.stages[0]);
        let deed = match (campaign.moves, campaign.is_live()) {
            (1, false) => "is played",
            (1, true) => "begins a plan",
            (_, true) => "goes on with the plan",
            (_, false) => "completes the plan",
        };
        Some(Account {
            is_planned: true,
            is_weighed: true,
            claim: Claim::Positional,
            motifs: stage.rule(self.book).motifs.clone(),
            headline: format!("{played} {deed} to {}.", campaign.aim),
            idea: stage.idea(self.book, &scene).map(|idea| capitalised(&idea)),
            steps: vec![self.told_by(
                self.root,
                chosen,
                Some(proposal.plan.current()),
                &Tracker::of_game(position),
            )],
            ..Account::bare(chosen)
        })
    }

    /// Adds how our plans stand once the move is made and, unless it wins something, the opponent's plan.
    pub(super) fn add_context(&mut self, account: &mut Account) {
        let is_strategic = account.claim == Claim::Positional && account.is_weighed;
        let behind = self.strategy_behind(account.chosen()).filter(|_| is_strategic);
        let is_carried_on = behind.as_ref().is_some_and(|(proposal, _)| proposal.is_inherited);
        let behind = behind.filter(|(_, campaign)| campaign.is_lasting());
        let earlier = self.campaign().filter(|_| !is_carried_on && !account.is_tactical());
        account
            .progress
            .extend(earlier.map(|earlier| self.fate_of_earlier(&earlier, behind.is_some())));
        account
            .progress
            .extend(behind.map(|(proposal, campaign)| self.progress_of_move(&proposal, campaign)));
        if !account.is_tactical() && account.threat.is_none() {
            account.their_plan = self.tell_their_plan(account.chosen());
        }
    }

    fn fate_of_earlier(&self, earlier: &Campaign, has_successor: bool) -> Progress {
        let (phase, words) = match &earlier.fortune {
            Fortune::Succeeded => (Phase::Succeeds, "has succeeded".to_owned()),
            Fortune::Failed(reason) => (Phase::Fails, format!("has failed: {reason}")),
            Fortune::Lapsed => {
                (Phase::Overtaken, "is given up, since other moves came first".to_owned())
            }
            Fortune::Live if has_successor => {
                (Phase::Overtaken, "is overtaken by this one".to_owned())
            }
            Fortune::Live => (Phase::Waits, format!("waits after {}", counted(earlier.moves))),
        };
        let text = format!("The plan to {}, begun with {}, {words}.", earlier.aim, earlier.opening);
        self.progress(earlier, phase, Some(text))
    }

    fn progress_of_move(&self, proposal: &Proposal, mut campaign: Campaign) -> Progress {
        let Campaign { opening, moves, .. } = &campaign;
        let (phase, text) = match (moves, campaign.is_live()) {
            (1, _) => (Phase::Begins, None),
            (_, true) => (
                Phase::Continues,
                Some(format!(
                    "The plan began with {opening}, and this is its move number {moves}."
                )),
            ),
            (_, false) => (
                Phase::Succeeds,
                Some(format!("The plan began with {opening}, and has taken {moves} moves.")),
            ),
        };
        // The men are named where they stand before the move.
        campaign.plan = proposal.plan.clone();
        self.progress(&campaign, phase, text)
    }

    fn progress(&self, campaign: &Campaign, phase: Phase, text: Option<String>) -> Progress {
        let (stage, tracker) =
            (&campaign.plan.stages[0], Tracker::of_game(&self.tree[self.root].position));
        Progress {
            rule: stage.rule(self.book).name.clone(),
            aim: campaign.aim.clone(),
            phase,
            moves: campaign.moves,
            men: stage.men(self.book).filter_map(|square| Actor::new(&tracker, square)).collect(),
            text,
        }
    }

    /// It is worked out before our move, so one about a man whom that moves or takes is out of date.
    fn tell_their_plan(&mut self, chosen: Move) -> Option<Remark> {
        let (passed, proposal, held) = self.their_plan()?;
        let is_touched = |man| man == origin(chosen) || man == chosen.to();
        if proposal.plan.stages[0].men(self.book).any(is_touched) {
            return None;
        }
        let (chess, scene) = (self.tree[passed].position.chess(), self.scene(passed).0);
        let (side, played) = (side_name(scene.turn), unnumbered(chess, proposal.chosen));
        let words = proposal
            .plan
            .current()
            .words(self.book, &scene)
            .map(|words| format!(", which {words}"));
        let intention = match held.filter(|_| proposal.is_inherited) {
            Some(held) => format!("can go on with the plan to {}", held.aim),
            None => format!("could aim to {}", proposal.plan.stages[0].aim(self.book, &scene)),
        };
        let text = format!("{side} {intention}: {played}{}.", words.unwrap_or_default());
        Some(Remark { line: vec![proposal.chosen], text })
    }
}

fn counted(moves: u32) -> String {
    if moves == 1 { "that one move".to_owned() } else { format!("{moves} moves") }
}
