//! Writes the Syzygy tables of rook against bishop that the tests probe, from our own tables.
//!
//! Each value takes a byte, as a Huffman code whose words are all eight bits long. That is the
//! simplest form that the format allows, and gzip does the packing.
//!
//! `cargo run --release -p stratagem-search --example syzygy_fixtures FOLDER`

use std::collections::HashMap;
use std::error::Error;
use std::path::PathBuf;

use shakmaty::{CastlingMode, Chess, Color, Piece, Position as _, Setup, Square};
use stratagem_core::Budget;
use stratagem_search::endgame::{self, Dtm, DtmTables, Material};

const ENDINGS: [(&str, &str); 3] = [("KRvK", "KkR"), ("KBvK", "KkB"), ("KRvKB", "KkRb")];
const WDL_MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];
const DTZ_MAGIC: [u8; 4] = [0xd7, 0x66, 0x0c, 0xa5];
/// White is to move, and wins and losses are both counted in plies.
const DTZ_FLAGS: u8 = 0b1100;
const BLOCK_BITS: u8 = 10;
const BLOCK: usize = 1 << BLOCK_BITS;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder")?);
    let (own, largest) = (tempfile::tempdir()?, ["KRvKB".parse::<Material>()?]);
    endgame::build(own.path(), &Material::with_successors(&largest), 1, false, &|_| {})?;
    let tables = DtmTables::in_folder(own.path());
    for (name, letters) in ENDINGS {
        let pieces: Vec<Piece> = letters.chars().filter_map(Piece::from_char).collect();
        let sides = [Color::White, Color::Black].map(|turn| positions(&pieces, turn));
        let result = |chess: &Option<Chess>| chess.as_ref().map_or(0, |it| result(&tables, it));
        let results =
            sides.each_ref().map(|side| side.iter().map(|it| (2 + 2 * result(it)) as u8).collect());
        std::fs::write(folder.join(format!("{name}.rtbw")), file(WDL_MAGIC, 0, &pieces, &results))?;
        let known = distances(&tables, sides.iter().flatten().flatten().collect());
        let stored =
            |chess: &Option<Chess>| Some(known.get(&key(chess.as_ref()?))?.saturating_sub(1));
        let for_white = sides[0].iter().map(|it| stored(it).unwrap_or(0)).collect();
        std::fs::write(
            folder.join(format!("{name}.rtbz")),
            file(DTZ_MAGIC, DTZ_FLAGS, &pieces, &[for_white]),
        )?;
    }
    Ok(())
}

/// In the order of the format's index. An illegal position has its place too.
fn positions(pieces: &[Piece], turn: Color) -> Vec<Option<Chess>> {
    let is_below = |square: &Square| (square.rank() as u8) < square.file() as u8;
    let is_on = |square: &Square| square.rank() as u8 == square.file() as u8;
    let pairs = Square::ALL.iter().flat_map(|&a| Square::ALL.map(|b| [a, b]));
    let mut triples: Vec<[Square; 3]> =
        pairs.flat_map(|[a, b]| Square::ALL.map(|c| [a, b, c])).collect();
    // The first piece is in the triangle a1-d1-d4, and the first that is off the diagonal is below it.
    triples.retain(|triple @ &[a, b, c]| {
        let is_first_below = triple.iter().find(|it| !is_on(it)).is_none_or(is_below);
        a != b && a != c && b != c && (a.file() as u8) < 4 && is_first_below
    });
    triples.sort_by_key(|triple| triple.iter().take_while(|it| is_on(it)).count());
    let place = |triple: &[Square; 3], index: usize| {
        let fourth = Square::ALL.into_iter().filter(|it| !triple.contains(it)).nth(index);
        let board = triple.iter().copied().chain(fourth).zip(pieces.iter().copied()).collect();
        let read = Setup { board, turn, ..Setup::empty() }.position(CastlingMode::Standard);
        read.or_else(shakmaty::PositionError::ignore_impossible_check).ok()
    };
    let places = if pieces.len() == 4 { 61 } else { 1 };
    (0..places).flat_map(|index| triples.iter().map(move |triple| place(triple, index))).collect()
}

fn result(tables: &DtmTables, chess: &Chess) -> i8 {
    match tables.probe(chess, &mut Budget::of_nodes(u64::MAX)) {
        Ok(Some(Dtm::Win(_))) => 1,
        Ok(Some(Dtm::Loss(_))) => -1,
        _ => 0,
    }
}

/// The same for all eight symmetries of a position.
fn key(chess: &Chess) -> (bool, u32) {
    let mut placed: Vec<(Square, Piece)> = chess.board().iter().collect();
    placed.sort_by_key(|(_, piece)| (piece.color.is_white(), piece.role));
    let image = |flips: u32| {
        placed.iter().fold(0, |key, (square, _)| {
            let turned = if flips & 4 > 0 { square.flip_diagonal() } else { *square };
            key << 6 | (turned as u32 ^ (7 * (flips & 1)) ^ (28 * (flips & 2)))
        })
    };
    (chess.turn().is_white(), (0..8).map(image).min().unwrap_or(0))
}

/// The DTZ in plies, for the positions that are not drawn.
fn distances(tables: &DtmTables, positions: Vec<&Chess>) -> HashMap<(bool, u32), u8> {
    let with_results = positions.into_iter().map(|chess| (chess, result(tables, chess)));
    let mut open: Vec<_> = with_results.filter(|(_, result)| *result != 0).collect();
    let mut known = HashMap::new();
    for plies in 0.. {
        open.retain(|&(chess, own)| {
            let lengths = chess.legal_moves().into_iter().map(|legal| {
                let mut next = chess.clone();
                next.play_unchecked(legal);
                match legal.is_capture() {
                    true => (result(tables, &next) == -own).then_some(0),
                    false => {
                        known.get(&key(&next)).copied().filter(|&(_, it)| it == -own).map(|it| it.0)
                    }
                }
            });
            let mut are_shorter = lengths.map(|length| length.is_some_and(|it: u8| it < plies));
            let is_settled =
                if own > 0 { are_shorter.any(|it| it) } else { are_shorter.all(|it| it) };
            known.extend(is_settled.then(|| (key(chess), (plies, own))));
            !is_settled
        });
        if open.is_empty() {
            break;
        }
    }
    known.into_iter().map(|(key, (plies, _))| (key, plies)).collect()
}

fn file(magic: [u8; 4], flags: u8, pieces: &[Piece], sides: &[Vec<u8>]) -> Vec<u8> {
    let align =
        |bytes: &mut Vec<u8>, step: usize| bytes.resize(bytes.len().next_multiple_of(step), 0);
    let blocks = sides[0].len().div_ceil(BLOCK);
    // The two sides differ, and the first three pieces are the least significant part of the index.
    let mut bytes = [&magic[..], &[1, 0]].concat();
    bytes.extend(pieces.iter().map(|it| 0x11 * (it.role as u8 + it.color.fold_wb(0, 8))));
    align(&mut bytes, 2);
    for _ in sides {
        bytes.extend([flags, BLOCK_BITS, BLOCK_BITS, 0]);
        bytes.extend((blocks as u32).to_le_bytes());
        // Words of eight bits, from symbol 0 on; and 256 symbols, each a leaf with its own value.
        bytes.extend([8, 8, 0, 0, 0, 1]);
        bytes.extend((0..=255).flat_map(|value| [value, 0xf0, 0xff]));
    }
    for block in sides.iter().flat_map(|_| 0..blocks as u32) {
        bytes.extend(block.to_le_bytes().into_iter().chain((BLOCK as u16 / 2).to_le_bytes()));
    }
    bytes.extend((BLOCK as u16 - 1).to_le_bytes().repeat(sides.len() * blocks));
    for values in sides {
        align(&mut bytes, 64);
        bytes.extend(values.iter().chain(std::iter::repeat(&0)).take(blocks * BLOCK));
    }
    // The place of a checksum, which probing does not read.
    bytes.extend([0; 16]);
    bytes
}
