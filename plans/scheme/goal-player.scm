;;; The goal player, after Church and Church. A goal is a few matrices, in which more is better. Each move
;;; is tried for one ply, and serves the goal whose matrices it raises most. Each goal puts forward its
;;; move of most merit, which allows for the harm to other goals, and the best of those is played.

(define-values (add-goal-map! add-goal-term! goal-choices goal-map goal-matrix goal-report)
  (let ([maps (box '())] [terms (box '())] [nothing (make-symboard)])

    (define (enter! registry entry)
      (define (replaced other) (if (equal? (car other) (car entry)) entry other))
      (set-box! registry (if (assoc (car entry) (unbox registry))
                             (map replaced (unbox registry))
                             (append (unbox registry) (list entry)))))

    (define (add-term! name goal words function)
      (define (weight-name phase) (string->symbol (string-append (symbol->string name) phase)))
      (enter! terms (list name goal words function (weight-name ":early") (weight-name ":late"))))

    (define (term-goal term) (list-ref term 1))
    (define (term-words term) (list-ref term 2))
    (define (term-matrix term see) ((list-ref term 3) see))
    (define (term-early term) (list-ref term 4))
    (define (term-late term) (list-ref term 5))

    ;; The maps are drawn as if we were White, and turned back for words and pictures.
    (define (turned board side) (if (equal? side 'white) board (symboard-flip-ranks board)))

    (define (maps-of position side facts)
      "A function that gives each map of a position by name, and the facts of the move that led there."
      (define view (if (equal? side 'white) position (mirror position)))
      (define (seeing known) (lambda (name) (hash-ref known name)))
      (seeing (foldl (lambda (entry known) (hash-insert known (car entry) ((cadr entry) view (seeing known)))) facts (unbox maps))))

    (define (facts from to exchange takes lead ending)
      (hash 'from from 'to to 'exchange exchange 'takes takes 'lead lead 'ending ending))

    (define (standing position)
      (maps-of position (side-to-move position) (facts nothing nothing 0 0 0 #f)))

    (define (after-move position move)
      (let* ([side (side-to-move position)]
             [after (play position move)]
             [mark (lambda (square) (turned (squares->symboard (list square)) side))])
        (maps-of after side (facts (mark (move-from move)) (mark (move-to move)) (exchange-value position move)
                                   (if (move-capture move) (role-value (move-capture move)) 0) (material position side) (game-over after)))))

    (define (earliness position)
      "From 1 with all the pieces on the board to 0 with none."
      (define (worth role) (* (role-value role) (+ (length (men position 'white role)) (length (men position 'black role)))))
      (min 1.0 (/ (apply + (map worth '(knight bishop rook queen))) 62.0)))

    (define (weight-of term early) (+ (* early (weight (term-early term))) (* (- 1 early) (weight (term-late term)))))

    (define (baseline position)
      "Each term with its weight here, and its sum before any move."
      (let ([early (earliness position)] [see (standing position)])
        (map (lambda (term) (list term (weight-of term early) (symboard-sum (term-matrix term see)))) (unbox terms))))

    (define (changes see baseline)
      "Each term whose sum has changed, as (term rise gain)."
      (foldl (lambda (entry found)
               (let ([rise (- (symboard-sum (term-matrix (car entry) see)) (caddr entry))])
                 (if (zero? rise) found (cons (list (car entry) rise (* rise (cadr entry))) found))))
             '() baseline))

    (define (affordable-moves position)
      (let ([moves (legal-moves position)]) (take moves (min (length moves) (or (nodes-left) (length moves))))))

    (define (best-of items worth)
      (foldl (lambda (item best) (if (or (not best) (> (worth item) (worth best))) item best)) #f items))

    (define (leading-term changes)
      "Of the terms with words that a move raises, the one that gains most."
      (let ([best (best-of (filter (lambda (change) (and (term-words (car change)) (> (cadr change) 0) (> (caddr change) 0))) changes) caddr)])
        (and best (car best))))

    (define (told term before after side)
      (let ([change (turned (symboard- (term-matrix term after) (term-matrix term before)) side)])
        (string-replace (term-words term) "~" (symbol->string (symboard-best change)))))

    (define (choice position before baseline move)
      "The goal that a move serves, as (goal move merit words)."
      (let* ([after (after-move position move)]
             [changes (changes after baseline)]
             [merit (apply + (map caddr changes))]
             [term (leading-term changes)])
        (cond [(equal? (after 'ending) 'checkmate) (list "attack the king" move 1000 "is checkmate")]
              [(check? position) (list "answer a threat" move merit "gets out of check")]
              [term (list (term-goal term) move merit (told term before after (side-to-move position)))]
              [else (list "" move merit "")])))

    (define (choices position)
      (define (nominees open)
        (let ([best (best-of open caddr)])
          (if best (cons best (nominees (filter (lambda (other) (not (equal? (car other) (car best)))) open))) '())))
      (let ([before (standing position)] [baseline (baseline position)])
        (nominees (map (lambda (move) (choice position before baseline move)) (affordable-moves position)))))

    (define (goal-sum position goal see)
      (let* ([early (earliness position)]
             [own (filter (lambda (term) (equal? (term-goal term) goal)) (unbox terms))]
             [parts (map (lambda (term) (symboard* (term-matrix term see) (weight-of term early))) own)])
        (turned (apply symboard+ (cons nothing parts)) (side-to-move position))))

    (define (goal-standing position goal) (goal-sum position goal (standing position)))

    (define (goal-change position goal move)
      (let ([legal (find-move position (move->coordinates position move))])
        (symboard- (goal-sum position goal (after-move position legal)) (goal-standing position goal))))

    (define (report position words draw)
      (define (line choice)
        (to-string (cadr choice) (if (equal? (car choice) "") "serves no goal" (string-append "to " (car choice) ": " (cadddr choice)))
                   (string-append "(merit " (to-string (exact (round (* 100.0 (caddr choice))))) ")")))
      (define (pictures goal move)
        (list "" (string-append "The matrix for \"" goal "\":") (draw (goal-standing position goal))
              "" (to-string "What" move "changes in it:") (draw (goal-change position goal move))))
      (let* ([all (choices position)]
             [shown (filter (lambda (choice) (and (not (equal? (car choice) "")) (string-contains? (car choice) words))) all)])
        (string-join (append (map line all)
                             (if (null? shown) '("No move serves such a goal most.") (pictures (caar shown) (cadar shown))))
                     "\n")))

    (define (play-by-goals position)
      (let ([all (choices position)])
        (and (not (null? all)) (make-plan position (cadar all) #:aim (caar all) #:say (cadddr (car all))))))

    (define (measure-moves position)
      (let ([early (earliness position)] [baseline (baseline position)])
        (define (features change)
          (list (list (term-early (car change)) (* (cadr change) early)) (list (term-late (car change)) (* (cadr change) (- 1 early)))))
        (map (lambda (move) (cons move (apply append (map features (changes (after-move position move) baseline))))) (legal-moves position))))

    (register-planner! 'goals play-by-goals)
    (register-scorer! 'goals measure-moves)
    (values (lambda (name function) (enter! maps (list name function))) add-term! choices goal-change goal-standing report)))
