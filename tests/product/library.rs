//! The `stratagem` library: history, given moves, reviews, stopping, and several threads at once.

use std::time::Duration;

use stratagem::{Engine, Options, Position, Stop};

use crate::*;

#[test]
fn a_position_keeps_its_history() {
    let (engine, options) = (Engine::new().unwrap(), Options::default().nodes(500));
    let repeated = Position::default().play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").unwrap();
    assert_eq!(engine.choose(&repeated, &options).unwrap().san(), None);
    assert!(engine.explain(&repeated.fen(), &options).unwrap().san().is_some());
    assert_has(&engine.judge(&repeated, "Ke2", &options).unwrap_err().to_string(), "Ke2");
}

#[test]
fn a_review_is_the_commands_and_reports_its_progress() {
    let (engine, mut told) = (Engine::new().unwrap(), Vec::new());
    let reviews =
        engine.review(GAMES, &Options::default().nodes(2_000), |done, all| told.push((done, all)));
    let json: String = reviews.unwrap().iter().map(|review| review.json_lines().unwrap()).collect();
    let command = Folder::with(&[]).run(&["review", "-", "--json", "--nodes", "2000"], GAMES);
    assert_eq!(json, command.stdout);
    assert_eq!(told, (1..=13).map(|done| (done, 13)).collect::<Vec<_>>());
}

#[test]
fn stopping_ends_a_choice_with_a_move_and_a_review_with_an_error() {
    let (engine, stop) = (Engine::new().unwrap(), Stop::default());
    let options = Options::default().nodes(2_000).stop(&stop);
    let stopped = engine.review(GAMES, &options, |_, _| stop.raise());
    assert_eq!(stopped.err().unwrap().to_string(), "the review was stopped");
    let endless = Options::default().time(Duration::from_secs(100_000)).stop(&stop);
    assert!(engine.choose(&Position::default(), &endless).unwrap().san().is_some());
}

#[test]
fn threads_that_share_an_engine_get_the_answers_that_each_would_get_alone() {
    let (engine, start) = (Engine::new().unwrap(), Position::default().play("e4 e5").unwrap());
    let ask = |mode| {
        engine.choose(&start, &Options::default().mode(mode).nodes(500)).unwrap().to_string()
    };
    let modes = ["plans", "goals", "hybrid", "search"];
    let together = std::thread::scope(|scope| {
        modes.map(|mode| scope.spawn(move || ask(mode))).map(|it| it.join().unwrap())
    });
    assert_eq!(together, modes.map(ask));
}
