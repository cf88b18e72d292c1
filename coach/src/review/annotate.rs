//! Writes a review into its game, beside whatever the user has written there.

use shakmaty::Move;
use stratagem_core::notation::{destination, origin};
use stratagem_core::pgn::{Game, Ply, Variation};

use super::{Review, Verdict};

/// Those from `!` to `?!`. A move has one at most.
const MOVE_GLYPHS: std::ops::RangeInclusive<u8> = 1..=6;

impl Review {
    /// Annotating the result again adds nothing.
    pub fn annotated(&self) -> Game {
        let mut game = self.game.clone();
        if game.tag("Annotator").is_none() {
            game.set_tag("Annotator", "Stratagem");
        }
        for verdict in &self.verdicts {
            verdict.remark_on(&mut game.plies[verdict.index]);
            graft(&mut game.plies[verdict.index..], &verdict.commentary.better.line);
        }
        // These come second, since one is often the start of the next move's better line.
        for verdict in &self.verdicts {
            let (told, plies) = (&verdict.commentary, &mut game.plies[verdict.index..]);
            graft(plies, &told.find.line);
            graft(plies, &[&[verdict.played()], &told.punishment.line[..]].concat());
        }
        game
    }
}

impl Verdict {
    fn remark_on(&self, ply: &mut Ply) {
        let has_glyph = ply.glyphs.iter().any(|glyph| MOVE_GLYPHS.contains(glyph));
        ply.glyphs.splice(0..0, self.glyph().filter(|_| !has_glyph));
        let is_new = |start: &str| !ply.comments.iter().any(|comment| comment.contains(start));
        let evaluation = self.evaluation().filter(|_| is_new("[%eval"));
        let text =
            Some(self.commentary.text.clone()).filter(|text| !text.is_empty() && is_new(text));
        let arrows = self.arrows().filter(|_| text.is_some());
        let parts = [evaluation.map(|score| format!("[%eval {score}]")), arrows, text];
        let comment = parts.into_iter().flatten().collect::<Vec<_>>().join(" ");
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
fn graft(plies: &mut [Ply], line: &[Move]) {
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
    }
}
