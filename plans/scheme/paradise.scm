;;; PARADISE
;;; A planner whose whole control is Scheme, after David Wilkins's PARADISE and Steven Edwards's Symbolic.
;;; Knowledge sources post concepts, the planner makes plans of them, and a best-first search tries to prove
;;; a target of material. docs/planners.md walks through it. Prices and costs are in bits of surprise.

(let ()
  ;;; Parameters. Most were chosen on puzzles; those of the hunt also on a mate in ten.

  (define mate 100)                     ; The target that only checkmate reaches.
  (define hopeless 1000.0)

  (define least-price 0.4)              ; So that no line is endless.
  (define forcing-share 0.5)            ; Of the bits of a check.
  (define shortfall-price 2.0)          ; For a move that does not hope to win enough.
  (define unproposed-price 8.0)         ; For a move that no rule proposes.
  (define plan-discount 1.0)            ; For the first move of a plan.
  (define step-price 1.0)               ; The most that a plan's later move costs.
  (define repair-price 2.5)             ; Beyond that of the move that failed.
  (define failure-cost 4.0)             ; At which a move counts as refuted.
  (define reply-cost 0.5)               ; Of a reply that has not been tried.
  (define threat-cost 1.5)              ; Of a threat that has not been shown.

  (define defenders-credit 3.0)         ; What the defence may spend along one line.
  (define reply-share 0.7)              ; Of the bits of a reply.
  (define deepest-debt 6.0)             ; Past which it gets no reply for nothing.
  (define free-replies 2)
  (define evasion-slack 4.0)            ; Its extra credit in check.

  (define check-share 0.3)              ; In a hunt for mate: of the bits of a check,
  (define dearest-check 1.0)            ; the most that a first one costs,
  (define cover-price 0.5)              ; the price of closing the net,
  (define quiet-price 1.5)              ; what any other quiet move adds,
  (define width-cost 0.2)               ; the cost of each doubling of the replies,
  (define dearest-defence 7.0)          ; and the unlikeliest defence that is answered.
  (define heavy-fire 5)                 ; The attacks around a king that make a long hunt worth while.

  (define glancing-patience 1.0)        ; The highest cost that is followed up: in any hunt,
  (define hunting-patience 3.0)         ; in a long one,
  (define first-patience 14.0)          ; for a gain,
  (define second-patience 7.0)          ; for more where that does not decide the game,
  (define later-patience 2.0)           ; for more where it does,
  (define holding-patience 9.0)         ; and for keeping what we have.
  (define most-effort 500)              ; In nodes, for one target.

  ;;; The tree.

  ;; The balance is our material, and last is the option that led here. The fields of the second line are
  ;; worked out when they are first needed, and those of the third again for each target.
  (struct node (position tracker ours? balance credit last parent
                plans children attacks defences repaired
                target options cost) #:mutable)

  ;; A move, or #f for a pass. The proposal is what the rules see in it, and the plan is one of ours.
  (struct option (move price proposal plan))

  (define passing (option #f 0 #f #f))

  (define (new-node position tracker ours? credit last parent)
    (let ([balance (* (if ours? 1 -1) (material position (side-to-move position)))])
      (node position tracker ours? balance credit last parent #f '() #f '() '() #f '() 0)))

  (define (child-of at choice)
    (let ([known (assoc (option-move choice) (node-children at))])
      (and known (cdr known))))

  (define (grow! at choice)
    "Makes a move, which is what costs a node."
    (let* ([move (option-move choice)]
           [position (if move (play (node-position at) move) (pass (node-position at)))]
           [credit (- (node-credit at) (if (node-ours? at) 0 (option-price choice)))]
           [child (new-node position (tracker-after (node-tracker at) position) (not (node-ours? at)) credit choice at)])
      (set-node-children! at (cons (cons move child) (node-children at)))))

  (define (our-last-choice at)
    (and (node-parent at) (node-last (node-parent at))))

  (define (follows-pass? at)
    (and (node-parent at) (or (not (option-move (node-last at))) (follows-pass? (node-parent at)))))

  (define (repeats? at)
    (define (among? earlier)
      (and earlier (or (equal? (node-position earlier) (node-position at)) (among? (node-parent earlier)))))
    (among? (node-parent at)))

  (define (best-of worth items)
    (define (better item best)
      (let ([own (worth item)]) (if (and best (<= own (car best))) best (cons own item))))
    (and (pair? items) (cdr (foldl better #f items))))

  ;;; Knowledge sources. Each looks at a node, and posts concepts: a goal, and the reason for it.

  (struct concept (goal reason price))

  (define (us at) (side-to-move (node-position at)))
  (define (them at) (opponent (us at)))
  (define (id-at at square) (tracker-id (node-tracker at) square))
  (define (square-of at id) (tracker-square (node-tracker at) id))
  (define (name-at at square) (format "the ~a on ~a" (role-at (node-position at) square) square))
  (define (their-king at) (car (men (node-position at) (them at) 'king)))

  (define (cramped-king at)
    "Their king cannot move, and a check would be mate but that the king can take the piece that gives it."
    (map (lambda (match)
           (let ([checker (bound match '?checker)] [square (bound match '?square)])
             (concept (list 'cover square (id-at at checker))
                      (format "~a would mate on ~a, if the king could not take it." (name-at at checker) square)
                      cover-price)))
         (matches (node-position at)
                  '((their-king ?king) (not (can-move ?king _)) (adjacent ?king ?square) (our-check ?checker ?square)
                    (not (flight ?checker ?square ?other) (distinct ?other ?square))
                    (taker ?checker ?square ?king) (not (taker ?checker ?square ?guard) (distinct ?guard ?king))))))

  (define (king-under-fire? at)
    (let* ([position (node-position at)] [ring (symboard-spread (men-map position (them at) 'king))])
      (>= (symboard-sum (symboard* ring (attack-map position (us at)))) heavy-fire)))

  (define (loose-pieces at)
    "A piece with no guard falls to a check that attacks it too."
    (let* ([position (node-position at)]
           [pieces (symboard- (men-map position (them at)) (men-map position (them at) 'pawn) (men-map position (them at) 'king))]
           [loose (symboard* pieces (symboard= (attack-map position (them at)) 0) (symboard= (attack-map position (us at)) 0))])
      (map (lambda (square) (concept (list 'win (id-at at square)) (format "Nothing guards ~a." (name-at at square)) #f))
           (symboard->squares loose))))

  (define knowledge-sources (list cramped-king loose-pieces))

  ;;; The planner. A step names its piece by the tracker, so it can be found again after any reply.

  (struct step (piece target words))    ; The target is a square, or the ID of a piece to take.
  (struct plan (steps reason price))    ; One that is under way has no reason, and a price of #f is a discount.

  (define (posts at piece targets)
    "The safe squares that a piece can reach at once, from which it attacks all the targets."
    (let* ([position (node-position at)]
           [sights (apply symboard* (symboard= (distance-map position piece) 1)
                          (map (lambda (target) (vantage-map position piece target)) targets))])
      (if (= (symboard-sum sights) 0) '() (symboard->squares (symboard* sights (safe-map position piece))))))

  (define (for-each-post at pieces targets make)
    (append-map (lambda (piece) (map (lambda (post) (make (id-at at piece) post)) (posts at piece targets)))
                pieces))

  (define (plans-to-cover at square checker)
    "The helper must not be one of those that keep the king in."
    (let* ([position (node-position at)] [net (symboard-spread (men-map position (them at) 'king))])
      (define (is-free? piece) (= 0 (symboard-sum (symboard* net (squares->symboard (attacks-from position piece))))))
      (for-each-post at (filter is-free? (men position (us at))) (list square)
        (lambda (helper post) (list (step helper post (format "covers ~a for the mate" square)) (step checker square ""))))))

  (define (plans-to-win at victim)
    (let ([square (square-of at victim)])
      (for-each-post at (men (node-position at) (us at)) (list square (their-king at))
        (lambda (piece post) (list (step piece post (format "checks, and attacks ~a" (name-at at square))) (step piece victim ""))))))

  (define (plans-to-remove at guard square attempt)
    "The rules know how to remove a guard. Then the move that it spoilt is tried again."
    (map (lambda (proposal) (list (step-of at (plan-move proposal)) attempt))
         (proposals (node-position at) #:goal (list 'off-duty (square-of at guard) square))))

  (define (step-of at move)
    (step (id-at at (move-from move)) (move-to move) ""))

  (define planners (hash 'cover plans-to-cover 'win plans-to-win 'remove plans-to-remove))

  (define (plans-for at idea)
    (let ([goal (concept-goal idea)])
      (map (lambda (steps) (plan steps (concept-reason idea) (concept-price idea)))
           (apply (hash-ref planners (car goal)) (cons at (cdr goal))))))

  (define (plan-under-way at)
    (let* ([last (our-last-choice at)] [earlier (and last (option-plan last))])
      (if (and earlier (pair? (cdr (plan-steps earlier))))
          (list (plan (cdr (plan-steps earlier)) #f step-price))
          '())))

  (define (plans-at at)
    (unless (node-plans at)
      (let ([concepts (if (check? (node-position at)) '() (append-map (lambda (source) (source at)) knowledge-sources))])
        (set-node-plans! at (append (plan-under-way at) (append-map (lambda (idea) (plans-for at idea)) concepts)))))
    (node-plans at))

  (define (move-of at next)
    "The legal move that makes a step now, if there is one."
    (let ([from (square-of at (step-piece next))]
          [to (if (symbol? (step-target next)) (step-target next) (square-of at (step-target next)))])
      (and from to (find-move (node-position at) (format "~a~a" from to)))))

  ;;; Causality: a failure says what caused it, and that becomes a concept.

  (define (cause-of at choice reply)
    "A piece that takes the one that we moved is a guard to be removed."
    (let* ([move (option-move choice)] [square (move-to move)])
      (and (equal? (move-to reply) square) (not (move-promotion move))
           (concept (list 'remove (id-at at (move-from reply)) square (step-of at move))
                    (format "~a aims at ~a, where ~a would take it." (name-at at (move-from move)) square (name-at at (move-from reply)))
                    (+ (option-price choice) repair-price)))))

  (define (repair! at choice target)
    "Adds plans that would make a refuted move work. Each move is repaired once."
    (let* ([child (child-of at choice)] [toughest (and child (toughest-reply child target))])
      (when (and toughest (option-move toughest) (child-of child toughest) (not (option-plan choice))
                 (>= (cost child target) failure-cost) (not (member (option-move choice) (node-repaired at))))
        (set-node-repaired! at (cons (option-move choice) (node-repaired at)))
        (let ([cause (cause-of at choice (option-move toughest))])
          (when cause
            (set-node-plans! at (append (plans-at at) (plans-for at cause)))
            (set-node-target! at #f))))))

  ;;; Our options.

  (define (bits proposal)
    (- (log (max (plan-prior proposal) 1e-6) 2)))

  (define (attacks-at at)
    (unless (node-attacks at)
      (let ([last (our-last-choice at)] [position (node-position at)])
        (set-node-attacks! at (if (node-parent at)
                                  (survey position #:after (and last (option-proposal last)))
                                  (survey position)))))
    (node-attacks at))

  (define (gives-check? at proposal)
    (ends-with? (move->san (node-position at) (plan-move proposal)) "+"))

  (define (hunting-price at proposal)
    (let ([price (* check-share (bits proposal))])
      (cond [(< (bits proposal) 1) price]
            [(not (gives-check? at proposal)) (+ (bits proposal) quiet-price)]
            [(node-parent at) price]
            [else (min price dearest-check)])))

  (define (attack-price at proposal target)
    (let ([gain (plan-gain proposal)] [shortfall (- target (node-balance at))])
      (cond [(= target mate) (hunting-price at proposal)]
            [(gives-check? at proposal) (+ least-price (* forcing-share (bits proposal)))]
            [(and gain (< gain shortfall)) (+ least-price (bits proposal) shortfall-price)]
            [else (+ least-price (bits proposal))])))

  (define (with-plan at own options)
    "A plan makes its move cheaper, and adds one that no rule has proposed."
    (let* ([move (move-of at (car (plan-steps own)))]
           [known (and move (find (lambda (other) (equal? (option-move other) move)) options))]
           [usual (if known (option-price known) unproposed-price)]
           [price (max least-price (if (plan-price own) (min usual (plan-price own)) (- usual plan-discount)))])
      (if (and move (or (not known) (not (option-plan known))))
          (cons (option move price (and known (option-proposal known)) own) (remove (lambda (other) (eq? other known)) options))
          options)))

  (define (priced proposals price)
    (map (lambda (proposal) (option (plan-move proposal) (+ 0.1 (price proposal)) proposal #f)) proposals))

  (define (attacking-options at target)
    (foldl (lambda (own options) (with-plan at own options))
           (priced (attacks-at at) (lambda (proposal) (attack-price at proposal target)))
           (plans-at at)))

  (define (our-options at target)
    "With the target in hand and nothing to fear there are none: it is reached."
    (let ([position (node-position at)] [spare (- (node-balance at) target)] [pressed (lambda (proposal) (/ (bits proposal) 2))])
      (cond [(< spare 0) (attacking-options at target)]
            [(check? position) (priced (attacks-at at) pressed)]
            [(not (node-parent at)) (priced (survey position #:for 'manoeuvre) bits)]
            [(> (measure position 'danger) spare) (priced (survey position #:for 'manoeuvre #:after #f) pressed)]
            [else 'reached])))

  ;;; Their options.

  (define (reply proposal)
    (option (plan-move proposal) (+ least-price (* reply-share (bits proposal))) proposal #f))

  (define (affordable at replies slack free?)
    "The replies that the defence has credit for, and a few that it gets for nothing."
    (let-values ([(paid others) (partition (lambda (choice) (<= (option-price choice) (+ (node-credit at) slack))) replies)])
      (let ([free (if (< (node-credit at) (- deepest-debt)) '() (filter free? others))])
        (append paid (take free (min (length free) (max 0 (- free-replies (length paid)))))))))

  (define (defences-at at passed target)
    "The rules are shown the line that a pass allows, and propose what meets it."
    (let* ([threat (proof passed target)] [known (assoc (plan-move threat) (node-defences at))])
      (unless known
        (set-node-defences! at (cons (cons (plan-move threat) (map reply (survey (node-position at) #:against threat #:after #f)))
                                     (node-defences at))))
      (cdr (or known (car (node-defences at))))))

  (define (answers at replies target slack)
    "The likeliest reply to a check or a threat, and those others that must be answered."
    (cond [(null? replies) (list passing)]
          [(< target mate) (cons (car replies) (affordable at (cdr replies) slack (lambda (_) #t)))]
          [(check? (node-position at)) replies]
          [else (cons (car replies) (filter (lambda (choice) (<= (option-price choice) dearest-defence)) (cdr replies)))]))

  (define (their-options at target)
    "Where we are short of the target, a pass shows what we threaten. A threat has no quiet move in it."
    (let* ([position (node-position at)] [spare (- (node-balance at) target)] [passed (child-of at passing)])
      (define (regains? choice) (> (exchange-value position (option-move choice)) spare))
      (cond [(check? position) (answers at (map reply (attacks-at at)) target evasion-slack)]
            [(>= spare 0) (affordable at (map reply (attacks-at at)) 0 regains?)]
            [(follows-pass? at) 'missed]
            [(and passed (= (cost passed target) 0)) (answers at (defences-at at passed target) target 1)]
            [else (list passing)])))

  ;;; The search: always the line that is cheapest to prove, against the reply that is toughest.

  (define (option-cost at choice target)
    (let* ([child (child-of at choice)] [rest (and child (cost child target))])
      (cond [(not (node-ours? at)) (or rest (if (or (option-move choice) (= target mate)) reply-cost threat-cost))]
            [(not rest) (option-price choice)]
            [(= rest 0) 0]
            [(= target mate) rest]      ; In a hunt, what has been paid is forgotten, so that it goes deep.
            [else (+ (option-price choice) rest)])))

  (define (cheapest-move at target)
    (best-of (lambda (choice) (- (option-cost at choice target))) (node-options at)))

  (define (toughest-reply at target)
    (best-of (lambda (choice) (option-cost at choice target)) (node-options at)))

  (define (result at)
    "What a finished game is worth to us, or #f."
    (let ([ending (and (node-parent at) (or (game-over (node-position at)) (repeats? at)))])
      (and ending (if (equal? ending 'checkmate) (if (node-ours? at) (- mate) mate) 0))))

  (define (estimate at target)
    (let* ([costs (map (lambda (choice) (option-cost at choice target)) (node-options at))] [worst (foldl max 0 costs)])
      (cond [(node-ours? at) (foldl min hopeless costs)]
            [(and (> worst 0) (= target mate)) (+ worst (* width-cost (log (length costs) 2)))]
            [else worst])))

  (define (assess! at target)
    (let* ([final (result at)]
           [options (cond [final (if (>= final target) 'reached 'missed)]
                          [(node-ours? at) (our-options at target)]
                          [else (their-options at target)])])
      (set-node-target! at target)
      (set-node-options! at (if (list? options) options '()))
      (set-node-cost! at (cond [(list? options) (estimate at target)] [(equal? options 'reached) 0] [else hopeless]))))

  (define (cost at target)
    "An estimate of what it takes to prove that a node reaches the target. At 0 it is proved."
    (unless (equal? (node-target at) target) (assess! at target))
    (node-cost at))

  (define (deepen! at target)
    (let* ([choice (if (node-ours? at) (cheapest-move at target) (toughest-reply at target))]
           [child (child-of at choice)])
      (if child (deepen! child target) (grow! at choice))
      (when (and (node-ours? at) (< target mate)) (repair! at choice target))
      (if (and (option-move choice) (node-target at))
          (set-node-cost! at (estimate at target))
          (assess! at target))))

  (define reserve (box 0))              ; In seconds, for telling the proof.

  (define (may-go-on?)
    (and (> (or (nodes-left) 1) 0) (> (or (time-left) 1) (unbox reserve))))

  (define (proves? root target patience [effort 0])
    (cond [(= (cost root target) 0) #t]
          [(and (<= (cost root target) patience) (< effort most-effort) (may-go-on?))
           (deepen! root target)
           (proves? root target patience (+ effort 1))]
          [else #f]))

  ;;; A proof, as a tree of plans for the engine to check and tell.

  (define (made-options at target)
    (cost at target)
    (filter (lambda (choice) (and (option-move choice) (child-of at choice))) (node-options at)))

  (define (merit at choice target)
    "Of equal moves each side takes the likelier."
    (+ (worth (child-of at choice) target) (* (if (node-ours? at) -0.01 0.01) (option-price choice))))

  (define (proved-moves at target)
    (filter (lambda (choice) (= (option-cost at choice target) 0)) (made-options at target)))

  (define (winning-move at target)
    (best-of (lambda (choice) (merit at choice target)) (proved-moves at target)))

  (define (mating? value) (> value (/ mate 2)))

  (define (standing at target)
    "What a node is worth if nobody moves on, less what one board shows to be at stake."
    (if (or (< (node-balance at) target) (check? (node-position at)))
        mate
        (max target (- (node-balance at) (measure (node-position at) (if (node-ours? at) 'danger 'sure-gain))))))

  (define (worth at target)
    "The material that a proved node is sure of. A mate is worth half a point less for each ply."
    (define (after choice) (let ([later (worth (child-of at choice) target)]) (if (mating? later) (- later 1/2) later)))
    (let ([own (if (node-ours? at) (proved-moves at target) '())])
      (cond [(result at) (result at)]
            [(pair? own) (apply max (map after own))]
            [else (let ([least (foldl min (standing at target) (map after (made-options at target)))])
                    (if (< least mate) least (min target (- mate 1))))])))

  (define (replies at target)
    (define (tell choice)
      (let ([answer (proof (child-of at choice) target)])
        (make-plan (node-position at) (option-move choice) #:then (if answer (list answer) '()))))
    (map tell (sort (made-options at target) (lambda (one other) (< (merit at one target) (merit at other target))))))

  (define (claim-for at value)
    (cond [(mating? value) (list 'mate (exact (ceiling (- mate value))))]
          [(> value (node-balance at)) (list 'material (- value (node-balance at)))]
          [else #f]))

  (define (is-followed? at choice target)
    "Whether the proof goes on with a plan's next step. Only then are its words true."
    (any (lambda (reply)
           (let* ([next (child-of (child-of at choice) reply)] [answer (winning-move next target)])
             (and answer (option-plan answer) (not (plan-reason (option-plan answer))))))
         (made-options (child-of at choice) target)))

  (define (proof at target)
    (let* ([choice (winning-move at target)]
           [own (and choice (option-plan choice))]
           [is-told (and own (plan-reason own) (is-followed? at choice target))])
      (and choice
           (make-plan (node-position at) (option-move choice)
                      #:say (if is-told (step-words (car (plan-steps own))) "")
                      #:idea (if is-told (plan-reason own) "")
                      #:claim (claim-for at (worth at target))
                      #:then (replies (child-of at choice) target)))))

  ;;; The top: look for a mate; prove a gain, and then a greater; or else keep as much as can be kept.

  (define (hunt root)
    (and (proves? root mate (if (king-under-fire? root) hunting-patience glancing-patience))
         (proof root mate)))

  (define (improve root target patience best)
    (if (proves? root target patience)
        (let ([value (worth root target)] [found (proof root target)] [level (max 0 (node-balance root))])
          (if (> value (+ level 6))
              found
              (improve root (+ value 2) (if (>= value (+ level 2)) later-patience second-patience) found)))
        best))

  (define (hold root)
    (any (lambda (loss)
           (let ([target (- (node-balance root) loss)])
             (and (proves? root target holding-patience) (proof root target))))
         '(0 1 3)))

  (define (likeliest position)
    (let ([moves (map plan-move (survey position #:for 'manoeuvre))])
      (car (append moves (legal-moves position)))))

  (define (paradise position)
    (set-box! reserve (* 0.4 (or (time-left) 0)))
    (let ([root (new-node position (make-tracker position) #t defenders-credit #f #f)])
      (or (hunt root)
          (improve root (+ (node-balance root) 1) first-patience #f)
          (hold root)
          (likeliest position))))

  (register-planner! 'paradise paradise))
