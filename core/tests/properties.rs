//! Seeded properties over random games, in standard chess and Chess960.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shakmaty::{Board, Color, Position as _};
use stratagem_core::notation::{coordinates, destination, origin, read_move, san};
use stratagem_core::{Position, SymBoard, Tracker, epd, fen, maps};

const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/1P4p1/8/2p2P2/3P4/8/1p4P1/R3K2R w KQkq -",
    "1r3kr1/pp4pp/8/8/8/8/PP4PP/1R3KR1 w GBgb -",
    "rk1r2bq/pppppppp/2nb1n2/8/8/2NB1N2/PPPPPPPP/RK1R2BQ w DAda -",
];

fn game() -> impl Strategy<Value = Position> {
    (0..STARTS.len(), prop::collection::vec(any::<prop::sample::Index>(), 0..70)).prop_map(
        |(start, picks)| {
            picks.iter().fold(fen::read(STARTS[start]).unwrap().position, |position, pick| {
                let moves = position.legal_moves();
                if moves.is_empty() { position } else { position.play(*pick.get(&moves)) }
            })
        },
    )
}

fn tracked_board(tracker: &Tracker) -> Board {
    let mut board = Board::empty();
    for id in tracker.pieces() {
        if let Some(square) = tracker.square(id) {
            assert_eq!(tracker.id(square), Some(id));
            board.set_piece_at(square, tracker.piece(id).unwrap());
        }
    }
    board
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_tracker_follows_any_game_and_undoes_it_exactly(end in game()) {
        let (start, moves) = end.game();
        let (mut tracker, mut position, mut earlier) = (Tracker::new(start.board()), start.clone(), Vec::new());
        for &played in &moves {
            let mover = tracker.id(origin(played));
            earlier.push(tracker.clone());
            tracker.play(played);
            position = position.play(played);
            prop_assert_eq!(&tracked_board(&tracker), position.board());
            prop_assert_eq!(tracker.id(destination(played)), mover);
        }
        for &played in moves.iter().rev() {
            prop_assert_eq!(tracker.undo(), Some(played));
            prop_assert_eq!(&tracker, &earlier.pop().unwrap());
        }
        prop_assert_eq!(tracker.undo(), None);
    }

    #[test]
    fn exchanging_the_colours_mirrors_every_symboard(position in game()) {
        let mirrored = position.mirrored();
        let of_side: [fn(&Board, Color) -> SymBoard; 6] = [
            maps::attack_counts,
            maps::cheapest_attackers,
            maps::control,
            |board, side| maps::king_zone(board, side).into(),
            |board, side| maps::front_span(side, board.by_piece(side.pawn())).into(),
            |board, side| maps::attack_span(side, board.by_piece(side.pawn())).into(),
        ];
        for (make, side) in of_side.into_iter().flat_map(|make| Color::ALL.map(|side| (make, side))) {
            prop_assert_eq!(make(position.board(), side).flip_ranks(), make(mirrored.board(), !side));
        }
        for square in position.board().occupied() {
            for make in [maps::distances, maps::safe_squares] {
                prop_assert_eq!(make(position.board(), square).flip_ranks(), make(mirrored.board(), square.flip_vertical()));
            }
        }
    }

    #[test]
    fn positions_and_moves_read_back_from_their_text(position in game()) {
        let reading = fen::read(&position.fen()).unwrap();
        prop_assert_eq!(&reading.position, &position);
        prop_assert!(reading.warnings.is_empty());
        for legal in position.legal_moves() {
            prop_assert_eq!(read_move(position.chess(), &san(position.chess(), legal)), Ok(legal));
            prop_assert_eq!(read_move(position.chess(), &coordinates(position.chess(), legal)), Ok(legal));
        }
    }

    #[test]
    fn epd_records_read_back(position in game(), name in "[a-zé;, 0-9]{0,12}", noise in "[ -~é]{0,20}") {
        let operations = vec![("id".to_owned(), vec![name]), ("bm".to_owned(), vec!["Nf3".to_owned(), "O-O".to_owned()])];
        let record = epd::Record { reading: fen::Reading { position, warnings: Vec::new() }, operations };
        let again = epd::read(&record.to_string()).unwrap();
        prop_assert_eq!((&again.reading.position, &again.operations), (&record.reading.position, &record.operations));
        let longer = format!("{record} {noise}");
        prop_assert!(epd::read(&longer).map_or(true, |more| more.operations.starts_with(&record.operations)));
    }

    #[test]
    fn no_text_makes_the_readers_panic(text in "[ -~♘…é\t]{0,40}", placement in "([1-9kKqQrRbBnNpP]{1,8}/){7}[1-8kK]{1,3} [wb] [KQkqAHah-]{1,4} [a-h][36]") {
        for input in [&text, &placement] {
            prop_assert!(fen::read(input).map_or_else(|error| !error.to_string().is_empty(), |reading| reading.position.board().kings().count() == 2));
            let start = Position::default();
            prop_assert!(read_move(start.chess(), input).map_or(true, |legal| start.chess().is_legal(legal)));
        }
    }
}
