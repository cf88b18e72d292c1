;;; Patterns for game collections
;;; What players look for with: stratagem find NAME games.pgn

(define-pattern (checkmate ?king ?checker) "We have mated their king."
  (no-legal-move) (their-king ?king) (ours ?checker) (attacks ?checker ?king))

(define-pattern (stalemate ?king) "They are to move, have no legal move, and are not in check."
  (no-legal-move) (not (our-turn)) (their-king ?king) (not (for-them (in-check))))

(define-pattern (isolated-queens-pawn ?pawn)
  "Our isolated pawn is the only pawn on the d-file. A pawn that has just captured does not count yet."
  (our-pawn ?pawn) (= (file ?pawn) d) (not (just-moved ?pawn) (> (last-gain) 0))
  (not (pawn ?other) (distinct ?other ?pawn) (= (file ?other) d))
  (isolated-pawn ?pawn))

(define-pattern (greek-gift ?bishop ?knight)
  "The next move of the game is our bishop's sacrifice on h7, and a knight is ready to come to g5."
  (played ?bishop h7) (ours ?bishop) (bishop ?bishop) (their-pawn h7) (their-king g8)
  (not (safe ?bishop h7)) (our-move ?knight g5) (knight ?knight))

(define-pattern (offer-played ?man ?to)
  "The next move of the game puts our minor or major piece where it loses two pawns or more by static exchange."
  (played ?man ?to) (ours ?man) (piece ?man) (<= (exchange ?man ?to) -2))

(define-pattern (queen-offer-played ?queen ?to)
  "The next move of the game puts our queen where it loses two pawns or more by static exchange."
  (played ?queen ?to) (queen ?queen) (offer-played ?queen ?to))

(define-measure (pawn-lead) "Our number of pawns minus theirs."
  (- (count ?pawn (our-pawn ?pawn)) (count ?pawn (their-pawn ?pawn))))

(define-pattern (only-piece ?man) "The piece is all that we have besides the king and pawns."
  (ours ?man) (piece ?man) (not (ours ?other) (piece ?other) (distinct ?other ?man)))

(define-pattern (rook-ending ?rook ?enemy) "Each side has one rook, and otherwise only its king and pawns."
  (rook ?rook) (only-piece ?rook) (rook ?enemy) (for-them (only-piece ?enemy)))

(define-pattern (rook-ending-a-pawn-up ?rook ?enemy) "We have an extra pawn in a rook ending."
  (rook-ending ?rook ?enemy) (= (pawn-lead) 1))

(define-pattern (opposite-bishops ?bishop ?enemy)
  "Each side has one bishop besides its king and pawns, and the two are on opposite colours."
  (bishop ?bishop) (only-piece ?bishop) (bishop ?enemy) (for-them (only-piece ?enemy))
  (or (and (light ?bishop) (not (light ?enemy))) (and (light ?enemy) (not (light ?bishop)))))

;;; Motifs that have no rule. find has the planner look at each move that such a pattern gives.

(define-pattern (sacrifice-candidate ?man ?to)
  "The move gives up material by static exchange."
  (our-move ?man ?to) (<= (exchange ?man ?to) -2))

(define-pattern (zugzwang-candidate ?man ?to)
  "A move with no check, where they have one piece at most."
  (<= (count ?piece (theirs ?piece) (piece ?piece)) 1) (our-move ?man ?to) (not (checks ?man ?to)))

(define-pattern (perpetualCheck-candidate ?man ?to)
  "A check by the side that is behind."
  (< (balance) -1) (our-check ?man ?to))

;;; Sequences.

(define-pattern (knights-tour ?knight)
  "One knight makes our next five moves, and never goes back to a square."
  (played ?knight _) (ours ?knight) (knight ?knight)
  (each-turn 5 (played ?knight _))
  (each-turn 5 (played ?knight ?to) (not (within-last 8 (same ?knight ?to)))))

(define-measure (files-apart ?square ?other) "The distance in files between two squares."
  (abs (- (file ?square) (file ?other))))

(define-pattern (rook-lift ?rook ?up)
  "In the middlegame a rook leaves our first rank for the third, and soon swings over to the file of their king or one beside it."
  (played ?rook ?up) (ours ?rook) (rook ?rook) (= (rank ?rook) 1) (= (rank ?up) 3) (empty ?up)
  (exists (ours ?queen) (queen ?queen)) (their-king ?king) (> (files-apart ?up ?king) 1)
  (within-next 6 (played ?rook ?over) (empty ?over) (= (rank ?rook) 3) (= (rank ?over) 3) (<= (files-apart ?over ?king) 1)))

(define-pattern (hunted-king ?king)
  "Our next five moves are checks, which drive their king from its own two ranks into our half."
  (played _ _) (our-turn) (their-king ?king) (>= (rank ?king) 7)
  (plies-later 10 (<= (rank ?king) 4))
  (plies-later 1 (each-turn 5 (for-them (in-check)))))

(define-pattern (piece-given ?man ?to)
  "Our next move gives a piece for a pawn or for nothing, and they take it."
  (played ?man ?to) (ours ?man) (piece ?man) (not (piece ?to))
  (plies-later 1 (played _ ?man)))

(define-pattern (two-sacrifices ?man ?to)
  "Our next two moves each give a piece, and both are taken. It starts from level material or better, and our third move does not take back."
  (piece-given ?man ?to) (>= (balance) -1)
  (plies-later 2 (piece-given ?other ?square) (not (plies-later 2 (played _ ?square)))))

(define-pattern (queen-against-pieces)
  "We have the only queen, and they have more pieces than we have."
  (ours ?queen) (queen ?queen) (not (theirs ?other) (queen ?other))
  (> (count ?piece (theirs ?piece) (piece ?piece)) (count ?piece (ours ?piece) (piece ?piece))))

(define-pattern (lasting-queen-imbalance)
  "From here on we have a queen against pieces for ten moves, and did not before the last move."
  (> (last-gain) 0) (queen-against-pieces) (not (plies-earlier 1 (queen-against-pieces)))
  (lasts-for 20 (queen-against-pieces)))
