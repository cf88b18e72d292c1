;;; A planner for territory
;;; An example of a whole planner: take what the rules can win, and otherwise control the most squares.
;;;
;;;   stratagem explain --load examples/territory.scm --mode territory --moves "e4 e5"

(define centre (squares->symboard '(d4 e4 d5 e5)))

(define (territory position side)
  (let ([worth (symboard+ 1 centre (symboard-spread centre) (king-zone-map position (opponent side)))])
    (symboard-sum (symboard* worth (symboard> (control-map position side) 0)))))

(define (score position move)
  (+ (* 100 (exchange-value position move))
     (territory (play position move) (side-to-move position))))

(define (best-move position)
  (define (better move best)
    (let ([scored (cons (score position move) move)])
      (if (or (not best) (> (car scored) (car best))) scored best)))
  (cdr (foldl better #f (legal-moves position))))

(register-planner! 'territory
  (lambda (position)
    (or (explore position #:nodes 300)
        (make-plan position (best-move position) #:say "controls the most squares"))))
