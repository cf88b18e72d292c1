//! Seeded properties of patterns over random games, in standard chess and Chess960.

use fastrand::Rng;
use shakmaty::{Color, Position as _, Square};
use stratagem_core::notation::{destination, origin};
use stratagem_core::{Position, fen};
use stratagem_rules::pattern::{
    AttackTables, Body, Compiler, Datum, Definition, Frame, Library, Moment, Prefilter, Query,
    Threat, primitives,
};
use stratagem_rules::reader;

const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
    "r3k2r/1P4p1/8/2p2P2/3P4/8/1p4P1/R3K2R w KQkq -",
    "1r3kr1/pp4pp/8/8/8/8/PP4PP/1R3KR1 w GBgb -",
    "rk1r2bq/pppppppp/2nb1n2/8/8/2NB1N2/PPPPPPPP/RK1R2BQ w DAda -",
];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    *random.choice(items).unwrap()
}

fn positions(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(Rng::with_seed).map(|mut random| {
        let start = fen::read(pick(&mut random, &STARTS)).unwrap().position;
        (0..random.u8(..70)).fold(start, |position, _| {
            random.choice(position.legal_moves()).map_or(position.clone(), |it| position.play(it))
        })
    })
}

fn query(text: &str) -> Query {
    Library::default().compile(&reader::read(text).unwrap()).unwrap()
}

/// Writes random patterns with every native word. Some do not compile.
struct Author {
    random: Rng,
    relations: Vec<&'static str>,
    measures: Vec<&'static str>,
}

impl Author {
    fn new() -> Author {
        let [_, (_, relations), _, (_, measures)] = primitives();
        let usages = |words: Vec<(&'static str, _)>| words.into_iter().map(|(usage, _)| usage);
        // The simple words come again, so that more patterns match.
        let common =
            ["(ours a)", "(theirs a)", "(pawn a)", "(attacks a b)", "(distinct a b)", "(near a b)"];
        Author {
            random: Rng::with_seed(1),
            relations: usages(relations).chain(common.repeat(6)).collect(),
            measures: usages(measures)
                .chain(["(rank a)", "(distance a b)", "(value a)"].repeat(5))
                .collect(),
        }
    }

    fn library() -> Library {
        let text =
            "(near ?x ?y) (or (and (king ?k) (adjacent ?k ?x) (adjacent ?k ?y)) (attacks ?y ?x))";
        let mut forms = reader::read(text).unwrap();
        let mut library = Library::default();
        library
            .define(Definition::new(&forms.remove(0), "", Body::Clauses(forms)).unwrap())
            .unwrap();
        library
    }

    fn call(&mut self, usage: &str, arguments: &[&str]) -> String {
        let mut words = usage.trim_matches(['(', ')']).split(' ');
        let name = words.next().unwrap();
        let arguments: String =
            words.map(|_| format!(" {}", pick(&mut self.random, arguments))).collect();
        format!("({name}{arguments})")
    }

    fn clauses(&mut self, depth: u8) -> String {
        (0..self.random.u8(1..4)).map(|_| self.clause(depth) + " ").collect()
    }

    fn clause(&mut self, depth: u8) -> String {
        match self.random.u8(..if depth == 0 { 1 } else { 4 }) {
            2 => {
                let connective =
                    pick(&mut self.random, &["or", "or", "not", "exists", "for-them", "and"]);
                format!("({connective} {})", self.clauses(depth - 1))
            }
            3 => {
                let comparison = pick(&mut self.random, &["=", "<", "<=", ">", ">="]);
                format!("({comparison} {} {})", self.term(depth - 1), self.term(depth - 1))
            }
            _ => {
                let usage = pick(&mut self.random, &self.relations);
                self.call(usage, &["?a", "?a", "?b", "?b", "?c", "_", "e4"])
            }
        }
    }

    fn term(&mut self, depth: u8) -> String {
        let inner = depth.saturating_sub(1);
        match self.random.u8(..if depth == 0 { 2 } else { 6 }) {
            0 => pick(&mut self.random, &["0", "0", "1", "3"]).to_owned(),
            1 => {
                let usage = pick(&mut self.random, &self.measures);
                self.call(usage, &["?a", "?a", "?b", "?b", "?c", "d5"])
            }
            2 => format!("(count ?c {})", self.clauses(inner)),
            3 => format!("(most {} {})", self.term(inner), self.clauses(inner)),
            4 => format!(
                "(if (and {}) {} {})",
                self.clauses(inner),
                self.term(inner),
                self.term(inner)
            ),
            _ => format!(
                "({} {} {})",
                pick(&mut self.random, &["+", "-", "max"]),
                self.term(inner),
                self.term(inner)
            ),
        }
    }
}

/// The first distinct matches, in the order in which they are found.
fn in_order(query: &Query, tables: &AttackTables, side: Color) -> Vec<Vec<Square>> {
    let mut found = Vec::new();
    query.search(tables, &mut Frame::new(side), |frame| {
        let squares: Vec<Square> = query.variables.iter().map(|it| frame.get(it)).collect();
        found.extend((!found.contains(&squares)).then_some(squares));
        found.len() == 30
    });
    found
}

#[test]
fn the_optimiser_and_the_prefilter_change_no_match() {
    let (mut author, library, mut matched) = (Author::new(), Author::library(), 0);
    for position in positions(30) {
        // The patterns share a board, and so its cache.
        let moment = Moment::of(&position);
        let tables = AttackTables::at(&moment);
        for text in (0..60).map(|_| author.clauses(2)) {
            let Ok(query) = library.compile(&reader::read(&text).unwrap()) else { continue };
            for side in Color::ALL {
                let right = in_order(&query.unoptimised(), &tables, side);
                if !tables.was_cut_short() {
                    assert_eq!(in_order(&query, &tables, side), right, "{text}");
                    let found = Prefilter::new(&query).find(&moment, &[side], 1).unwrap();
                    assert_eq!(
                        found.map(|(_, squares)| squares[0].clone()).as_ref(),
                        right.first(),
                        "{text}"
                    );
                    matched += usize::from(!right.is_empty());
                }
            }
        }
    }
    assert!(matched > 1000, "{matched}");
}

#[test]
fn a_feature_of_all_moves_at_once_is_that_of_each_move() {
    let (mut author, library, mut values) = (Author::new(), Author::library(), 0);
    for position in positions(30) {
        let (tables, mut frame) =
            (AttackTables::new(position.chess(), None), Frame::new(position.turn()));
        let mut moves: Vec<_> =
            position.legal_moves().iter().map(|&it| (origin(it), destination(it))).collect();
        moves.sort();
        moves.dedup();
        for text in (0..60).map(|_| author.term(2)) {
            let mut compiler = Compiler::new(&library);
            let [piece, square] = ["?a", "?b"].map(|name| compiler.given(name).unwrap());
            let Ok(formula) = compiler.formula(&reader::read(&text).unwrap()[0]) else { continue };
            let (mut found, all) = (Vec::new(), moves.iter().copied().collect());
            formula.for_each_move(
                &tables,
                &mut frame,
                [&piece, &square],
                &all,
                |from, to, value| found.push((from, to, value)),
            );
            let one_by_one = moves.iter().map(|&(from, to)| {
                frame.set(&piece, from);
                frame.set(&square, to);
                (from, to, formula.unoptimised().value(&tables, &mut frame))
            });
            assert_eq!(found, one_by_one.filter(|it| it.2 != 0).collect::<Vec<_>>(), "{text}");
            values += found.len();
        }
    }
    assert!(values > 5000, "{values}");
}

#[test]
fn a_new_threat_on_the_same_board_is_seen() {
    let mut tables = AttackTables::new(Position::default().chess(), None);
    let query = query("(ours ?man) (exists (attacks ?man ?square) (threat _ ?square))");
    assert!(query.matches(&tables, Color::White, 9).is_empty());
    tables.threat = Threat { moves: vec![(Square::D8, Square::B2)], ..Threat::default() };
    assert_eq!(query.matches(&tables, Color::White, 9), [[Square::C1]]);
}

#[test]
fn a_branch_keeps_its_own_variables_while_later_clauses_are_matched() {
    let tables = AttackTables::new(Position::default().chess(), None);
    let text = "(or (and (ours ?k) (king ?k) (pawn ?p) (exists (attacks ?k ?p) (man ?k))) (same ?p a7)) (rook ?k)";
    let pawns = in_order(&query(text).unoptimised(), &tables, Color::White).len() / 4;
    assert_eq!(pawns, ["d2", "e2", "f2", "a7"].len());
}

/// The static relations must agree with what making the move shows.
#[test]
fn imagined_checks_and_flights_are_those_of_the_real_move() {
    for position in positions(200) {
        let tables = AttackTables::new(position.chess(), None);
        let [checks, flights] =
            ["(checks ?man ?to)", "(flight ?man ?to ?square)"].map(|relation| {
                let text = format!("(ours ?man) (can-move ?man ?to) {relation}");
                query(&text).matches(&tables, position.turn(), usize::MAX)
            });
        let is_plain =
            |it: &shakmaty::Move| !(it.is_castle() || it.is_en_passant() || it.is_promotion());
        for legal in position.legal_moves().into_iter().filter(is_plain) {
            let (after, key) = (position.play(legal), vec![origin(legal), legal.to()]);
            assert_eq!(checks.contains(&key), after.chess().is_check());
            let steps = after
                .legal_moves()
                .into_iter()
                .filter(|reply| reply.role() == shakmaty::Role::King && !reply.is_castle());
            let imagined: Vec<Square> =
                flights.iter().filter(|found| found[..2] == key).map(|found| found[2]).collect();
            assert_eq!(imagined, steps.map(|reply| reply.to()).collect::<Vec<_>>());
        }
    }
}

#[test]
fn any_words_read_back_and_are_matched_or_refused() {
    let words = "( ( ( ) ) ) [ ] ' ; \n not or and count most if > + ours attacks rank ?a ?b _ e4 d 2 -1.5 é";
    let (words, mut random) = (words.split(' ').collect::<Vec<_>>(), Rng::with_seed(1));
    let tables = AttackTables::new(Position::default().chess(), None);
    for _ in 0..20_000 {
        let text: String =
            (0..random.u8(..10)).map(|_| format!("{} ", pick(&mut random, &words))).collect();
        let Ok(clauses) = reader::read(&format!("({text})")) else { continue };
        let written: Vec<String> = clauses.iter().map(Datum::to_string).collect();
        assert_eq!(reader::read(&written.join(" ")).unwrap(), clauses);
        match Library::default().compile(&clauses) {
            Ok(query) => assert!(query.matches(&tables, Color::White, 3).len() <= 3),
            Err(fault) => assert!(!fault.0.is_empty()),
        }
    }
}
