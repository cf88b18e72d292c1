//! The names of the evaluation's terms. Each is a row of weights, of which a position picks some.

/// What a term is about. A score is shown as one sum for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Material,
    Squares,
    Mobility,
    Pieces,
    PawnStructure,
    PassedPawns,
    KingSafety,
    Threats,
    Drawishness,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Topic::Material => "material",
            Topic::Squares => "squares",
            Topic::Mobility => "mobility",
            Topic::Pieces => "pieces",
            Topic::PawnStructure => "pawn-structure",
            Topic::PassedPawns => "passed-pawns",
            Topic::KingSafety => "king-safety",
            Topic::Threats => "threats",
            Topic::Drawishness => "drawishness",
        }
    }
}

pub(crate) struct TermInfo {
    pub term: Term,
    pub topic: Topic,
    pub name: &'static str,
    pub length: usize,
    pub meaning: &'static str,
}

macro_rules! terms {
    ($($topic:ident { $($term:ident $name:literal $length:literal $meaning:literal)* })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Term { $($($term,)*)* }

        pub(crate) const TERMS: &[TermInfo] = &[$($(TermInfo {
            term: Term::$term,
            topic: Topic::$topic,
            name: $name,
            length: $length,
            meaning: $meaning,
        },)*)*];
    };
}

terms! {
    Material {
        Material "material" 5 "Pawn, knight, bishop, rook, queen."
        BishopPair "bishop-pair" 1 "Two bishops or more."
    }
    Squares {
        PawnSquares "pawn-squares" 64 "From a8 to h1 for White, mirrored when his king is on the queenside."
        KnightSquares "knight-squares" 64 "The same for a knight."
        BishopSquares "bishop-squares" 64 "The same for a bishop."
        RookSquares "rook-squares" 64 "The same for a rook."
        QueenSquares "queen-squares" 64 "The same for a queen."
        KingSquares "king-squares" 64 "The same for the king, who is thus always on the right half."
    }
    Mobility {
        KnightMobility "knight-mobility" 9 "By the squares attacked, less those that enemy pawns guard or own blocked pawns hold."
        BishopMobility "bishop-mobility" 14 "The same for a bishop, who sees through his queen."
        RookMobility "rook-mobility" 15 "The same for a rook, who sees through his queen and rook."
        QueenMobility "queen-mobility" 28 "The same for a queen."
        Tempo "tempo" 1 "Having the move."
    }
    Pieces {
        Outpost "outpost" 2 "Knight, bishop: guarded by a pawn in the enemy half, where no pawn can chase him."
        BehindPawn "behind-pawn" 2 "Knight, bishop: right behind a pawn."
        BadBishop "bad-bishop" 2 "For each own pawn on the bishop's colour: any, and blocked."
        RookFile "rook-file" 2 "A rook on a half-open file, and on an open one."
        FromOwnKing "from-own-king" 4 "Knight to queen, for each step to his own king."
        FromEnemyKing "from-enemy-king" 4 "Knight to queen, for each step to the enemy king."
        Space "space" 1 "Each square that both sides attack and no enemy pawn or second enemy man guards."
    }
    PawnStructure {
        Doubled "doubled" 1 "A pawn with another of his side ahead."
        Isolated "isolated" 2 "No pawn of his side on the next files: on a closed file, and a half-open one."
        Backward "backward" 2 "His neighbours have gone ahead and a pawn guards his next square: closed, half-open."
        Phalanx "phalanx" 8 "Side by side with another, by rank."
        Supported "supported" 8 "Guarded by a pawn, by rank."
        KingToPawns "king-to-pawns" 8 "By the king's distance to the nearest pawn of either side."
    }
    PassedPawns {
        Passed "passed" 8 "By rank."
        Candidate "candidate" 8 "On a half-open file with as many helpers as sentries, by rank."
        PasserOwnKing "passer-own-king" 8 "For each step of his king to the square ahead, by rank."
        PasserEnemyKing "passer-enemy-king" 8 "For each step of the enemy king to the square ahead, by rank."
        PasserBlocked "passer-blocked" 8 "The square ahead is occupied, by rank."
        PasserMayStep "passer-may-step" 8 "The square ahead is empty, and guarded or not attacked, by rank."
        PasserMayRun "passer-may-run" 8 "No enemy holds or attacks a square on his way, by rank."
        PasserRookBehind "passer-rook-behind" 2 "A rook behind him on the file: his own, the enemy's."
        Unstoppable "unstoppable" 1 "The enemy has no piece, and his king is outside the square."
    }
    KingSafety {
        Shelter "shelter" 32 "Each of the three files at the king: by its distance from the edge, then the rank of his nearest pawn."
        Storm "storm" 32 "The same for the nearest enemy pawn."
        BlockedStorm "blocked-storm" 8 "That pawn when it is blocked, by rank."
        OpenKing "open-king" 1 "Each square from which a queen would check, while the enemy has one."
        ZoneAttacks "zone-attacks" 4 "Knight to queen, for each square attacked around the enemy king."
        WeakSquares "weak-squares" 2 "Each attacked square there that at most king or queen guard: without our queen, with her."
        SafeChecks "safe-checks" 8 "Knight to queen can check safely: without our queen, then with her."
        OtherChecks "other-checks" 4 "Knight to queen can check, but not safely."
        Attack "attack" 2 "The square of all this together, since attackers help each other: without our queen, with her."
        Cornering "cornering" 2 "Against a bare king: each step that he is from the centre, and that ours is from him."
    }
    Threats {
        ByPawn "by-pawn" 10 "A pawn attacks a pawn to a queen: with the enemy to move, then with us."
        ByMinor "by-minor" 10 "The same for a knight or bishop, where no pawn guards the victim or he is dearer."
        ByRook "by-rook" 10 "The same for a rook."
        Hanging "hanging" 4 "An unguarded pawn, or piece, is attacked: with the enemy to move, then with us."
        ByPawnPush "by-pawn-push" 1 "A safe pawn move would attack a piece."
    }
    Drawishness {
        Drawish "drawish" 7 "Hundredths taken off a lead. No force to mate; no pawn and a minor piece up at most; the same with one pawn; two pawns; only opposite bishops; those with other pieces; pawns on one wing."
    }
}

/// The number of weights.
pub const WEIGHT_COUNT: usize = STARTS[TERMS.len()];

const STARTS: [usize; TERMS.len() + 1] = {
    let (mut starts, mut index) = ([0; TERMS.len() + 1], 0);
    while index < TERMS.len() {
        starts[index + 1] = starts[index] + TERMS[index].length;
        index += 1;
    }
    starts
};

impl Term {
    /// The index of its first weight.
    #[inline(always)]
    pub const fn start(self) -> usize {
        STARTS[self as usize]
    }
}

impl TermInfo {
    pub fn indices(&self) -> std::ops::Range<usize> {
        self.term.start()..self.term.start() + self.length
    }
}
