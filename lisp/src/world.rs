//! The state that natives work on. What other threads need is shared; the rest is Steel's own.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use steel::SteelVal;
use steel::steel_vm::ThreadStateController;
use stratagem_core::{Position, Stop};
use stratagem_rules::pattern::{Formula, PatternError, Query};
use stratagem_rules::reader::{first_words, read_with_spans};
use stratagem_rules::{Knowledge, Rulebook};

use crate::caller::Callback;
use crate::help::Entry;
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

/// What `reload` replaces.
#[derive(Default, Clone)]
pub(crate) struct Definitions {
    knowledge: Knowledge,
    origins: BTreeMap<(String, String), Origin>,
    has_opponent: bool,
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
    /// All of that before any user's script.
    built_in: Definitions,
    /// Those that scripts have loaded or required.
    pub inner_files: BTreeSet<std::path::PathBuf>,
    /// Counts the changes to the knowledge.
    pub revision: u64,
    /// Those that scripts have asked about since the last change, by their text.
    pub(crate) queries: HashMap<String, Query>,
    pub(crate) formulas: HashMap<String, Formula>,
    /// The built-in names that scripts have said they mean to replace.
    pub(crate) replaced: BTreeSet<String>,
    /// The help for the user's functions and variables.
    pub(crate) functions: BTreeMap<String, Entry>,
    /// What `(command-line)` gives.
    pub command_line: Vec<String>,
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
        (self.compiled, self.revision) = (None, self.revision + 1);
        self.queries.clear();
        self.formulas.clear();
        &mut self.knowledge
    }

    fn definitions(&self) -> Definitions {
        let (knowledge, origins) = (self.knowledge.clone(), self.origins.clone());
        Definitions { knowledge, origins, has_opponent: self.has_opponent }
    }

    pub(crate) fn mark_as_built_in(&mut self) {
        self.built_in = self.definitions();
    }

    /// Whether the built-in scripts have all been evaluated.
    pub(crate) fn has_started(&self) -> bool {
        !self.built_in.origins.is_empty()
    }

    /// Returns what was defined until now.
    pub(crate) fn forget_scripts(&mut self) -> Definitions {
        let before = self.definitions();
        self.restore(self.built_in.clone());
        before
    }

    pub(crate) fn restore(&mut self, definitions: Definitions) {
        *self.knowledge_mut() = definitions.knowledge;
        (self.origins, self.has_opponent) = (definitions.origins, definitions.has_opponent);
    }

    /// Whether a name still has its built-in definition, by one of some defining words.
    pub(crate) fn is_built_in(&self, definers: &[&str], name: &str) -> bool {
        definers.iter().any(|&definer| {
            let original = self.built_in.origins.get(&(definer.to_owned(), name.to_owned()));
            original.zip(self.origin(definer, name)).is_some_and(|(old, now)| old.file == now.file)
        })
    }

    pub fn is_users(&self, definer: &str, name: &str) -> bool {
        self.origin(definer, name).is_some() && !self.is_built_in(&[definer], name)
    }

    pub(crate) fn has_native(&self, name: &str) -> bool {
        let mut natives = self.sections.iter().flat_map(|section| section.natives);
        natives.any(|native| native.name() == name && native.is_function())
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

thread_local! {
    pub(crate) static SHARED: RefCell<Option<Arc<Shared>>> = const { RefCell::new(None) };
    /// By name, since defining a Scheme variable again does not reach earlier users of it.
    pub(crate) static CALLBACKS: RefCell<HashMap<Callback, SteelVal>> = RefCell::default();
}

pub(crate) fn shared() -> Arc<Shared> {
    SHARED.with_borrow(Clone::clone).expect("natives run on the interpreter's thread")
}

/// Gives a native function the world of its interpreter.
pub fn with_world<T>(work: impl FnOnce(&mut World) -> T) -> T {
    work(&mut shared().world())
}
