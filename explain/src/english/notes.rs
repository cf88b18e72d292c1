//! Where a move came from, if that is not the usual way.

use stratagem_core::Position;
use stratagem_core::notation::{numbered, numbered_line, side_name};
use stratagem_planner::Verdict;
use stratagem_search::endgame::Dtm;

use shakmaty::Move;

use super::plan;
use crate::reasons::{Detail, Reason};
use crate::{Decision, Narration, Note};

/// With its label.
pub fn note(position: &Position, decision: &Decision, note: &Note) -> (&'static str, String) {
    let (name, line) = (|legal| numbered(position.chess(), legal), &decision.narration.line);
    let (played, side) = (name(line[0]), side_name(position.turn()));
    let caveat = |is_in_time: bool| if is_in_time { "" } else { ", the fifty-move rule aside" };
    match *note {
        Note::Book => ("Book", format!("The book has {played}.")),
        Note::Guess => ("Note", "The move is a guess.".to_owned()),

        Note::Tables { verdict, is_best, is_in_time } => {
            let words = by_distance(verdict, is_best);
            let play = (line.len() > 1)
                .then(|| format!(" Best play is {}.", numbered_line(position.chess(), line)));
            (
                "Tables",
                format!(
                    "By the endgame tables, {played} {words}{}.{}",
                    caveat(is_in_time),
                    play.unwrap_or_default()
                ),
            )
        }
        Note::Syzygy { result, is_best, is_in_time } => {
            let words = match (result, is_best) {
                (1, _) => format!("{side} wins, and the move keeps the win{}", caveat(is_in_time)),
                (0, true) => "the game is drawn, and the move keeps the draw".to_owned(),
                (0, false) => "the move draws".to_owned(),
                (_, true) => format!("{side} loses{}", caveat(is_in_time)),
                (_, false) => format!("the move loses{}", caveat(is_in_time)),
            };
            ("Tables", format!("By the Syzygy tables {words}."))
        }
        Note::Unconfirmed(ref planner, Verdict::OutOfNodes) => (
            "Claim",
            format!("The nodes ran out before what {planner} claims for {played} was checked."),
        ),
        Note::Refuted(ref loss) => ("But", super::lines::rejection(loss, false)),
        Note::Unconfirmed(ref planner, _) => {
            ("Claim", format!("What {planner} claims for {played} was not borne out."))
        }
        Note::Script(ref planner) => {
            let deed = decision.narration.aim.as_ref().and_then(|aim| aim.deed.as_ref());
            let is_told = |it: &Reason| matches!(it.detail, Detail::Gain { has_plan: true, .. });
            let deed = deed.filter(|_| !decision.reasoning.reasons.iter().any(is_told));
            let deed = deed.map(|deed| format!(", which {deed}"));
            ("Script", format!("The planner {planner} plays {played}{}.", deed.unwrap_or_default()))
        }
        Note::Refused { ref planner, proposed, is_forbidden } => {
            let why = if is_forbidden { "the anti-book forbids" } else { "is excluded" };
            ("Script", format!("The planner {planner} proposed {}, which {why}.", name(proposed)))
        }
        Note::Practical { best } => (
            "Note",
            format!(
                "{} looks stronger against best play, but {played} gives better practical chances.",
                name(best)
            ),
        ),
        Note::Level(elo) => {
            ("Level", format!("{played} was chosen at a rating of {elo}, and may not be best."))
        }
        Note::Lesson(ref advice) => ("Method", lesson(position, advice, line[0])),
    }
}

fn lesson(position: &Position, advice: &Narration, chosen: Move) -> String {
    let aim = advice.aim.iter().flat_map(|it| &it.words).map(|it| format!("The way is to {it}."));
    let too = if advice.chosen() == chosen { "" } else { ", which keeps the result too," };
    let name = numbered(position.chess(), advice.chosen());
    let deed = advice.steps.first().map(|step| format!("{name}{too} {}.", plan::deed(step)));
    aim.chain(plan::idea(&advice.idea)).chain(deed).collect::<Vec<_>>().join(" ")
}

fn by_distance(verdict: Dtm, is_best: bool) -> String {
    match verdict {
        Dtm::Win(1) => "is checkmate".to_owned(),
        Dtm::Win(plies) => format!("mates in {}", plies.div_ceil(2)),
        Dtm::Draw if is_best => "draws, and no move does better".to_owned(),
        Dtm::Draw => "draws".to_owned(),
        Dtm::Loss(plies) if is_best => format!("holds out longest, until mate in {}", plies / 2),
        Dtm::Loss(plies) => format!("is mated in {}", plies / 2),
    }
}
