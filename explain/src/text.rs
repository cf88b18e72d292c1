//! Lays a decision out as text: the verdict, and under it a labelled line for each reason.

use stratagem_core::Position;
use stratagem_core::notation::{numbered_line, side_name};
use stratagem_search::Report;

use crate::narrate::NarratedStep;
use crate::{Decision, Source, Survey};

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 8;
/// The column at which the motifs start, where the verdict leaves room.
const MOTIF_COLUMN: usize = 54;
/// Stands for a space at which a line must not break.
const GLUE: char = '\u{a0}';

pub fn of(position: &Position, decision: &Decision) -> String {
    let narration = &decision.narration;
    let mut lines = Vec::new();
    lines.extend(narration.threat.iter().map(|threat| labelled("Threat", "", &threat.text)));
    lines.extend(narration.idea.iter().map(|idea| labelled("Idea", "", idea)));
    lines.extend(plan(&narration.steps));
    lines.extend(
        narration
            .progress
            .iter()
            .filter_map(|progress| Some(labelled("So far", "", progress.text.as_ref()?))),
    );
    lines.extend(narration.their_plan.iter().map(|plan| labelled("Against", "", &plan.text)));
    lines.extend(narration.accepted.iter().map(|accepted| labelled("If", "", &accepted.text)));
    lines.extend(narration.rejected.iter().map(|rejected| labelled("Not", "", &rejected.text)));
    let surveyed = crate::survey::lines(position, &decision.survey);
    lines.extend(surveyed.iter().map(|(label, text)| labelled(label, "", text)));
    lines.extend(
        decision
            .report
            .iter()
            .filter(|_| decision.source != Source::Table)
            .map(|report| labelled("Search", "", &search(position, report, &decision.survey))),
    );
    lines.extend(decision.audit.iter().map(|remark| labelled("Check", "", remark)));
    let motifs: Vec<String> = narration.motifs.iter().map(|motif| in_words(motif)).collect();
    let verdict = format!("{:MOTIF_COLUMN$}    {}", narration.headline, motifs.join(", "));
    let verdict = match verdict.chars().count() > WIDTH {
        true => {
            lines.splice(
                0..0,
                (!motifs.is_empty()).then(|| labelled("Motifs", "", &motifs.join(", "))),
            );
            filled(&narration.headline, "", 0)
        }
        false => verdict,
    };
    format!("{}\n\n{}", verdict.trim_end(), lines.join("\n")).trim_end().to_owned()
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

fn labelled(label: &str, lead: &str, text: &str) -> String {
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

fn plan(steps: &[NarratedStep]) -> impl Iterator<Item = String> {
    let width = steps.iter().map(|step| step.numbered.len()).max().unwrap_or(0) + 2;
    steps.iter().enumerate().map(move |(index, step)| {
        let text = format!("{}. {}", step.words, step.replies.as_deref().unwrap_or_default());
        labelled(if index == 0 { "Plan" } else { "" }, &format!("{:width$}", step.numbered), &text)
    })
}

fn search(position: &Position, report: &Report, survey: &Survey) -> String {
    if report.depth == 0 {
        return "The budget did not cover one ply, so the move is a guess.".to_owned();
    }
    let line = numbered_line(position.chess(), &report.line);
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
