//! Turns the text of one game into its tags and its moves, in the language that it was written in.

use shakmaty::{Chess, Outcome};

use super::movetext::{self, Movetext};
use super::source::{Diagnostic, Source, Warnings};
use super::{Game, GameText, PgnError, Variation, tags};
use crate::notation::Language;

impl GameText {
    pub fn parse(self) -> Result<Game, PgnError> {
        self.parse_with_end().map(|(game, _)| game)
    }

    /// With the last position of the main line, which reading comes by at no cost.
    pub fn parse_with_end(mut self) -> Result<(Game, Chess), PgnError> {
        if let Some(error) = self.error {
            return Err(error);
        }
        let (strays, is_last) = (std::mem::take(&mut self.warnings), self.is_last);
        let (source, mut warnings) = (Source::decode(self), Warnings::default());
        let (mut game, end) =
            read(&source, is_last, &mut warnings).map_err(|it| source.error(it))?;
        game.warnings = strays;
        game.warnings.extend(source.placed(warnings));
        Ok((game, end))
    }
}

fn read(
    source: &Source,
    is_last: bool,
    warnings: &mut Warnings,
) -> Result<(Game, Chess), Diagnostic> {
    let mut game = tags::read(source, warnings)?;
    let is_set_up = tags::fen(&game.tags).is_some();
    let movetext = in_any_language(|it| movetext::read(source, game.start.chess(), is_set_up, it))?;
    warnings.append(movetext.warnings);
    Variation { comments: game.comments, plies: game.plies, .. } = movetext.main;
    let (end, tagged) = (source.text.trim_end().len(), game.outcome);
    match movetext.outcome {
        Some(written @ Outcome::Known(_)) => {
            if tagged.is_known() && tagged != written {
                warnings.add(end, format!("the moves end in {written}, and the tag says {tagged}"));
            }
            game.outcome = written;
        }
        None if is_last && tagged.is_known() => {
            warnings.add(end, "the file ends before the game's result, so it may be cut short");
        }
        _ => {}
    }
    Ok((game, movetext.end))
}

type LanguageAttempt = (Language, Result<Movetext, Diagnostic>);

/// English wherever that is legal, and otherwise the one language that makes the game so.
fn in_any_language(
    read: impl Fn(Language) -> Result<Movetext, Diagnostic>,
) -> Result<Movetext, Diagnostic> {
    let english = read(Language::ENGLISH);
    if english.as_ref().is_ok_and(|it| it.broken_variations == 0) {
        return english;
    }
    let mut attempts: Vec<LanguageAttempt> = vec![(Language::ENGLISH, english)];
    attempts.extend(Language::FOREIGN.map(|language| (language, read(language))));
    if attempts.iter().all(|(_, attempt)| attempt.is_err()) {
        attempts.push((Language::ENGLISH_WITH_PAWNS, read(Language::ENGLISH_WITH_PAWNS)));
    }
    let best = attempts.iter().map(|(_, attempt)| quality(attempt)).max();
    attempts.retain(|(_, attempt)| Some(quality(attempt)) == best);
    let (language, attempt) = attempts.remove(0);
    match attempt {
        _ if language.is_english() => attempt,
        Ok(first) => unambiguous(language, first, &attempts),
        Err(Diagnostic { at, cause }) => {
            Err(Diagnostic::new(at, format!("{cause}, with the letters read as {}", language.name)))
        }
    }
}

/// A reading with fewer broken variations is better, and of two that fail, the one that gets further.
fn quality(attempt: &Result<Movetext, Diagnostic>) -> (bool, usize) {
    match attempt {
        Ok(movetext) => (true, usize::MAX - movetext.broken_variations),
        Err(error) => (false, error.at),
    }
}

fn unambiguous(
    language: Language,
    first: Movetext,
    others: &[LanguageAttempt],
) -> Result<Movetext, Diagnostic> {
    let differs =
        |(_, other): &&LanguageAttempt| other.as_ref().is_ok_and(|it| it.main != first.main);
    let Some((other, _)) = others.iter().find(differs) else { return Ok(first) };
    let (one, other) = (language.name, other.name);
    Err(Diagnostic::new(0, format!("the letters give one game in {one}, and another in {other}")))
}
