;;; What players look for in a collection of games: stratagem find NAME games.pgn

(define-pattern (checkmate ?king ?checker) "We have mated their king."
  (no-legal-move) (their-king ?king) (ours ?checker) (attacks ?checker ?king))

(define-pattern (stalemate ?king) "They are to move, have no move, and are not in check."
  (no-legal-move) (not (our-turn)) (their-king ?king) (not (for-them (in-check))))

(define-pattern (isolated-queens-pawn ?pawn)
  "Our only pawn on the d-file has no neighbour, and no pawn of theirs faces it. One that has just taken does not count yet."
  (our-pawn ?pawn) (= (file ?pawn) d) (not (just-moved ?pawn) (> (last-gain) 0))
  (not (pawn ?other) (distinct ?other ?pawn) (= (file ?other) d))
  (isolated-pawn ?pawn))

(define-pattern (greek-gift ?bishop ?knight)
  "The game goes on with a bishop's sacrifice on h7, and a knight is ready to come to g5."
  (played ?bishop h7) (ours ?bishop) (bishop ?bishop) (their-pawn h7) (their-king g8)
  (not (safe ?bishop h7)) (our-move ?knight g5) (knight ?knight))

(define-pattern (offer-played ?man ?to)
  "The game goes on with a move of ours that can lose two pawns' worth or more on its square."
  (played ?man ?to) (ours ?man) (piece ?man) (<= (exchange ?man ?to) -2))

(define-pattern (queen-offer-played ?queen ?to) "The game goes on with an offer of our queen."
  (played ?queen ?to) (queen ?queen) (offer-played ?queen ?to))

(define-measure (pawn-lead) "How many more pawns we have than they."
  (- (count ?pawn (our-pawn ?pawn)) (count ?pawn (their-pawn ?pawn))))

(define-pattern (only-piece ?man) "We have one piece, beside the king and pawns."
  (ours ?man) (piece ?man) (not (ours ?other) (piece ?other) (distinct ?other ?man)))

(define-pattern (rook-ending ?rook ?enemy) "Each side's only piece is a rook."
  (rook ?rook) (only-piece ?rook) (rook ?enemy) (for-them (only-piece ?enemy)))

(define-pattern (rook-ending-a-pawn-up ?rook ?enemy) "We have an extra pawn in a rook ending."
  (rook-ending ?rook ?enemy) (= (pawn-lead) 1))

(define-pattern (opposite-bishops ?bishop ?enemy)
  "Each side's only piece is a bishop, and the two move on different colours."
  (bishop ?bishop) (only-piece ?bishop) (bishop ?enemy) (for-them (only-piece ?enemy))
  (or (and (light ?bishop) (not (light ?enemy))) (and (light ?enemy) (not (light ?bishop)))))
