//! The board and the plan's arrows as a picture that needs no other file.

use minijinja::{AutoEscape, Environment, Value, context};
use shakmaty::{File, Rank, Square};
use stratagem_core::notation::role_name;

use crate::diagram::{Arrow, ArrowKind, Diagram};

const TEMPLATE: &str = include_str!("../templates/board.svg");
/// The outline of each role, by its name.
pub const PIECES: &str = include_str!("../templates/men.svg");
const SIDE: i32 = 50;
const MARGIN: i32 = 20;
const CAPTION_LETTERS: usize = 54;

/// Whether a text is one of our pictures, as it was written.
pub fn is_board_picture(text: &str) -> bool {
    text.starts_with("<svg") && crate::checksum::is_intact(text)
}

fn corner(square: Square) -> (i32, i32) {
    (MARGIN + SIDE * square.file() as i32, MARGIN + SIDE * (7 - square.rank() as i32))
}

fn centre(square: Square) -> (f64, f64) {
    let (x, y) = corner(square);
    (f64::from(x + SIDE / 2), f64::from(y + SIDE / 2))
}

fn arrow(arrow: &Arrow, number: Option<usize>) -> Value {
    let ((x, y), (to_x, to_y)) = (centre(arrow.from), centre(arrow.to));
    let (across, down) = (to_x - x, to_y - y);
    let length = across.hypot(down).max(1.0);
    let fill = match arrow.kind {
        ArrowKind::Move | ArrowKind::White => "#15781b",
        ArrowKind::Reply | ArrowKind::Black => "#1f5fbf",
        ArrowKind::Break => "#e68f00",
        ArrowKind::Threat => "#c62828",
    };
    // The number sits just behind the head, where it hides no piece.
    let along = (length - 30.0) / length;
    context! {
        x, y, fill, number,
        length => length.round(),
        angle => down.atan2(across).to_degrees().round(),
        badge_x => (x + across * along).round(),
        badge_y => (y + down * along).round(),
    }
}

fn labels() -> Vec<Value> {
    let files = File::ALL.map(|file| context! { x => centre(Square::from_coords(file, Rank::First)).0, y => 435, text => file.char() });
    let ranks = Rank::ALL.map(|rank| context! { x => 10, y => centre(Square::from_coords(File::A, rank)).1 + 4.0, text => rank.char() });
    files.into_iter().chain(ranks).collect()
}

impl Diagram {
    fn cell(&self, square: Square) -> Value {
        let (piece, (x, y)) = (self.position.board().piece_at(square), corner(square));
        let shades = if self.marked.contains(square) {
            ["#b9a744", "#e3dc7d"]
        } else {
            ["#b58863", "#f0d9b5"]
        };
        context! {
            x, y,
            fill => shades[usize::from(square.is_light())],
            role => piece.map(|piece| role_name(piece.role)),
            is_white => piece.is_some_and(|piece| piece.color.is_white()),
        }
    }

    /// Our moves are green and numbered, replies blue, and the opponent's threat red. Of two sides'
    /// plans White's is green and Black's blue, with their pawn breaks in orange.
    pub fn svg(&self) -> String {
        let moves = self.arrows.iter().filter(|arrow| arrow.kind == ArrowKind::Move).count();
        let number =
            |index: usize, kind| (moves > 1 && kind == ArrowKind::Move).then_some(index / 2 + 1);
        let arrows: Vec<Value> = self
            .arrows
            .iter()
            .enumerate()
            .rev()
            .map(|(index, each)| arrow(each, number(index, each.kind)))
            .collect();
        // XML cannot hold control characters, even escaped.
        let printable =
            |text: &str| text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
        let title = printable(&self.caption);
        let caption = textwrap::wrap(&title, CAPTION_LETTERS);
        let values = context! {
            title, caption, arrows,
            pieces => PIECES,
            description => printable(&self.description),
            height => 452 + 18 * caption.len(),
            cells => Square::ALL.map(|square| self.cell(square)).to_vec(),
            labels => labels(),
        };
        let mut environment = Environment::new();
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        let picture = environment.render_str(TEMPLATE, values);
        crate::checksum::added_to(
            picture.expect("the template is built in, and tested") + "\n",
            "</svg>",
        )
    }
}
