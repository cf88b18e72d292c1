;;; Words for reviews
;;; These rules propose nothing: they are shown a move of the search's principal variation.
;;; Of those that have words for it, the one that is defined last is used.

;;; What a move does by itself, where the line bears out no longer plan.

(define-rule review-runner
  "A passed pawn comes near to queening."
  #:for review
  #:when ((passed-pawn ?pawn) (can-move ?pawn ?to) (empty ?to) (>= (rank ?to) 6) (< (rank ?to) 8) (safe ?pawn ?to))
  #:plan ((move ?pawn ?to))
  #:motif advancedPawn
  #:say "pushes the passed pawn on towards queening"
  #:example ("7k/8/8/1P6/8/8/8/K7 w" "b6")
  #:near-miss "7k/p7/8/1P6/8/8/8/K7 w")

(define-rule review-pin
  "A piece is pinned to the king, or to a more valuable piece that it would pay to take."
  #:for review
  #:when ((our-move ?man ?to) (slider ?man) (empty ?to) (would-line-up ?man ?to ?front ?back) (piece ?front)
          (> (value ?back) (value ?front)) (> (value ?back) (value ?man))
          (or (< (value ?man) (value ?front)) (not (taker ?man ?to ?front)))
          (not (x-rays ?man ?front ?back)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:motif pin
  #:say "pins {?front} to {?back}"
  #:example ("4k3/8/2n5/8/8/8/8/K4B2 w" "Bb5")
  #:near-miss "5k2/8/2n5/8/8/8/8/K4B2 w")

(define-pattern (held-in-line ?front ?pinner ?back)
  "Their piece shields the king, or a piece that our slider would win by taking."
  (lined-up ?pinner ?front ?back) (not (pawn ?back)) (not (king ?front))
  (or (king ?back) (> (loss-without ?back ?front) 0)))

(define-rule review-pinned-target
  "A cheaper piece or pawn attacks a pinned piece."
  #:for review
  #:when ((held-in-line ?front ?pinner ?back) (piece ?front)
          (our-move ?man ?to) (< (value ?man) (value ?front)) (empty ?to)
          (would-attack ?man ?to ?front) (not (attacks ?man ?front)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:motif pin
  #:say "attacks {?front}, which is pinned to {?back}"
  #:example ("4k3/8/5p2/4n3/8/8/5P2/K3R3 w" "f4")
  #:near-miss "3k4/8/5p2/4n3/8/8/5P2/K3R3 w")

(define-rule review-pinned-guard
  "A piece is taken whose only guard is pinned."
  #:for review
  #:when ((held-in-line ?guard ?pinner ?back) (attacks ?guard ?victim) (sole-guard ?guard ?victim)
          (our-capture ?man ?victim) (distinct ?man ?pinner) (distinct ?victim ?back))
  #:plan ((move ?man ?victim))
  #:motif pin
  #:say "takes {?victim}, whose guard on {?guard:square} is pinned to {?back}"
  #:example ("2r3k1/8/2p5/3p4/8/5B2/8/K1R5 w" "Bxd5+")
  #:near-miss "1r4k1/8/2p5/3p4/8/5B2/8/K1R5 w")

(define-rule review-skewer
  "The king or a valuable piece is attacked, with a piece behind it that it would pay to take."
  #:for review
  #:when ((our-move ?man ?to) (slider ?man) (empty ?to) (would-line-up ?man ?to ?front ?back) (piece ?back)
          (> (value ?front) (value ?back)) (> (value ?front) (value ?man))
          (or (> (value ?back) (value ?man)) (loose ?back)) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:motif skewer
  #:say "skewers {?front} and {?back}"
  #:example ("4r3/8/2k5/8/8/8/8/K2B4 w" "Ba4+")
  #:near-miss "5r2/8/2k5/8/8/8/8/K2B4 w")

(define-rule review-discovery
  "A move uncovers a check, or an attack on a piece that it would pay to take."
  #:for review
  #:when ((masked-attack ?slider ?mask ?target) (not (pawn ?target)) (unmasks ?mask ?to ?slider ?target) (empty ?to)
          (or (king ?target) (> (exchange-if ?mask ?to ?slider ?target) 0)))
  #:plan ((move ?mask ?to))
  #:motif discoveredAttack
  #:say "uncovers {?slider} against {?target}"
  #:example ("3q3k/8/8/8/3N4/8/8/K2R4 w" "Nf5")
  #:near-miss "7k/3p4/8/8/3N4/8/8/K2R4 w")

(define-rule review-trap
  "A piece is attacked, and has no safe square."
  #:for review
  #:when ((theirs ?target) (piece ?target) (not (pinned ?target))
          (our-move ?man ?to) (empty ?to) (vantage ?man ?target ?to) (safe ?man ?to) (not (checks ?man ?to))
          (> (loss-if ?man ?to ?target) 0) (cornered-by ?man ?to ?target))
  #:plan ((move ?man ?to))
  #:motif trappedPiece
  #:say "attacks {?target}, which has no safe square"
  #:example ("7k/8/8/8/8/1P6/b1P5/2KR4 w" "Kb2")
  #:near-miss "7k/8/8/8/8/8/b1P5/2KR4 w")

(define-rule review-fork
  "A move attacks two minor or major pieces, or the king and one of them."
  #:for review
  #:when ((our-move ?man ?to) (empty ?to) (would-fork ?man ?to ?first ?second) (piece ?second) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:motif fork
  #:say "forks {?first} and {?second}"
  #:example ("r3k3/8/8/3N4/8/8/8/4K3 w" "Nc7+")
  #:near-miss "r3k3/8/3b4/3N4/8/8/8/4K3 w")

(define-rule review-loose-pawn
  "A pawn is there for the taking."
  #:for review
  #:when ((our-capture ?man ?victim) (pawn ?victim) (> (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:motif loosePawn
  #:say "takes {?victim}"
  #:example ("4k3/8/8/4p3/8/5N2/8/4K3 w" "Nxe5")
  #:near-miss "4k3/8/3p4/4p3/8/5N2/8/4K3 w")

(define-rule review-underguarded-piece
  "A piece has too few guards."
  #:for review
  #:when ((our-capture ?man ?victim) (piece ?victim) (> (exchange ?man ?victim) 0))
  #:plan ((move ?man ?victim))
  #:motif hangingPiece
  #:say "takes {?victim}, which has too few guards"
  #:example ("4k3/3n4/8/4n3/8/5N2/1B6/K7 w" "Nxe5")
  #:near-miss "4k3/3n4/8/4n3/8/5N2/8/K7 w")

(define-rule review-dearer-piece
  "A piece stands where a cheaper piece or pawn can take it."
  #:for review
  #:when ((our-capture ?man ?victim) (> (value ?victim) (value ?man)))
  #:plan ((move ?man ?victim))
  #:motif hangingPiece
  #:say "takes {?victim} with a {?man:role}"
  #:example ("4k3/8/3p4/4r3/8/5N2/8/K7 w" "Nxe5")
  #:near-miss "4k3/8/3p4/4n3/8/5N2/8/K7 w")

(define-rule review-loose-piece
  "A piece has no guard."
  #:for review
  #:when ((our-capture ?man ?victim) (piece ?victim) (loose ?victim) (not (taker ?man ?victim _)))
  #:plan ((move ?man ?victim))
  #:motif hangingPiece
  #:say "takes {?victim}, which nothing guards"
  #:example ("4k3/8/8/4n3/8/5N2/8/K7 w" "Nxe5")
  #:near-miss "4k3/8/3p4/4n3/8/5N2/8/K7 w")

(define-rule review-promotion
  "A pawn promotes."
  #:for review
  #:when ((promoting ?pawn ?to))
  #:plan ((either (move ?pawn ?to) (move ?pawn ?to #:promote rook) (move ?pawn ?to #:promote knight)))
  #:motif promotion
  #:say "promotes the pawn"
  #:example ("7k/1P6/8/8/8/8/8/K7 w" "b8=Q+")
  #:near-miss "7k/8/1P6/8/8/8/8/K7 w")

;;; What their last move did to allow ours. The words follow that move, as in "24... Rc8? leaves".

(define-pattern (came-from ?mover ?from) "Their piece has just come from the square, and did not promote."
  (last-move ?from ?mover) (not (= (rank ?from) 2) (= (rank ?mover) 1) (>= (last-gain) 2)))

(define-pattern (abandoned ?square) "The piece that they have just moved guarded the square, and no longer does."
  (came-from ?mover ?from) (would-attack ?mover ?from ?square) (distinct ?square ?mover)
  (not (attacks ?mover ?square)))

(define-rule blame-a-guarded-square
  "Their piece has gone where we can take it."
  #:for blame
  #:when ((just-moved ?mover) (our-capture ?man ?mover) (> (exchange ?man ?mover) (last-gain)))
  #:plan ((move ?man ?mover))
  #:say "puts the {?mover:role} where {?man} can take it"
  #:example ("4k3/8/2n5/8/8/5N2/8/K7 b" "Nd4" "Nxd4")
  #:near-miss ("4k3/8/2n5/4p3/8/5N2/8/K7 b" "Nd4" "Nxd4"))

(define-rule blame-a-lost-flight
  "Their move has filled a square that their king needs."
  #:for blame
  #:when ((just-moved ?mover) (= (last-gain) 0) (their-king ?king) (adjacent ?king ?mover)
          (mating-move ?man ?to) (distinct ?to ?mover)
          (not (ours ?other) (attacks-if ?man ?to ?other ?mover)))
  #:plan ((move ?man ?to))
  #:say "takes {?mover:square} away from the king"
  #:example ("r6k/6pp/8/6N1/8/8/8/1K6 b" "Rg8" "Nf7#")
  #:near-miss ("r6k/6pp/8/6N1/8/8/8/1K6 b" "Re8" "Nf7+"))

(define-rule blame-a-cut-line
  "Their move has come between a guard of theirs and its square."
  #:for blame
  #:when ((just-moved ?mover) (= (last-gain) 0) (theirs ?guard) (x-rays ?guard ?mover ?to)
          (last-move ?from ?mover) (not (between ?guard ?to ?from))
          (our-move ?man ?to) (not (taker ?man ?to _)))
  #:plan ((move ?man ?to))
  #:say "cuts {?guard} off from {?to:man}"
  #:example ("1n1r2k1/8/8/3b4/8/2N5/8/K7 b" "Nd7" "Nxd5")
  #:near-miss ("1n1r2k1/8/8/3b4/8/2N5/8/K7 b" "Nc6" "Nxd5"))

(define-rule blame-a-lone-guard
  "Their move has left one guard where there were two."
  #:for blame
  #:when ((abandoned ?to) (sole-guard ?guard ?to) (our-move ?man ?to) (or (holds-theirs ?to) (checks ?man ?to)))
  #:plan ((move ?man ?to))
  #:say "leaves only {?guard} guarding {?to:man}"
  #:example ("6k1/4b1p1/5n2/6B1/4N3/8/8/K7 b" "Bb4" "Bxf6")
  #:near-miss ("6k1/4b1p1/5n2/6B1/4N3/8/8/K7 b" "Bd8" "Bxf6"))

(define-rule blame-a-guard-gone
  "Their move has taken the only guard away."
  #:for blame
  #:when ((abandoned ?to) (not (guards _ ?to)) (our-move ?man ?to))
  #:plan ((move ?man ?to))
  #:say "leaves {?to:man} unguarded"
  #:example ("4k3/8/2n5/4p3/8/5N2/8/K7 b" "Na5" "Nxe5")
  #:near-miss ("4k3/8/2n5/4p3/8/5N2/8/K7 b" "Kd7" "Nxe5+"))

(define-rule blame-an-opened-line
  "Their move has stepped out of the way of our slider."
  #:for blame
  #:when ((last-move ?from _) (ours ?man) (slider ?man) (can-move ?man ?to) (between ?man ?to ?from)
          (not (just-moved ?to)))
  #:plan ((move ?man ?to))
  #:say "opens a line from {?man} to {?to:man}"
  #:example ("3q2k1/8/5n2/6B1/8/8/8/K7 b" "Ne4" "Bxd8")
  #:near-miss ("3q2k1/8/5n2/6B1/8/8/8/K7 b" "Kg7" "Bxf6+"))
