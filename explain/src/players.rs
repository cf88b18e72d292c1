//! Finds a player's games, however each collection spells the name.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use shakmaty::Color;
use stratagem_core::pgn::Game;
use stratagem_core::text::quoted;

use crate::games::player;

/// Words past these are not compared, since every order of them is tried.
const MOST_WORDS: usize = 7;
/// Databases cut a given name to so many letters after the comma, as in `Polgar,Ju`.
const LONGEST_ABBREVIATION: usize = 3;
/// So many words may be one in another spelling.
const LONGEST_RUN: usize = 3;
const MOST_NAMES_TOLD: usize = 12;

/// The player that `--player` names. It remembers the spellings that it has met.
pub struct PlayerFilter {
    text: String,
    name: Name,
    matched: Mutex<BTreeSet<String>>,
    /// Other names with the same surname, among which a spelling of the player's may be.
    namesakes: Mutex<BTreeSet<String>>,
    surname: Name,
}

impl PlayerFilter {
    pub fn new(text: &str) -> PlayerFilter {
        let surname = text.split_once(',').map_or_else(|| text.rsplit(' ').next(), |it| Some(it.0));
        let (name, surname) = (Name::new(text), Name::new(surname.unwrap_or_default()));
        let (matched, namesakes) = Default::default();
        PlayerFilter { text: text.to_owned(), name, surname, matched, namesakes }
    }

    /// The sides that the player has. If both names fit and one is exact, as in a match between
    /// `search` and `search (2)`, that one is meant.
    pub fn sides(&self, game: &Game) -> Vec<Color> {
        let mut sides = vec![Color::White, Color::Black];
        sides.retain(|&side| {
            let name = Name::new(player(game, side));
            let fits = self.name.fits(&name);
            if !fits && self.surname.fits(&name) {
                locked(&self.namesakes).insert(player(game, side).to_owned());
            }
            fits
        });
        let is_exact =
            |side: &Color| player(game, *side).to_lowercase() == self.text.to_lowercase();
        if sides.iter().any(is_exact) {
            sides.retain(is_exact);
        }
        let names = sides.iter().map(|&side| player(game, side).to_owned());
        locked(&self.matched).extend(names);
        sides
    }

    pub fn fits(&self, name: &str) -> bool {
        self.name.fits(&Name::new(name))
    }

    /// A sentence that lists the spellings so far.
    pub fn report(&self) -> String {
        let matched = listed(&locked(&self.matched)).unwrap_or_else(|| "no name".to_owned());
        let others = listed(&locked(&self.namesakes)).map(|names| format!("; but not {names}"));
        format!(
            "The player {} matches {matched}{}.",
            quoted(&self.text),
            others.unwrap_or_default()
        )
    }
}

fn locked(names: &Mutex<BTreeSet<String>>) -> MutexGuard<'_, BTreeSet<String>> {
    names.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listed(names: &BTreeSet<String>) -> Option<String> {
    let told: Vec<String> = names.iter().take(MOST_NAMES_TOLD).map(|it| quoted(it)).collect();
    match names.len() - told.len() {
        _ if told.is_empty() => None,
        0 => Some(told.join(", ")),
        more => Some(format!("{}, and {more} more", told.join(", "))),
    }
}

/// The player's sides, or both if nobody is named.
pub fn sides_of(game: &Game, filter: Option<&PlayerFilter>) -> Vec<Color> {
    filter.map_or_else(|| vec![Color::White, Color::Black], |filter| filter.sides(game))
}

/// What the spellings of a name share that differ only in case, accents, punctuation and the order of the words.
pub fn name_key(name: &str) -> String {
    let plain = deunicode::deunicode(name).to_lowercase();
    let mut words: Vec<&str> = plain.split([' ', ',', '.']).filter(|it| !it.is_empty()).collect();
    words.sort_unstable();
    words.join(" ")
}

/// Whether two spellings may be of one person.
pub(crate) fn is_same_player(one: &str, other: &str) -> bool {
    let (one, other) = (Name::new(one), Name::new(other));
    one.fits(&other) && other.fits(&one)
}

/// The words of a name in ASCII. One with an umlaut has two forms, as `Muller` and `Mueller`.
struct Name(Vec<Vec<Word>>);

#[derive(Clone, PartialEq)]
struct Word {
    text: String,
    /// It stands for any word that begins so.
    is_abbreviated: bool,
}

impl Name {
    fn new(text: &str) -> Name {
        let mut forms = vec![words(text)];
        if !text.is_ascii() {
            let umlauts = [
                ("ä", "ae"),
                ("ö", "oe"),
                ("ø", "oe"),
                ("ü", "ue"),
                ("Ä", "Ae"),
                ("Ö", "Oe"),
                ("Ø", "Oe"),
                ("Ü", "Ue"),
                ("\u{308}", "e"),
            ];
            forms.push(words(
                &umlauts.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)),
            ));
        }
        Name(forms)
    }

    /// Whether another name has this one's words in any order, one of them in full. It may lack
    /// some, such as a middle name, if it has none of its own left to contradict them.
    fn fits(&self, other: &Name) -> bool {
        self.0.iter().any(|own| {
            other.0.iter().any(|others| {
                let is_surname_alone =
                    others.len() < 2 && own.iter().filter(|it| it.text.len() > 1).count() > 1;
                (own == others && !own.is_empty())
                    || pairs(own, others, false)
                    || (!is_surname_alone && pairs(others, own, false))
            })
        })
    }
}

fn words(name: &str) -> Vec<Word> {
    let name = deunicode::deunicode(name).replace(['\'', '`'], "");
    let name = without_decimal_points(&name);
    let has_small_letters = name.contains(|letter: char| letter.is_ascii_lowercase());
    let (mut words, mut is_after_comma) = (Vec::new(), false);
    for part in
        name.split_inclusive(|letter: char| letter.is_whitespace() || ",.-".contains(letter))
    {
        let text =
            part.trim_end_matches(|letter: char| letter.is_whitespace() || ",.-".contains(letter));
        let is_short =
            text.len() <= LONGEST_ABBREVIATION && text.bytes().all(|it| it.is_ascii_alphabetic());
        let is_abbreviated = is_short && (text.len() == 1 || is_after_comma || part.ends_with('.'));
        let word = |text: &str, is_abbreviated| Word { text: spelling(text), is_abbreviated };
        if is_short && has_small_letters && text.bytes().all(|it| it.is_ascii_uppercase()) {
            // Initials that have run together, as in `Fischer RJ`.
            words.extend((0..text.len()).map(|at| word(&text[at..=at], true)));
        } else if !text.is_empty() {
            words.push(word(text, is_abbreviated));
        }
        is_after_comma = part.ends_with(',');
    }
    words.truncate(MOST_WORDS);
    words
}

/// The `15.1` of an engine's version is one word, and not `15` and another.
fn without_decimal_points(name: &str) -> String {
    let is_digit = |at: usize| name.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    let is_point =
        |at: usize, letter| letter == '.' && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
    name.char_indices()
        .map(|(at, letter)| if is_point(at, letter) { '_' } else { letter })
        .collect()
}

/// In lower case, and with one of each doubled consonant, since transcriptions differ in those: `Gary`, `Garry`.
fn spelling(word: &str) -> String {
    let mut letters: Vec<char> = word.to_ascii_lowercase().chars().collect();
    letters.dedup_by(|one, other| one == other && one.is_alphabetic() && !"aeiou".contains(*one));
    letters.into_iter().collect()
}

/// Whether each wanted word has a partner of its own. Two or three running may count as one, since
/// `Yi-Fan` is also written `Yifan`.
fn pairs(wanted: &[Word], others: &[Word], has_full_word: bool) -> bool {
    if wanted.is_empty() {
        return has_full_word;
    }
    let runs = |start: usize, words: &[Word]| start + 1..=words.len().min(start + LONGEST_RUN);
    let starts = (0..others.len()).filter(|&start| others[start].text[..1] == wanted[0].text[..1]);
    starts.flat_map(|start| runs(start, others).map(move |end| start..end)).any(|run| {
        let rest = [&others[..run.start], &others[run.end..]].concat();
        runs(0, wanted).any(|length| {
            let (own, other) = (&wanted[..length], &others[run.clone()]);
            let letters = |words: &[Word]| words.iter().map(|it| it.text.as_str()).collect::<String>();
            let is_same = letters(own) == letters(other);
            let is_full = is_same && letters(own).len() > 1;
            let is_short_for = |short: &[Word], long: &[Word]| {
                matches!(short, [word] if word.is_abbreviated && letters(long).starts_with(&word.text))
            };
            (is_same || is_short_for(own, other) || is_short_for(other, own))
                && pairs(&wanted[length..], &rest, has_full_word || is_full)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(wanted: &str, written: &str) -> bool {
        Name::new(wanted).fits(&Name::new(written))
    }

    #[test]
    fn initials_accents_hyphens_and_order_do_not_matter() {
        for (one, other) in [
            ("Magnus Carlsen", "Carlsen,M"),
            ("M. Carlsen", "CARLSEN, MAGNUS"),
            ("Karsten Mueller", "Müller,K"),
            ("karsten muller", "Mu\u{308}ller, Karsten"),
            ("Maxime Vachier Lagrave", "Vachier-Lagrave,M"),
            ("Hou Yifan", "Hou, Yi-Fan"),
            ("Robert James Fischer", "Fischer RJ"),
            ("Robert J. Fischer", "Fischer, Robert"),
            ("Judit Polgar", "Polgar,Ju"),
            ("Mikhail Tal", "Таль, Михаил"),
            ("Garry Kasparov", "Kasparov, Gary"),
            ("A", "a"),
        ] {
            assert!(fits(one, other) && fits(other, one), "{one}: {other}");
        }
        assert!(fits("Carlsen", "Carlsen, Magnus") && fits("M Carlsen", "Carlsen"));
    }

    #[test]
    fn other_people_do_not_fit() {
        for (wanted, written) in [
            ("Magnus Carlsen", "Carlsen,H"),
            ("Magnus Carlsen", "Magnus"),
            ("Carlsen", "Smith,C"),
            ("M Carlsen", "Smith,C M"),
            ("Judit Polgar", "Polgar,Zs"),
            ("Ann Lee", "Ann Leeds"),
            ("Anna Lee", "Lee, Ann"),
            ("Stockfish 1", "Stockfish 15"),
            ("Stockfish 15", "Stockfish 15.1"),
            ("", "Anybody"),
        ] {
            assert!(!fits(wanted, written), "{wanted}: {written}");
        }
    }
}
