;;; The measures that the explorer itself consults.

(define-pattern (tied-down ?man) "Our man cannot just step away: he is short of squares, or shields another."
  (or (not (can-flee ?man))
      (and (for-them (lined-up ?slider ?man ?back)) (> (loss-without ?back ?man) 0))))

;; A single attack on a man who can step away is no danger, and needs no node to settle.
(define-measure (danger)
  "What the side to move stands to lose, as far as this board shows. If it is more than he can
   spare, the explorer looks for the threat before it lets him rest."
  (if (for-them (mating-move ?man ?to))
      100
      (max (if (for-them (promoting ?pawn ?to)) 8 0)
           (most (max (if (tied-down ?victim) (loss ?victim) 0)
                      (most (min (loss ?victim) (loss ?other))
                            (ours ?other) (distinct ?other ?victim) (hanging ?other)))
                 (ours ?victim) (hanging ?victim)))))

(define-measure (sure-gain)
  "What the side to move wins by a capture, less what he then leaves hanging. The explorer takes
   its word where the opponent has no effort left, and saves the nodes."
  (most (- (exchange ?man ?victim)
           (most (loss-if ?man ?victim ?other)
                 (ours ?other) (distinct ?other ?man) (exists (guards _ ?other)) (not (king ?other))))
        (our-capture ?man ?victim) (> (exchange ?man ?victim) 0)
        (not (for-them (or (promoting _ _) (mating-move _ _))))))

(define-pattern (menace ?enemy ?square)
  "A threat of theirs that this board shows, the gravest first. While it weighs manoeuvres, the
   explorer asks the defence rules about these, and saves the pass."
  (or (for-them (mating-move ?enemy ?square))
      (for-them (promoting ?enemy ?square))
      (and (ours ?square) (hanging ?square) (theirs ?enemy) (can-move ?enemy ?square) (> (exchange ?enemy ?square) 0))))

(define-measure (short-of-moves)
  "1 if the side to move has only king and pawn moves, and so may be in zugzwang. The explorer then
   makes him show a move before it lets him rest."
  (if (and (ours ?man) (piece ?man) (can-move ?man _)) 0 1))

(define-measure (sharpness)
  "The hundredths of the nodes that go on proving a win. If none is clear by then, the rest go on
   weighing manoeuvres, which is what decides most endings."
  (if (<= (count ?piece (piece ?piece)) 4) 30 70))

(define-measure (calm)
  "In hundredths, how far strategy and the balance take over where no combination is likely. With few
   pieces they give way to the manoeuvres and the outlook, which know endings better."
  (min 95 (+ 25 (* 15 (count ?piece (piece ?piece))))))

(define-measure (centrality ?square) "From 0 in a corner to 6 in the centre."
  (+ (min (- (file ?square) 1) (- 8 (file ?square)))
     (min (- (rank ?square) 1) (- 8 (rank ?square)))))

(define-measure (quiet-merit ?man ?to)
  "Orders the moves that are tried where no plan stands: safe ones first, and of those the ones
   that castle, develop and centralise."
  (+ (* 20 (min 0 (exchange ?man ?to)))
     (* 10 (min 9 (loss ?man)))
     (if (and (king ?man) (not (ending)))
         (if (= (distance ?man ?to) 2) 8 -8)
         (- (centrality ?to) (centrality ?man)))
     (if (and (= (value ?man) 3) (= (rank ?man) 1)) 2 0)
     (if (and (pawn ?man) (ending)) (rank ?to) 0)
     (if (queen ?man) -3 0)))
