;;; The syntax of the rule language. The macros only quote: Steel's hygiene is partial, and data
;;; compiles far faster than code.

(define-syntax define-pattern
  (syntax-rules ()
    [(_ head help clause ...) (#%define-form "define-pattern" 'head 'help '(clause ...))]))

(define-syntax define-measure
  (syntax-rules ()
    [(_ head help term) (#%define-form "define-measure" 'head 'help '(term))]))

(define-syntax define-trait
  (syntax-rules ()
    [(_ head help term option ...) (#%define-form "define-trait" 'head 'help '(term option ...))]))

(define-syntax define-factor
  (syntax-rules ()
    [(_ head help term option ...) (#%define-form "define-factor" 'head 'help '(term option ...))]))

(define-syntax define-goal
  (syntax-rules ()
    [(_ head help option ...) (#%define-form "define-goal" 'head 'help '(option ...))]))

(define-syntax define-reason
  (syntax-rules ()
    [(_ head help option ...) (#%define-form "define-reason" 'head 'help '(option ...))]))

(define-syntax define-structure
  (syntax-rules ()
    [(_ name help option ...) (#%define-form "define-structure" 'name 'help '(option ...))]))

(define-syntax define-imbalance
  (syntax-rules ()
    [(_ name help option ...) (#%define-form "define-imbalance" 'name 'help '(option ...))]))

(define-syntax define-plan
  (syntax-rules ()
    [(_ name help option ...) (#%define-form "define-plan" 'name 'help '(option ...))]))

(define-syntax define-map
  (syntax-rules ()
    [(_ name help formula) (#%define-form "define-map" 'name 'help '(formula))]))

(define-syntax define-terms
  (syntax-rules ()
    [(_ goal term ...) (#%define-terms 'goal '(term ...))]))

(define-syntax define-circumstances
  (syntax-rules ()
    [(_ term ...) (#%define-terms #f '(term ...))]))

;; A guard is the one option that is code.
(define-syntax #%guard-of
  (syntax-rules ()
    [(_ #:guard function more ...) function]
    [(_ keyword value more ...) (#%guard-of more ...)]
    [(_ leftover ...) #f]))

(define-syntax define-rule
  (syntax-rules ()
    [(_ name help option ...) (#%define-rule "define-rule" 'name 'help '(option ...) (#%guard-of option ...))]))

;; These two are read from the text before it is run.
(define-syntax private
  (syntax-rules ()
    [(_ name ...) void]))

(define-syntax replaces
  (syntax-rules ()
    [(_ name ...) void]))

(define (for-each-game file function)
  (let ([games (#%open-games file)])
    (define (from game)
      (when game
        (function game)
        (from (#%next-game games))))
    (from (#%next-game games))))

(define-syntax help
  (syntax-rules ()
    [(_ name ...) (#%help '(name ...))]))

(define (#%string->symbol name)
  (string->symbol name))

;; Steel leaves the symbols of a quoted pair such as '(white . 1) out of its table, so that its own
;; eq? tells them from all others.
(define (eq? one other)
  (if (symbol? one) (equal? one other) (#%prim.eq? one other)))

(define (eqv? one other)
  (if (symbol? one) (equal? one other) (#%prim.eqv? one other)))

(define (assq key pairs)
  (cond [(null? pairs) #f]
        [(eq? key (car (car pairs))) (car pairs)]
        [else (assq key (cdr pairs))]))

(define (assv key pairs)
  (assq key pairs))

(define (memq item items)
  (if (symbol? item) (member item items) (#%prim.memq item items)))

;; Rust calls scripts through this, since a direct call with the wrong arity corrupts Steel.
(define (#%call function arguments)
  (apply function arguments))

;; A native function cannot call Scheme. So one that explores runs on a thread of its own, and
;; this loop answers its questions.
(define (#%drive task)
  (let ([call (#%next-call task)])
    (if call
        (begin
          (with-handler (lambda (fault) (#%fail-call task (error-object-message fault)))
                        (#%answer-call task (apply (car call) (cdr call))))
          (#%drive task))
        (#%task-result task))))
