;;; Goals that attacks need
;;; The rules of preparation.scm bring them about.

(define-goal (off-duty ?guard ?square)
  "Their piece does not guard the square."
  #:when ((man ?guard) (not (attacks ?guard ?square)))
  #:obstacle "{?guard} guards {?square}")

(define-goal (stands-on ?man ?square)
  "Their piece stands on the square."
  #:when ((man ?man) (same ?man ?square))
  #:obstacle "the {?man:role} is on {?man:square}")

(define-goal (reaches ?man ?square)
  "Our piece can move to the square."
  #:when ((can-move ?man ?square))
  #:obstacle "{?man} cannot reach {?square} yet")

(define-goal (backed-up ?man ?square)
  "Another piece of ours attacks the square, or would once the given piece has gone there."
  #:when ((ours ?man) (ours ?other) (distinct ?other ?man)
          (or (attacks ?other ?square) (x-rays ?other ?man ?square)))
  #:obstacle "no other piece covers {?square}")
