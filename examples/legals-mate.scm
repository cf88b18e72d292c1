;;; Légal's mate
;;; A knight ignores its pin, and if the queen is taken, the minor pieces mate.
;;;
;;;   stratagem review --load examples/legals-mate.scm examples/classics.pgn --game 2

(define-rule legals-mate
  "With a knight on e5, the bishop checks on f7, and the other knight mates on d5."
  #:when ((ours e5) (knight e5) (their-king e8) (our-capture ?bishop f7) (bishop ?bishop)
          (our-move ?knight d5) (knight ?knight))
  #:plan ((move ?bishop f7) (reply _ e7) (move ?knight d5 #:say "mates with three minor pieces"))
  #:gain mate
  #:motif legalsMate
  #:say "drives the king to {e7}"
  #:example ("rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/2N5/PPPP1PPP/R1BbK2R w KQkq" "Bxf7+")
  #:near-miss "rn1qkbnr/ppp2p1p/3p2p1/4N3/2B1P3/8/PPPP1PPP/RNBbK2R w KQkq")
