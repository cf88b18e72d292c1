//! The words that rules carry, rendered for a match.

use shakmaty::{Bitboard, Square};
use stratagem_planner::RuleInstance;
use stratagem_rules::pattern::AttackTables;
use stratagem_rules::{Rulebook, Words};

#[derive(Debug, Clone)]
pub struct RuleWords {
    pub text: String,
    /// The squares that they name, or whose pieces they name.
    pub named: Bitboard,
}

pub trait Wording {
    /// The words for the step just made, on the board where it is made.
    fn words(&self, book: &Rulebook, tables: &AttackTables) -> Option<RuleWords>;
    fn idea(&self, book: &Rulebook, tables: &AttackTables) -> Option<String>;
    fn aim(&self, book: &Rulebook, tables: &AttackTables) -> String;
    /// Why the plan cannot go on when its `#:holding` does not hold.
    fn failure(&self, book: &Rulebook, tables: &AttackTables) -> Option<String>;
}

impl Wording for RuleInstance {
    fn words(&self, book: &Rulebook, tables: &AttackTables) -> Option<RuleWords> {
        let render = |words: &Words, squares: &[Square]| RuleWords {
            text: words.render(tables, squares),
            named: words.named(tables.turn, squares),
        };
        let of_step = self.step(book)?.say.as_ref().map(|say| render(say, self.squares()));
        let of_rule = self.rule(book).say.as_ref().filter(|_| self.has_just_begun(book));
        of_step.or_else(|| of_rule.map(|say| render(say, &self.first_squares(book))))
    }

    fn idea(&self, book: &Rulebook, tables: &AttackTables) -> Option<String> {
        rendered(self, book, self.rule(book).idea.as_ref(), tables)
    }

    fn aim(&self, book: &Rulebook, tables: &AttackTables) -> String {
        rendered(self, book, self.rule(book).aim.as_ref(), tables).unwrap_or_default()
    }

    fn failure(&self, book: &Rulebook, tables: &AttackTables) -> Option<String> {
        rendered(self, book, self.rule(book).failure.as_ref(), tables)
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
