;;; Pawn structure
;;; Its weaknesses, its strengths, and the squares and files that it leaves.

(define-pattern (neighbours ?square ?other) "The two squares are on adjacent files."
  (= (abs (- (file ?square) (file ?other))) 1))

(define-pattern (same-wing ?square ?other) "The two squares are both on the queenside or both on the kingside."
  (or (and (<= (file ?square) d) (<= (file ?other) d)) (and (>= (file ?square) e) (>= (file ?other) e))))

(define-pattern (central-file ?square) "The square is on the d-file or the e-file."
  (>= (file ?square) d) (<= (file ?square) e))

(define-pattern (pawn-backed ?square) "A pawn of ours guards the square."
  (attacks ?pawn ?square) (our-pawn ?pawn))

(define-pattern (can-be-backed ?square) "A pawn of ours guards the square, or could after advancing."
  (our-pawn ?pawn) (could-attack ?pawn ?square))

(define-pattern (hole ?square) "No pawn of theirs guards the square, or could after advancing."
  (not (their-pawn ?pawn) (could-attack ?pawn ?square)))

(define-pattern (outpost ?square) "A hole on our fourth to sixth rank, off the edge, that a pawn of ours guards."
  (our-pawn ?pawn) (attacks ?pawn ?square) (>= (rank ?square) 4) (<= (rank ?square) 6)
  (> (file ?square) a) (< (file ?square) h) (hole ?square))

(define-pattern (clear-file ?square) "We have no pawn on the file of the square."
  (not (our-pawn ?pawn) (= (file ?pawn) (file ?square))))

(define-pattern (open-file ?square) "Neither side has a pawn on the file of the square."
  (not (pawn ?pawn) (= (file ?pawn) (file ?square))))

(define-pattern (doubled-pawn ?pawn) "A pawn of ours with another of ours on its file."
  (our-pawn ?pawn) (our-pawn ?other) (distinct ?other ?pawn) (= (file ?other) (file ?pawn)))

(define-pattern (backward-pawn ?pawn)
  "A pawn of ours whose neighbours have all gone past it, and whose next square a pawn of theirs guards."
  (our-pawn ?pawn) (next-square ?pawn ?next) (pawn-guarded ?next)
  (not (our-pawn ?other) (neighbours ?other ?pawn) (<= (rank ?other) (rank ?pawn)))
  (not (isolated-pawn ?pawn)))

(define-pattern (hanging-pawns ?pawn ?other)
  "Two pawns of ours abreast in the centre, with no neighbours, and none of theirs on their files."
  (our-pawn ?pawn) (>= (rank ?pawn) 4) (>= (file ?pawn) c) (<= (file ?pawn) e)
  (adjacent ?pawn ?other) (our-pawn ?other) (= (rank ?other) (rank ?pawn)) (> (file ?other) (file ?pawn))
  (not (our-pawn ?third) (or (= (file ?third) (- (file ?pawn) 1)) (= (file ?third) (+ (file ?other) 1))))
  (for-them (clear-file ?pawn) (clear-file ?other)))

(define-pattern (blocked-pawn ?pawn) "A pawn of either side with an enemy pawn right in front of it."
  (pawn ?pawn) (next-square ?pawn ?front) (pawn ?front) (next-square ?front ?pawn))

(define-pattern (chain-base ?base ?head) "A pawn of ours that no pawn guards, and that guards a blocked pawn."
  (our-pawn ?base) (attacks ?base ?head) (our-pawn ?head) (blocked-pawn ?head) (not (pawn-backed ?base)))

(define-measure (wing-lead ?square) "Our number of pawns minus theirs on the wing of the square."
  (- (count ?pawn (our-pawn ?pawn) (same-wing ?pawn ?square)) (count ?pawn (their-pawn ?pawn) (same-wing ?pawn ?square))))

(define-pattern (candidate-pawn ?pawn)
  "A candidate passed pawn of ours: no pawn is ahead on its file, and it has at least as many helpers as sentries."
  (our-pawn ?pawn) (not (ahead ?pawn ?other) (pawn ?other)) (not (clear-run ?pawn))
  (>= (count ?helper (our-pawn ?helper) (neighbours ?helper ?pawn))
      (count ?sentry (could-attack ?pawn ?sentry) (their-pawn ?sentry))))

(define-pattern (lever ?pawn ?to ?target) "On ?to, further up its file, our pawn would attack one of theirs."
  (our-pawn ?pawn) (ahead ?pawn ?to) (would-attack ?pawn ?to ?target) (their-pawn ?target))

(define-pattern (free-road ?pawn ?to) "The square is ahead of the pawn, and the path up to and including it is empty."
  (ahead ?pawn ?to) (empty ?to) (not (between ?pawn ?to ?man) (man ?man)))

(define-pattern (lasting-weakness ?pawn)
  "A pawn of theirs that no pawn of theirs can come to guard, and that is isolated, backward or has advanced."
  (their-pawn ?pawn) (hole ?pawn) (for-them (or (isolated-pawn ?pawn) (backward-pawn ?pawn) (>= (rank ?pawn) 3))))
