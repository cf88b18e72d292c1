//! The base language: help for its forms, and the native part of `scheme/standard.scm`.

use std::cell::RefCell;

use crate::loading::LOADING;
use crate::native::syntax;
use crate::values::displayed;
use crate::{Arguments, Native, NativeResult, Section, SteelVal, list, native, text, with_world};

thread_local! {
    /// Seeded alike in every run, so that scripts are repeatable.
    static RANDOM: RefCell<fastrand::Rng> = const { RefCell::new(fastrand::Rng::with_seed(0)) };
}

fn format(arguments: &Arguments) -> NativeResult {
    let (template, mut values) = (arguments.word(0)?, arguments.0[1..].iter());
    let (mut letters, mut result) = (template.chars(), String::new());
    while let Some(letter) = letters.next() {
        let mut next = || values.next().ok_or("the text asks for more values than it is given");
        match (letter == '~').then(|| letters.next().unwrap_or(' ').to_ascii_lowercase()) {
            None | Some('~') => result.push(letter),
            Some('%' | 'n') => result.push('\n'),
            Some('a' | 'd') => result += &displayed(next()?),
            Some('s') => result += &written(next()?),
            Some(other) => return Err(format!("~{other} is none of ~a, ~s, ~d, ~% and ~~")),
        }
    }
    match values.len() {
        0 => Ok(text(result)),
        _ => Err("the text asks for fewer values than it is given".to_owned()),
    }
}

fn written(value: &SteelVal) -> String {
    match value {
        SteelVal::StringV(string) => format!("{:?}", string.as_str()),
        SteelVal::ListV(items) => {
            format!("({})", items.iter().map(written).collect::<Vec<_>>().join(" "))
        }
        other => displayed(other),
    }
}

fn random(arguments: &Arguments) -> NativeResult {
    match arguments.has(0).then(|| arguments.integer(0)).transpose()? {
        None => Ok(SteelVal::NumV(RANDOM.with_borrow_mut(fastrand::Rng::f64))),
        Some(limit @ 1..) => Ok(SteelVal::IntV(RANDOM.with_borrow_mut(|it| it.isize(0..limit)))),
        Some(limit) => Err(format!("the limit should be above 0, not {limit}")),
    }
}

#[rustfmt::skip]
pub(super) const HIDDEN: &[Native] = &[
    native("(#%format text value ...)", "", format),
    native("(#%beside file)", "", |arguments| {
        let file = arguments.word(0)?;
        Ok(text(LOADING.with_borrow(|loading| loading.beside(&file)).display()))
    }),
];

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "The base language", natives: &[
    syntax("(define (name parameter ...) body ...)", "Defines a function, or as (define name value) a variable. A string at the start of the body is its help. A parameter may be optional, as [size 1], or a keyword, as #:size [size 1]."),
    syntax("(lambda (parameter ...) body ...)", "A function with no name."),
    syntax("(let ([name value] ...) body ...)", "Binds names. With a name before the bindings, it is a loop."),
    syntax("(let* ([name value] ...) body ...)", "Binds names, each of which sees those before it."),
    syntax("(letrec ([name function] ...) body ...)", "Binds functions that may call each other."),
    syntax("(let-values ([names results] ...) body ...)", "Binds each list of names to the results of (values ...)."),
    syntax("(let*-values ([names results] ...) body ...)", "The same, with each binding seeing those before it."),
    syntax("(receive names results body ...)", "The same for one list of names."),
    syntax("(set! name value)", "Changes a variable."),
    syntax("(if test then else)", "Only #f is false."),
    syntax("(cond [test result ...] ...)", "The results of the first test that holds. The last test may be else."),
    syntax("(case value [(datum ...) result ...] ...)", "The results of the first list that has the value."),
    syntax("(when test body ...)", "Runs the body if the test holds."),
    syntax("(unless test body ...)", "Runs the body if the test fails."),
    syntax("(begin body ...)", "Runs each in turn, for the value of the last."),
    syntax("(do ([name start step] ...) (test result) body ...)", "Loops until the test holds."),
    syntax("(match value [pattern result] ...)", "Takes a list apart."),
    syntax("(define-syntax name (syntax-rules () [pattern template] ...))", "Defines a macro."),
    syntax("(struct name (field ...) option ...)", "Defines a type with name, name? and name-field. The options are #:transparent, and #:mutable for set-name-field!."),
    syntax("(define-record-type type (constructor field ...) predicate (field reader [writer]) ...)", "Defines a type as R7RS does."),
    syntax("(error message value ...)", "Raises an error. The values become part of its message."),
    syntax("(raise value)", "Raises any value, for guard to catch."),
    syntax("(guard (name [test result ...] ...) body ...)", "Runs the body. What it raises gets the name, and the clauses are tried as in cond. With no match it is raised again."),
    syntax("(error? value)", "Whether a caught value is an error, whose text error-object-message gives."),
    syntax("(map function list ...)", "The results for each item, or for each row of items."),
    syntax("(for-each function list ...)", "Calls a function on each item, or on each row of items."),
    syntax("(append-map function list ...)", "The results of map, joined into one list."),
    syntax("(filter-map function list ...)", "The results of map that are not #f."),
    syntax("(any test list ...)", "The first result that is not #f, or #f."),
    syntax("(every test list ...)", "The last result if none is #f, and #t for no items."),
    syntax("(filter test list)", "The items that pass."),
    syntax("(remove test list)", "The items that fail."),
    syntax("(partition test list)", "Both of those lists, as two values."),
    syntax("(find test list)", "The first item that passes, or #f."),
    syntax("(list-index test list)", "Its index, or #f."),
    syntax("(count test list)", "How many items pass."),
    syntax("(take-while test list)", "The items before the first that fails."),
    syntax("(drop-while test list)", "The items from the first that fails."),
    syntax("(delete item list)", "The list without what is equal? to the item."),
    syntax("(delete-duplicates list [same?])", "The list with only the first of equal items."),
    syntax("(span test list)", "What take-while and drop-while give, as two values."),
    syntax("(split-at list index)", "The items before an index and the rest, as two values."),
    syntax("(zip list ...)", "The rows of items, each as a list."),
    syntax("(concatenate lists)", "A list of lists, joined into one."),
    syntax("(vector-map function vector ...)", "As map, for vectors."),
    syntax("(vector-for-each function vector ...)", "As for-each, for vectors."),
    syntax("(fold function start list ...)", "Calls (function item ... result) from the left."),
    syntax("(reduce function empty list)", "The same from the first item, or with no items, the value for that."),
    syntax("(fold-left function start list)", "Calls (function result item) from the left."),
    syntax("(fold-right function start list)", "Calls (function item result) from the right."),
    syntax("(assoc key pairs)", "The first pair with that key, or #f."),
    syntax("(sort list less?)", "The items in order. Equal ones may change places."),
    syntax("(iota size [start] [step])", "So many numbers, from 0 unless a start is given."),
    syntax("(make-list size [item])", "So many copies of an item."),
    syntax("(display value [port])", "Prints a value. displayln adds a new line."),
    syntax("(format [port] text value ...)", "The text with a value displayed for each ~a and written for each ~s, and a new line for ~%. With #t or a port it is printed."),
    native("(random [limit])", "A whole number from 0 up to but not including the limit, or with none, a fraction below 1. Every run gives the same numbers.", random),
    native("(random-seed! number)", "Starts another sequence of random numbers.", |arguments| {
        RANDOM.set(fastrand::Rng::with_seed(arguments.integer(0)? as u64));
        Ok(SteelVal::Void)
    }),
    syntax("(time body ...)", "Runs the body, and writes how long it took to the error output."),
    syntax("(load file)", "Evaluates a script. The path is relative to the file that loads it."),
    syntax("(require file)", "Brings in what a module provides. The path is relative to the file that requires it."),
    syntax("(provide name ...)", "Says which of its functions a module shares."),
    native("(command-line)", "The script and its arguments, as strings, under stratagem run.",
        |_| Ok(with_world(|world| list(world.command_line.iter().map(text))))),
]};
