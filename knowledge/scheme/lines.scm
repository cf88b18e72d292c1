;;; Ranks, files and diagonals: pins, skewers and masked attacks as they stand on the board.

(define-pattern (lined-up ?slider ?front ?back)
  "Our slider attacks one of their men, and another stands right behind."
  (ours ?slider) (slider ?slider) (attacks ?slider ?front) (theirs ?front)
  (x-rays ?slider ?front ?back) (theirs ?back))

(define-pattern (pin ?pinner ?pinned ?back)
  "Their man cannot leave the line without losing the king or a dearer man behind him."
  (lined-up ?pinner ?pinned ?back)
  (> (value ?back) (value ?pinned))
  (or (> (value ?back) (value ?pinner)) (loose ?back)))

(define-pattern (would-line-up ?slider ?from ?front ?back)
  "From that square our slider would attack one of their men with another right behind."
  (would-attack ?slider ?from ?front) (theirs ?front)
  (would-x-ray ?slider ?from ?front ?back) (theirs ?back))

(define-pattern (masked-attack ?slider ?mask ?target)
  "Only a man of our own stands between our slider and one of theirs."
  (ours ?slider) (slider ?slider) (attacks ?slider ?mask) (ours ?mask)
  (x-rays ?slider ?mask ?target) (theirs ?target))

(define-pattern (unmasks ?mask ?to ?slider ?target) "The move takes the mask off the line."
  (can-move ?mask ?to) (distinct ?to ?target) (not (between ?slider ?target ?to)))
