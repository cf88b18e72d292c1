;;; The windmill
;;; A rook gives a discovered check, takes something, comes back with check, and does it again.
;;;
;;;   stratagem review --load examples/windmill.scm examples/classics.pgn --game 1

(define-rule windmill
  "Check with a rook so that the king steps into a bishop's line, and then take with discovered checks."
  #:when ((ours ?rook) (rook ?rook) (our-check ?rook ?post) (their-king ?king) (adjacent ?king ?post)
          (ours ?bishop) (bishop ?bishop) (attacks ?bishop ?post)
          (beyond ?bishop ?post ?corner) (adjacent ?king ?corner))
  #:plan ((repeat up-to 4
            (move ?rook ?post #:say "drives the king into the line of {?bishop}")
            (reply ?king ?corner)
            (move ?rook _ #:say "uncovers check")))
  #:motif windmill
  #:idea "{?bishop} guards {?post:square}, so the rook can come back there with check after each capture."
  #:example ("r3rnk1/pb3pp1/3ppB1p/7q/1P1P4/4N1R1/P4PPP/4R1K1 w" "Rxg7+")
  #:near-miss "r3rnk1/pb3pp1/3pp2p/7q/1P1P3B/4N1R1/P4PPP/4R1K1 w")
