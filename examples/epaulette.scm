;;; A new motif: the epaulette mate, where the king's own rooks sit on his shoulders.
;;;
;;;   stratagem test examples/epaulette.scm
;;;   stratagem explain --load examples/epaulette.scm "3rkr2/8/8/8/8/Q6Q/8/4K3 w"

(define-pattern (epaulettes ?king ?left ?right)
  "Their king stands on his home rank with a rook on each side."
  (their-king ?king) (= (rank ?king) 8)
  (adjacent ?king ?left) (theirs ?left) (rook ?left) (= (rank ?left) 8)
  (adjacent ?king ?right) (theirs ?right) (rook ?right) (= (rank ?right) 8)
  (< (file ?left) (file ?right)))

(define-rule epaulette-mate
  "Put the queen two squares in front of a king whose rooks take away his flights."
  #:when ((epaulettes ?king ?left ?right)
          (our-move ?queen ?to) (queen ?queen)
          (= (file ?to) (file ?king)) (= (rank ?to) 6))
  #:plan ((move ?queen ?to))
  #:gain mate
  #:weight 12
  #:motif epauletteMate
  #:say "mates: {?left} and {?right} take the king's last squares"
  #:example ("3rkr2/8/8/8/8/7Q/8/4K3 w" "Qe6")
  #:near-miss "3rk1r1/8/8/8/8/7Q/8/4K3 w")
