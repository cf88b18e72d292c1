//! Finds the ways by which a plan's pieces reach their squares, while the opponent stands still.

use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Move, Role, Square, attacks};
use stratagem_core::notation::{destination, origin};
use stratagem_core::routes;
use stratagem_rules::pattern::AttackTables;
use stratagem_rules::{Mover, Stage, Target, seen_by};

/// Of the ways of making one match of a plan.
const MOST_WAYS: usize = 12;

/// One piece's part in a plan.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Leg {
    pub role: Role,
    /// From where it stands. A piece that only has to make way has no more until that is tried.
    pub path: Vec<Square>,
    pub kind: LegKind,
    pub is_key: bool,
    pub is_optional: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LegKind {
    Quiet,
    Capture,
    Castling(CastlingSide),
    /// The piece stands in front of a pawn that has to advance.
    MakingWay,
}

impl Leg {
    pub fn of(played: Move, is_key: bool) -> Leg {
        let plain = if played.is_capture() { LegKind::Capture } else { LegKind::Quiet };
        let kind = played.castling_side().map_or(plain, LegKind::Castling);
        Leg {
            role: played.role(),
            path: vec![origin(played), destination(played)],
            kind,
            is_key,
            is_optional: false,
        }
    }

    pub fn goal(&self) -> Square {
        self.path[self.path.len() - 1]
    }

    /// Whether a pawn ends it by attacking one of the other side's.
    pub fn is_break(&self, side: Color, board: &Board) -> bool {
        let enemies = board.by_piece((!side).pawn());
        self.role == Role::Pawn && attacks::pawn_attacks(side, self.goal()).intersects(enemies)
    }

    /// Whether a move takes such a piece to the leg's goal.
    pub fn ends_with(&self, played: Move) -> bool {
        let is_alike = played.is_castle() == matches!(self.kind, LegKind::Castling(_))
            && (self.role != Role::Pawn || played.is_capture() == (self.kind == LegKind::Capture));
        played.role() == self.role && destination(played) == self.goal() && is_alike
    }
}

/// Each way of making the stages, if the key is still to be made and can be. `squares` are the variables'.
pub fn ways(
    tables: &AttackTables,
    side: Color,
    stages: &[Stage],
    squares: &[Square],
) -> Vec<Vec<Leg>> {
    let (board, castling_rooks) = (tables.board.clone(), tables.castling_rooks);
    let start = Draft { board, side, castling_rooks, placed: Bitboard::EMPTY, legs: Vec::new() };
    let drafts = stages.iter().fold(vec![start], |drafts, stage| {
        drafts.iter().flat_map(|draft| draft.with_stage(stage, squares)).take(MOST_WAYS).collect()
    });
    drafts.into_iter().map(|draft| draft.legs).collect()
}

/// Some legs, and the board after them.
#[derive(Clone)]
struct Draft {
    board: Board,
    side: Color,
    castling_rooks: Bitboard,
    /// The pieces that are where an earlier stage wants them.
    placed: Bitboard,
    legs: Vec<Leg>,
}

impl Draft {
    fn with_stage(&self, stage: &Stage, squares: &[Square]) -> Vec<Draft> {
        let done = stage.choices.iter().find_map(|&choice| self.already_made(choice, squares));
        let made =
            stage.choices.iter().filter_map(|&choice| self.with_choice(choice, squares, stage));
        match (done, made.collect::<Vec<_>>()) {
            (Some(_), _) if stage.is_key => Vec::new(),
            (Some(square), _) => vec![Draft { placed: self.placed.with(square), ..self.clone() }],
            (None, made) if made.is_empty() && stage.is_optional() => vec![self.clone()],
            (None, made) => made,
        }
    }

    fn goal(&self, target: Target, squares: &[Square]) -> Square {
        match target {
            Target::Square { square, .. } => seen_by(self.side, square),
            Target::Variable(index) => squares[index],
            Target::Castling(wing) => wing.king_to(self.side),
        }
    }

    /// A variable follows its piece through the earlier legs.
    fn pieces(&self, mover: Mover, squares: &[Square]) -> Bitboard {
        let follow = |at, leg: &Leg| if leg.path[0] == at { leg.goal() } else { at };
        self.board.by_color(self.side)
            & match mover {
                Mover::Role(role, file) => {
                    self.board.by_role(role) & file.map_or(Bitboard::FULL, Bitboard::from_file)
                }
                Mover::Variable(index) => self.legs.iter().fold(squares[index], follow).into(),
            }
    }

    /// The piece that stands on the goal, or the pawn that is past it.
    fn already_made(&self, (mover, target): (Mover, Target), squares: &[Square]) -> Option<Square> {
        let goal = self.goal(target, squares);
        let mover = match mover {
            Mover::Role(role, _) if role != Role::Pawn => Mover::Role(role, None),
            other => other,
        };
        let pieces = self.pieces(mover, squares);
        let is_past = |pawn: Square| {
            self.board.pawns().contains(pawn)
                && pawn.file() == goal.file()
                && self.rank(pawn) > self.rank(goal)
        };
        (pieces & goal)
            .first()
            .or_else(|| pieces.first().filter(|_| pieces.into_iter().all(is_past)))
    }

    fn rank(&self, square: Square) -> i32 {
        self.side.relative_rank(square.rank()) as i32
    }

    fn with_choice(
        &self,
        (mover, target): (Mover, Target),
        squares: &[Square],
        stage: &Stage,
    ) -> Option<Draft> {
        let (is_key, is_optional) = (stage.is_key, stage.is_optional());
        let goal = self.goal(target, squares);
        let is_capture = self.board.by_color(!self.side).contains(goal);
        match target {
            Target::Castling(wing) => return self.castled(wing, stage),
            Target::Square { is_capture: is_meant, .. } if is_meant != is_capture => return None,
            _ => {}
        }
        let is_free = |piece: &Square| {
            matches!(mover, Mover::Variable(_))
                || !(self.placed & (self.board.knights() | self.board.rooks())).contains(*piece)
                || is_capture
        };
        let pieces = self.pieces(mover, squares).into_iter().filter(is_free);
        let paths = pieces.filter_map(|piece| self.path(piece, goal, stage));
        let path = paths.min_by_key(|path| (path.len(), path[0].distance(goal), path[0].file()))?;
        let kind = if is_capture { LegKind::Capture } else { LegKind::Quiet };
        Some(self.with_leg(Leg {
            role: self.board.role_at(path[0])?,
            path,
            kind,
            is_key,
            is_optional,
        }))
    }

    fn path(&self, piece: Square, goal: Square, stage: &Stage) -> Option<Vec<Square>> {
        let role = self.board.role_at(piece)?;
        if self.board.by_color(!self.side).contains(goal) {
            return self.board.attacks_from(piece).contains(goal).then(|| vec![piece, goal]);
        } else if role == Role::Pawn {
            return self.pawn_path(piece, goal, stage.is_key);
        } else if stage.is_key
            && self.board.attacks_from(piece).without(self.board.occupied()).contains(goal)
        {
            // Whether it can be taken there is for the judge to say.
            return Some(vec![piece, goal]);
        }
        let stops = routes::route(&self.board, piece, (piece, goal))?;
        (stops.len() <= longest_route(role, stage)).then(|| [vec![piece], stops].concat())
    }

    /// One piece of ours may stand in the way of the key.
    fn pawn_path(&self, pawn: Square, goal: Square, is_key: bool) -> Option<Vec<Square>> {
        let road = attacks::between(pawn, goal).with(goal);
        let obstacles = road & self.board.occupied();
        let movable = self.board.by_color(self.side) & !self.board.pawns() & !self.placed;
        let is_open = obstacles.is_subset(movable) && obstacles.count() <= usize::from(is_key);
        let mut path: Vec<Square> = road.with(pawn).into_iter().collect();
        path.sort_by_key(|&square| self.rank(square));
        if self.rank(pawn) == 1 && path.len() > 2 {
            path.remove(1);
        }
        (pawn.file() == goal.file() && self.rank(pawn) < self.rank(goal) && is_open).then_some(path)
    }

    fn with_leg(&self, leg: Leg) -> Draft {
        let (mut draft, from, goal) = (self.clone(), leg.path[0], leg.goal());
        let is_advance = leg.role == Role::Pawn && leg.kind == LegKind::Quiet;
        for blocker in attacks::between(from, goal).with(goal).into_iter().filter(|_| is_advance) {
            let making_way = |role| Leg {
                role,
                path: vec![blocker],
                kind: LegKind::MakingWay,
                is_key: false,
                is_optional: false,
            };
            draft.legs.extend(draft.board.remove_piece_at(blocker).map(|it| making_way(it.role)));
        }
        draft.board.discard_piece_at(from);
        draft.board.set_piece_at(goal, leg.role.of(self.side));
        draft.castling_rooks.discard(if leg.role == Role::King {
            self.side.backrank().into()
        } else {
            Bitboard::from(from)
        });
        draft.placed.add(goal);
        draft.legs.push(leg);
        draft
    }

    fn castled(&self, wing: CastlingSide, stage: &Stage) -> Option<Draft> {
        let king = self.board.king_of(self.side)?;
        let is_on_wing = |file: File| (file > king.file()) == wing.is_king_side();
        let rook = (self.castling_rooks & self.side.backrank())
            .into_iter()
            .find(|it| is_on_wing(it.file()))?;
        let path = vec![king, wing.king_to(self.side)];
        let mut draft = self.with_leg(Leg {
            role: Role::King,
            path,
            kind: LegKind::Castling(wing),
            is_key: stage.is_key,
            is_optional: stage.is_optional(),
        });
        draft.board.discard_piece_at(rook);
        draft.board.set_piece_at(wing.rook_to(self.side), self.side.rook());
        attacks::between(king, rook).is_disjoint(self.board.occupied()).then_some(draft)
    }
}

/// In moves. A piece that is further from a named square has another job by now. Where a variable
/// names the piece, the clauses have said how far it may be.
fn longest_route(role: Role, stage: &Stage) -> usize {
    match (role, stage.choices[0].0) {
        (_, Mover::Variable(_)) => 4,
        (Role::Knight, _) => 2,
        (Role::Bishop, _) if stage.is_key => 2,
        _ => 1,
    }
}

#[cfg(test)]
mod tests {
    use stratagem_core::fen;

    use super::*;

    fn paths(fen: &str, moves: &[(Role, &str)]) -> Option<String> {
        let position = fen::read(fen).unwrap().position;
        let stage = |(index, &(role, to)): (usize, &(Role, &str))| {
            let square: Square = to.parse().unwrap();
            let mover = Mover::Role(role, (role == Role::Pawn).then_some(square.file()));
            Stage {
                choices: vec![(mover, Target::Square { square, is_capture: false })],
                is_key: index + 1 == moves.len(),
            }
        };
        let stages: Vec<Stage> = moves.iter().enumerate().map(stage).collect();
        let legs = ways(&AttackTables::new(position.chess(), None), position.turn(), &stages, &[])
            .pop()?;
        let path = |leg: &Leg| leg.path.iter().map(Square::to_string).collect::<String>();
        Some(legs.iter().map(path).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn pieces_find_their_ways_for_either_colour() {
        let plan = [(Role::Rook, "b1"), (Role::Pawn, "b5")];
        assert_eq!(paths("6k1/8/8/8/8/8/1P6/R4RK1 w", &plan).unwrap(), "a1b1 b2b4b5");
        assert_eq!(paths("1r3rk1/8/1p6/8/8/8/8/6K1 b", &plan).unwrap(), "b6b5b4");
        assert_eq!(paths("6k1/8/8/8/8/5N2/5P2/6K1 w", &[(Role::Pawn, "f4")]).unwrap(), "f3 f2f4");
    }

    #[test]
    fn there_is_no_way_once_the_key_is_made_or_blocked() {
        for fen in
            ["6k1/8/1P6/8/8/8/8/6K1 w", "6k1/8/8/1p6/8/8/1P6/6K1 w", "6k1/8/8/8/8/8/P7/6K1 w"]
        {
            assert_eq!(paths(fen, &[(Role::Pawn, "b5")]), None);
        }
    }
}
