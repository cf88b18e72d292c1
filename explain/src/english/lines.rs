//! Lines of play in words, each with what it comes to.

use shakmaty::{Move, Role};
use stratagem_core::Position;
use stratagem_core::notation::{numbered_line, san, side_name, unnumbered};
use stratagem_planner::Outcome;

use super::material::{Mood, result};
use crate::evidence::{Combination, Point, played_out};

/// In plies: no longer line of a threat is written out.
const LONGEST_THREAT: usize = 5;

/// The moves of a combination from one ply up to another.
pub fn moves(Combination { start, line, .. }: &Combination, from: usize, to: usize) -> String {
    numbered_line(played_out(start, &line[..from]).chess(), &line[from..to])
}

pub fn moves_from(combination: &Combination, from: usize) -> String {
    moves(combination, from, combination.line.len())
}

/// For play after a pass, which has no move numbers.
fn without_numbers(start: &Position, line: &[Move]) -> String {
    let name = |ply: usize| match ply {
        0 => unnumbered(start.chess(), line[0]),
        _ => san(played_out(start, &line[..ply]).chess(), line[ply]),
    };
    (0..line.len()).map(name).collect::<Vec<_>>().join(" ")
}

/// From a ply on: "after 25. Bxf6 gxf6, 26. Qg4+ forks the king and the rook; then 26... Kh8 27. Qxc8".
pub fn story(combination: &Combination, from: usize) -> String {
    let (mut parts, mut told) = (Vec::new(), from);
    // That a move takes or promotes can be read in the line.
    let is_told = |it: &&Point| {
        it.index >= from
            && (!it.is_plain()
                || it.index == 1
                    && combination.line[1].capture().is_some_and(|role| role != Role::Pawn))
    };
    for &Point { index, ref words, .. } in combination.points.iter().filter(is_told) {
        let lead = if index > told {
            format!("after {}, ", moves(combination, told, index))
        } else {
            String::new()
        };
        parts.push(format!("{lead}{} {words}", moves(combination, index, index + 1)));
        told = index + 1;
    }
    if told < combination.line.len() {
        parts.push(format!(
            "{}{}",
            if told > from { "then " } else { "" },
            moves_from(combination, told)
        ));
    }
    parts.join("; ")
}

/// "Bh5+, which would mate in 2".
pub fn threat(threat: &Combination, mood: Mood) -> String {
    let Combination { start, line, .. } = threat;
    let (first, result) = (without_numbers(start, &line[..1]), result(threat, mood));
    let point = threat
        .points
        .first()
        .filter(|point| point.index == 0 && !point.is_plain() && !line[0].is_capture());
    let result = if mood == Mood::Doing { result } else { format!("which {result}") };
    let is_shown = (3..=LONGEST_THREAT).contains(&line.len())
        && (threat.is_mate() || line.iter().any(|it| it.is_capture()));
    match (threat.outcome, point) {
        (Outcome::Mates(1), _) => first,
        (Outcome::MatingAttack, _) => format!("{first}, with a mating attack"),
        (Outcome::Wins(_), Some(point)) if line.len() > 2 => {
            format!("{first}, which {}", point.words)
        }
        _ if is_shown => format!("{first}, {result} ({})", without_numbers(start, line)),
        _ => format!("{first}, {result}"),
    }
}

pub fn threat_sentence(combination: &Combination) -> String {
    format!(
        "{} threatens {}.",
        side_name(combination.start.turn()),
        threat(combination, Mood::Does)
    )
}

/// What a move loses, and to which moves: "loses a knight to 12... Qa5+".
pub fn failure(combination: &Combination) -> String {
    failure_in(combination, Mood::Does)
}

pub fn failure_in(combination: &Combination, mood: Mood) -> String {
    let (result, line) = (result(combination, mood), &combination.line);
    let [_, .., last] = line[..] else { return result };
    let is_aimless = line.len() % 2 == 1 && !last.is_capture();
    let joint = match combination.outcome {
        Outcome::IsMated(_) => " by",
        Outcome::Loses(_) if !line.iter().any(|it| it.is_promotion()) => " to",
        _ => ", after",
    };
    format!("{result}{joint} {}", moves(combination, 1, line.len() - usize::from(is_aimless)))
}

pub fn rejection(combination: &Combination, is_hasty: bool) -> String {
    let when = if is_hasty { " at once" } else { "" };
    format!("{}?{when} {}.", moves(combination, 0, 1), failure(combination))
}

/// From the capture of what is offered to the end.
pub fn acceptance(combination: &Combination) -> String {
    let (moves, side) = (moves_from(combination, 1), side_name(combination.start.turn()));
    match combination.outcome {
        Outcome::Mates(_) | Outcome::MatingAttack | Outcome::Unknown => moves,
        Outcome::Even => format!("{moves}, and {side} has the material back"),
        _ => format!("{moves}, which in all {}", result(combination, Mood::Does)),
    }
}
