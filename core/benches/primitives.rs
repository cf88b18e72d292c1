//! The costs that planning rests on. Run with
//! `cargo bench -p stratagem-core --bench primitives`.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use shakmaty::Color;
use stratagem_core::{Position, Tracker, fen, maps};

/// Has captures, castling on both sides and pins.
fn middlegame() -> Position {
    let text = "r3k2r/ppq2ppp/2n1bn2/1B1pp1B1/1b1PP3/2N2N2/PPPQ1PPP/R3K2R w KQkq -";
    fen::read(text).unwrap().position
}

fn primitives(criterion: &mut Criterion) {
    let position = middlegame();
    let (mut tracker, moves) = (Tracker::new(position.board()), position.legal_moves());
    let mut cycle = moves.iter().copied().cycle();
    criterion.bench_function("tracker do and undo", |bencher| {
        bencher.iter(|| {
            tracker.play(black_box(cycle.next().unwrap()));
            black_box(&mut tracker).undo()
        })
    });
    let [white, black] =
        [Color::White, Color::Black].map(|side| maps::attack_counts(position.board(), side));
    criterion.bench_function("add two SymBoards", |bencher| {
        bencher.iter(|| *black_box(&white) + *black_box(&black))
    });
    criterion.bench_function("attack counts", |bencher| {
        bencher.iter(|| maps::attack_counts(black_box(position.board()), Color::White))
    });
}

criterion_group!(benches, primitives);
criterion_main!(benches);
