//! The state that natives work on. What other threads need is shared; the rest is Steel's own.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use steel::SteelVal;
use steel::steel_vm::ThreadStateController;
use stratagem_core::{Position, Stop};
use stratagem_rules::pattern::PatternError;
use stratagem_rules::reader::{first_words, line_of, read_with_spans};
use stratagem_rules::{Knowledge, Rulebook};

use crate::caller::Callback;
use crate::{DeclaredGene, ScriptError, Section};
use stratagem_engine::PlayerContext;

/// The name of its file, and its text.
pub(crate) type Script = (&'static str, &'static str);

/// Where a definition was written, and how.
#[derive(Debug, Clone)]
pub struct Origin {
    pub file: String,
    pub line: usize,
    pub text: String,
}

#[derive(Default)]
pub struct World {
    knowledge: Knowledge,
    compiled: Option<Arc<Rulebook>>,
    /// By the defining word and the name, as `("define-rule", "fork")`.
    pub(crate) origins: BTreeMap<(String, String), Origin>,
    pub(crate) sections: Vec<&'static Section>,
    pub genes: BTreeMap<String, DeclaredGene>,
    /// Whether a script has registered a model of the opponent.
    pub(crate) has_opponent: bool,
    /// The game at the prompt.
    pub game: Position,
    /// For whom a script runs when no player has called it.
    pub player: Arc<PlayerContext>,
}

impl World {
    /// With the definitions of some built-in scripts that are all data, which need no interpreter.
    pub(crate) fn new(
        sections: Vec<&'static Section>,
        scripts: &[Script],
    ) -> Result<World, ScriptError> {
        let mut world = World { sections, ..World::default() };
        for &(file, text) in scripts {
            world.read(file, text).map_err(|fault| ScriptError(format!("{file}: {fault}")))?;
        }
        Ok(world)
    }

    fn read(&mut self, file: &str, text: &str) -> Result<(), PatternError> {
        let (mut line, mut counted) = (1, 0);
        for (form, span) in read_with_spans(text)? {
            self.knowledge.define_built_in(&form)?;
            line += text[counted..span.start].matches('\n').count();
            counted = span.start;
            let mut words = first_words(&text[span.clone()]).map(str::to_owned);
            let key = words.next().filter(|it| it.starts_with("define")).zip(words.next());
            self.origins.extend(key.map(|key| {
                (key, Origin { file: file.to_owned(), line, text: text[span].to_owned() })
            }));
        }
        Ok(())
    }

    pub fn knowledge(&self) -> &Knowledge {
        &self.knowledge
    }

    pub(crate) fn knowledge_mut(&mut self) -> &mut Knowledge {
        self.compiled = None;
        &mut self.knowledge
    }

    pub fn rulebook(&mut self) -> Arc<Rulebook> {
        let compile = || {
            Arc::new(
                self.knowledge.compile().expect("each definition was compiled when it was made"),
            )
        };
        self.compiled.get_or_insert_with(compile).clone()
    }

    pub fn origin(&self, definer: &str, name: &str) -> Option<&Origin> {
        self.origins.get(&(definer.to_owned(), name.to_owned()))
    }
}

pub(crate) struct Shared {
    world: Mutex<World>,
    /// Set once Steel has started, or has failed to.
    pub controller: OnceLock<Result<ThreadStateController, ScriptError>>,
    /// Raised by Ctrl-C, for the natives that the controller cannot stop.
    pub interrupted: Stop,
    /// A call was given up on, and Steel has not come back from it.
    pub is_stuck: AtomicBool,
    /// Held through each call, so that one caller's deadline cannot cut another's call short.
    pub turn: Mutex<()>,
}

impl Shared {
    pub fn new(world: World) -> Shared {
        Shared {
            world: Mutex::new(world),
            controller: OnceLock::new(),
            interrupted: Stop::default(),
            is_stuck: AtomicBool::new(false),
            turn: Mutex::new(()),
        }
    }

    /// Stops whatever Steel is running, if it has started.
    pub fn interrupt(&self) {
        self.controller.get().into_iter().flatten().for_each(ThreadStateController::interrupt);
    }

    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The script being loaded, and its top-level forms that no definition has claimed yet.
#[derive(Default)]
pub(crate) struct Loading {
    pub file: String,
    pub text: String,
    pub forms: VecDeque<Range<usize>>,
}

thread_local! {
    pub(crate) static SHARED: RefCell<Option<Arc<Shared>>> = const { RefCell::new(None) };
    /// By name, since defining a Scheme variable again does not reach earlier users of it.
    pub(crate) static CALLBACKS: RefCell<HashMap<Callback, SteelVal>> = RefCell::default();
    pub(crate) static LOADING: RefCell<Loading> = RefCell::default();
}

pub(crate) fn shared() -> Arc<Shared> {
    SHARED.with_borrow(Clone::clone).expect("natives run on the interpreter's thread")
}

/// Gives a native function the world of its interpreter.
pub fn with_world<T>(work: impl FnOnce(&mut World) -> T) -> T {
    work(&mut shared().world())
}

/// The next top-level form of the script being loaded that starts with these two words.
pub(crate) fn claim_origin(definer: &str, name: &str) -> Option<Origin> {
    LOADING.with_borrow_mut(|Loading { file, text, forms }| {
        let starts = |form: &Range<usize>| first_words(&text[form.clone()]).eq([definer, name]);
        let form = forms.remove(forms.iter().position(starts)?)?;
        Some(Origin {
            file: file.clone(),
            line: line_of(text, form.start),
            text: text[form].to_owned(),
        })
    })
}
