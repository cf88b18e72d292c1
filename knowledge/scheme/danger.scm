;;; Definitions that steer the planner
;;; The planner asks for danger, sure-gain, menace, short-of-moves, sharpness, calm and quiet-merit by name.

(define-pattern (tied-down ?man)
  "Our piece cannot simply step away: it has no safe move, or it shields a piece that would then be lost."
  (or (not (can-flee ?man))
      (and (for-them (lined-up ?slider ?man ?back)) (> (loss-without ?back ?man) 0))))

;; A single attack on a piece that can step away is no danger, and needs no search.
(define-measure (danger)
  "A static estimate of what the side to move stands to lose, in pawns, or 100 for a mate. If that is
   more than the side can spare, the planner looks for the threat with a null move before it stands pat."
  (if (for-them (mating-move ?man ?to))
      100
      (max (if (for-them (promoting ?pawn ?to)) 8 0)
           (most (max (if (tied-down ?victim) (loss ?victim) 0)
                      (most (min (loss ?victim) (loss ?other))
                            (ours ?other) (distinct ?other ?victim) (hanging ?other)))
                 (ours ?victim) (hanging ?victim)))))

(define-measure (sure-gain)
  "What the side to move wins by a capture, minus what it then leaves hanging. The planner trusts this
   without a search where the opponent has no depth left."
  (most (- (exchange ?man ?victim)
           (most (loss-if ?man ?victim ?other)
                 (ours ?other) (distinct ?other ?man) (exists (guards _ ?other)) (not (king ?other))))
        (our-capture ?man ?victim) (> (exchange ?man ?victim) 0)
        (not (for-them (or (promoting _ _) (mating-move _ _))))))

(define-pattern (menace ?enemy ?square)
  "A threat of theirs that can be seen without a search: a mate, a promotion or a winning capture, in order
   of square. In its PUCT search the planner shows the first three to the defence rules, which saves a null move."
  (or (for-them (mating-move ?enemy ?square))
      (for-them (promoting ?enemy ?square))
      (and (ours ?square) (hanging ?square) (theirs ?enemy) (can-move ?enemy ?square) (> (exchange ?enemy ?square) 0))))

(define-measure (short-of-moves)
  "1 if the side to move has only king and pawn moves, and so may be in zugzwang. The planner then
   requires a move of it before it may stand pat."
  (if (and (ours ?man) (piece ?man) (can-move ?man _)) 0 1))

(define-measure (sharpness)
  "The percentage of the planner's nodes that goes to the tactical search, where a glance has not settled the move.
   The rest goes to the PUCT search, which then chooses. At 100 a clear win by the tactical search is played at once."
  55)

(define-measure (calm)
  "In percent, how far the strategic policy and evaluation take over where no combination is likely.
   It falls with fewer pieces, since the manoeuvres and the static evaluation know endings better."
  (min 95 (+ 25 (* 15 (count ?piece (piece ?piece))))))

(define-measure (centrality ?square) "How central the square is, from 0 in a corner to 6 in the centre."
  (+ (min (- (file ?square) 1) (- 8 (file ?square)))
     (min (- (rank ?square) 1) (- 8 (rank ?square)))))

(define-measure (quiet-merit ?man ?to)
  "The move-ordering score where no plan applies: safe moves first, and of those the ones that
   castle, develop and centralise."
  (+ (* 20 (min 0 (exchange ?man ?to)))
     (* 10 (min 9 (loss ?man)))
     (if (and (king ?man) (not (ending)))
         (if (= (distance ?man ?to) 2) 8 -8)
         (- (centrality ?to) (centrality ?man)))
     (if (and (= (value ?man) 3) (= (rank ?man) 1)) 2 0)
     (if (and (pawn ?man) (ending)) (rank ?to) 0)
     (if (queen ?man) -3 0)))
