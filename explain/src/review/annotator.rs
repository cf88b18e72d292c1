//! Puts a judged move into words. The lines are search's, and the rules name what they show.

use std::time::Duration;

use super::points::LineReader;
use crate::narrate::gain_in_words;
use shakmaty::Move;
use stratagem_core::budget::deadline_after;
use stratagem_core::exchange::{self, immediate_gain, net_gain};
use stratagem_core::notation::{numbered, numbered_line, side_name};
use stratagem_core::pgn::glyph_sign;
use stratagem_core::{Budget, Position};
use stratagem_planner::{Planner, Scripts};
use stratagem_rules::Rulebook;

use super::analysis::{Analyst, Comparison, Look};
use super::payoff::Payoff;
use super::scale::{self, Judgement};
use super::story::Story;

/// The planner only follows a line, and tries a move or two beside it.
const NODES_PER_LINE: u64 = 200;
/// Under `--time`, only a slow rule makes those take longer.
const LEAST_TIME_PER_LINE: Duration = Duration::from_millis(200);
/// A lost pawn does not explain a fall of more centipawns than this.
const MOST_FOR_A_PAWN: f64 = 300.0;
/// In points of winning chances: a threat counts if it would have done nearly as much.
const THREAT_TOLERANCE: f64 = 8.0;
/// In plies, of a line with no point to end at.
const SHOWN_PLIES: usize = 4;

/// In plies. So short a mate is worth a word even where the game is decided anyway.
const SHORT_MATE: usize = 5;

pub const BETTER: &str = "Better was";

/// A line with the motifs that it shows.
#[derive(Debug, Clone, Default)]
pub struct Shown {
    pub line: Vec<Move>,
    pub motifs: Vec<String>,
}

/// What is said of a move.
#[derive(Debug, Clone, Default)]
pub struct Commentary {
    /// Empty if there is nothing to say.
    pub text: String,
    /// The play after an error, from the reply on.
    pub punishment: Shown,
    /// What should have been played instead.
    pub better: Shown,
    /// The combination that a good move begins.
    pub find: Shown,
}

pub struct Annotator<'a, 'b> {
    pub book: &'a Rulebook,
    pub scripts: &'a mut dyn Scripts,
    pub analyst: &'a mut Analyst<'b>,
    pub position: &'a Position,
    pub comparison: &'a Comparison,
}

impl Annotator<'_, '_> {
    fn played(&self) -> Move {
        self.comparison.played.line[0]
    }

    fn name(&self, legal: Move) -> String {
        numbered(self.position.chess(), legal)
    }

    pub(super) fn reader(&mut self, position: &Position) -> LineReader<'_> {
        let deadline = self
            .analyst
            .settings
            .time
            .and_then(|time| deadline_after(time.max(LEAST_TIME_PER_LINE)));
        let budget =
            Budget::new(Some(NODES_PER_LINE), deadline, self.analyst.settings.stop.clone());
        LineReader(Planner::new(self.book, self.scripts, position, budget).into())
    }

    fn payoff(&self, look: &Look, is_ours: bool) -> Option<Payoff> {
        Payoff::of(self.position, look, is_ours)
    }

    /// What one line wins for a side and the other does not, if that is enough to tell them apart.
    fn difference(&self, look: &Look, other: &Look, is_ours: bool) -> Option<Payoff> {
        let fall = (scale::centipawns(look.score) - scale::centipawns(other.score)).abs();
        let payoff = self.payoff(look, is_ours)?.beyond(self.payoff(other, is_ours))?;
        let is_mated_anyway = other.score.mate().is_some_and(|moves| (moves > 0) == is_ours);
        (!is_mated_anyway && (payoff.gain > 1 || fall <= MOST_FOR_A_PAWN)).then_some(payoff)
    }

    fn story(&mut self, start: &Position, line: &[Move], price: i32) -> Story {
        Story::of(&mut self.reader(start), start, line, price)
    }

    pub fn error(&mut self, judgement: Judgement) -> Commentary {
        let Comparison { best, played } = self.comparison;
        let mark = judgement.glyph().map(glyph_sign).unwrap_or_default();
        let (name, after) = (self.name(self.played()) + &mark, self.position.play(self.played()));
        let (allowed, missed) = self.allowed_and_missed(&after);
        let threat = allowed.as_ref().and_then(|allowed| self.standing_threat(allowed));
        let mut told = Commentary::default();
        let punished = allowed.map(|allowed| {
            let story = self.story(&after, &allowed.line[1..], immediate_gain(self.played()));
            let moves = story.to_string();
            told.punishment = story.shown();
            format!("{name} {}: {moves}.", self.consequence(&after, &allowed, threat.is_some()))
        });
        let missed = missed.map(|missed| {
            let story = self.story(self.position, &missed.line, 0);
            told.better = story.shown();
            format!("misses {}: {story}.", self.prize(&missed))
        });
        told.text = match (punished, missed) {
            (Some(punished), Some(missed)) => format!("{punished} It also {missed}"),
            (Some(punished), None) => format!("{punished} {}", self.improvement(threat.as_deref())),
            (None, Some(missed)) => format!("{name} {missed}"),
            (None, None) => format!("{name} {}", self.without_payoff(&after, judgement, &mut told)),
        };
        for (shown, line) in
            [(&mut told.punishment, &played.line[1..]), (&mut told.better, &best.line)]
        {
            if shown.line.is_empty() {
                shown.line = line.iter().copied().take(SHOWN_PLIES).collect();
            }
        }
        told
    }

    /// Whether the move and the best one take the same piece, so that only what follows differs.
    fn is_wrong_capture(&self) -> bool {
        let best = self.comparison.best.line[0];
        best.is_capture() && self.played().is_capture() && best.to() == self.played().to()
    }

    /// Both lines begin in the position before the move. Beside a loss, a small miss is left out.
    fn allowed_and_missed(&self, after: &Position) -> (Option<Payoff>, Option<Payoff>) {
        let Comparison { best, played } = self.comparison;
        let (mut allowed, mut missed) =
            (self.difference(played, best, false), self.difference(best, played, true));
        if self.is_wrong_capture() {
            let sequel = |start: &Position, look: &Look| {
                Payoff::of(start, &Look { line: look.line[1..].to_vec(), ..*look }, true)
            };
            let anyway = sequel(&self.position.play(best.line[0]), best);
            let later = sequel(after, played).and_then(|later| later.beyond(anyway));
            let whole =
                |later: Payoff| Payoff { line: played.line[..=later.line.len()].to_vec(), ..later };
            allowed = allowed.or(later.map(whole));
            missed = missed.filter(|missed| allowed.is_none() || missed.line.len() > 2);
        }
        let least = allowed.as_ref().map_or(0, |allowed| allowed.gain.max(2));
        (allowed, missed.filter(|missed| missed.gain >= least))
    }

    /// The reply's line, if it would have won as much had the player passed.
    fn standing_threat(&mut self, allowed: &Payoff) -> Option<Vec<Move>> {
        let (passed, reply) = (self.position.pass()?, allowed.line[1]);
        let is_legal = passed.legal_moves().contains(&reply);
        let look = is_legal.then(|| self.analyst.look(&passed, &[reply], 1))?;
        let threat =
            Payoff::of(&passed, &look, true).filter(|threat| threat.gain >= allowed.gain)?;
        let is_sound = scale::chances(look.score) + THREAT_TOLERANCE
            >= 100.0 - scale::chances(self.comparison.played.score);
        is_sound.then_some(threat.line)
    }

    /// What the move does wrong, and what that costs.
    fn consequence(&mut self, after: &Position, allowed: &Payoff, was_threat: bool) -> String {
        let cause = match was_threat {
            true => Some("does not meet the threat".to_owned()),
            false => self.reader(after).blame_for(allowed.line[1]),
        };
        let cost = if allowed.is_mate() {
            format!("allows {}", mate_in(&allowed.line))
        } else if net_gain(&allowed.line) < 0 {
            gain_in_words(self.position, &allowed.line)
        } else {
            let gain = gain_in_words(after, &allowed.line[1..]);
            return format!("is the wrong capture, for {} then {gain}", side_name(after.turn()));
        };
        cause.map_or_else(|| cost.clone(), |cause| format!("{cause}, and {cost}"))
    }

    fn prize(&self, payoff: &Payoff) -> String {
        match payoff.is_mate() {
            true => mate_in(&payoff.line),
            false if payoff.line.len() == 1 => {
                format!("a move that {}", gain_in_words(self.position, &payoff.line))
            }
            false => format!("a line that {}", gain_in_words(self.position, &payoff.line)),
        }
    }

    fn improvement(&mut self, threat: Option<&[Move]>) -> String {
        let best = self.comparison.best.line[0];
        let purpose = self.reader(self.position).purpose_of(best, threat).unwrap_or_default();
        format!("{BETTER} {}{purpose}.", self.name(best))
    }

    /// For an error that no gain or mate accounts for. An inaccuracy is too small to blame on a sign.
    fn without_payoff(
        &mut self,
        after: &Position,
        judgement: Judgement,
        told: &mut Commentary,
    ) -> String {
        let (Comparison { best, played }, change) = (self.comparison, self.change());
        if let Some(ending) = after.ending() {
            return format!("{change}. {ending}. {}", self.improvement(None));
        }
        let reply = Look { line: played.line[1..].to_vec(), ..*played };
        if judgement >= Judgement::Mistake {
            if let Some((shown, words)) = self.sign(after, &reply, immediate_gain(self.played())) {
                told.punishment = shown;
                return format!("{change}. It allows {words}. {}", self.improvement(None));
            }
            let taken = exchange::of_legal(self.position.board(), self.played()).max(0);
            if let Some((shown, words)) = self.sign(self.position, best, taken) {
                told.better = shown;
                return format!("{change}. It misses {words}.");
            }
        }
        let line = numbered_line(after.chess(), &reply.line[..reply.line.len().min(SHOWN_PLIES)]);
        let expected = if line.is_empty() { line } else { format!(": search expects {line}") };
        format!("{change}{expected}. {}", self.improvement(None))
    }

    fn change(&self) -> String {
        let Comparison { best, played } = self.comparison;
        let [from, to] = [best, played].map(|look| scale::standing(scale::chances(look.score)));
        let side = side_name(self.position.turn());
        let mates = [best, played].map(|look| look.score.mate().map(|moves| moves > 0));
        match (from == to, to) {
            (true, _) if mates == [Some(true), None] => "gives up a forced mate".to_owned(),
            (true, _) if mates == [None, Some(false)] => "allows a forced mate".to_owned(),
            (false, _) => format!("takes {side} from {from} to {to}"),
            (_, "winning" | "better") => format!("gives up part of {side}'s advantage"),
            (_, "level") => "gives some ground".to_owned(),
            _ => format!("makes things worse for {side}"),
        }
    }

    /// For a move that loses little: the combination that it begins, or a short mate that it overlooks.
    pub fn merit(&mut self, judgement: Judgement) -> Commentary {
        let Comparison { best, played } = self.comparison;
        let is_short_mate = |payoff: &Payoff| payoff.is_mate() && payoff.line.len() <= SHORT_MATE;
        if self.difference(best, played, true).as_ref().is_some_and(is_short_mate)
            || self.difference(played, best, false).as_ref().is_some_and(is_short_mate)
        {
            return self.error(judgement);
        }
        self.find().unwrap_or_default()
    }

    fn find(&mut self) -> Option<Commentary> {
        let payoff = self.payoff(&self.comparison.played, true).filter(|payoff| payoff.gain > 1)?;
        let is_obvious = exchange::of_legal(self.position.board(), self.played()) > 1
            || self.position.legal_moves().len() == 1;
        let story = (!is_obvious).then(|| self.story(self.position, &payoff.line, 0))?;
        let (words, find) = (story.opening_idea()?, story.shown());
        let (name, after) = (self.name(self.played()), self.position.play(self.played()));
        let rest = numbered_line(after.chess(), &payoff.line[1..]);
        let text = match (payoff.line.len(), payoff.is_mate()) {
            (1, _) => format!("{name}! {words}."),
            (_, true) => format!("{name}! {words}. It is {}: {rest}.", mate_in(&payoff.line)),
            _ => format!(
                "{name}! {words}. It {}: {rest}.",
                gain_in_words(self.position, &payoff.line)
            ),
        };
        Some(Commentary { text, find, ..Commentary::default() })
    }
}

/// By the winner's moves in a line that either side begins.
fn mate_in(line: &[Move]) -> String {
    format!("mate in {}", line.len().div_ceil(2))
}
