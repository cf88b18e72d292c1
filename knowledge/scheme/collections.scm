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
