;;; Pieces on one line
;;; Pins, skewers and discovered attacks as they stand on the board.

(define-pattern (lined-up ?slider ?front ?back)
  "Our slider attacks one of their pieces, and another of theirs is next on the line behind it."
  (ours ?slider) (slider ?slider) (attacks ?slider ?front) (theirs ?front)
  (x-rays ?slider ?front ?back) (theirs ?back))

(define-pattern (pin ?pinner ?pinned ?back)
  "Their piece cannot leave the line without losing the king or a more valuable piece behind it."
  (lined-up ?pinner ?pinned ?back)
  (> (value ?back) (value ?pinned))
  (or (> (value ?back) (value ?pinner)) (loose ?back)))

(define-pattern (would-line-up ?slider ?from ?front ?back)
  "From ?from our slider would attack one of their pieces, with another of theirs next on the line behind it."
  (would-attack ?slider ?from ?front) (theirs ?front)
  (would-x-ray ?slider ?from ?front ?back) (theirs ?back))

(define-pattern (masked-attack ?slider ?mask ?target)
  "A discovered attack is ready: only a piece of our own stands between our slider and one of theirs."
  (ours ?slider) (slider ?slider) (attacks ?slider ?mask) (ours ?mask)
  (x-rays ?slider ?mask ?target) (theirs ?target))

(define-pattern (unmasks ?mask ?to ?slider ?target) "Moving ?mask to ?to takes it off the line from the slider to the target."
  (can-move ?mask ?to) (distinct ?to ?target) (not (between ?slider ?target ?to)))
