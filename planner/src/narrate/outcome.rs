//! What a line comes to, as a claim and in words.

use std::fmt;

use shakmaty::{Move, Position as _, Role};
use stratagem_core::Position;
use stratagem_core::exchange::net_gain;
use stratagem_core::notation::role_name;

use super::Claim;
use crate::explore::value::{self, LIKELY_MATE};
use crate::explore::{Explorer, Line};

const PERPETUAL_CHECK: &str = "perpetual check";
const STALEMATE: &str = "stalemate";
const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Haul {
    pawns: u32,
    /// "the queen for a rook".
    words: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Outcome {
    Mates(u32),
    /// Mates against the defences that the rules know. Other moves were not all tried.
    Attacks,
    Wins(Haul),
    Draws(&'static str),
    Even,
    Loses(Haul),
    IsMated(Option<u32>),
    /// The line does not show what the value says, so nothing is said.
    Unknown,
}

impl Outcome {
    pub fn claim(&self) -> Claim {
        match self {
            Outcome::Mates(moves) => Claim::Mate { moves: *moves },
            Outcome::Wins(haul) => Claim::Material { pawns: haul.pawns },
            Outcome::Draws(_) => Claim::Draw,
            _ => Claim::None,
        }
    }

    pub fn motif(&self) -> Option<&'static str> {
        match self {
            Outcome::Draws(PERPETUAL_CHECK) => Some("perpetualCheck"),
            Outcome::Draws(STALEMATE) => Some(STALEMATE),
            _ => None,
        }
    }

    pub fn is_success(&self) -> bool {
        self.claim() != Claim::None || *self == Outcome::Attacks
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Mates(1) => write!(out, "is checkmate"),
            Outcome::Mates(moves) => write!(out, "mates in {moves}"),
            Outcome::Attacks => write!(
                out,
                "mates against every defence that the rules know, though not every legal move was tried"
            ),
            Outcome::Wins(haul) | Outcome::Loses(haul) => write!(out, "{}", haul.words),
            Outcome::Draws(how) => write!(out, "draws by {how}"),
            Outcome::IsMated(Some(moves)) => write!(out, "allows mate in {moves}"),
            Outcome::IsMated(None) => write!(out, "allows a mating attack"),
            Outcome::Even | Outcome::Unknown => write!(out, "keeps the material"),
        }
    }
}

impl Explorer<'_> {
    /// The lesser of what the explorer found and what the line itself shows.
    pub(super) fn outcome(&self, line: &Line) -> Outcome {
        let (Some(first), Some(last)) = (line.plies.first(), line.plies.last()) else {
            return Outcome::Unknown;
        };
        let (start, end) = (&self.tree[first.from], &self.tree[last.to]);
        let is_mate = end.ending.is_some_and(value::is_mate);
        let found = line.value - start.material;
        let shown =
            line.gain().signum() * (line.gain().abs() - self.loose_ends(&line.plies)).max(0);
        let moves = value::moves_to_mate(line.value);
        match line.value {
            won if value::is_mate(won) && won > 0 && is_mate => Outcome::Mates(moves),
            lost if lost <= -LIKELY_MATE && is_mate => {
                Outcome::IsMated(value::is_mate(lost).then_some(moves))
            }
            LIKELY_MATE.. if is_mate => Outcome::Attacks,
            0 if found > 1 && self.drawn_by(line).is_some() => {
                self.drawn_by(line).map_or(Outcome::Unknown, Outcome::Draws)
            }
            _ if found > 0 && shown > 0 => {
                Outcome::Wins(haul(&start.position, &line.moves(), found.min(shown)))
            }
            _ if found < 0 && shown < 0 => {
                Outcome::Loses(haul(&start.position, &line.moves(), found.max(shown)))
            }
            _ if found == 0 => Outcome::Even,
            _ => Outcome::Unknown,
        }
    }

    fn drawn_by(&self, line: &Line) -> Option<&'static str> {
        let chess = self.tree[line.plies.last()?.to].position.chess();
        let always_checks = line.plies.iter().step_by(2).all(|ply| self.tree[ply.to].is_check);
        if chess.is_stalemate() {
            Some(STALEMATE)
        } else if chess.is_insufficient_material() {
            Some("leaving too little material to mate")
        } else {
            (always_checks && self.repeats(line)).then_some(PERPETUAL_CHECK)
        }
    }
}

/// What the first mover of a line wins or loses in it, as "loses a rook for a knight".
pub fn gain_in_words(start: &Position, line: &[Move]) -> String {
    haul(start, line, net_gain(line)).words
}

/// The words for a net gain or loss of `pawns` by the first mover of a line.
fn haul(start: &Position, line: &[Move], pawns: i32) -> Haul {
    let winner = usize::from(pawns < 0);
    let moves_of = |side: usize| line.iter().copied().skip(side).step_by(2);
    let taken_by = |side: usize| moves_of(side).filter_map(Move::capture).collect::<Vec<Role>>();
    let (mut won, mut given) = (taken_by(winner), taken_by(1 - winner));
    let promoted = settle_promotions(moves_of(winner), &mut given);
    let opponent_promoted = settle_promotions(moves_of(1 - winner), &mut won);
    cancel_trades(&mut won, &mut given);
    let verb = if pawns < 0 { "loses" } else { "wins" };
    let is_back = pawns > 0
        && start.last_move().is_some_and(|last| last.is_capture() && last.to() == line[0].to());
    let price = |joint: &str| {
        if given.is_empty() { String::new() } else { format!(" {joint} {}", listed(&given)) }
    };
    let promotes = if pawns < 0 { "lets a pawn promote" } else { "promotes a pawn" };
    let words = match (won.is_empty(), promoted) {
        _ if (pawns - net_gain(line)).abs() > 1 || opponent_promoted => format!(
            "{verb} material worth {}",
            listed(&vec![Role::Pawn; pawns.unsigned_abs() as usize])
        ),
        (true, _) => format!("{promotes}{}", price("at the cost of")),
        (false, true) => format!("{promotes} and {verb} {}{}", listed(&won), price("for")),
        (false, false) => {
            format!("{verb} {}{}{}", if is_back { "back " } else { "" }, listed(&won), price("for"))
        }
    };
    Haul { pawns: pawns.unsigned_abs(), words }
}

/// Counts a new man who was then taken as the pawn that he was. Tells whether any survives.
fn settle_promotions(moves: impl Iterator<Item = Move>, lost: &mut [Role]) -> bool {
    let survivors = moves.filter_map(Move::promotion).filter(|role| {
        lost.iter_mut().find(|taken| *taken == role).map(|taken| *taken = Role::Pawn).is_none()
    });
    survivors.count() > 0
}

fn cancel_trades(won: &mut Vec<Role>, given: &mut Vec<Role>) {
    let is_minor = |role: Role| matches!(role, Role::Knight | Role::Bishop);
    for is_trade in
        [&(|a, b| a == b) as &dyn Fn(Role, Role) -> bool, &|a, b| is_minor(a) && is_minor(b)]
    {
        won.retain(|&role| {
            given
                .iter()
                .position(|&other| is_trade(role, other))
                .map(|index| given.remove(index))
                .is_none()
        });
    }
}

/// "the queen, a rook and two pawns".
fn listed(men: &[Role]) -> String {
    let group = |role: Role| match men.iter().filter(|&&other| other == role).count() {
        0 => None,
        1 if role == Role::Queen => Some("the queen".to_owned()),
        1 => Some(format!("a {}", role_name(role))),
        count => Some(format!(
            "{} {}s",
            NUMBERS.get(count - 2).map_or(count.to_string(), |&word| word.to_owned()),
            role_name(role)
        )),
    };
    let mut groups: Vec<String> = Role::ALL.into_iter().rev().filter_map(group).collect();
    let last = groups.pop().unwrap_or_default();
    if groups.is_empty() { last } else { format!("{} and {last}", groups.join(", ")) }
}
