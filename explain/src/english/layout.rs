//! Lays a decision out as text: the verdict with its reasons, and under it a labelled line for each detail.

use stratagem_core::Position;
use stratagem_core::notation::{numbered, numbered_line, side_name};
use stratagem_search::Report;

use super::{lines, notes, plan, verdict};
use crate::narrate::NarratedStep;
use crate::reasons::{Detail, Kind};
use crate::{Decision, Source, Survey};

/// In plies. The end of a long line is no longer sure.
const LONGEST_LINE: usize = 8;
const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 8;
/// The column at which the motifs start, where the verdict leaves room.
const MOTIF_COLUMN: usize = 54;
/// Stands for a space at which a line must not break.
const GLUE: char = '\u{a0}';

/// A detail under the verdict. With no label, the last one's goes on.
#[derive(Debug, Clone)]
pub struct Row {
    pub label: &'static str,
    /// The move of a plan's step.
    pub lead: String,
    pub text: String,
}

pub fn text(position: &Position, decision: &Decision) -> String {
    let (narration, opening) = (&decision.narration, verdict::opening(position, decision));
    let mut lines: Vec<String> =
        rows(position, decision).iter().map(|it| labelled(it.label, &it.lead, &it.text)).collect();
    let motifs: Vec<String> = narration.motifs.iter().map(|motif| in_words(motif)).collect();
    let verdict = format!("{:MOTIF_COLUMN$}    {}", opening, motifs.join(", "));
    let verdict = match verdict.chars().count() > WIDTH {
        true => {
            lines.splice(
                0..0,
                (!motifs.is_empty()).then(|| labelled("Motifs", "", &motifs.join(", "))),
            );
            filled(&opening, "", 0)
        }
        false => verdict,
    };
    format!("{}\n\n{}", verdict.trim_end(), lines.join("\n")).trim_end().to_owned()
}

/// The same in sentences, for an interface that shows the line and the score by itself.
pub fn sentences(position: &Position, decision: &Decision) -> Vec<String> {
    let (narration, mut sentences) =
        (&decision.narration, vec![verdict::opening(position, decision)]);
    if shows_plan(decision) {
        sentences.extend(plan::idea(&narration.idea));
        sentences.extend(
            narration.steps.iter().map(|step| format!("{} {}", name(step), plan::step(step))),
        );
    }
    sentences.extend(progress(decision));
    sentences.extend(decision.later_notes().map(|note| notes::note(position, decision, note).1));
    sentences
}

pub fn rows(position: &Position, decision: &Decision) -> Vec<Row> {
    let (narration, reasoning, mut rows) = (&decision.narration, &decision.reasoning, Vec::new());
    let row = |label: &'static str| move |text: String| Row { label, lead: String::new(), text };
    let is_told =
        reasoning.reasons.iter().any(|it| matches!(it.kind, Kind::Defends | Kind::Ignores));
    let threat = reasoning.threat.as_ref().filter(|it| {
        !is_told
            && shows_plan(decision)
            && it.size() > 1
            && it.line[0].from() != Some(narration.chosen().to())
    });
    rows.extend(
        threat
            .filter(|_| reasoning.better.is_none())
            .map(lines::threat_sentence)
            .map(row("Threat")),
    );
    if shows_plan(decision) {
        rows.extend(plan::idea(&narration.idea).map(row("Idea")));
        rows.extend(plan_rows(&narration.steps));
    }
    rows.extend(progress(decision).map(row("So far")));
    let their_plan =
        narration.their_plan.as_ref().filter(|it| decision.report.is_none() && it.is_under_way);
    rows.extend(their_plan.map(plan::their_plan).map(row("Against")));
    rows.extend(
        acceptances(decision)
            .into_iter()
            .enumerate()
            .map(|(index, it)| row(if index == 0 { "If" } else { "" })(it)),
    );
    rows.extend(
        decision.rejected().map(|(it, is_hasty)| lines::rejection(it, is_hasty)).map(row("Not")),
    );
    rows.extend(verdict::better(position, reasoning).map(row("Better")));
    rows.extend(
        crate::survey::lines(position, &decision.survey)
            .into_iter()
            .map(|(label, text)| row(label)(text)),
    );
    let report = decision.report.as_ref().filter(|_| decision.source != Source::Table);
    rows.extend(report.map(|it| search(position, it, &decision.survey)).map(row("Line")));
    rows.extend(
        decision
            .later_notes()
            .map(|it| notes::note(position, decision, it))
            .map(|(label, text)| row(label)(text)),
    );
    rows
}

/// A plan is laid out where it is what the reasons rest on.
fn shows_plan(decision: &Decision) -> bool {
    decision.reasoning.reasons.iter().any(|reason| match &reason.detail {
        Detail::Gain { has_plan, .. } => *has_plan,
        Detail::Draw(_) => decision.narration.is_tactical(),
        Detail::Aim(aim) => aim.is_motive || aim.has_motif || aim.is_lasting,
        _ => false,
    })
}

/// Of the plans that earlier moves have shown.
fn progress(decision: &Decision) -> impl Iterator<Item = String> {
    let is_told = decision.report.is_none() || shows_plan(decision);
    decision.narration.progress.iter().filter(move |_| is_told).filter_map(plan::progress)
}

/// Those that no reason and no step has told already.
fn acceptances(decision: &Decision) -> Vec<String> {
    let told: Vec<_> = decision
        .reasoning
        .reasons
        .iter()
        .filter_map(|it| match &it.detail {
            Detail::Gain { acceptance: Some(told), .. } => Some(told.line[1]),
            Detail::Offer(_) | Detail::Gain { .. } => it.line.get(1).copied(),
            _ => None,
        })
        .collect();
    let is_sacrifice = decision
        .reasoning
        .reasons
        .iter()
        .any(|it| matches!(it.detail, Detail::Offer(_) | Detail::Gain { .. }));
    let untold = decision.acceptances().filter(|it| is_sacrifice && !told.contains(&it.line[1]));
    untold.map(|it| lines::acceptance(it) + ".").collect()
}

/// "backRankMate" as "back rank mate".
pub fn in_words(motif: &str) -> String {
    let motif = motif.replace("xRay", "x-ray").replace("underPromotion", "underpromotion");
    motif
        .chars()
        .flat_map(|letter| {
            letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
        })
        .collect::<String>()
        .trim()
        .to_owned()
}

pub(super) fn labelled(label: &str, lead: &str, text: &str) -> String {
    let start = format!("{label:LABEL_WIDTH$}{lead}");
    filled(text, &start, start.len())
}

/// Wraps text, keeping each move with its number.
pub fn filled(text: &str, start: &str, indent: usize) -> String {
    let is_number =
        |word: &str| word.ends_with('.') && word.trim_matches(['(', '.']).parse::<u32>().is_ok();
    let glued: String = text
        .split_whitespace()
        .map(|word| format!("{word}{}", if is_number(word) { GLUE } else { ' ' }))
        .collect();
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(WIDTH).initial_indent(start).subsequent_indent(&indent);
    let filled = textwrap::fill(
        glued.trim_end(),
        options.word_splitter(textwrap::WordSplitter::NoHyphenation),
    );
    filled.replace(GLUE, " ")
}

fn name(step: &NarratedStep) -> String {
    numbered(step.position.chess(), step.chosen)
}

fn plan_rows(steps: &[NarratedStep]) -> impl Iterator<Item = Row> {
    let width = steps.iter().map(|step| name(step).len()).max().unwrap_or(0) + 2;
    steps.iter().enumerate().map(move |(index, step)| Row {
        label: if index == 0 { "Plan" } else { "" },
        lead: format!("{:width$}", name(step)),
        text: plan::step(step),
    })
}

fn search(position: &Position, report: &Report, survey: &Survey) -> String {
    if report.depth == 0 {
        return "There was no time to look ahead, so the move is a guess.".to_owned();
    }
    let plies = if report.score.mate().is_some() { usize::MAX } else { LONGEST_LINE };
    let line = numbered_line(position.chess(), &report.line[..report.line.len().min(plies)]);
    match report.score.mate() {
        Some(_) => format!("{line} ({}).", report.score),
        None if matches!(survey, Survey::Visits(_)) => format!("{line} (the most visited line)."),
        None => format!(
            "{line} ({} for {}, at depth {}).",
            report.score,
            side_name(position.turn()),
            report.depth
        ),
    }
}
