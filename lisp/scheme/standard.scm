;;; What users of R7RS-small and SRFI 1 reach for first, and Steel lacks.
;;; The macros are thin, since Steel's hygiene is partial. bindings/standard.rs has the help.

;; Steel's own loses the arguments before a list that is the tail of another.
(define (apply function . arguments)
  (#%prim.apply function (#%spliced arguments)))

(define (#%spliced arguments)
  (if (null? (cdr arguments)) (car arguments) (cons (car arguments) (#%spliced (cdr arguments)))))

;;; Several values, which in Steel are a list.

(define (#%spread function results)
  (if (null? results)
      (function)
      (#%spread (if (list? (car results)) (apply function (car results)) (function (car results))) (cdr results))))

(define-syntax #%curried
  (syntax-rules ()
    [(_ () body ...) (lambda () body ...)]
    [(_ (names more ...) body ...) (lambda names (#%curried (more ...) body ...))]))

(define-syntax let-values
  (syntax-rules ()
    [(_ ([names results] ...) body ...) (#%spread (#%curried (names ...) body ...) (list results ...))]))

(define-syntax let*-values
  (syntax-rules ()
    [(_ () body ...) (let () body ...)]
    [(_ (binding more ...) body ...) (let-values (binding) (let*-values (more ...) body ...))]))

(define-syntax receive
  (syntax-rules ()
    [(_ names results body ...) (let-values ([names results]) body ...)]))

;;; Records.

(struct #%record (type names cells)
  #:printer (lambda (record show) (show (#%record-text record))))

(define (#%record-text record)
  (format "#<~a~a>" (#%record-type record)
          (apply string-append (map (lambda (name cell) (format " ~a=~s" name (unbox cell))) (#%record-names record) (#%record-cells record)))))

(define (#%shown value)
  (if (#%record? value) (#%record-text value) value))

(define (#%record-constructor type names given)
  (lambda arguments
    (unless (= (length arguments) (length given))
      (error (format "the constructor of ~a takes ~a, but was given ~a arguments" type given (length arguments))))
    (let ([pairs (map list given arguments)])
      (#%record type names (map (lambda (name) (box (let ([pair (assoc name pairs)]) (and pair (cadr pair))))) names)))))

(define (#%is-record? type value)
  (and (#%record? value) (equal? (#%record-type value) type)))

(define (#%cell type name record)
  (unless (#%is-record? type record) (error (format "the field ~a belongs to ~a, not to ~s" name type record)))
  (list-ref (#%record-cells record) (list-index (lambda (own) (equal? own name)) (#%record-names record))))

(define-syntax #%define-field
  (syntax-rules ()
    [(_ type (name reader)) (define (reader #%self) (unbox (#%cell 'type 'name #%self)))]
    [(_ type (name reader writer))
     (begin (#%define-field type (name reader))
            (define (writer #%self #%value) (set-box! (#%cell 'type 'name #%self) #%value) void))]))

(define-syntax define-record-type
  (syntax-rules ()
    [(_ type (constructor given ...) predicate field ...)
     (begin (define constructor (#%record-constructor 'type (map car '(field ...)) '(given ...)))
            (define (predicate #%self) (#%is-record? 'type #%self))
            (#%define-field type field) ...)]))

;;; Raising any value. Steel's errors carry only text, so the value waits beside the error.

(define #%raised (box #f))

(define (raise value)
  (set-box! #%raised value)
  (if (error-object? value) (raise-error value) (error (format "nothing caught the raise of ~s" value))))

(define (error-object-message fault)
  (trim (#%prim.error-object-message fault)))

(define (error? value)
  (error-object? value))

(define (#%condition fault)
  (if (starts-with? (error-object-message fault) "nothing caught the raise of ") (unbox #%raised) fault))

(define (#%guarded handler body)
  (let ([outcome (with-handler (lambda (fault) (list #f fault)) (list #t (body)))])
    (if (car outcome) (cadr outcome) (handler (#%condition (cadr outcome))))))

(define-syntax #%handle
  (syntax-rules (else)
    [(_ name) (raise name)]
    [(_ name (else result ...)) (begin result ...)]
    [(_ name clause more ...) (cond clause [else (#%handle name more ...)])]))

(define-syntax guard
  (syntax-rules ()
    [(_ (name clause ...) body ...) (#%guarded (lambda (name) (#%handle name clause ...)) (lambda () body ...))]))

;;; Lists.

(define (#%rows lists)
  (apply map list lists))

(define (for-each function items . more)
  (if (null? more)
      (foldl (lambda (item _) (function item)) void items)
      (foldl (lambda (row _) (apply function row)) void (#%rows (cons items more))))
  void)

(define (any test items . more)
  (cond [(pair? more) (any (lambda (row) (apply test row)) (#%rows (cons items more)))]
        [(null? items) #f]
        [else (or (test (car items)) (any test (cdr items)))]))

(define (every test items . more)
  (cond [(pair? more) (every (lambda (row) (apply test row)) (#%rows (cons items more)))]
        [(null? items) #t]
        [(null? (cdr items)) (test (car items))]
        [else (and (test (car items)) (every test (cdr items)))]))

(define (iota size [start 0] [step 1])
  (map (lambda (index) (+ start (* index step))) (range 0 size)))

(define (append-map function . lists)
  (apply append (apply map function lists)))

(define (filter-map function . lists)
  (filter (lambda (result) result) (apply map function lists)))

(define (find test items)
  (cond [(null? items) #f]
        [(test (car items)) (car items)]
        [else (find test (cdr items))]))

(define (count test items)
  (length (filter test items)))

(define (remove test items)
  (filter (lambda (item) (not (test item))) items))

(define (delete unwanted items)
  (remove (lambda (item) (equal? item unwanted)) items))

(define (delete-duplicates items [same? equal?])
  (reverse (foldl (lambda (item kept) (if (any (lambda (old) (same? old item)) kept) kept (cons item kept))) '() items)))

(define (partition test items)
  (values (filter test items) (remove test items)))

(define (drop-while test items)
  (if (and (pair? items) (test (car items))) (drop-while test (cdr items)) items))

(define (take-while test items)
  (take items (- (length items) (length (drop-while test items)))))

(define (list-index test items)
  (let ([index (length (take-while (lambda (item) (not (test item))) items))])
    (and (< index (length items)) index)))

(define (span test items)
  (values (take-while test items) (drop-while test items)))

(define (split-at items index)
  (values (take items index) (list-tail items index)))

(define (zip . lists)
  (#%rows lists))

(define (concatenate lists)
  (apply append lists))

(define (fold function start items . more)
  (if (null? more)
      (foldl function start items)
      (foldl (lambda (row result) (apply function (append row (list result)))) start (#%rows (cons items more)))))

(define (reduce function empty items)
  (if (null? items) empty (foldl function (car items) (cdr items))))

(define (vector-map function . vectors)
  (list->vector (apply map function (map vector->list vectors))))

(define (vector-for-each function . vectors)
  (apply for-each function (map vector->list vectors)))

(define (fold-left function start items)
  (foldl (lambda (item result) (function result item)) start items))

(define (fold-right function start items)
  (foldl function start (reverse items)))

(define (make-list size [item #f])
  (map (lambda (_) item) (range 0 size)))

;;; Text and time.

(define (format target . more)
  (cond [(string? target) (apply #%format target more)]
        [(not target) (apply #%format more)]
        [else (display (apply #%format more) (if (boolean? target) (current-output-port) target))]))

(define (#%timed work)
  (let* ([start (current-inexact-milliseconds)] [result (work)])
    (format (current-error-port) "~a ms~%" (exact (round (- (current-inexact-milliseconds) start))))
    result))

(define-syntax time
  (syntax-rules ()
    [(_ body ...) (#%timed (lambda () body ...))]))

;; The interpreter itself loads a file that is named at the top level of a script.
(define (load file)
  (#%prim.load (#%beside file)))
