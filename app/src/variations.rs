//! A game with its variations as the analysis board keeps it: a flat list of moves, each with its parent.

use serde::{Deserialize, Serialize};
use stratagem_core::pgn::{self, Game, Ply, Variation};
use stratagem_core::text::Lines;
use stratagem_core::{Position, fen};
use stratagem_explain::views::{NULL_MOVE, Step};

use crate::place::{self, advanced, legal_move};
use crate::{Fault, Result};

const MOST_NODES: usize = 5_000;
const DEEPEST_VARIATION: usize = 50;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tree {
    fen: Option<String>,
    tags: Vec<(String, String)>,
    result: String,
    comments: Vec<String>,
    /// Each after its parent. Of those with one parent, the first is the main line.
    nodes: Vec<Node>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Node {
    /// None for a first move.
    parent: Option<usize>,
    #[serde(rename = "move")]
    coordinates: String,
    glyphs: Vec<u8>,
    /// The comments before a variation's first move.
    before: Vec<String>,
    comments: Vec<String>,
    #[serde(skip_deserializing)]
    step: Option<Step>,
}

/// The first game of a text.
pub fn first_game(text: String) -> Result<Game> {
    let mut games = pgn::read(Lines::new(std::io::Cursor::new(text)));
    games.next().ok_or_else(|| Fault::input("there is no game in the text"))?.map_err(Fault::input)
}

impl Tree {
    /// From a FEN, or from the first game of a PGN.
    pub fn read(text: String) -> Result<Tree> {
        let first = text.split_whitespace().next().unwrap_or_default();
        match first.matches('/').count() > 2 {
            true => Tree::of(&Game::new(fen::read(&text).map_err(Fault::input)?.position)),
            false => Tree::of(&first_game(text)?),
        }
    }

    pub fn of(game: &Game) -> Result<Tree> {
        let (tags, comments) = (game.tags.clone(), game.comments.clone());
        let (fen, result) = (Some(game.start.fen()), game.outcome.to_string());
        let mut tree = Tree { fen, tags, result, comments, nodes: Vec::new() };
        tree.add(None, game.start.chess().clone(), &game.plies);
        tree.check_size().map(|()| tree)
    }

    fn check_size(&self) -> Result<()> {
        let fault = || Fault::Input(format!("the board takes {MOST_NODES} moves at most"));
        (self.nodes.len() <= MOST_NODES).then_some(()).ok_or_else(fault)
    }

    /// Returns the line's last node.
    fn add(
        &mut self,
        mut parent: Option<usize>,
        mut chess: shakmaty::Chess,
        plies: &[Ply],
    ) -> Option<usize> {
        for ply in plies {
            let (own, step) = (self.nodes.len(), Step::of_ply(&chess, ply));
            let (glyphs, comments) = (ply.glyphs.clone(), ply.comments.clone());
            let coordinates = step.coordinates.clone();
            self.nodes.push(Node {
                parent,
                coordinates,
                glyphs,
                comments,
                step: Some(step),
                before: Vec::new(),
            });
            for variation in &ply.variations {
                let first = self.nodes.len();
                let last =
                    self.add(parent, chess.clone(), &variation.plies).filter(|&it| it >= first);
                match last {
                    Some(_) => self.nodes[first].before.clone_from(&variation.comments),
                    None => self.nodes[own].comments.extend_from_slice(&variation.comments),
                }
                self.nodes[last.unwrap_or(own)]
                    .comments
                    .extend_from_slice(&variation.trailing_comments);
            }
            ply.apply(&mut chess);
            parent = Some(own);
        }
        parent
    }

    pub fn game(&self) -> Result<Game> {
        self.check_size()?;
        let mut children = vec![Vec::new(); self.nodes.len() + 1];
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent >= Some(index) {
                return Err(Fault::Input(format!("node {index} comes before its parent")));
            }
            children[node.parent.map_or(0, |it| it + 1)].push(index);
        }
        let start = place::start(self.fen.as_deref())?;
        Ok(Game {
            tags: self.tags.clone(),
            comments: self.comments.clone(),
            plies: self.line(&children, &children[0], start.clone(), 0)?,
            outcome: self.result.parse().unwrap_or(shakmaty::Outcome::Unknown),
            ..Game::new(start)
        })
    }

    /// The line that begins with the first of some siblings, with the others as its variations.
    fn line<'a>(
        &self,
        children: &'a [Vec<usize>],
        mut siblings: &'a [usize],
        mut position: Position,
        depth: usize,
    ) -> Result<Vec<Ply>> {
        if depth > DEEPEST_VARIATION {
            return Err(Fault::Input(format!("variations nest {DEEPEST_VARIATION} deep at most")));
        }
        let mut plies = Vec::new();
        while let [main, others @ ..] = siblings {
            let Node { coordinates, glyphs, comments, before, .. } = &self.nodes[*main];
            // A variation that has become the main line has no place for its first comments but after the move.
            let is_first_of_variation = depth > 0 && plies.is_empty();
            let comments = if is_first_of_variation {
                comments.clone()
            } else {
                [&before[..], comments].concat()
            };
            let variation = |other: &'a usize| {
                let plies =
                    self.line(children, std::slice::from_ref(other), position.clone(), depth + 1)?;
                Ok(Variation {
                    comments: self.nodes[*other].before.clone(),
                    plies,
                    ..Variation::default()
                })
            };
            let variations = others.iter().map(variation).collect::<Result<_>>()?;
            let played = (coordinates != NULL_MOVE)
                .then(|| legal_move(&position, coordinates))
                .transpose()?;
            position = played
                .map_or_else(|| advanced(&position, NULL_MOVE), |it| Ok(position.play(it)))?;
            plies.push(Ply { played, glyphs: glyphs.clone(), comments, variations });
            siblings = &children[main + 1];
        }
        Ok(plies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_comes_back_from_the_board_with_its_variations_and_comments() {
        let text = "[White \"A\"]\n\n{Start} 1. e4 $1 {Good} ({Or} 1. d4 d5 (1... Nf6 2. c4) 2. c4) e5 2. -- Nc6 1-0";
        let sent = serde_json::to_string(&Tree::read(text.to_owned()).unwrap()).unwrap();
        let back = serde_json::from_str::<Tree>(&sent).unwrap().game().unwrap();
        assert_eq!(back.to_string(), first_game(text.to_owned()).unwrap().to_string());
    }
}
