;;; The Greek gift
;;; An example of a new motif.
;;;
;;;   stratagem test examples/greek-gift.scm
;;;   stratagem explain --mode plans --nodes 1000 --load examples/greek-gift.scm FEN

(define-pattern (bare-h7 ?king)
  "Their king has castled short, and is the only guard of the pawn on h7."
  (their-king ?king) (same ?king g8) (their-pawn h7) (sole-guard ?king h7))

(define-rule greek-gift
  "Give the bishop on h7, check with the knight, and bring the queen to the h-file."
  #:when ((bare-h7 ?king)
          (our-move ?bishop h7) (bishop ?bishop)
          (our-move ?knight g5) (knight ?knight) (safe ?knight g5)
          (ours ?queen) (queen ?queen) (aims-at ?queen h5))
  #:plan ((move ?bishop h7) (reply ?king h7)
          (move ?knight g5 #:say "checks, and opens the queen's way to h5")
          (either ((reply ?king g8) (move ?queen h5 #:say "threatens mate on h7"))
                  (reply any)))
  #:weight 10
  #:motif greekGift
  #:idea "Only the king guards h7, and {?knight} and the queen are ready to follow."
  #:say "tears open the king's shelter"
  #:example ("r1bq1rk1/pp1n1ppp/2n1p3/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ" "Bxh7+")
  #:near-miss "r1bq1rk1/pp3ppp/2n1pn2/3pP3/1b1P4/2NB1N2/PP3PPP/R1BQK2R w KQ")
