//! `stratagem games` and `stratagem find`.

use serde_json::json;

use crate::*;

fn find(arguments: &[&str]) -> Run {
    Folder::with(&[("g.pgn", GAMES)]).run(&[&["find"], arguments, &["g.pgn"]].concat(), "")
}

fn games_found(arguments: &[&str]) -> Vec<u64> {
    let run = find(&[arguments, &["--json", "--first"]].concat());
    assert_eq!(run.status, 0, "{run:?}");
    run.json().iter().map(|hit| hit["game"].as_u64().unwrap()).collect()
}

#[test]
fn games_are_listed_and_a_broken_one_is_named_among_them() {
    let run = Folder::with(&[]).run(&["games", "--json", "-"], &format!("1. e4\ne4 *\n{GAMES}"));
    let games = run.json();
    assert_eq!((run.status, games.len()), (1, 4));
    assert_eq!(games[0]["error"], "line 2: 'e4' is not a legal move for Black at move 1");
    assert_eq!(
        (&games[1]["number"], &games[1]["plies"], &games[1]["tags"]["Black"]),
        (&json!(2), &json!(7), &json!("Bob"))
    );
}

#[test]
fn an_empty_or_missing_file_is_named_and_the_next_is_read() {
    let run = Folder::with(&[("a.pgn", "\n"), ("g.pgn", GAMES)])
        .run(&["games", "a.pgn", "b.pgn", "g.pgn"], "");
    assert_eq!((run.status, run.stdout.lines().count()), (1, 3));
    assert_has(&run.stderr, "warning: a.pgn is empty\nerror: cannot read b.pgn");
}

#[test]
fn names_and_clauses_find_their_positions() {
    let mate = &find(&["checkmate", "--json"]).json()[0];
    let bindings = json!({ "king": "e8", "checker": "f7" });
    assert_eq!(
        (&mate["file"], &mate["ply"], &mate["bindings"]),
        (&json!("g.pgn"), &json!(7), &bindings)
    );
    assert_eq!(find(&["(queen ?any)", "--count"]).stdout, "2\n");
    assert_eq!(games_found(&["checkmate", "--player", "Bob"]), [0; 0]);
    assert_eq!(games_found(&["fork", "--player", "Bob", "--tag", "Date>=2000"]), [2]);
    assert_eq!(games_found(&["(played ?man c7) (queen ?man) (= (move-number) 30)"]), [3]);
}

#[test]
fn a_position_with_no_move_is_found_beside_a_variation_and_before_a_null_move() {
    let start = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w\"]";
    let games = format!(
        "{start} 1. Qf7 (1. Qf8#) *\n{start} 1. Qf7 -- 2. Qf1 *\n{start} 1. Qf2 (1. Qf7) *"
    );
    for pattern in ["stalemate", "(no-legal-move) (last-move ?from f7)"] {
        let found = Folder::with(&[]).run(&["find", pattern, "--json", "-"], &games).json();
        let places: Vec<_> = found.iter().map(|hit| json!([hit["game"], hit["ply"]])).collect();
        assert_eq!(places, [json!([1, 1]), json!([2, 1])], "{pattern}");
    }
}

#[test]
fn the_patterns_for_collections_match_their_kind_and_not_its_neighbour() {
    let gift = "r1bq1rk1/pp1n1ppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ";
    for (name, hit, miss, moves) in [
        ("stalemate", "7k/5Q2/6K1/8/8/8/8/8 b", "7k/6Q1/6K1/8/8/8/8/8 b", ""),
        ("isolated-queens-pawn", "4k3/8/8/3p4/8/8/8/4K3 w", "4k3/8/4p3/3p4/8/8/8/4K3 w", ""),
        ("rook-ending-a-pawn-up", "r3k3/p7/8/8/8/8/8/R3K3 w", "r3k3/p7/8/8/8/8/P7/R3K3 w", ""),
        ("opposite-bishops", "2b1k3/8/8/8/8/8/8/2B1K3 w", "2b1k3/8/8/8/8/8/8/4KB2 w", ""),
        ("greek-gift", gift, &gift.replace("2NB1N2", "2NB4"), "Bxh7+"),
        ("queen-offer-played", "3rk3/8/8/8/8/8/8/3QK3 w", "3r2k1/8/8/8/8/8/8/3QK3 w", "Qxd8+"),
    ] {
        let games = format!("[FEN \"{miss}\"] {moves} *\n[FEN \"{hit}\"] {moves} *");
        let found = Folder::with(&[]).run(&["find", name, "--json", "--first", "-"], &games).json();
        assert_eq!((found.len(), &found[0]["game"]), (1, &json!(2)), "{name}");
    }
}

#[test]
fn tags_and_players_choose_the_games() {
    assert_eq!(games_found(&["our-king", "--tag", "WhiteElo>=1000"]), [2]);
    assert_eq!(games_found(&["our-king", "--tag", "Date<=1999", "--tag", "white=ann"]), [1]);
    assert_eq!(games_found(&["our-king", "--player", "ann lee"]), [1, 2]);
    assert!(games_found(&["checkmate", "--player", "Bob"]).is_empty());
}

#[test]
fn what_is_found_is_written_as_pgn_and_as_epd_that_can_be_searched_again() {
    let marked = find(&["checkmate", "--pgn"]).stdout.replace('\n', " ");
    assert_has(
        &marked,
        "(1... c5 $1) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# {MATCH for White, king e8, checker f7 [%csl Ge8,Gf7]}",
    );
    let positions = find(&["(queen ?queen) (played ?queen _)", "--epd"]).stdout;
    assert_has(&positions, "w KQkq - hmvc 4; fmvn 4; sm Qxf7#; id \"g.pgn, game 1, ply 6\";");
    let again = Folder::with(&[]).run(&["find", "mating-move", "--epd", "-"], &positions);
    assert_eq!(again.stdout.trim_end(), positions.lines().nth(1).unwrap());
}

#[test]
fn a_wrong_pattern_is_named_and_never_run() {
    for (pattern, message) in [
        ("chekmate", "the nearest names are checkmate, "),
        ("(attaks ?a ?b)", "did you mean attacks?"),
        ("(displayln 1)", "no relation or pattern is named displayln"),
        ("(ours ?a", "a ( is never closed"),
    ] {
        let run = find(&[pattern]);
        assert_eq!((run.status, run.stdout.as_str()), (1, ""));
        assert_has(&run.stderr, message);
    }
}

#[test]
fn the_shards_together_equal_the_whole() {
    let folder = Folder::with(&[("g.pgn", &GAMES.repeat(400)), ("few.pgn", GAMES)]);
    for call in ["find loose g.pgn --json", "review few.pgn --json --nodes 2000"] {
        let run = |more: &str| {
            folder.run(&format!("{call} {more}").split(' ').collect::<Vec<_>>(), "").json()
        };
        let mut parts = [run("--shard 1/2"), run("--shard 2/2 --jobs 1")].concat();
        parts.sort_by_key(|line| line["game"].as_u64());
        assert!(!parts.is_empty() && parts == run("--jobs 3"), "{call}");
    }
    assert_eq!(find(&["pin", "--shard", "3/2"]).status, 2);
}

#[test]
fn dates_compare_in_any_order_and_an_unclear_one_is_told() {
    let dates = ["25.03.1999", "1999-04-01", "2 May 1999", "03/04/1999", "03/04/2001"];
    let games = dates.map(|date| format!("[Date \"{date}\"]\n1. e4 *\n")).concat();
    let arguments = ["find", "(our-king _)", "g\u{1b}[2J", "--count", "--tag", "Date>=1999.04"];
    let run = Folder::with(&[("g\u{1b}[2J", &games)]).run(&arguments, "");
    assert_eq!(run.stdout, "3\n");
    assert_eq!(
        run.stderr,
        "warning: g [2J, game 4: the date \"03/04/1999\" is unclear, so the game is left out\n"
    );
}

/// The game and the ply of each hit.
fn hits(games: &str, arguments: &[&str]) -> Vec<(u64, u64)> {
    let run = Folder::with(&[("g.pgn", games)])
        .run(&[&["find", "--json"], arguments, &["g.pgn"]].concat(), "");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{arguments:?}");
    run.json()
        .iter()
        .map(|it| (it["game"].as_u64().unwrap(), it["ply"].as_u64().unwrap()))
        .collect()
}

#[test]
fn a_motif_is_found_where_it_works_whether_played_missed_or_in_a_variation() {
    let games = r#"[FEN "r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w"] 1. Nc7+ Kd7 *
        [FEN "4k3/1r3r2/8/8/2P1N3/8/5PPP/6K1 b"] 1... Kd8 2. Nd6 Rb1# 0-1
        [FEN "r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w"] 1. g3 (1. Nc7+ Kd7) 1... Kd7 *
        [FEN "6k1/pp3pp1/3q4/4N3/8/8/PP3PP1/1K5R w"] 1. Rh8+ Kxh8 1-0"#;
    assert_eq!(hits(games, &["fork"]), [(1, 0)]);
    assert_eq!(hits(games, &["fork", "--missed"]), [(3, 0)]);
    assert_eq!(hits(games, &["fork", "--variations"]), [(1, 0), (3, 0)]);
    assert_eq!(
        (hits(games, &["attraction"]), hits(games, &["sacrifice"])),
        (vec![(4, 0)], vec![(4, 0)])
    );
}

#[test]
fn clauses_speak_of_other_positions_and_follow_their_pieces() {
    let game = "1. Nf3 d5 2. Ne5 Nc6 3. Nxc6 bxc6 4. e3 e5 5. Be2 Bd6 6. O-O Nf6 7. Re1 O-O *";
    let plies =
        |clauses: &str| hits(game, &[clauses]).into_iter().map(|it| it.1).collect::<Vec<_>>();
    for (clauses, expected) in [
        ("(played ?man _) (ours ?man) (each-turn 3 (played ?man _))", &[0][..]),
        ("(played ?man _) (ours ?man) (each-turn 4 (played ?man _))", &[]),
        ("(played ?man _) (ours ?man) (plies-later 1 (played _ ?man))", &[3, 4]),
        ("(played ?man _) (ours ?man) (knight ?man) (not (plies-later 2 (man ?man)))", &[3, 4]),
        ("(played ?man _) (ours ?man) (began-on ?man h1)", &[12]),
        ("(played ?man _) (ours ?man) (began-on ?man g1)", &[0, 2, 4, 11]),
        ("(played ?man _) (ours ?man) (within-last 2 (played ?man _))", &[2, 4]),
        ("(played ?man ?to) (ours ?man) (within-next 3 (attacks ?man f7) (knight ?man))", &[0, 2]),
        ("(played ?man _) (ours ?man) (plies-earlier 12 (same ?man h1))", &[12]),
        ("(our-turn) (lasts-for 4 (= (balance) 0))", &[0, 6, 7, 8, 9, 10]),
    ] {
        assert_eq!(plies(clauses), expected, "{clauses}");
    }
}

#[test]
fn the_sequence_queries_find_their_classics() {
    let classics = project_file("examples/classics.pgn");
    assert_eq!(hits(&classics, &["rook-lift"]), [(3, 36)]);
    let games = "1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7 10. Qh5 Qe7
        11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1 18. Kd2# 1-0
        1. Nf3 a6 2. Ne5 a5 3. Nc4 h6 4. Ne3 h5 5. Nf5 g6 *
        1. e4 e5 2. Bc4 a6 3. Bxf7+ Kxf7 4. Qh5+ Ke7 5. Qxh7 Rxh7 6. Nf3 a5 7. Nxe5 d6 8. Nc6+ Nxc6 *
        1. e4 e5 2. Bc4 a6 3. Qh5 a5 4. Bxf7+ Ke7 5. Qxh7 Rxh7 6. Bg6 Rh6 *
        1. e4 e5 2. Bc4 a6 3. Nf3 d6 4. Bxf7+ Kxf7 5. Nxe5+ dxe5 6. a3 *";
    assert_eq!(hits(games, &["hunted-king", "--first"]), [(1, 20)]);
    assert_eq!(hits(games, &["knights-tour"]), [(2, 0)]);
    assert_eq!(hits(games, &["two-sacrifices"]), [(5, 6)]);
    assert_eq!(hits(&classics, &["lasting-queen-imbalance"]).first().map(|it| it.0), Some(3));
}
