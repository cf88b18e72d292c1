;;; Forks and double attacks

(define-pattern (would-fork ?man ?to ?first ?second)
  "From ?to our piece would check or threaten two of theirs, of which the first is worth at least the second."
  (would-attack ?man ?to ?first) (theirs ?first) (> (value ?first) 1)
  (would-attack ?man ?to ?second) (theirs ?second) (distinct ?second ?first)
  (or (> (value ?first) (value ?second))
      (and (= (value ?first) (value ?second))
           (< (+ (* 8 (file ?first)) (rank ?first)) (+ (* 8 (file ?second)) (rank ?second)))))
  (> (prize ?man ?to ?second) 0) (> (prize ?man ?to ?first) 0))

(define-measure (fork-gain ?man ?to ?first ?second)
  "What a fork captures at once, plus the value of the lesser of its two targets."
  (+ (value ?to) (min (value ?first) (value ?second))))

(define-rule fork
  "Attack two pieces at once from a safe square."
  #:when ((our-move ?man ?to) (would-fork ?man ?to ?first ?second) (safe ?man ?to))
  #:plan ((move ?man ?to)
          (either (move ?man ?first)
                  (move ?man ?second)
                  ((reply ?second ?to (> (value ?second) (value ?man))) (move _ ?to))
                  ))
  #:gain (fork-gain ?man ?to ?first ?second)
  #:motif fork
  #:say "forks {?first} and {?second}"
  #:example ("r3k3/5ppp/8/3N4/8/8/5PPP/6K1 w" "Nc7+")
  #:near-miss ("r7/3k1ppp/8/3N4/8/8/5PPP/6K1 w" "Nc7"))

(define-rule fork-on-a-guarded-square
  "A fork would work, but for a guard of the square."
  #:when ((ours ?man) (< (value ?man) 9) (can-move ?man ?to) (exists (guards _ ?to))
          (would-fork ?man ?to ?first ?second) (> (value ?second) 1)
          (not (safe ?man ?to)) (taker ?man ?to ?guard)
          (not (taker ?man ?to ?other) (distinct ?other ?guard) (not (king ?other))))
  #:needs ((off-duty ?guard ?to))
  #:plan ((move ?man ?to) (either (move ?man ?first) (move ?man ?second)))
  #:gain (fork-gain ?man ?to ?first ?second)
  #:motif fork
  #:idea "A {?man:role} on {?to} would fork {?first} and {?second}."
  #:say "forks {?first} and {?second}"
  #:example ("2q3k1/1p3ppp/2n5/3N4/8/7P/5PP1/2R3K1 w" "Rxc6")
  #:near-miss ("2q4k/1p3ppp/2n5/3N4/8/7P/5PP1/2R3K1 w" "Rxc6"))

(define-pattern (lure ?enemy ?square)
  "Their king, queen or rook could be brought to the square: by taking there, or by a check."
  (theirs ?enemy) (>= (value ?enemy) 5) (attacks ?enemy ?square)
  (or (and (ours ?bait) (can-move ?bait ?square) (forcing ?bait ?square))
      (and (king ?enemy) (can-move ?enemy ?square))))

(define-rule fork-after-luring
  "A fork would work if one of their pieces stood on another square."
  #:when ((lure ?lured ?square)
          (ours ?man) (< (value ?man) (value ?lured)) (can-move ?man ?to) (vantage ?man ?square ?to)
          (not (guards ?guard ?to) (distinct ?guard ?lured))
          (would-attack ?man ?to ?target) (theirs ?target) (distinct ?target ?lured) (distinct ?target ?square)
          (> (value ?target) 1) (> (prize ?man ?to ?target) 0)
          (not (would-attack ?lured ?square ?to)))
  #:needs ((stands-on ?lured ?square) (off-duty ?lured ?to))
  #:plan ((move ?man ?to) (either (move ?man ?lured) (move ?man ?target)))
  #:gain (fork-gain ?man ?to ?lured ?target)
  #:motif fork
  #:idea "A {?man:role} on {?to} would fork {?target} and a {?lured:role} on {?square}."
  #:say "forks {?lured} and {?target}"
  #:example ("6k1/pp3pp1/3q4/4N3/8/8/PP3PP1/1K5R w" "Rh8+")
  #:near-miss ("6k1/ppq2pp1/8/4N3/8/8/PP3PP1/1K5R w" "Rh8+"))
