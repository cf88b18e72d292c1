//! What a line comes to, in words.

use shakmaty::{Board, Color, Move, Role};
use stratagem_core::exchange::{balance, net_gain};
use stratagem_core::notation::{role_name, side_name};
use stratagem_planner::{Draw, Outcome};

use crate::evidence::Combination;
use crate::reasons::followed;

const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    /// "wins".
    Does,
    /// "would win".
    Would,
    /// "winning".
    Doing,
}

impl Mood {
    fn verb(self, stem: &str) -> String {
        match (self, stem) {
            (Mood::Does, _) => format!("{stem}s"),
            (Mood::Would, _) => format!("would {stem}"),
            (Mood::Doing, "win" | "let") => format!("{stem}{}ing", &stem[2..]),
            (Mood::Doing, _) => format!("{}ing", stem.trim_end_matches('e')),
        }
    }
}

/// What the first move of a line does, as "wins a rook".
pub fn result(combination: &Combination, mood: Mood) -> String {
    let (stem, rest) = match combination.outcome {
        Outcome::Wins(pawns) => return material_change(combination, pawns as i32, mood),
        Outcome::Loses(pawns) => return material_change(combination, -(pawns as i32), mood),
        Outcome::Mates(1) if mood == Mood::Does => return "is checkmate".to_owned(),

        Outcome::Mates(moves) => ("mate", format!("in {moves}")),
        Outcome::IsMated(Some(moves)) => ("allow", format!("mate in {moves}")),
        Outcome::IsMated(None) => ("allow", "a mating attack".to_owned()),
        Outcome::MatingAttack => ("start", "a mating attack".to_owned()),
        Outcome::Draws(Draw::PerpetualCheck) => ("draw", "by perpetual check".to_owned()),
        Outcome::Draws(Draw::Stalemate) => ("draw", "by stalemate".to_owned()),
        Outcome::Draws(Draw::InsufficientMaterial) => {
            ("draw", "by leaving too little to mate".to_owned())
        }
        Outcome::Even | Outcome::Unknown => ("keep", "the material level".to_owned()),
    };
    format!("{} {rest}", mood.verb(stem))
}

/// What each side has taken in a line, once equal trades are struck out. The first mover's comes first.
pub fn spoils(line: &[Move]) -> [Vec<Role>; 2] {
    let [mut first, mut second] = [0, 1].map(|side| taken_by(line, side));
    cancel_trades(&mut first, &mut second);
    [first, second]
}

fn moves_of(line: &[Move], side: usize) -> impl Iterator<Item = Move> {
    line.iter().copied().skip(side).step_by(2)
}

fn taken_by(line: &[Move], side: usize) -> Vec<Role> {
    moves_of(line, side).filter_map(Move::capture).collect()
}

/// The words for a net gain or loss of `pawns` by the first mover of a line.
fn material_change(
    Combination { start, line, .. }: &Combination,
    pawns: i32,
    mood: Mood,
) -> String {
    let winner = usize::from(pawns < 0);
    let (mut won, mut given) = (taken_by(line, winner), taken_by(line, 1 - winner));
    let promoted = settle_promotions(line, winner, &mut given);
    let opponent_promoted = settle_promotions(line, 1 - winner, &mut won);
    let minors = |roles: &[Role]| [Role::Knight, Role::Bishop].map(|it| roles.contains(&it));
    let is_mixed = minors(&won) == [true; 2];
    cancel_trades(&mut won, &mut given);
    // Where a knight and a bishop go for one of the two, it is idle to say which was lost.
    let is_a_piece = is_mixed && matches!(won[..], [Role::Knight | Role::Bishop]);
    let stem = if pawns < 0 { "lose" } else { "win" };
    let verb = if promoted && !opponent_promoted && mood == Mood::Would && !won.is_empty() {
        stem.to_owned()
    } else {
        mood.verb(stem)
    };
    let is_back = pawns > 0
        && start.last_move().is_some_and(|last| last.is_capture() && last.to() == line[0].to());
    let price = |joint: &str| {
        if given.is_empty() { String::new() } else { format!(" {joint} {}", listed(&given)) }
    };
    let promotes = match pawns {
        ..0 => mood.verb("let") + " a pawn promote",
        _ => mood.verb("promote") + " a pawn",
    };
    let is_exchange = won == [Role::Rook] && matches!(given[..], [Role::Knight | Role::Bishop]);
    match (won.is_empty(), promoted) {
        (false, false) if pawns > 0 && net_gain(line) > pawns + 1 && !opponent_promoted => {
            format!("{verb} {}{}, of which a part has to be given back", listed(&won), price("for"))
        }
        _ if (pawns - net_gain(line)).abs() > 1
            || opponent_promoted
            || (won.is_empty() && !promoted) =>
        {
            format!(
                "{verb} material worth {}",
                listed(&vec![Role::Pawn; pawns.unsigned_abs() as usize])
            )
        }
        (true, _) => format!("{promotes}{}", price("at the cost of")),
        (false, true) => format!("{promotes} and {verb} {}{}", listed(&won), price("for")),
        _ if is_exchange => format!("{verb} the exchange"),
        _ if is_a_piece && !is_back => format!("{verb} a piece{}", price("for")),
        _ => {
            format!("{verb} {}{}{}", if is_back { "back " } else { "" }, listed(&won), price("for"))
        }
    }
}

/// Counts a new piece that was then taken as the pawn that it was. Tells whether any survives.
fn settle_promotions(line: &[Move], side: usize, lost: &mut [Role]) -> bool {
    let mut survives = false;
    for (ply, promotion) in line.iter().enumerate().skip(side).step_by(2) {
        let Some(role) = promotion.promotion() else { continue };
        let is_taken = followed(promotion.to(), &line[ply + 1..]).is_none();
        match lost.iter_mut().find(|taken| is_taken && **taken == role) {
            Some(taken) => *taken = Role::Pawn,
            None => survives = true,
        }
    }
    survives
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
pub fn listed(pieces: &[Role]) -> String {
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
    super::joined(Role::ALL.into_iter().rev().filter_map(group).collect())
}

/// The side that has more material, and a clause on what each side has that the other lacks.
pub fn imbalance(board: &Board) -> (Option<Color>, String) {
    let lead = balance(board, Color::White);
    let side = Color::from_white(lead >= 0);
    let roles =
        |side| board.by_color(side).into_iter().filter_map(|it| board.role_at(it)).collect();
    let (mut own, mut other): (Vec<Role>, Vec<Role>) = (roles(side), roles(!side));
    cancel_trades(&mut own, &mut other);
    let words = match (&own[..], &other[..]) {
        ([], []) => return (None, "material is level".to_owned()),
        (_, []) => format!("is {} up", listed(&own).replace("the queen", "a queen")),
        ([Role::Rook], [Role::Knight | Role::Bishop]) => "is the exchange up".to_owned(),
        _ => format!("has {} for {}", listed(&own), listed(&other)),
    };
    ((lead != 0).then_some(side), format!("{} {words}", side_name(side)))
}
