//! The words that rules carry, rendered for a match.

use stratagem_planner::RuleInstance;
use stratagem_rules::pattern::AttackTables;
use stratagem_rules::{Rulebook, Words};

pub trait Wording {
    /// The words for the step just made, on the board where it is made.
    fn words(&self, book: &Rulebook, tables: &AttackTables) -> Option<String>;
    fn idea(&self, book: &Rulebook, tables: &AttackTables) -> Option<String>;
    fn aim(&self, book: &Rulebook, tables: &AttackTables) -> String;
    /// Why the plan cannot go on when its `#:holding` does not hold.
    fn failure(&self, book: &Rulebook, tables: &AttackTables) -> String;
}

impl Wording for RuleInstance {
    fn words(&self, book: &Rulebook, tables: &AttackTables) -> Option<String> {
        let of_step = self.step(book)?.say.as_ref().map(|say| say.render(tables, self.squares()));
        let of_rule = self.rule(book).say.as_ref().filter(|_| self.has_just_begun(book));
        of_step.or_else(|| rendered(self, book, of_rule, tables))
    }

    fn idea(&self, book: &Rulebook, tables: &AttackTables) -> Option<String> {
        rendered(self, book, self.rule(book).idea.as_ref(), tables)
    }

    fn aim(&self, book: &Rulebook, tables: &AttackTables) -> String {
        rendered(self, book, self.rule(book).aim.as_ref(), tables).unwrap_or_default()
    }

    fn failure(&self, book: &Rulebook, tables: &AttackTables) -> String {
        let words = rendered(self, book, self.rule(book).failure.as_ref(), tables);
        words.unwrap_or_else(|| "what it rested on has changed".to_owned())
    }
}

fn rendered(
    instance: &RuleInstance,
    book: &Rulebook,
    words: Option<&Words>,
    tables: &AttackTables,
) -> Option<String> {
    words.map(|words| words.render(tables, &instance.first_squares(book)))
}
