;;; Defences. They are asked for against a threat that a pass has shown, or against a check.

(define-rule take-the-attacker
  "Capture a man who has a part in the threat."
  #:for defence
  #:effort free
  #:when ((threat-step ?enemy _) (ours ?man) (can-move ?man ?enemy))
  #:plan ((move ?man ?enemy))
  #:say "takes {?enemy}")

(define-rule flee
  "Move a threatened man to a safe square."
  #:for defence
  #:effort free
  #:when ((ours ?man)
          (or (threat-step _ ?man) (hanging ?man))
          (can-move ?man ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "moves the {?man:role} away from {?man:square}")

(define-rule block
  "Put a man in the way of the attacker, or of the check that he would give."
  #:for defence
  #:effort free
  #:when ((threat-step ?enemy ?square)
          (or (between ?enemy ?square ?to)
              (and (our-king ?king) (would-attack ?enemy ?square ?king) (between ?square ?king ?to))
              (and (pawn ?enemy) (same ?square ?to) (empty ?to)))
          (ours ?man) (can-move ?man ?to))
  #:plan ((move ?man ?to))
  #:say "gets in the way of {?enemy}")

(define-rule guard
  "Bring another man to bear on a square that the threat uses."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat-step _ ?square)
          (ours ?man) (distinct ?man ?square) (not (attacks ?man ?square))
          (can-move ?man ?to) (vantage ?man ?square ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "guards {?square:man}")

(define-rule unmask-a-guard
  "Move a man so that the slider behind him guards a square that the threat uses."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat-step _ ?square)
          (ours ?slider) (slider ?slider) (aims-at ?slider ?square)
          (between ?slider ?square ?man) (ours ?man) (x-rays ?slider ?man ?square)
          (unmasks ?man ?to ?slider ?square) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "lets {?slider} guard {?square:man}")

(define-rule step-aside
  "Move the king before he is checked, or towards a pawn that runs."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (or (mate-threatened)
              (and (threat-step ?enemy ?square) (or (checks ?enemy ?square) (pawn ?enemy) (king ?enemy))))
          (our-king ?king) (can-move ?king ?to))
  #:plan ((move ?king ?to))
  #:say "brings the king to {?to} in good time")

(define-rule make-room
  "Against a mate, move a man who hems the king in."
  #:for defence
  #:effort free
  #:when ((mate-threatened)
          (our-king ?king) (adjacent ?king ?man) (ours ?man) (can-move ?man ?to) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "frees {?man:square} for the king")

(define-rule break-the-pin
  "Move the man behind a pinned one off the line, or put another between."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (for-them (pin ?pinner ?pinned ?back))
          (exists (threat-step _ ?square) (or (same ?square ?pinned) (attacks ?pinned ?square) (same ?square ?back)))
          (or (and (same ?back ?man) (can-move ?man ?to))
              (and (between ?pinner ?back ?to) (empty ?to) (ours ?man) (can-move ?man ?to))
              (and (same ?pinner ?to) (ours ?man) (can-move ?man ?to)))
          (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "breaks the pin on {?pinned}")

(define-rule pin-the-attacker
  "Pin the man who makes the threat to his king or queen."
  #:for defence
  #:effort free
  #:when ((not (in-check))
          (threat ?enemy _)
          (ours ?man) (slider ?man) (can-move ?man ?to) (vantage ?man ?enemy ?to)
          (would-x-ray ?man ?to ?enemy ?back) (theirs ?back) (>= (value ?back) 9) (safe ?man ?to))
  #:plan ((move ?man ?to))
  #:say "pins {?enemy} to {?back}")

(define-rule counter-threat
  "Threaten at least as much as they do."
  #:for defence
  #:effort free
  #:when ((not (in-check)) (not (mate-threatened))
          (theirs ?target) (piece ?target)
          (>= (value ?target) (max 3 (most (loss ?victim) (ours ?victim) (hanging ?victim))))
          (ours ?man) (not (attacks ?man ?target)) (can-move ?man ?to) (vantage ?man ?target ?to)
          (safe ?man ?to)
          (>= (prize ?man ?to ?target) (max 2 (most (loss ?victim) (ours ?victim) (hanging ?victim)))))
  #:plan ((move ?man ?to))
  #:say "answers by attacking {?target}")
