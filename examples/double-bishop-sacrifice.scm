;;; The double bishop sacrifice
;;; Both bishops are given for the pawns in front of the king, and then a rook comes up to join the queen.
;;;
;;;   stratagem review --load examples/double-bishop-sacrifice.scm examples/classics.pgn --game 3

(define-rule double-bishop-sacrifice
  "Take on h7, check with the queen from the h-file, and take on g7."
  #:when ((their-king g8) (their-pawn h7) (their-pawn g7)
          (our-capture ?first h7) (bishop ?first) (ours ?second) (bishop ?second) (attacks ?second g7)
          (ours ?queen) (queen ?queen) (can-move ?queen h5))
  #:plan ((move ?first h7) (reply _ h7)
          (move ?queen h5 #:say "checks, and sends the king back") (reply _ g8)
          (move ?second g7 #:say "gives the second bishop, for the last pawn in front of the king"))
  #:motif doubleBishopSacrifice
  #:weight 8
  #:idea "Both bishops aim at the king's pawns, and the queen can reach {h5}."
  #:say "gives the first of two bishops for the king's pawns"
  #:example ("r4rk1/1b2bppp/ppq1p3/2ppB2n/5P2/1P1BP3/P1PPQ1PP/R4RK1 w" "Bxh7+")
  #:near-miss "r4rk1/1b2bppp/ppq1p3/2ppB2n/5P2/1P1BP3/P1PP2PP/R2RQ1K1 w")
