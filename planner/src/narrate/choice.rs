//! What the planner is asked for: a move, a few proposals, or the words for a given move.

use shakmaty::Move;
use stratagem_core::notation::numbered;

use super::{Account, Claim, Remark};
use crate::explore::Explorer;

/// Against a lone king, with so few men on the board, advice needs no help. Otherwise it leaves a
/// share of the nodes to tactics, which come first if they win.
const MOST_MEN_FOR_ADVICE_ALONE: usize = 4;
const PERCENT_FOR_TACTICS: u32 = 60;
/// In plies. Where advice applies, a longer way to win material is likelier to be a misreading of checks.
const LONGEST_WIN_OVER_ADVICE: usize = 5;

impl Explorer<'_> {
    /// Chooses a move and accounts for it. The position must have a legal move.
    pub fn choose_move(&mut self) -> Account {
        let position = &self.tree[self.root].position;
        let is_alone = position.board().by_color(!position.turn()).count() == 1
            && position.board().occupied().count() <= MOST_MEN_FOR_ADVICE_ALONE;
        let share = self.budget.share(if is_alone { 100 } else { 100 - PERCENT_FOR_TACTICS });
        let advised = self.within(share, Self::counsel).map(|counsel| self.tell_counsel(&counsel));
        if let Some(advised) = advised.clone().filter(|_| is_alone) {
            return advised;
        }
        let findings = self.find();
        let mut account = self.narrate(&findings);
        let is_quick_win = matches!(account.claim, Claim::Mate { .. })
            || (account.is_tactical() && account.line.len() <= LONGEST_WIN_OVER_ADVICE);
        if let Some(advised) = advised.filter(|_| !is_quick_win) {
            return Account { threat: account.threat, ..advised };
        }
        self.add_context(&mut account);
        account
    }

    /// Accounts for a given legal move, good or bad.
    pub fn account_for(&mut self, chosen: Move) -> Account {
        let findings = self.examine(chosen);
        let mut account = self.narrate(&findings);
        self.add_context(&mut account);
        account
    }

    /// After [`Explorer::choose_move`]: the next best moves that have a plan, which have had a
    /// look for tactics at most.
    pub fn alternatives(&mut self, chosen: &Account, count: usize) -> Vec<Account> {
        let others = self.weighed_order().into_iter().filter(|&other| other != chosen.chosen());
        let sketches = others.map(|other| self.sketch(other, chosen.threat.as_ref()));
        sketches.filter(|sketch| sketch.is_planned).take(count).collect()
    }

    /// What the rules say of a move, with no look at the replies. It is planned if one has words for it.
    pub fn sketch(&mut self, chosen: Move, threat: Option<&Remark>) -> Account {
        let account = self.strategic_account(chosen).unwrap_or_else(|| {
            let threads = self.threads(chosen, None, threat.map(|threat| threat.line.as_slice()));
            let step = self.first_step(chosen, &threads);
            let headline = format!(
                "{} {}.",
                numbered(self.tree[self.root].position.chess(), chosen),
                step.words
            );
            let is_planned = step.names_its_plan();
            let steps = Vec::from_iter(is_planned.then_some(step));
            Account {
                is_planned,
                is_weighed: true,
                claim: Claim::None,
                headline,
                steps,
                ..Account::bare(chosen)
            }
        });
        let mut account = Account { threat: threat.cloned(), ..account };
        self.add_context(&mut account);
        account
    }
}
