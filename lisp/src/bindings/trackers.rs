//! The tracker of pieces.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use steel::SteelVal;
use stratagem_core::notation::role_name;
use stratagem_core::{PieceId, Position, Tracker};

use super::positions::colour;
use crate::values::or_false;
use crate::{
    Arguments, NativeResult, ScriptValue, Section, allowance, list, move_value, native, symbol,
    wrap,
};

/// The one mutable value. The position is kept beside the tracker to read moves in.
#[derive(Clone)]
struct TrackerValue(Rc<RefCell<(Tracker, Position)>>);

impl PartialEq for TrackerValue {
    fn eq(&self, other: &TrackerValue) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for TrackerValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tracker = &self.0.borrow().0;
        let cell = |square| tracker.id(square).and_then(|id| number_of(tracker, id));
        stratagem_core::text::write_grid(out, |square| {
            cell(square).map_or(".".to_owned(), |id| id.to_string())
        })
    }
}

impl ScriptValue for TrackerValue {
    const KIND: &'static str = "a tracker";
}

/// Scripts know a piece by its place among the pieces, so that `=`, `eq?` and hash tables all work.
fn number_of(tracker: &Tracker, id: PieceId) -> Option<isize> {
    tracker.pieces().position(|other| other == id).map(|index| index as isize)
}

fn with_tracker(
    arguments: &Arguments,
    work: impl FnOnce(&mut Tracker, &mut Position) -> NativeResult,
) -> NativeResult {
    let value: TrackerValue = arguments.value(0)?;
    let (tracker, position) = &mut *value.0.borrow_mut();
    work(tracker, position)
}

fn of_piece(
    arguments: &Arguments,
    fact: fn(&Tracker, PieceId) -> Option<SteelVal>,
) -> NativeResult {
    let number = arguments.integer(1)?;
    with_tracker(arguments, |tracker, _| {
        let id = usize::try_from(number).ok().and_then(|index| tracker.pieces().nth(index));
        Ok(or_false(fact(
            tracker,
            id.ok_or_else(|| format!("the tracker has no piece with the ID {number}"))?,
        )))
    })
}

fn make_move(arguments: &Arguments) -> NativeResult {
    let before = arguments.value::<TrackerValue>(0)?.0.borrow().1.clone();
    let legal = arguments.legal_move(1, &before)?;
    allowance::spend()?;
    with_tracker(arguments, |tracker, position| {
        tracker.play(legal);
        *position = before.play(legal);
        Ok(SteelVal::Void)
    })
}

fn tracker_after(arguments: &Arguments) -> NativeResult {
    let next = arguments.position(1)?;
    with_tracker(arguments, |tracker, position| {
        let mut tracker = tracker.clone();
        match next.last_move().filter(|_| next.previous() == Some(position)) {
            Some(played) => tracker.play(played),
            None if next.board() == position.board() => {}
            None => {
                return Err(
                    "the position is not one move or a pass on from the tracker's".to_owned()
                );
            }
        }
        Ok(wrap(TrackerValue(Rc::new(RefCell::new((tracker, next))))))
    })
}

fn take_back(arguments: &Arguments) -> NativeResult {
    with_tracker(arguments, |tracker, position| {
        let taken_back =
            position.previous().cloned().and_then(|before| Some((tracker.undo()?, before)));
        let (undone, before) = taken_back.ok_or("there is no move to take back")?;
        *position = before;
        Ok(move_value(position, undone))
    })
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "The tracker", natives: &[
    native("(make-tracker position)", "A tracker that gives each piece of the position an ID, which it keeps as it moves and promotes.", |arguments| {
        let position = arguments.position(0)?;
        Ok(wrap(TrackerValue(Rc::new(RefCell::new((Tracker::new(position.board()), position))))))
    }),
    native("(tracker-do! tracker move)", "Makes a move. In a planner it costs a node.", make_move),
    native("(tracker-after tracker position)", "A new tracker with the same IDs, for a position that is one move or a pass on from the tracker's own. It costs no node.", tracker_after),
    native("(tracker-undo! tracker)", "Takes back the last move made, and returns it.", take_back),
    native("(tracker-position tracker)", "The position after the moves made.",
        |arguments| with_tracker(arguments, |_, position| Ok(wrap(position.clone())))),
    native("(tracker-men tracker)", "The IDs of all the pieces, taken or not.",
        |arguments| with_tracker(arguments, |tracker, _| Ok(list((0..tracker.pieces().count() as isize).map(SteelVal::IntV))))),
    native("(tracker-id tracker square)", "The ID of the piece on a square, or #f.", |arguments| {
        let square = arguments.square(1)?;
        with_tracker(arguments, |tracker, _| Ok(or_false(tracker.id(square).and_then(|id| number_of(tracker, id)).map(SteelVal::IntV))))
    }),
    native("(tracker-square tracker id)", "Where a piece stands, or #f once it is taken.",
        |arguments| of_piece(arguments, |tracker, id| tracker.square(id).map(symbol))),
    native("(tracker-origin tracker id)", "Where a piece stood when the tracker was made.",
        |arguments| of_piece(arguments, |tracker, id| tracker.origin(id).map(symbol))),
    native("(tracker-role tracker id)", "What a piece is now, or was when it was taken.",
        |arguments| of_piece(arguments, |tracker, id| tracker.piece(id).map(|piece| symbol(role_name(piece.role))))),
    native("(tracker-colour tracker id)", "A piece's colour.",
        |arguments| of_piece(arguments, |tracker, id| tracker.piece(id).map(|piece| colour(piece.color)))),
]};
