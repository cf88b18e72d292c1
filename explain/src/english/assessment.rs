//! An assessment in words: the headline, what is urgent, and each side's position and plans.

use shakmaty::{Board, Color, Position as _, Role, Square};
use stratagem_core::Position;
use stratagem_core::notation::{numbered, numbered_line, role_name, side_name, unnumbered};
use stratagem_rules::Theory;

use super::layout::labelled;
use super::material::{Mood, imbalance, result};
use super::{capitalised, filled, joined, lines, reason};
use crate::assess::trial::Setback;
use crate::assess::{Findings, Leg, LegKind, Purpose, SideFindings, TriedPlan};
use crate::evidence::played_out;
use crate::opening::Opening;
use crate::scale::chances;

/// The title of a plan that is a piece of advice.
pub const NEXT_STEP: &str = "the next step";
/// With no more pieces, a score of zero means that search has seen the draw.
const FEW_PIECES: usize = 6;

pub fn text(findings: &Findings, opening: Option<&Opening>) -> String {
    let position = played_out(&findings.position, &findings.tactic);
    let urgent: Vec<String> = [tactic(findings), threat(findings)].into_iter().flatten().collect();
    let theory: Vec<String> =
        findings.structures.iter().flat_map(|it| &it.theory).map(|it| sentence(it)).collect();
    let rows = [
        ("Urgent", urgent.join(" ")),
        ("Opening", opening.map(|it| format!("{it}.")).unwrap_or_default()),
        ("Theory", theory.join(" ")),
    ];
    let rows = rows
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| labelled(label, "", text));
    let is_told =
        |it: &&SideFindings| theory.is_empty() || !it.plans.is_empty() || !it.remarks.is_empty();
    let sides = [Color::White, Color::Black].map(|side| {
        findings.sides[side].as_ref().filter(is_told).map(|it| side_rows(it, side, &position))
    });
    let parts = [filled(&headline(findings), "", 0), rows.collect::<Vec<_>>().join("\n")]
        .into_iter()
        .chain(sides.into_iter().flatten());
    parts.filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The structures, the material and who stands better.
pub fn headline(findings: &Findings) -> String {
    let Findings { position, tactic, structures, .. } = findings;
    if let Some(ending) = position.ending() {
        return format!("The game is over. {ending}.");
    }
    let names: String =
        structures.iter().map(|it| format!("{}. ", capitalised(&it.title))).collect();
    let (ahead, material) = imbalance(played_out(position, tactic).board());
    let lead = match tactic.is_empty() {
        true => names + &capitalised(&material),
        false if names.is_empty() => {
            format!("After {}, {material}", numbered_line(position.chess(), tactic))
        }
        false => format!(
            "After {}: {names}{}",
            numbered_line(position.chess(), tactic),
            capitalised(&material)
        ),
    };
    match standing(findings) {
        None => format!("{lead}. There was no time to try any plan."),
        Some((Some(side), words)) if ahead == Some(side) => format!("{lead}, and {words}."),
        Some((side, words)) => {
            let subject = side.map(|it| format!("{} ", side_name(it))).unwrap_or_default();
            format!("{lead}, {} {subject}{words}.", if ahead.is_some() { "but" } else { "and" })
        }
    }
}

/// The side that is better, and by how much.
fn standing(
    Findings { position, best, structures, .. }: &Findings,
) -> Option<(Option<Color>, &'static str)> {
    let own = chances(best.as_ref()?.score);
    let side = Some(position.turn() ^ (own < 50.0));
    Some(match own.max(100.0 - own) {
        _ if structures.iter().any(|it| it.result == Some(Theory::Draws)) => {
            (None, "with right play it is a draw")
        }
        ..=50.0 if position.board().occupied().count() <= FEW_PIECES => (None, "it looks drawn"),
        76.0.. => (side, "is winning"),
        61.0.. => (side, "stands clearly better"),
        54.5.. => (side, "stands a little better"),
        _ => (None, "the chances are about even"),
    })
}

pub fn tactic(Findings { position, urgency, tactic, .. }: &Findings) -> Option<String> {
    let own = urgency.tactic.as_ref()?;
    let sequel = if tactic.is_empty() { "" } else { " The rest is about the position after that." };
    Some(format!("{} {}.{sequel}", numbered(position.chess(), own.played), reason(own)))
}

pub fn threat(Findings { position, urgency, best, .. }: &Findings) -> Option<String> {
    let threat = urgency.threat.as_ref().map(lines::threat_sentence);
    let check =
        position.chess().is_check().then(|| format!("{} is in check.", side_name(position.turn())));
    let answer = numbered(position.chess(), best.as_ref()?.line[0]);
    let counter =
        urgency.counter.as_ref().map(|it| format!(", which {}", reason(it))).unwrap_or_default();
    threat
        .or(check)
        .filter(|_| urgency.tactic.is_none())
        .map(|it| format!("{it} The best answer is {answer}{counter}."))
}

fn side_rows(
    SideFindings { remarks, plans }: &SideFindings,
    side: Color,
    position: &Position,
) -> String {
    let remarks: Vec<String> = remarks.iter().map(|it| sentence(&it.text)).collect();
    let remarks = match (remarks.is_empty(), plans.is_empty()) {
        (true, true) => Some("No plan stands out.".to_owned()),
        _ => Some(remarks.join(" ")).filter(|it| !it.is_empty()),
    };
    let labels = [side_name(side), "Plans"]
        .into_iter()
        .take(1 + usize::from(remarks.is_some()))
        .chain(std::iter::repeat(""));
    let plans =
        plans.iter().zip(1..).map(|(it, number)| (format!("{number}. "), plan(it, position)));
    let rows = remarks.map(|it| (String::new(), it)).into_iter().chain(plans).zip(labels);
    rows.map(|((lead, text), label)| labelled(label, &lead, &text)).collect::<Vec<_>>().join("\n")
}

/// Scripts may begin a sentence with a piece, which is written in lower case.
pub fn sentence(text: &str) -> String {
    let is_notation = |rest: &str| rest.chars().take(3).any(|it| it.is_ascii_digit());
    let own = |part: &str| {
        if is_notation(part) || part.starts_with('.') { part.to_owned() } else { capitalised(part) }
    };
    text.split(". ").map(own).collect::<Vec<_>>().join(". ")
}

pub fn plan(plan: &TriedPlan, position: &Position) -> String {
    let (trial, board) = (&plan.trial, position.board());
    let side = trial.start.turn();
    let moves = joined(legs(&trial.way.legs, side, board));
    let counter = plan
        .counter
        .as_ref()
        .map(|it| format!("{} can answer with {}.", side_name(!side), leg(it, !side, board)));
    let lead = match &plan.purpose {
        // "The d5 break" has said it.
        Purpose::Aim { title, aim } if title.split(' ').any(|word| word == moves) => {
            format!("{}, to {aim}.", capitalised(title))
        }
        Purpose::Aim { title, aim } => format!("{}: {moves}, to {aim}.", capitalised(title)),
        Purpose::Deed(deed) => {
            let title = if trial.way.key().role == Role::Pawn { "Pawn play" } else { "Piece play" };
            let when = if trial.begins_at_once { "" } else { "in due course " };
            format!("{title}: {when}{moves}, which {deed}.")
        }
        Purpose::Reason(own) => format!("For now: {moves}, which {}.", reason(own)),
    };
    let rest = [
        preparation(plan),
        plan.idea.as_deref().map(sentence),
        plan.trades.as_deref().map(sentence),
        counter,
    ];
    [lead].into_iter().chain(rest.into_iter().flatten()).collect::<Vec<_>>().join(" ")
}

/// What must come first.
fn preparation(TriedPlan { trial, .. }: &TriedPlan) -> Option<String> {
    let name = |ply: usize| {
        unnumbered(played_out(&trial.start, &trial.line[..ply]).chess(), trial.line[ply])
    };
    let Setback { ply, loss, is_supported, is_overcome, .. } = trial.setback.as_ref()?;
    let (instead, key) = (name(*ply), last_move(trial.way.key(), trial.start.turn()));
    Some(
        match (ply, loss.as_ref().map(|it| result(it, Mood::Would)), *is_supported && *is_overcome)
        {
            (0, Some(loss), _) => format!("At once it {loss}, so {instead} comes first."),
            (0, None, _) => format!("It is too early now, so {instead} comes first."),
            (_, _, true) => format!("{key} needs the support of {instead} first."),
            // What it would lose there depends on moves that the reader has not seen.
            (_, Some(_), _) => format!("{key} has to be prepared with care."),
            _ => format!("There is no hurry with {key}, which has to be well timed."),
        },
    )
}

/// Each piece's moves, with those of one pawn run together.
pub fn legs(legs: &[Leg], side: Color, board: &Board) -> Vec<String> {
    let goes_on = |one: &Leg, next: &Leg| {
        one.goal() == next.path[0] && [one, next].iter().all(|it| it.kind == LegKind::Quiet)
    };
    let mut board = board.clone();
    let merged = |run: &[Leg]| {
        let path = [run[0].path[0]]
            .into_iter()
            .chain(run.iter().flat_map(|it| it.path[1..].iter().copied()));
        let whole = Leg { path: path.collect(), ..run[0].clone() };
        let name = leg(&whole, side, &board);
        board.discard_piece_at(whole.path[0]);
        board.set_piece_at(whole.goal(), whole.role.of(side));
        let is_check = board.attacks_from(whole.goal()).intersects(board.by_piece((!side).king()));
        name + if is_check { "+" } else { "" }
    };
    legs.chunk_by(goes_on).map(merged).collect()
}

/// "Rab1", "...Nd7-c5" or "bxc6".
pub fn leg(Leg { role, path, kind, .. }: &Leg, side: Color, board: &Board) -> String {
    let stops = path[1..].iter().map(Square::to_string).collect::<Vec<_>>().join("-");
    let name = match (kind, role) {
        (LegKind::MakingWay, _) => {
            return format!("a move of the {} from {}", role_name(*role), path[0]);
        }
        (LegKind::Castling(wing), _) => {
            if wing.is_king_side() { "O-O" } else { "O-O-O" }.to_owned()
        }
        (LegKind::Capture, Role::Pawn) => format!("{}x{stops}", path[0].file()),
        (_, Role::Pawn) => stops,
        _ => {
            let rivals = board.by_piece(role.of(side)).without(path[0]);
            let rival = rivals
                .into_iter()
                .find(|&it| board.attacks_from(it).contains(path[1]))
                .filter(|_| board.role_at(path[0]) == Some(*role));
            let start = rival.map(|it| {
                if it.file() == path[0].file() {
                    path[0].rank().char()
                } else {
                    path[0].file().char()
                }
            });
            format!(
                "{}{}{}{stops}",
                role.upper_char(),
                String::from_iter(start),
                if *kind == LegKind::Capture { "x" } else { "" }
            )
        }
    };
    side.fold_wb("", "...").to_owned() + &name
}

/// The move with which a leg ends.
pub fn last_move(own: &Leg, side: Color) -> String {
    let path = own.path[own.path.len().saturating_sub(2)..].to_vec();
    leg(&Leg { path, ..own.clone() }, side, &Board::empty())
}
