//! What the commands that run for minutes or hours share.

use std::time::{Duration, Instant};

use stratagem_core::budget;
use stratagem_core::messages;
use stratagem_lab::plot::Plot;

use super::output::{Kind, start_of};

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(10);
pub const PLOT: Kind =
    Kind { name: "a plot of ours", is_own: |path| start_of(path).starts_with(Plot::OPENING) };

/// Tells of progress in whole lines, so that a log shows it as well as a terminal.
#[derive(Default)]
pub struct Ticker(Option<Instant>);

impl Ticker {
    /// The first line is always told.
    pub fn tell(&mut self, line: impl FnOnce() -> String) {
        if self.0.is_none_or(|last| last.elapsed() >= TIME_BETWEEN_LINES) {
            messages::tell(line());
            self.0 = Some(Instant::now());
        }
    }
}

pub fn minutes(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().map(|minutes: f64| 60.0 * minutes);
    seconds.and_then(budget::duration).ok_or("expected a number of minutes, from 0 up")
}

/// A parser for a number from 0 to a limit.
pub fn up_to(most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from 0 to {most}"))
    }
}

/// A parser for a whole number in a range, which must be a multiple of a step.
pub fn whole(
    range: std::ops::RangeInclusive<usize>,
    step: usize,
) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let kind =
            if step == 1 { "a whole number".to_owned() } else { format!("a multiple of {step}") };
        let number =
            text.parse().ok().filter(|number| range.contains(number) && number % step == 0);
        number.ok_or_else(|| format!("expected {kind} from {} to {}", range.start(), range.end()))
    }
}
