;;; Writes docs/motifs.md from the rules themselves: stratagem run docs/motifs.scm > docs/motifs.md

(define (show-rule name)
  (let ([position (car (rule-examples name))]
        [motifs (map symbol->string (rule-motifs name))])
    (say "\n## " name "\n")
    (say (rule-help name) " Motif: `" (string-join motifs "`, `") "`.\n")
    (say "```text\n" (position->fen position) "\n")
    (say (explain position #:mode 'plans #:nodes 1000) "\n```")))

(define (say . parts)
  (for-each display parts)
  (newline))

(say "# Motifs\n
Each rule that names a motif, with its own example as Stratagem explains it. Square brackets mark the
plan's pieces, and round ones the squares that they go to. Four more motifs are read off the main line
and need no rule: `sacrifice`, `zugzwang`, `perpetualCheck` and `stalemate`. [Reviews](review.md#what-is-said) add a few.

This page is made by `stratagem run docs/motifs.scm > docs/motifs.md`.")

(for-each show-rule (filter (lambda (name) (not (or (null? (rule-motifs name)) (commentary-rule? name)))) (rules)))
