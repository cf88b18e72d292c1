//! The state that natives work on. What other threads need is shared; the rest is Steel's own.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use steel::SteelVal;
use steel::steel_vm::ThreadStateController;
use stratagem_core::{Position, Stop};
use stratagem_planner::{Knowledge, Rulebook};

use crate::caller::Callback;
use crate::patron::Patron;
use crate::{DeclaredGene, Section};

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
    pub patron: Option<Patron>,
}

impl World {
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
    pub controller: ThreadStateController,
    /// Raised by Ctrl-C, for the natives that the controller cannot stop.
    pub interrupted: Stop,
    /// A call was given up on, and Steel has not come back from it.
    pub is_stuck: AtomicBool,
    /// Held through each call, so that one caller's deadline cannot cut another's call short.
    pub turn: Mutex<()>,
}

impl Shared {
    pub fn new(controller: ThreadStateController, sections: Vec<&'static Section>) -> Shared {
        let world = Mutex::new(World { sections, ..World::default() });
        Shared {
            world,
            controller,
            interrupted: Stop::default(),
            is_stuck: AtomicBool::new(false),
            turn: Mutex::new(()),
        }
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
        let is_divider = |letter: char| letter.is_whitespace() || "()[]'\"".contains(letter);
        let starts = |form: &Range<usize>| {
            text[form.clone()]
                .split(is_divider)
                .filter(|word| !word.is_empty())
                .take(2)
                .eq([definer, name])
        };
        let form = forms.remove(forms.iter().position(starts)?)?;
        Some(Origin {
            file: file.clone(),
            line: crate::source::line_of(text, form.start),
            text: text[form].to_owned(),
        })
    })
}
