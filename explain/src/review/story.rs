//! Chooses the points of a winning line that explain it, and leaves out those that come by the way.

use std::fmt;

use super::points::LineReader;
use super::points::Point;
use shakmaty::{Move, Position as _};
use stratagem_core::Position;
use stratagem_core::exchange::{self, net_gain};
use stratagem_core::notation::numbered_line;

use super::annotator::Shown;

const MOST_POINTS: usize = 2;
/// By their index in the line: the last move with which a combination may begin, and the last
/// capture that may be the point by itself.
const LATEST_IDEA: usize = 4;
const LATEST_CAPTURE: usize = 2;
/// Motifs that it takes no idea to see.
const PLAIN_MOTIFS: [&str; 4] = ["hangingPiece", "loosePawn", "promotion", "advancedPawn"];

pub struct Story {
    start: Position,
    line: Vec<Move>,
    points: Vec<Point>,
    is_mate: bool,
}

fn is_plain(point: &Point) -> bool {
    point.motifs.iter().all(|motif| PLAIN_MOTIFS.contains(&motif.as_str()))
}

impl Story {
    /// The line mates or wins material. The opponent's last move took `price`, so taking as much
    /// back is no point.
    pub fn of(reader: &mut LineReader, start: &Position, line: &[Move], price: i32) -> Story {
        let is_mate =
            line.iter().fold(start.clone(), |end, &legal| end.play(legal)).chess().is_checkmate();
        let mut points = reader.points(line);
        if is_mate {
            points.retain(|point| !is_plain(point) && [0, line.len() - 1].contains(&point.index));
        } else {
            points.retain(|point| point.index <= LATEST_IDEA || line[point.index].is_promotion());
            // Where the first capture wins it all by itself, what follows is no combination.
            let at_once = exchange::of_legal(start.board(), line[0]) - price;
            let is_simple = at_once > 1 && at_once + 1 >= net_gain(line) - price;
            if points.is_empty() || is_simple {
                let remark =
                    reader.remarks(line).into_iter().find(|point| counts(point, line, price));
                points = remark.map_or(points, |remark| vec![remark]);
            }
        }
        points.dedup_by(|later, earlier| later.motifs == earlier.motifs);
        points.truncate(MOST_POINTS);
        Story { start: start.clone(), line: line.to_vec(), points, is_mate }
    }

    pub fn shown(&self) -> Shown {
        let named = self.points.iter().flat_map(|point| point.motifs.iter().cloned());
        let mut motifs: Vec<String> = Vec::new();
        for motif in named.chain(self.is_mate.then(|| "mate".to_owned())) {
            motifs.extend((!motifs.contains(&motif)).then_some(motif));
        }
        Shown { line: self.line.clone(), motifs }
    }

    /// What the first move does, if it takes an idea to see.
    pub fn opening_idea(&self) -> Option<&str> {
        self.points
            .first()
            .filter(|point| point.index == 0 && !is_plain(point))
            .map(|it| it.words.as_str())
    }

    fn moves(&self, from: usize, to: usize) -> String {
        let before = self.line[..from].iter().fold(self.start.clone(), |at, &legal| at.play(legal));
        numbered_line(before.chess(), &self.line[from..to])
    }
}

fn counts(remark: &Point, line: &[Move], price: i32) -> bool {
    let (index, made) = (remark.index, line[remark.index]);
    let takes_back = index > 0 && line[index - 1].is_capture() && line[index - 1].to() == made.to();
    match made.is_capture() {
        true => index <= LATEST_CAPTURE && !takes_back && net_gain(&line[..=index]) > price,
        false => index <= LATEST_IDEA,
    }
}

/// "after 25. Bxf6 gxf6, 26. Qg4+ forks the king and the rook; then 26... Kh8 27. Qxc8".
impl fmt::Display for Story {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut parts, mut told) = (Vec::new(), 0);
        for &Point { index, ref words, .. } in &self.points {
            let lead = if index > told {
                format!("after {}, ", self.moves(told, index))
            } else {
                String::new()
            };
            parts.push(format!("{lead}{} {words}", self.moves(index, index + 1)));
            told = index + 1;
        }
        if told < self.line.len() {
            parts.push(format!(
                "{}{}",
                if told > 0 { "then " } else { "" },
                self.moves(told, self.line.len())
            ));
        }
        out.write_str(&parts.join("; "))
    }
}
