//! The expected figures were computed apart from this code: Elo from the mean and deviation of
//! the list of pairs, and the likelihoods by climbing directly over the five probabilities.

use stratagem_lab::matches::statistics::{Hypothesis, Pentanomial, Sprt};

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn elo_and_its_error_come_from_pairs() {
    for (pairs, elo, error) in [
        ([5, 40, 100, 60, 15], 31.672498, 20.533931),
        ([120, 1400, 3000, 1380, 100], -1.737192, 3.432978),
        ([10, 60, 200, 150, 40], 57.157221, 14.458133),
    ] {
        assert_near(Pentanomial(pairs).elo().unwrap(), elo);
        assert_near(Pentanomial(pairs).elo_error().unwrap(), error);
    }
}

#[test]
fn what_the_pairs_cannot_show_is_unknown() {
    assert_eq!((Pentanomial::default().elo(), Pentanomial::default().elo_error()), (None, None));
    assert_eq!(Pentanomial([0, 0, 0, 0, 9]).elo(), None);
    assert_eq!(Pentanomial([0, 0, 0, 1, 9]).elo_error(), None);
    assert_eq!(
        (Pentanomial([0, 0, 9, 0, 0]).elo(), Pentanomial([0, 0, 9, 0, 0]).elo_error()),
        (Some(0.0), None)
    );
}

#[test]
fn the_sequential_test_decides_at_its_bounds() {
    assert_near(Sprt::bound(), 2.944439);
    for (pairs, hypotheses, ratio, accepted) in [
        ([0, 0, 0, 0, 0], "0,5", 0.0, None),
        ([0, 0, 0, 2, 0], "0,5", 0.028589, None),
        ([5, 40, 100, 60, 15], "0,5", 1.315050, None),
        ([120, 1400, 3000, 1380, 100], "0,5", -6.904084, Some(Hypothesis::H0)),
        ([10, 60, 200, 150, 40], "0,10", 8.624542, Some(Hypothesis::H1)),
        ([0, 0, 0, 0, 7], "0,200", 2.929162, None),
        ([0, 0, 0, 0, 8], "0,200", 3.347539, Some(Hypothesis::H1)),
    ] {
        let test: Sprt = hypotheses.parse().unwrap();
        assert_near(test.log_likelihood_ratio(&Pentanomial(pairs)), ratio);
        assert_eq!(test.accepted(&Pentanomial(pairs)), accepted);
    }
}
