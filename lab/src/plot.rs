//! A line chart, as SVG.

use std::fmt::{self, Display};

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 70.0;
const TOP: f64 = 40.0;
const MOST_TICKS: f64 = 7.0;

/// Its words are the program's own, and never a user's.
pub struct Plot {
    pub title: &'static str,
    /// Across, and up.
    pub labels: [&'static str; 2],
    pub points: Vec<(f64, f64)>,
}

/// Round numbers that cover 0 and some values.
struct Axis {
    first: i64,
    last: i64,
    step: f64,
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone) -> Axis {
        let (low, high) = (values.clone().fold(0.0, f64::min), values.fold(1.0, f64::max));
        let power = 10_f64.powf(((high - low) / MOST_TICKS).log10().floor()).max(1.0);
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|multiple| multiple * power);
        let step = steps.find(|step| (high - low) / step <= MOST_TICKS).unwrap_or(10.0 * power);
        Axis { first: (low / step).floor() as i64, last: (high / step).ceil() as i64, step }
    }

    fn share(&self, value: f64) -> f64 {
        (value / self.step - self.first as f64) / (self.last - self.first) as f64
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(|tick| tick as f64 * self.step)
    }
}

impl Plot {
    /// The first line of each, by which an earlier plot is known.
    pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 370" width="660" font-family="sans-serif" font-size="12" text-anchor="middle">"#;
}

impl Display for Plot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let across = Axis::covering(self.points.iter().map(|point| point.0));
        let up = Axis::covering(self.points.iter().map(|point| point.1));
        let (right, bottom, middle) = (LEFT + WIDTH, TOP + HEIGHT, LEFT + WIDTH / 2.0);
        let (x, y) =
            (|value| LEFT + WIDTH * across.share(value), |value| bottom - HEIGHT * up.share(value));
        writeln!(out, "{}", Plot::OPENING)?;
        writeln!(out, r#"<rect width="660" height="370" fill="white"/>"#)?;
        writeln!(out, r#"<text x="{middle}" y="22" font-size="15">{}</text>"#, self.title)?;
        writeln!(out, r#"<text x="{middle}" y="360">{}</text>"#, self.labels[0])?;
        writeln!(
            out,
            r#"<text transform="translate(18 180) rotate(-90)">{}</text>"#,
            self.labels[1]
        )?;
        for tick in up.ticks() {
            writeln!(out, r#"<path d="M{LEFT} {:.1}H{right}" stroke="gainsboro"/>"#, y(tick))?;
            writeln!(
                out,
                r#"<text x="62" y="{:.1}" text-anchor="end">{tick}</text>"#,
                y(tick) + 4.0
            )?;
        }
        for tick in across.ticks() {
            writeln!(out, r#"<text x="{:.1}" y="{}">{tick}</text>"#, x(tick), bottom + 18.0)?;
        }
        let points: Vec<String> = self
            .points
            .iter()
            .map(|point| format!("{:.1},{:.1}", x(point.0), y(point.1)))
            .collect();
        writeln!(
            out,
            r#"<polyline points="{}" fill="none" stroke="seagreen" stroke-width="2"/>"#,
            points.join(" ")
        )?;
        writeln!(out, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axes_end_at_round_numbers_that_cover_the_points() {
        let plot = Plot { title: "", labels: ["", ""], points: vec![(0.0, -10.0), (20.0, 90.0)] };
        // Up, from -20 to 100 over 280 units.
        assert!(plot.to_string().contains(r#"points="70.0,296.7 630.0,63.3""#), "{plot}");
    }
}
