;;; The goal player
;;; A one-ply player, after Church and Church. A goal is a few matrices, in which more is better. Each move
;;; is made, and serves the goal whose matrix gains most by it. Each goal puts forward its move of most
;;; merit, which allows for the harm to other goals, and the best of those is played.

(define-values (goal-choices goal-report)
  (let ()
    (define (best-of items worth)
      (foldl (lambda (item best) (if (or (not best) (> (worth item) (worth best))) item best)) #f items))

    ;; The genes: how much each goal counts, and what each square is worth to each role. As declared they change nothing.
    (define goal-genes
      '(("answer a threat" goals/safety) ("win material" goals/material) ("develop" goals/development)
        ("shelter the king" goals/shelter) ("take the centre" goals/centre) ("better the worst man" goals/activity)
        ("press a weakness" goals/pressure) ("attack the king" goals/attack)
        ("push or stop a passed pawn" goals/passers) ("trade when ahead" goals/trades)))

    (define square-genes
      '((pawn goals/pawn-squares) (knight goals/knight-squares) (bishop goals/bishop-squares)
        (rook goals/rook-squares) (queen goals/queen-squares) (king goals/king-squares)))

    (define (emphases) (map (lambda (entry) (list (car entry) (gene (cadr entry)))) goal-genes))

    (define (square-gain position move)
      (let ([squares (gene (cadr (assoc (move-role move) square-genes)) (side-to-move position))])
        (- (symboard-ref squares (move-to move)) (symboard-ref squares (move-from move)))))

    (define (choice position trial)
      "The goal that a move serves, as (goal move merit words)."
      (let* ([move (list-ref trial 0)] [ending (list-ref trial 2)] [gains (list-ref trial 3)]
             [merit (+ (list-ref trial 1) (square-gain position move))])
        (cond [(equal? ending 'checkmate) (list "attack the king" move 1000 "is checkmate")]
              [(check? position) (list "answer a threat" move merit "gets out of check")]
              [(string-contains? (move->san position move) "O-O") (list "shelter the king" move merit "castles")]
              [(> (exchange-value position move) 0) (list "win material" move merit (to-string "comes out ahead on" (move-to move)))]
              [(null? gains) (list "" move merit "")]
              [(move-capture move) (list (caar gains) move merit (to-string "takes the" (move-capture move) "and" (cadar gains)))]
              [else (list (caar gains) move merit (cadar gains))])))

    (define (nominees open)
      (let ([best (best-of open caddr)])
        (if best (cons best (nominees (filter (lambda (other) (not (equal? (car other) (car best)))) open))) '())))

    (define (affordable-moves position)
      (let ([moves (legal-moves position)]) (take moves (min (length moves) (or (nodes-left) (length moves))))))

    (define (choices position)
      (nominees (map (lambda (trial) (choice position trial)) (try-moves position (affordable-moves position) (emphases)))))

    (define (report position words draw)
      (define (line choice)
        (to-string (cadr choice) (if (equal? (car choice) "") "serves no goal" (string-append "to " (car choice) ": " (cadddr choice)))
                   (string-append "(merit " (to-string (exact (round (* 100.0 (caddr choice))))) ")")))
      (define (pictures goal move)
        (list "" (string-append "The matrix for \"" goal "\":") (draw (goal-matrix position goal))
              "" (to-string "What" move "changes in it:") (draw (goal-matrix position goal move))))
      (let* ([all (choices position)]
             [shown (filter (lambda (choice) (and (not (equal? (car choice) "")) (string-contains? (car choice) words))) all)])
        (string-join (append (map line all)
                             (if (null? shown) '("No move serves such a goal most.") (pictures (caar shown) (cadar shown))))
                     "\n")))

    (define (play-by-goals position)
      (let ([all (choices position)])
        (and (not (null? all)) (make-plan position (cadar all) #:aim (caar all) #:say (cadddr (car all))))))

    (for-each (lambda (entry) (register-gene! (cadr entry) 1 #:spread 0.25)) goal-genes)
    (for-each (lambda (entry) (register-gene! (cadr entry) (make-symboard) #:spread 0.15)) square-genes)
    (register-planner! 'goals play-by-goals)
    (values choices report)))
