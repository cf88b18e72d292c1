//! Tells a move that follows advice.

use stratagem_core::notation::numbered;

use super::reasons::capitalised;
use super::{Account, Claim, Telling};
use crate::explore::{Counsel, Explorer, value};

impl Explorer<'_> {
    pub(super) fn tell_counsel(&self, counsel: &Counsel) -> Account {
        let (stage, scene) = (&counsel.stages[0], self.scene(self.root).0);
        let (rule, first) = (stage.rule(self.book), counsel.plies[0].chosen);
        let (played, aim) =
            (numbered(self.tree[self.root].position.chess(), first), stage.aim(self.book, &scene));
        let ends_in_mate = counsel
            .plies
            .last()
            .is_some_and(|ply| self.tree[ply.to].ending.is_some_and(value::is_mate));
        // A line to another goal may end in mate where a better defence would not.
        let is_mate = ends_in_mate
            && (counsel.plies.len() == 1 || (rule.until.is_none() && !rule.is_passive()));
        let moves = if counsel.plies.len() == 1 && is_mate { 1 } else { counsel.moves };
        let headline = match moves {
            1 if is_mate => format!("{played} is checkmate."),
            moves if is_mate => format!("{played} mates in {moves}."),
            moves @ 2.. if !rule.is_passive() => {
                format!(
                    "{played} follows the advice to {aim}, which takes {moves} moves at most against any defence."
                )
            }
            _ => format!("{played} follows the advice to {aim}."),
        };
        Account {
            line: counsel.plies.iter().map(|ply| ply.chosen).collect(),
            is_planned: true,
            claim: if is_mate { Claim::Mate { moves: moves.into() } } else { Claim::Positional },
            motifs: rule.motifs.clone(),
            headline,
            idea: stage.idea(self.book, &scene).map(|idea| capitalised(&idea)),
            steps: self.advised_steps(counsel),
            tree: Some(self.bare_tree(&counsel.plies)),
            ..Account::bare(first)
        }
    }

    fn advised_steps(&self, counsel: &Counsel) -> Vec<Telling> {
        self.plain_steps(&counsel.plies, "Then, say,", |index, ply, tracker| {
            self.told_by(ply.from, ply.chosen, Some(&counsel.stages[index / 2]), tracker)
        })
    }
}
