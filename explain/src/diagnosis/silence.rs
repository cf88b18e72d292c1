//! Why a rule that fires is still not named in the explanation.

use shakmaty::{Move, Position as _};
use stratagem_core::notation::{numbered_line, san};
use stratagem_planner::{Analysis, Evidence, Inspector};
use stratagem_rules::{Purpose, Rulebook};

use crate::narrate;

const NODES: u64 = 1_000;
const MOST_EXAMINED: usize = 3;

/// A line for each of the rule's moves, unless the planner plays one of them and names the rule.
pub(super) fn of(inspector: &mut Inspector, index: usize, moves: &[Move]) -> String {
    let (book, chess) = (inspector.book(), inspector.tree().root().position.chess().clone());
    if !matches!(book.rules[index].purpose, Purpose::Attack | Purpose::Serves(_)) {
        return String::new();
    }
    let chosen = inspector.analyse(&chess.legal_moves(), NODES);
    let played = chosen.best.chosen;
    if moves.contains(&played) {
        return cause(book, index, &chosen).map(|it| format!("\n{it}")).unwrap_or_default();
    }
    let line = |&own: &Move| {
        let preferred = || {
            format!(
                "{} works and would name it, but the planner prefers {}.",
                san(&chess, own),
                san(&chess, played)
            )
        };
        let analysis = inspector.analyse(&[own], NODES);
        format!("\n{}", cause(book, index, &analysis).unwrap_or_else(preferred))
    };
    moves.iter().take(MOST_EXAMINED).map(line).collect()
}

fn cause(book: &Rulebook, index: usize, analysis: &Analysis) -> Option<String> {
    let (rule, told) = (&book.rules[index], narrate(book, analysis).swap_remove(0));
    let has_words = told.steps.iter().any(|step| step.rule.as_ref() == Some(&rule.name));
    if rule.motifs.first().map_or(has_words, |motif| told.motifs.contains(motif)) {
        return None;
    }
    let chess = analysis.tree.root().position.chess();
    let (own, line) = (san(chess, told.chosen()), numbered_line(chess, &told.line));
    let Evidence::Search(searched) = &analysis.best.evidence else {
        return Some(format!("{own} is played as advice, which comes before any attack."));
    };
    let leader = searched.plans.leading(0).map(|it| &it.proposal.plan.rule(book).name);
    Some(if !searched.outcome.is_success() {
        format!("It is not named, since {own} wins nothing by force: {line}.")
    } else if searched.plans.of_rule(index).next().is_none() {
        format!(
            "It is not named, since the best line does not make all its steps, or owes its result to none of them: {line}."
        )
    } else if rule.motifs.is_empty() && rule.say.is_none() {
        format!("The line follows it, but it has no #:motif and no #:say: {line}.")
    } else {
        let leader = leader.map_or("another rule", String::as_str);
        format!(
            "The line follows it, but {leader} is told instead, since it accounts for more of {line}."
        )
    })
}
