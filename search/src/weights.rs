//! All the numbers that a player can be given: what `--weights` names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use stratagem_core::sealed::{self, FileError};

use crate::evaluation::{self, Pair, Term, WEIGHT_COUNT};
use crate::mcts::{Guide, guide};
use crate::network::{self, Network};
use crate::practical::{Opponent, opponent};

/// Cloning is cheap. The default is the built-in network, beside the built-in terms.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    pub(crate) terms: Arc<[Pair; WEIGHT_COUNT]>,
    /// If there is one, it corrects the terms for the search. It is trained beside the built-in ones.
    pub network: Option<Arc<Network>>,
    /// Values for the genes that scripts declare.
    pub genes: Arc<BTreeMap<String, Vec<f32>>>,
    /// The built-in ones are unpacked only for the modes that need them.
    guide: Option<Arc<Guide>>,
    opponent: Option<Arc<Opponent>>,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { network: Some(Network::built_in()), ..Weights::terms() }
    }
}

impl Weights {
    /// The names that stand for no file.
    pub const BUILT_IN: [&str; 3] = ["network", "terms", "material"];

    /// Terms alone.
    pub fn new(pair_at: impl FnMut(usize) -> Pair) -> Weights {
        let terms = Arc::new(std::array::from_fn(pair_at));
        Weights { terms, network: None, genes: Arc::default(), guide: None, opponent: None }
    }

    /// The built-in, fitted terms.
    pub fn terms() -> Weights {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            evaluation::read(&include_bytes!("evaluation/weights.txt")[..])
                .expect("a test reads this file")
        });
        BUILT_IN.clone()
    }

    /// Bare piece values: 1, 3, 3, 5 and 9 pawns.
    pub fn material() -> Weights {
        let value = |index: usize| [100, 300, 300, 500, 900].get(index - Term::Material.start());
        Weights::new(|index| value(index).map_or(Pair::default(), |&value| Pair::new(value, value)))
    }

    /// `network`, `terms`, `material`, or the path of a file. A file that `train` has written
    /// replaces its own part of the default.
    pub fn named(name: &str) -> Result<Weights, FileError> {
        let path = Path::new(name);
        let weights = match name {
            "network" => Ok(Weights::default()),
            "terms" => Ok(Weights::terms()),
            "material" => Ok(Weights::material()),
            _ => Weights::from_file(path),
        };
        weights.map_err(|fault| fault.about("the weights"))
    }

    fn from_file(path: &Path) -> Result<Weights, FileError> {
        let file = std::fs::File::open(path).map_err(|fault| FileError::new(path, fault))?;
        if network::FORMAT.is_claimed_by(path) {
            Ok(Weights { network: Some(Arc::new(network::FORMAT.read(path)?)), ..Weights::terms() })
        } else if guide::FORMAT.is_claimed_by(path) {
            Ok(Weights { guide: Some(Arc::new(guide::FORMAT.read(path)?)), ..Weights::default() })
        } else if opponent::FORMAT.is_claimed_by(path) {
            let model = Some(opponent::FORMAT.read(path)?).filter(Opponent::is_sane);
            let model = model.ok_or_else(|| FileError::new(path, "a weight is out of range"))?;
            Ok(Weights { opponent: Some(Arc::new(model)), ..Weights::default() })
        } else {
            evaluation::read(file).map_err(|fault| FileError::new(path, fault))
        }
    }

    pub fn pairs(&self) -> &[Pair] {
        self.terms.as_slice()
    }

    pub fn guide(&self) -> Arc<Guide> {
        self.guide.clone().unwrap_or_else(Guide::built_in)
    }

    pub fn opponent(&self) -> Arc<Opponent> {
        self.opponent.clone().unwrap_or_else(Opponent::built_in)
    }

    /// Of what the alpha-beta search and scripts use.
    pub fn fingerprint(&self) -> u32 {
        sealed::fingerprint(&(self.to_string(), self.network.as_deref()))
    }
}
