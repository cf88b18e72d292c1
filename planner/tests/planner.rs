//! The planner on a handful of rules, with no interpreter and no fitted weights.

use stratagem_core::notation::{play_moves, san};
use stratagem_core::{Budget, Position, fen};
use stratagem_planner::{
    Analysis, Basis, Claim, Evidence, Fate, NoScripts, Outcome, PlanStatus, Planner, Searched,
};
use stratagem_rules::model::Occasion;
use stratagem_rules::{Knowledge, Rulebook, reader};

const TACTICS: &str = r#"
(define-rule take "Take something." #:effort free
  #:when ((ours ?man) (can-move ?man ?victim) (theirs ?victim)) #:plan ((move ?man ?victim)) #:gain (value ?victim))
(define-rule check "Give check."
  #:when ((ours ?man) (can-move ?man ?to) (checks ?man ?to)) #:plan ((move ?man ?to)))
(define-rule fork "Check and attack a rook." #:motif fork #:say "forks {?rook}"
  #:when ((ours ?man) (can-move ?man ?to) (checks ?man ?to) (would-attack ?man ?to ?rook) (theirs ?rook) (rook ?rook))
  #:plan ((move ?man ?to) (move ?man ?rook)) #:gain 5)
(define-rule flee "Move the threatened piece." #:for defence #:effort free #:say "saves {?man}"
  #:when ((ours ?man) (threat _ ?man)) #:plan ((move ?man _)))
(define-measure (sharpness) "All for tactics." 100)"#;

const FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w";

fn book(script: &str) -> Rulebook {
    let mut knowledge = Knowledge::default();
    reader::read(script).unwrap().iter().for_each(|form| knowledge.define_built_in(form).unwrap());
    knowledge.compile().unwrap()
}

fn position(text: &str) -> Position {
    fen::read(text).unwrap().position
}

fn choose(book: &Rulebook, position: &Position, nodes: u64) -> Analysis {
    Planner::new(book, &mut NoScripts, position, Budget::of_nodes(nodes)).choose(0)
}

fn name(analysis: &Analysis) -> String {
    san(analysis.tree.root().position.chess(), analysis.best.chosen)
}

fn searched(analysis: &Analysis) -> &Searched {
    let Evidence::Search(searched) = &analysis.best.evidence else { panic!("{analysis:?}") };
    searched
}

#[test]
fn a_combination_comes_with_its_line_and_the_plan_on_each_of_our_moves() {
    let book = book(TACTICS);
    let analysis = choose(&book, &position(FORK), 300);
    let Searched { outcome, line, plans, .. } = searched(&analysis);
    assert_eq!((name(&analysis).as_str(), *outcome), ("Nc7+", Outcome::Wins(5)));
    assert_eq!(line.as_ref().unwrap().plies.len(), 3);
    assert_eq!(
        [0, 2].map(|ply| plans.at(ply).next().unwrap().rule(&book).name.as_str()),
        ["fork"; 2]
    );
}

#[test]
fn a_mate_is_claimed_only_when_every_reply_is_answered() {
    let book = book(TACTICS);
    let claim = |fen| choose(&book, &position(fen), 500).best.claim();
    assert_eq!(claim("2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w"), Claim::Mate { moves: 2 });
    assert_eq!(claim("2r3k1/5pp1/7p/8/8/8/4R3/4R1K1 w"), Claim::None);
}

#[test]
fn a_null_move_shows_the_threat_and_a_defence_meets_it() {
    let analysis = choose(&book(TACTICS), &position("4k3/8/8/2p5/3N4/8/7P/4K3 w"), 300);
    assert_eq!(analysis.threat.as_ref().unwrap().outcome, Outcome::Wins(3));
    assert!(name(&analysis).starts_with('N') && searched(&analysis).outcome == Outcome::Even);
}

#[test]
fn a_given_move_is_examined_however_bad() {
    let (book, start) = (book(TACTICS), position("4k3/8/8/2p5/8/5N2/7P/4K3 w"));
    let blunder = play_moves(&start, "Nd4").unwrap().last_move().unwrap();
    let analysis =
        Planner::new(&book, &mut NoScripts, &start, Budget::of_nodes(200)).examine(blunder);
    assert_eq!(
        (searched(&analysis).basis, searched(&analysis).outcome),
        (Basis::Asked, Outcome::Loses(3))
    );
}

#[test]
fn a_search_may_be_stopped_at_any_node_and_counts_every_position_that_it_makes() {
    let (book, start) = (book(TACTICS), position(FORK));
    for nodes in 0..80 {
        let analysis = choose(&book, &start, nodes);
        assert!(start.legal_moves().contains(&analysis.best.chosen));
        let made = analysis.tree.size() as u64 - 1;
        assert!(
            made <= analysis.nodes && analysis.nodes <= nodes,
            "{nodes}: {made}, {}",
            analysis.nodes
        );
    }
}

#[test]
fn words_change_neither_the_move_nor_its_plan() {
    let walk = r#"(define-rule walk "Any king move." #:for manoeuvre #:say "walks"
        #:when ((ours ?king) (king ?king)) #:plan ((move ?king _)))"#;
    let spoken = format!("{TACTICS}{walk}");
    let silent = spoken.replace("#:say", "#:idea");
    for fen in [FORK, "4k3/p7/8/8/8/8/P7/4K3 w"] {
        let [spoken, silent] = [&spoken, &silent].map(|script| {
            let (book, analysis) = (book(script), choose(&book(script), &position(fen), 300));
            (
                analysis.best.chosen,
                analysis.nodes,
                analysis.best.plan().copied(),
                analysis.best.has_quiet_plan(&book),
            )
        });
        assert!(spoken == silent && spoken.2.is_some(), "{spoken:?} {silent:?}");
    }
}

#[test]
fn puct_follows_the_static_evaluation() {
    let script = r#"(define-rule walk "Any king move." #:for manoeuvre #:when ((ours ?king) (king ?king)) #:plan ((move ?king _)))
        (define-factor (east) "The king's file." (most (file ?king) (ours ?king) (king ?king)))"#;
    let file_chosen = |weight: i32| {
        let weights = format!(
            "(use-ranking! 1 '{} '((east:ours {weight}) (east:theirs {})))",
            Occasion::Outlook.name(),
            -weight
        );
        let analysis =
            choose(&book(&format!("{script}{weights}")), &position("4k3/p7/8/8/8/8/P7/4K3 w"), 200);
        assert_eq!(searched(&analysis).basis, Basis::Puct);
        analysis.best.chosen.to().file().char()
    };
    assert_eq!((file_chosen(2), file_chosen(-2)), ('f', 'd'));
}

#[test]
fn advice_is_followed_only_where_it_can_be_forced() {
    let book = book(
        r#"(define-rule run "Run." #:for advice #:aim "queen" #:when ((ours ?pawn) (pawn ?pawn))
             #:plan ((move ?pawn _)) #:within 3 #:until ((queen ?pawn) (= (loss ?pawn) 0)))"#,
    );
    let moves = |fen| match choose(&book, &position(fen), 2_000).best.evidence {
        Evidence::Advice(tree) => Some(tree.moves),
        _ => None,
    };
    assert_eq!((moves("8/8/6k1/P7/8/8/8/K7 w"), moves("8/8/3k4/P7/8/8/8/K7 w")), (Some(3), None));
}

#[test]
fn a_strategic_plan_is_read_from_the_history() {
    let book = book(
        r#"(define-rule march "Two steps." #:for strategy #:aim "advance" #:when ((ours ?pawn) (pawn ?pawn))
             #:plan ((move ?pawn _) (move ?pawn _)))"#,
    );
    let status = |moves| {
        let game = play_moves(&position("1r2k3/8/8/8/8/8/1P6/4K2R w"), moves).unwrap();
        choose(&book, &game, 100).ongoing.map(|plan| plan.status)
    };
    assert_eq!((status("b3 Kd8"), status("Rh2 Kd8")), (Some(PlanStatus::Live), None));
    assert!(matches!(status("b3 Rxb3"), Some(PlanStatus::Failed(_))));
}

#[test]
fn the_fate_of_each_proposed_move_is_recorded() {
    let analysis = choose(&book(TACTICS), &position(FORK), 1_000);
    let chess = analysis.tree.root().position.chess();
    let fate = |wanted| analysis.fates.iter().find(|it| san(chess, it.0) == wanted).map(|it| it.1);
    assert_eq!((fate("Nf6+"), fate("h3")), (Some(Fate::Refuted), None));
}

/// PUCT alone, on rules that propose every move.
const BEST_FIRST: &str = r#"
(define-rule any "Any move." #:for manoeuvre #:when ((ours ?man) (can-move ?man ?to)) #:plan ((move ?man ?to)) #:weight 0)
(define-measure (sharpness) "None for tactics." 0)"#;

#[test]
fn puct_proves_a_mate_only_against_every_legal_reply() {
    let claim = |script: &str, fen| choose(&book(script), &position(fen), 20_000).best.claim();
    assert_eq!(claim(BEST_FIRST, "kbK5/pp6/1P6/8/8/8/8/R7 w"), Claim::Mate { moves: 2 });
    // No rule proposes a knight's move, and only those save Black.
    let no_knights = BEST_FIRST.replace("(ours ?man)", "(ours ?man) (not (knight ?man))");
    assert_eq!(claim(&no_knights, "kbK5/pp6/1P6/8/8/8/8/R7 w"), Claim::Mate { moves: 2 });
    assert_eq!(claim(&no_knights, "kbK5/pp6/1P6/8/8/8/7n/R7 w"), Claim::None);
}

#[test]
fn a_plan_that_steers_saves_surveys() {
    let surveys = |steps: &str| {
        let run = format!(
            r#"(define-rule run "Run." #:when ((ours ?pawn) (pawn ?pawn)) #:plan ({steps}))
               (define-factor (far) "How far." (most (rank ?pawn) (ours ?pawn) (pawn ?pawn)))
               (use-ranking! 1 'outlook '((far:ours 1) (far:theirs -1)))"#
        );
        let book = book(&format!("{BEST_FIRST}{run}"));
        let start = position("7k/8/8/8/8/8/P7/K7 w");
        let analysis =
            Planner::new(&book, &mut NoScripts, &start, Budget::of_nodes(200)).profiled().choose(0);
        analysis.tree.costs()[0].calls as f32 / analysis.nodes as f32
    };
    assert!(surveys("(repeat 5 (move ?pawn _))") < 0.8 * surveys("(move ?pawn _)"));
}

#[test]
fn a_refutation_is_shown_to_the_repair_rules_below_the_root_too() {
    let script = r#"(define-rule guard "Guard the square." #:for repair
          #:when ((not (at-root)) (attempt _ ?square) (threat _ ?square) (ours ?man) (vantage ?man ?square ?to))
          #:plan ((move ?man ?to)))
        (define-rule take "Take." #:when ((ours ?man) (can-move ?man ?to) (theirs ?to)) #:plan ((move ?man ?to)))
        (define-factor (lead) "The lead." (max 0 (balance)))
        (use-ranking! 1 'outlook '((lead:ours 1) (lead:theirs -1)))"#;
    let (book, start) = (
        book(&format!("{BEST_FIRST}{script}")),
        position("3r2k1/pp4pp/8/3p4/3P4/8/PP4PP/3RR1K1 b"),
    );
    let analysis =
        Planner::new(&book, &mut NoScripts, &start, Budget::of_nodes(2_000)).profiled().choose(0);
    assert!(analysis.tree.costs()[1].matches > 0);
}
