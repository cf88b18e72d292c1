//! All the numbers that a player can be given: what `--weights` names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use stratagem_core::checksummed::{self, FileError};

use crate::evaluation::{self, TaperedScore, Term, WEIGHT_COUNT};
use crate::mcts::{PolicyValueNetwork, policy_value};
use crate::network::{self, Network};
use crate::practical::{OpponentModel, opponent};

/// Cloning is cheap. The default is the built-in network, beside the built-in terms.
#[derive(Debug, Clone, PartialEq)]
pub struct Weights {
    pub(crate) terms: Arc<[TaperedScore; WEIGHT_COUNT]>,
    /// If there is one, it evaluates for the search. It has the built-in terms within it.
    pub network: Option<Arc<Network>>,
    /// Values for the genes that scripts declare.
    pub genes: Arc<BTreeMap<String, Vec<f32>>>,
    /// The built-in ones are decoded only for the modes that need them.
    policy_value_network: Option<Arc<PolicyValueNetwork>>,
    opponent: Option<Arc<OpponentModel>>,
}

impl Default for Weights {
    fn default() -> Weights {
        Weights { network: Some(Network::built_in()), ..Weights::terms() }
    }
}

impl From<Network> for Weights {
    fn from(network: Network) -> Weights {
        Weights { network: Some(Arc::new(network)), ..Weights::terms() }
    }
}

impl Weights {
    /// The names that stand for no file.
    pub const BUILT_IN: [&str; 3] = ["network", "terms", "material"];

    /// Terms alone.
    pub fn new(pair_at: impl FnMut(usize) -> TaperedScore) -> Weights {
        let terms = Arc::new(std::array::from_fn(pair_at));
        Weights {
            terms,
            network: None,
            genes: Arc::default(),
            policy_value_network: None,
            opponent: None,
        }
    }

    /// The built-in, fitted terms.
    pub fn terms() -> Weights {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            evaluation::read(stratagem_models::TERM_WEIGHTS).expect("a test reads this file")
        });
        BUILT_IN.clone()
    }

    /// Bare piece values: 1, 3, 3, 5 and 9 pawns.
    pub fn material() -> Weights {
        let value = |index: usize| [100, 300, 300, 500, 900].get(index - Term::Material.start());
        Weights::new(|index| {
            value(index).map_or(TaperedScore::default(), |&value| TaperedScore::new(value, value))
        })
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
        weights.map_err(|error| error.about("the weights"))
    }

    fn from_file(path: &Path) -> Result<Weights, FileError> {
        let file = std::fs::File::open(path).map_err(|error| FileError::new(path, error))?;
        if network::FORMAT.is_claimed_by(path) {
            Network::read(path).map(Weights::from)
        } else if policy_value::FORMAT.is_claimed_by(path) {
            Ok(Weights {
                policy_value_network: Some(Arc::new(policy_value::FORMAT.read(path)?)),
                ..Weights::default()
            })
        } else if opponent::FORMAT.is_claimed_by(path) {
            let model = Some(opponent::FORMAT.read(path)?).filter(OpponentModel::is_sane);
            let model = model.ok_or_else(|| FileError::new(path, "a weight is out of range"))?;
            Ok(Weights { opponent: Some(Arc::new(model)), ..Weights::default() })
        } else {
            evaluation::read(file).map_err(|error| FileError::new(path, error))
        }
    }

    pub fn pairs(&self) -> &[TaperedScore] {
        self.terms.as_slice()
    }

    pub fn policy_value_network(&self) -> Arc<PolicyValueNetwork> {
        self.policy_value_network.clone().unwrap_or_else(PolicyValueNetwork::built_in)
    }

    pub fn opponent(&self) -> Arc<OpponentModel> {
        self.opponent.clone().unwrap_or_else(OpponentModel::built_in)
    }

    /// Of what the alpha-beta search and scripts use.
    pub fn fingerprint(&self) -> u32 {
        checksummed::fingerprint(&(self.to_string(), self.network.as_deref()))
    }
}
