;;; Basic pawn patterns

(define-pattern (our-pawn ?pawn) "A pawn of ours."
  (ours ?pawn) (pawn ?pawn))

(define-pattern (their-pawn ?pawn) "A pawn of theirs."
  (theirs ?pawn) (pawn ?pawn))

(define-pattern (clear-run ?square)
  "No pawn of theirs stands in front of the square, on its file or the two beside it."
  (not (their-pawn ?stopper)
       (> (rank ?stopper) (rank ?square))
       (<= (abs (- (file ?stopper) (file ?square))) 1)))

(define-pattern (passed-pawn ?pawn) "A pawn of ours that no pawn of theirs can stop."
  (our-pawn ?pawn) (clear-run ?pawn))

(define-pattern (isolated-pawn ?pawn) "A pawn of ours with none of ours on the files beside it."
  (our-pawn ?pawn)
  (not (our-pawn ?other) (= (abs (- (file ?other) (file ?pawn))) 1)))

(define-pattern (promoting ?pawn ?to) "A move of ours that promotes."
  (our-pawn ?pawn) (= (rank ?pawn) 7) (can-move ?pawn ?to))
