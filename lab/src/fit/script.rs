//! Writes fitted weights as a script that `--load` reads.

use std::collections::BTreeMap;

use stratagem_rules::model::{LinearModel, Occasion};

/// The first line of each script, by which an earlier one is known.
pub const HEADER: &str = ";;; Weights, as written by `stratagem fit`.";
const LINE_WIDTH: usize = 120;
/// Keeps a name on one line with its weight while the text is wrapped.
const NO_BREAK_SPACE: char = '\u{a0}';

/// One occasion's weights, under a comment on how well they predict.
pub fn section(ranking: &LinearModel, occasion: Occasion, accuracy: &str) -> String {
    // The balance adds up many small terms.
    let digits = if occasion == Occasion::Balance { 3 } else { 2 };
    let entries: Vec<String> = entries(ranking, digits).map(|entry| wrapped(&entry)).collect();
    format!(
        "\n;;; On lessons that were held out: {accuracy}\n(use-ranking! 1 '{} '(\n{}))\n",
        occasion.name(),
        entries.join("\n")
    )
}

/// One for each feature: its own weight, and then each partner with the pair's.
fn entries(ranking: &LinearModel, digits: usize) -> impl Iterator<Item = String> {
    let mut entries: BTreeMap<&str, (f32, String)> = BTreeMap::new();
    let weights = ranking.weights.iter().enumerate();
    for (index, &weight) in weights.filter(|(_, weight)| **weight != 0.0) {
        let (first, second) = ranking.meaning(index);
        let (own, pairs) = entries.entry(first).or_default();
        match first == second {
            true => *own = weight,
            false => *pairs += &format!(" ({second}{NO_BREAK_SPACE}{weight:.digits$})"),
        }
    }
    entries.into_iter().map(move |(name, (own, pairs))| format!("({name} {own:.digits$}{pairs})"))
}

fn wrapped(entry: &str) -> String {
    let layout = textwrap::Options::new(LINE_WIDTH).initial_indent("  ").subsequent_indent("    ");
    let layout = layout.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(entry, layout).replace(NO_BREAK_SPACE, " ")
}
