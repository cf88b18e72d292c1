use shakmaty::{CastlingMode, Chess, FromSetup, Position as _, PositionError, Setup};
use stratagem_core::{Budget, fen, notation};

use super::*;

fn unlimited() -> Budget {
    Budget::of_nodes(u64::MAX)
}

fn as_chess(placement: &Placement) -> Option<Chess> {
    let board = placement.pieces.iter().map(|&(piece, square)| (square, piece)).collect();
    let setup = Setup { board, turn: placement.turn, ..Setup::empty() };
    Chess::from_setup(setup, CastlingMode::Standard)
        .or_else(PositionError::ignore_impossible_check)
        .ok()
}

#[test]
fn every_endgame_has_one_name_and_comes_after_its_successors() {
    let all = Material::all();
    assert_eq!(all.len(), 35);
    for (index, material) in all.iter().enumerate() {
        assert_eq!(material.to_string().parse().as_ref(), Ok(material));
        assert!(material.successors().iter().all(|successor| all[..index].contains(successor)));
    }
    assert_eq!("krkq".parse::<Material>().unwrap().to_string(), "KQvKR");
    assert!(
        ["KvK", "KRPvKR", "KKvK", "QvK", "KXvK", ""]
            .iter()
            .all(|name| name.parse::<Material>().is_err())
    );
}

#[test]
fn a_position_and_its_mirror_images_share_an_index() {
    let mut random = fastrand::Rng::with_seed(1);
    for material in Material::all().iter().cycle().take(7000) {
        let placement = layout::placement(material, random.usize(..layout::length(material)));
        let mut images = [placement.clone(), placement.clone()];
        images[0].pieces.iter_mut().for_each(|(_, square)| *square = square.flip_horizontal());
        if material.pawns() == 0 {
            images[1].pieces.iter_mut().for_each(|(_, square)| *square = square.rotate_90());
        }
        let index = layout::index(&placement);
        assert!(images.iter().all(|image| layout::index(image) == index), "{placement:?}");
        assert_eq!(layout::index(&layout::placement(material, index.unwrap())), index);
    }
}

#[test]
fn the_moves_of_a_placement_are_those_of_chess() {
    let mut random = fastrand::Rng::with_seed(2);
    for material in Material::all().iter().cycle().take(7000) {
        let placement = layout::placement(material, random.usize(..layout::length(material)));
        let Some(chess) = as_chess(&placement).filter(|_| placement.is_legal()) else { continue };
        let mut count =
            placement.reversible_moves(placement.turn).filter(Placement::is_legal).count();
        placement.zeroing_moves(|_, _| count += 1);
        assert_eq!(count, chess.legal_moves().len(), "{placement:?}");
    }
}

#[test]
fn en_passant_is_generated_only_where_it_is_legal() {
    let taken = |text: &str| {
        let position = fen::read(text).unwrap().position;
        let placement = Placement::of(position.board().iter(), position.turn());
        placement.en_passant(shakmaty::Square::C6).map(|after| after.material().to_string())
    };
    assert_eq!(taken("7k/8/8/1Pp5/8/8/8/K7 w").as_deref(), Some("KPvK"));
    assert_eq!(taken("7k/8/8/P1p5/8/8/8/K7 w"), None);
}

#[test]
fn each_distance_follows_from_those_of_the_moves() {
    let (tables, mut random) = (DtmTables::default(), fastrand::Rng::with_seed(3));
    for material in Material::all().iter().take(5).cycle().take(5000) {
        let placement = layout::placement(material, random.usize(..layout::length(material)));
        let Some(chess) = as_chess(&placement).filter(|_| placement.is_legal()) else { continue };
        let best = tables.best_move(&chess, &chess.legal_moves(), &mut unlimited()).unwrap();
        let at_end = if chess.is_checkmate() { Dtm::Loss(0) } else { Dtm::Draw };
        let expected = best.map_or(at_end, |(_, dtm)| dtm);
        assert_eq!(tables.probe(&chess, &mut unlimited()), Ok(Some(expected)), "{placement:?}");
    }
}

#[test]
fn the_line_of_a_win_ends_in_mate_and_may_promote_to_a_rook() {
    let (tables, mut chess) = (
        DtmTables::default(),
        fen::read("8/1P6/k7/8/1K6/8/8/8 w").unwrap().position.chess().clone(),
    );
    let dtm = tables.probe(&chess, &mut unlimited()).unwrap().unwrap();
    let line = tables.line(chess.clone(), dtm, &mut unlimited());
    assert_eq!((dtm.name(), dtm.plies()), ("win", Some(line.len() as u8)));
    let queening = notation::read_move(&chess, "b8=Q").unwrap();
    assert_eq!(
        tables.best_move(&chess, &[queening], &mut unlimited()),
        Ok(Some((queening, Dtm::Draw)))
    );
    line.into_iter().for_each(|legal| chess.play_unchecked(legal));
    assert!(chess.is_checkmate());
}
