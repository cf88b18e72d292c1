//! What a line comes to, in words.

use shakmaty::{Move, Role};
use stratagem_core::Position;
use stratagem_core::exchange::net_gain;
use stratagem_core::notation::role_name;
use stratagem_planner::{Draw, Line, Outcome};

use super::Narrator;

const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];

pub(super) fn motif_of(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Draws(Draw::PerpetualCheck) => Some("perpetualCheck"),
        Outcome::Draws(Draw::Stalemate) => Some("stalemate"),
        _ => None,
    }
}

impl Narrator<'_> {
    /// What the first move of a line does, as "wins a rook".
    pub(super) fn result(&self, line: &Line, outcome: Outcome) -> String {
        let material =
            |pawns| material_change(&self.tree[line.plies[0].from].position, &line.moves(), pawns);
        let words = match outcome {
            Outcome::Wins(pawns) => return material(pawns as i32),
            Outcome::Loses(pawns) => return material(-(pawns as i32)),
            Outcome::Mates(1) => "is checkmate",
            Outcome::Mates(moves) => return format!("mates in {moves}"),
            Outcome::IsMated(Some(moves)) => return format!("allows mate in {moves}"),
            Outcome::IsMated(None) => "allows a mating attack",
            Outcome::MatingAttack => {
                "mates against every defence that the rules know, though not every legal move was tried"
            }
            Outcome::Draws(Draw::PerpetualCheck) => "draws by perpetual check",
            Outcome::Draws(Draw::Stalemate) => "draws by stalemate",
            Outcome::Draws(Draw::InsufficientMaterial) => {
                "draws by leaving too little material to mate"
            }
            Outcome::Even | Outcome::Unknown => "keeps the material",
        };
        words.to_owned()
    }
}

/// What the first mover of a line wins or loses in it, as "loses a rook for a knight".
pub fn gain_in_words(start: &Position, line: &[Move]) -> String {
    material_change(start, line, net_gain(line))
}

/// The words for a net gain or loss of `pawns` by the first mover of a line.
fn material_change(start: &Position, line: &[Move], pawns: i32) -> String {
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
    match (won.is_empty(), promoted) {
        _ if (pawns - net_gain(line)).abs() > 1 || opponent_promoted => format!(
            "{verb} material worth {}",
            listed(&vec![Role::Pawn; pawns.unsigned_abs() as usize])
        ),
        (true, _) => format!("{promotes}{}", price("at the cost of")),
        (false, true) => format!("{promotes} and {verb} {}{}", listed(&won), price("for")),
        (false, false) => {
            format!("{verb} {}{}{}", if is_back { "back " } else { "" }, listed(&won), price("for"))
        }
    }
}

/// Counts a new piece that was then taken as the pawn that it was. Tells whether any survives.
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
fn listed(pieces: &[Role]) -> String {
    let group = |role: Role| match pieces.iter().filter(|&&other| other == role).count() {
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
