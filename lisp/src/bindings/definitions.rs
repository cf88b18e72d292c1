//! Defining patterns, rules and planners, and looking at what is defined.

use steel::SteelVal;
use stratagem_core::messages;
use stratagem_core::text::suggestion;
use stratagem_rules::Knowledge;
use stratagem_rules::Rule;
use stratagem_rules::pattern::Datum;

use crate::caller::Callback;
use crate::loading::LOADING;
use crate::native::syntax;
use crate::values::datum;
use crate::world::{CALLBACKS, Origin, World};
use crate::{
    Arguments, Native, NativeResult, Section, help, list, native, symbol, text, with_world, wrap,
};

/// Starts a message that already says where its fault lies.
pub(crate) const PLACED: &str = "at ";
/// The modes that are built in, and that no script makes.
const RESERVED_MODES: [&str; 5] = ["hybrid", "plans", "search", "mcts", "practical"];
/// These share one set of names.
const IN_LIBRARY: [&str; 5] =
    ["define-pattern", "define-measure", "define-goal", "define-trait", "define-factor"];

/// Makes a definition, and records or reports where it was written.
pub(super) fn define(
    definer: &str,
    name: &str,
    make: impl FnOnce(&mut Knowledge) -> Result<(), String>,
) -> NativeResult {
    let origin = LOADING.with_borrow_mut(|loading| loading.claim(definer, name));
    with_world(|world| {
        make(world.knowledge_mut()).map_err(|fault| match &origin {
            Some(origin) => format!("{PLACED}{}: {fault}", origin.place_of(&fault)),
            None => fault,
        })?;
        origin.iter().for_each(|origin| warn_of_slips(world, definer, name, origin));
        let key = (definer.to_owned(), name.to_owned());
        world.origins.remove(&key);
        world.origins.extend(origin.map(|origin| (key, origin)));
        Ok(SteelVal::Void)
    })
}

fn warn_of_slips(world: &World, definer: &str, name: &str, origin: &Origin) {
    let is_shared = IN_LIBRARY.contains(&definer);
    let definers = if is_shared { &IN_LIBRARY[..] } else { &[definer] };
    let is_named = definer != "define-terms" && definer != "define-circumstances";
    if is_named && world.is_built_in(definers, name) && !world.replaced.contains(name) {
        let (file, line) = (&origin.file, origin.line);
        messages::warn(format_args!(
            "{file}:{line}: this replaces the built-in {name}; if that is meant, add (replaces {name})"
        ));
    }
    let is_checked = matches!(definer, "define-rule" | "define-pattern") && world.has_started();
    for variable in origin.lone_variables().into_iter().filter(|_| is_checked) {
        let place = origin.place_of(&variable);
        messages::warn(format_args!(
            "{place}: {name} uses {variable} only once; mend its spelling, or write _"
        ));
    }
}

/// Defines from the defining word, the head, the help text and the body that a macro has quoted.
fn define_quoted(arguments: &Arguments) -> NativeResult {
    let read = |index: usize| {
        datum(&arguments.0[index])
            .map(|it| LOADING.with_borrow(|loading| loading.with_private_names(it)))
    };
    let (definer, head, help, body) = (arguments.word(0)?, read(1)?, read(2)?, items(read(3)?));
    let name = head.form().map(|(name, _)| name).or(head.symbol()).unwrap_or_default();
    let guard = arguments.0.get(4);
    define(&definer, name, |knowledge| {
        let help = help
            .text()
            .ok_or_else(|| format!("{head} should be followed by a string that says what it is"))?;
        let has_guard = body.iter().any(|option| option.symbol() == Some("#:guard"));
        if has_guard && guard.is_some_and(|guard| !guard.is_function()) {
            return Err(format!(
                "in the rule {name}: #:guard takes a function of a position and a match"
            ));
        }
        knowledge.define_form(&definer, &head, help, &body).map_err(|error| error.0)?;
        let callback = guard.map(|guard| (Callback::Guard(name.to_owned()), guard.clone()));
        CALLBACKS.with_borrow_mut(|callbacks| callbacks.extend(callback));
        Ok(())
    })
}

fn items(body: Datum) -> Vec<Datum> {
    body.list().unwrap_or_default().to_vec()
}

/// Those of a goal, or with #f, circumstances.
fn define_terms(arguments: &Arguments) -> NativeResult {
    let (goal, entries) = (datum(&arguments.0[0])?, items(datum(&arguments.0[1])?));
    let (definer, first) = match &goal {
        Datum::Text(goal) => ("define-terms", goal.split_whitespace().next()),
        Datum::Symbol(no) if no == "#f" => {
            ("define-circumstances", entries.first().and_then(|entry| Some(entry.form()?.0)))
        }
        _ => return Err(format!("a goal is a string, such as \"take the centre\", not {goal}")),
    };
    define(definer, first.unwrap_or_default(), |knowledge| {
        knowledge.define_terms(goal.text(), &entries).map_err(|error| error.to_string())
    })
}

fn register(arguments: &Arguments, index: usize, callback: Callback) -> Result<(), String> {
    let function = arguments.read(index, "a function of one position", |value| {
        value.is_function().then(|| value.clone())
    })?;
    CALLBACKS.with_borrow_mut(|callbacks| callbacks.insert(callback, function));
    Ok(())
}

fn register_planner(arguments: &Arguments) -> NativeResult {
    let name = arguments.word(0)?;
    define("register-planner!", &name, |knowledge| {
        if RESERVED_MODES.contains(&name.as_str()) {
            return Err(format!("{name} is the name of a built-in mode"));
        }
        register(arguments, 1, Callback::Planner(name.clone()))?;
        knowledge.planners.insert(name.clone());
        Ok(())
    })
}

fn register_source(arguments: &Arguments) -> NativeResult {
    let (name, help) = (arguments.word(0)?, arguments.word(1)?);
    define("register-source!", &name, |knowledge| {
        register(arguments, 2, Callback::Source(name.clone()))?;
        knowledge.sources.insert(name.clone(), help);
        Ok(())
    })
}

fn register_opponent(arguments: &Arguments) -> NativeResult {
    register(arguments, 0, Callback::Opponent)?;
    with_world(|world| world.has_opponent = true);
    Ok(SteelVal::Void)
}

fn switch(arguments: &Arguments, on: bool) -> NativeResult {
    let names =
        (0..arguments.0.len()).map(|index| arguments.word(index)).collect::<Result<Vec<_>, _>>()?;
    let switched = with_world(|world| {
        names.iter().try_for_each(|name| world.knowledge_mut().switch(name, on))
    });
    switched.map(|()| SteelVal::Void).map_err(|error| error.to_string())
}

fn of_rule(arguments: &Arguments, part: fn(&Rule) -> SteelVal) -> NativeResult {
    let (name, book) = (arguments.word(0)?, with_world(World::rulebook));
    book.rule_named(&name).map(part)
}

fn show(arguments: &Arguments) -> NativeResult {
    let name = arguments.word(0)?;
    with_world(|world| {
        let origins = world.origins.iter().filter(|((_, known), _)| *known == name);
        let texts: Vec<String> = origins
            .map(|(_, origin)| format!(";; {}:{}\n{}", origin.file, origin.line, origin.text))
            .collect();
        let known = world.origins.keys().map(|(_, known)| known.as_str());
        match texts.is_empty() {
            true => Err(format!(
                "no script defines {name} at its top level{}",
                suggestion(&name, known)
            )),
            false => Ok(text(texts.join("\n\n"))),
        }
    })
}

fn give_help(arguments: &Arguments) -> NativeResult {
    // (help 'play) arrives as ((quote play)).
    let mut name = datum(&arguments.0[0])?;
    while let Some(last) = name.list().and_then(<[Datum]>::last) {
        name = last.clone();
    }
    with_world(|world| match name.symbol().or(name.text()) {
        Some(name) => help::about(world, name).map(text),
        None => Ok(text(help::overview(world))),
    })
}

#[rustfmt::skip]
pub(super) const HIDDEN: &[Native] = &[
    native("(#%define-form definer head help body)", "", define_quoted),
    native("(#%define-terms goal terms)", "", define_terms),
    native("(#%define-rule definer name help options guard)", "", define_quoted),
    native("(#%help names)", "", give_help),
];

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Defining knowledge", natives: &[
    syntax("(define-pattern (name ?variable ...) help clause ...)", "Names a conjunction of clauses. Defining a name again replaces it everywhere."),
    syntax("(define-measure (name ?variable ...) help number)", "Names a number that patterns can use."),
    syntax("(define-goal (name ?variable ...) help #:when clauses #:obstacle words)", "Names a state that rules can need and serve. It is a pattern too."),
    syntax("(define-trait (name ?man ?to) help number [#:for strategy])", "Names a move feature, which the policy weighs. One for strategy is taken only at the root, so it may be slow."),
    syntax("(define-factor (name) help number [#:say words])", "Names a position feature, which the static evaluation weighs once for each side. The words name it when a line gains it."),
    syntax("(define-rule name help #:keyword value ...)", "Defines or replaces a rule. The keywords are #:for, #:serves, #:when, #:guard, #:needs, #:plan, #:holding, #:until, #:within, #:mark, #:minimise, #:gain, #:effort, #:weight, #:motif, #:aim, #:failure, #:idea, #:say, #:example and #:near-miss."),
    syntax("(define-reason (name ?man ?to [?other ?square]) help #:keyword value ...)", "Defines or replaces a reason for a move. The keywords are #:kind, #:when, #:after, #:holding, #:theme, #:weight, #:say, #:example and #:near-miss."),
    syntax("(private name ...)", "Keeps these patterns, measures, goals and functions to this file, and to the files that it loads."),
    syntax("(replaces name ...)", "Says that the script means to replace these built-in names, so that no warning is given."),
    native("(register-planner! name function)", "Makes a mode. The function takes a position, and returns a move, a plan, or #f to leave the move to search.", register_planner),
    native("(register-source! name help function)", "Adds a knowledge source. The function takes a position, and returns a list of moves or plans for the planner to try there.", register_source),
    native("(register-opponent! function)", "Replaces the opponent's model in the mode practical. The function takes a position with the opponent to move, and returns a list of (move likelihood), in any unit, or #f to leave it to the built-in model.", register_opponent),
    native("(rules)", "The names of all rules and knowledge sources, on or off.", |_| Ok(with_world(|world| {
        let knowledge = world.knowledge();
        list(knowledge.rules().iter().map(|rule| &rule.name).chain(knowledge.sources.keys()).map(symbol))
    }))),
    native("(disable-rule! name ...)", "Switches rules, reasons, structures, imbalances or plans off. (apply disable-rule! (rules)) switches off all rules.", |arguments| switch(arguments, false)),
    native("(enable-rule! name ...)", "Switches them on again.", |arguments| switch(arguments, true)),
    native("(rule-enabled? name)", "Whether a rule is defined and switched on.", |arguments| {
        let name = arguments.word(0)?;
        Ok(with_world(|world| {
            let knowledge = world.knowledge();
            knowledge.is_on(&name) && (knowledge.sources.contains_key(&name) || knowledge.rules().iter().any(|rule| rule.name == name))
        }).into())
    }),
    native("(rule-help name)", "What a rule is for, as a string.", |arguments| of_rule(arguments, |rule| text(&rule.help))),
    native("(rule-motifs name)", "The motifs that a rule names.", |arguments| of_rule(arguments, |rule| list(rule.motifs.iter().map(symbol)))),
    native("(commentary-rule? name)", "Whether a rule is for review or blame, and so proposes no move in play.",
        |arguments| of_rule(arguments, |rule| rule.purpose.is_commentary().into())),
    native("(rule-examples name)", "The positions of a rule's examples.", |arguments| of_rule(arguments,
        |rule| list(rule.examples.iter().filter(|example| !example.is_near_miss).map(|example| wrap(example.position.clone()))))),
    native("(show name)", "The text of a rule, pattern or other definition, with its file and line.", show),
    syntax("(help [name])", "What a name means, or all the names."),
    native("(apropos words)", "The names that have the words in them or in their help, each with its meaning.", |arguments| {
        let words = arguments.word(0)?;
        with_world(|world| help::apropos(world, &words)).map(text)
    }),
    native("(reference)", "All the help, in Markdown.", |_| Ok(text(with_world(|world| help::reference(world))))),
]};
