//! Reads a move in the export format, with its number. Nearly all of a collection is that.
//!
//! Which piece moves and whether it captures cannot be predicted, so the letters are read from one
//! machine word with tables and arithmetic, and not with a branch for each.

use shakmaty::san::San;
use shakmaty::{File, Rank, Role, Square};

/// So many digits are a move's number for sure.
const MAX_DIGITS: usize = 4;
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// By the first letter of a move.
static ROLES: [Role; 256] = {
    let mut roles = [Role::Pawn; 256];
    roles[b'N' as usize] = Role::Knight;
    roles[b'B' as usize] = Role::Bishop;
    roles[b'R' as usize] = Role::Rook;
    roles[b'Q' as usize] = Role::Queen;
    roles[b'K' as usize] = Role::King;
    roles
};

pub(super) struct PlainMove {
    /// With its place.
    pub number: Option<(u32, usize)>,
    pub san: San,
    pub start: usize,
    pub end: usize,
}

/// The next move from a byte on, if only spaces and its number come before it, and a space after.
#[inline(always)]
pub(super) fn read(bytes: &[u8], from: usize) -> Option<PlainMove> {
    let (mut start, mut number) = (past_gap(bytes, from), None);
    if let b'1'..=b'9' = bytes.get(start)? {
        let (value, digits) = leading_number(&bytes[start..]);
        (bytes.get(start + digits) == Some(&b'.')).then_some(())?;
        (number, start) = (Some((value, start)), past_gap(bytes, start + digits + 1));
    }
    let word = u64::from_le_bytes(*bytes[start..].first_chunk()?);
    // The lowest byte that is a space or a control character has its top bit set here.
    let spaces = word.wrapping_sub(EACH_BYTE * 0x21) & !word & (EACH_BYTE * 0x80);
    let length = spaces.trailing_zeros() as usize / 8;
    (2..8).contains(&length).then_some(())?;
    let san = usual(word, length).or_else(|| unusual(&bytes[start..start + length]))?;
    Some(PlainMove { number, san, start, end: start + length })
}

#[inline(always)]
fn past_gap(bytes: &[u8], mut at: usize) -> usize {
    const GAPS: u64 = 1 << b' ' | 1 << b'\n' | 1 << b'.';
    while bytes.get(at).is_some_and(|&byte| byte < 64 && GAPS >> byte & 1 == 1) {
        at += 1;
    }
    at
}

/// With how many digits it has.
#[inline(always)]
fn leading_number(bytes: &[u8]) -> (u32, usize) {
    let digits = bytes.iter().take(MAX_DIGITS).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, count), digit| (10 * value + u32::from(digit - b'0'), count + 1))
}

/// A move such as `e4`, `exd5`, `Nbd7` or `R1xa3+`.
#[inline(always)]
fn usual(word: u64, length: usize) -> Option<San> {
    let byte = |index: usize| word.wrapping_shr(8 * index as u32) as u8;
    let end = length - usize::from((byte(length - 1) == b'+') | (byte(length - 1) == b'#'));
    let role = ROLES[usize::from(byte(0))];
    let (is_piece, capture) = (role != Role::Pawn, (end > 2) & (byte(end.max(3) - 3) == b'x'));
    let origins = end.wrapping_sub(2 + usize::from(is_piece) + usize::from(capture));
    let (to_file, to_rank) =
        (byte(end.max(2) - 2).wrapping_sub(b'a'), byte(end - 1).wrapping_sub(b'1'));
    let origin = if origins == 1 { byte(usize::from(is_piece)) } else { 0 };
    let (file, rank) = (origin.wrapping_sub(b'a'), origin.wrapping_sub(b'1'));
    let has_origin = (file < 8) | (is_piece & (rank < 8));
    let fits = (origins == usize::from(has_origin)) & (is_piece | (capture == has_origin));
    (fits & (to_file < 8) & (to_rank < 8)).then(|| San::Normal {
        role,
        file: File::ALL.get(usize::from(file)).copied(),
        rank: Rank::ALL.get(usize::from(rank)).copied(),
        capture,
        to: Square::new(u32::from(8 * to_rank + to_file)),
        promotion: None,
    })
}

/// Castling and promotion.
fn unusual(word: &[u8]) -> Option<San> {
    let ([bare @ .., b'+' | b'#'] | bare) = word;
    let is_known =
        matches!(bare, b"O-O" | b"O-O-O" | [b'a'..=b'h', .., b'=', b'Q' | b'R' | b'B' | b'N']);
    is_known.then(|| San::from_ascii(bare).ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_read_is_what_the_standard_says() {
        let (letters, mut random, mut found) =
            (b"abeh1458NBRQKOx=-+#!", fastrand::Rng::with_seed(1), 0);
        for _ in 0..400_000 {
            let word =
                (0..random.usize(1..7)).map(|_| char::from(letters[random.usize(..letters.len())]));
            let word: String = word.collect();
            let Some(plain) = read(format!(" 12. {word}        ").as_bytes(), 0) else { continue };
            assert_eq!(plain.san.to_string(), word.trim_end_matches(['+', '#']));
            assert_eq!((plain.number, plain.start, plain.end), (Some((12, 1)), 5, 5 + word.len()));
            found += 1;
        }
        assert!(found > 3000, "{found}");
    }

    #[test]
    fn each_form_of_the_export_format_is_read() {
        for word in ["e4", "exd5+", "Nf3", "Nbd7", "R1xa3#", "O-O", "O-O-O+", "e8=Q", "bxa1=N+"] {
            assert!(read(format!("{word} 1/2-1/2").as_bytes(), 0).is_some(), "{word}");
        }
    }
}
