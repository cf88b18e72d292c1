//! Writes a review into its game, beside whatever the user has written there.

use shakmaty::Move;
use stratagem_core::notation::{destination, origin};
use stratagem_core::pgn::{Game, Ply, Variation};

use super::ledger::Ledger;
use super::{Review, Verdict};

/// Those from `!` to `?!`. A move has one at most.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// Reviewing the result again replaces all that this adds.
    pub fn annotated(&self) -> Game {
        let (mut game, mut ledger) = (self.game.clone(), Ledger::new(&self.sides));
        for verdict in &self.verdicts {
            verdict.remark_on(&mut game.plies[verdict.index], &mut ledger);
            graft(&mut game, verdict.index, &verdict.commentary.better.line, &mut ledger);
        }
        // These come second, since one is often the start of the next move's better line.
        for verdict in &self.verdicts {
            let told = &verdict.commentary;
            let punishment = [&[verdict.played()], &told.punishment.line[..]].concat();
            for line in [&told.find.line, &punishment] {
                graft(&mut game, verdict.index, line, &mut ledger);
            }
        }
        ledger.write_into(&mut game);
        game
    }
}

impl Verdict {
    fn remark_on(&self, ply: &mut Ply, ledger: &mut Ledger) {
        let has_glyph = ply.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph));
        if let Some(glyph) = self.glyph().filter(|_| !has_glyph) {
            ply.glyphs.insert(0, glyph);
            ledger.add_glyph(self.index, glyph);
        }
        let has_evaluation = ply.comments.iter().any(|comment| comment.contains("[%eval"));
        let evaluation =
            self.evaluation().filter(|_| !has_evaluation).map(|it| format!("[%eval {it}]"));
        evaluation.iter().for_each(|command| ledger.add_evaluation(self.index, command));
        let text = Some(self.commentary.text.clone()).filter(|text| !text.is_empty());
        let notes = [self.arrows().filter(|_| text.is_some()), text];
        notes.iter().flatten().for_each(|note| ledger.add_words(self.index, note));
        let comment =
            evaluation.into_iter().chain(notes.into_iter().flatten()).collect::<Vec<_>>().join(" ");
        ply.comments.extend((!comment.is_empty()).then_some(comment));
    }

    /// Green for the better move, and red for the punishing reply.
    fn arrows(&self) -> Option<String> {
        let lines = [('G', &self.commentary.better.line), ('R', &self.commentary.punishment.line)];
        let arrow = |(colour, line): &(char, &Vec<Move>)| {
            line.first().map(|&first| format!("{colour}{}{}", origin(first), destination(first)))
        };
        let arrows: Vec<String> = lines.iter().filter_map(arrow).collect();
        (!arrows.is_empty()).then(|| format!("[%cal {}]", arrows.join(",")))
    }
}

/// Adds a line as a variation where it leaves the game. One that goes past the end of the game has
/// to repeat its last move.
fn graft(game: &mut Game, index: usize, line: &[Move], ledger: &mut Ledger) {
    let plies = &mut game.plies[index..];
    let common =
        plies.iter().zip(line).take_while(|(ply, legal)| ply.played == Some(**legal)).count();
    if common == line.len() {
        return;
    }
    let fork = common.min(plies.len() - 1);
    let (variations, rest) = (&mut plies[fork].variations, &line[fork..]);
    let is_same_line = |known: &Variation| {
        let mut pairs = known.plies.iter().zip(rest);
        !known.plies.is_empty() && pairs.all(|(ply, legal)| ply.played == Some(*legal))
    };
    if !variations.iter().any(is_same_line) {
        let plies = rest.iter().copied().map(Ply::from).collect();
        variations.push(Variation { plies, ..Variation::default() });
        ledger.add_line(index + fork, rest);
    }
}
