//! The board in a terminal.

use std::io::IsTerminal;

use shakmaty::{Bitboard, File, Piece, Rank, Square};
use stratagem_core::notation::side_name;
use stratagem_core::{Position, SymBoard};

use crate::diagram::{Arrow, ArrowKind, Diagram};

/// Backgrounds in the 256-colour palette, for dark and light squares.
const PLAIN_SHADES: [u8; 2] = [137, 180];
const ACTOR_SHADES: [u8; 2] = [64, 106];
const TARGET_SHADES: [u8; 2] = [67, 74];
const BREAK_SHADES: [u8; 2] = [166, 208];

/// From nothing to the most, for gains and for losses.
const HEAT_SHADES: [[u8; 4]; 2] = [[254, 194, 120, 40], [254, 224, 210, 196]];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    /// Chess glyphs on coloured squares, in place of letters and brackets.
    pub is_coloured: bool,
    /// With Black at the bottom.
    pub is_flipped: bool,
}

impl Style {
    /// Colour only on a terminal, and never under `NO_COLOR`.
    pub fn for_stdout() -> Style {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        Style {
            is_coloured: std::io::stdout().is_terminal() && !is_refused && !is_dumb,
            is_flipped: false,
        }
    }
}

pub fn draw_board(position: &Position, style: Style) -> String {
    draw(position, Bitboard::EMPTY, &[], style)
}

impl Diagram {
    pub fn for_terminal(&self, style: Style) -> String {
        draw(&self.position, self.marked, &self.arrows, style)
    }
}

fn draw(position: &Position, marked: Bitboard, arrows: &[Arrow], style: Style) -> String {
    let cell = |square: Square| {
        let is_drawn = |it: &&Arrow| {
            it.to == square && !matches!(it.kind, ArrowKind::Reply | ArrowKind::Threat)
        };
        let (piece, arrow) = (position.board().piece_at(square), arrows.iter().find(is_drawn));
        let (brackets, shades) = match arrow.map(|it| it.kind) {
            _ if marked.contains(square) => (['[', ']'], ACTOR_SHADES),
            Some(ArrowKind::Break) => (['<', '>'], BREAK_SHADES),
            Some(_) => (['(', ')'], TARGET_SHADES),
            None => ([' ', ' '], PLAIN_SHADES),
        };
        let pointer = arrow.filter(|it| it.kind != ArrowKind::Move).map(|it| pointer(it, style));
        match style.is_coloured {
            false => {
                let middle = piece.map(Piece::char).or(pointer).unwrap_or('.');
                String::from_iter([brackets[0], middle, brackets[1]])
            }
            true => coloured(piece, pointer, shades[usize::from(square.is_light())]),
        }
    };
    let (mut files, mut ranks) = (File::ALL, Rank::ALL);
    if style.is_flipped {
        files.reverse()
    } else {
        ranks.reverse()
    }
    let row = |rank: Rank| {
        let cells = files.map(|file| cell(Square::from_coords(file, rank)));
        format!("{rank} {}\n", cells.concat().trim_end())
    };
    let letters = files.map(|file| format!("  {file}")).concat();
    format!("{} {letters}    {} to move", ranks.map(row).concat(), side_name(position.turn()))
}

/// The way that a piece is going as it arrives.
fn pointer(Arrow { from, to, .. }: &Arrow, style: Style) -> char {
    let (from, to) = if style.is_flipped { (to, from) } else { (from, to) };
    let [across, up] =
        [to.file() - from.file(), to.rank() - from.rank()].map(|it| (it.signum() + 1) as usize);
    [['↙', '↓', '↘'], ['←', '.', '→'], ['↖', '↑', '↗']][up][across]
}

/// The numbers of a SymBoard, shaded by their sign and by their size beside the largest.
pub fn heat_map(board: &SymBoard, style: Style) -> String {
    let largest = board.cells().iter().fold(0.0, |largest, cell| cell.abs().max(largest));
    let cell = |value: f32| {
        let heat = if value == 0.0 { 0 } else { (3.0 * value.abs() / largest).ceil() as usize };
        let number = if value == 0.0 {
            ".".to_owned()
        } else {
            format!("{value:.*}", if largest < 10.0 { 2 } else { 0 })
        };
        match style.is_coloured {
            false => format!("{number:>5}{}", [' ', ' ', '*', '#'][heat.min(3)]),
            true => format!(
                "\x1b[48;5;{}m\x1b[38;5;16m{number:>5} \x1b[0m",
                HEAT_SHADES[usize::from(value < 0.0)][heat.min(3)]
            ),
        }
    };
    let row = |rank: Rank| {
        format!(
            "{rank} {}",
            File::ALL.map(|file| cell(board[Square::from_coords(file, rank)])).concat()
        )
    };
    let rows: String =
        Rank::ALL.into_iter().rev().map(|rank| row(rank).trim_end().to_owned() + "\n").collect();
    format!("{rows} {}", File::ALL.map(|file| format!("{:>6}", file.char())).concat())
}

fn coloured(piece: Option<Piece>, pointer: Option<char>, shade: u8) -> String {
    let pointer = pointer.unwrap_or(' ').to_string();
    // The selector after the pawn keeps it from being drawn as an emoji.
    let glyph = piece.map_or(pointer.as_str(), |piece| {
        ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.role as usize - 1]
    });
    let ink = piece.map_or(16, |piece| piece.color.fold_wb(231, 16));
    format!("\x1b[48;5;{shade}m\x1b[38;5;{ink}m {glyph} \x1b[0m")
}
