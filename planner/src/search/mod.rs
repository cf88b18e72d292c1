//! The searches. Each is a small type that works on the one tree.

mod deepening;
mod depth;
mod forcing;
pub(crate) mod mate;
mod puct;
pub(crate) mod pv;
mod tactical;

pub(crate) use deepening::{Deepening, RootMove};
pub(crate) use depth::Depth;
pub(crate) use forcing::ForcingSearch;
pub use forcing::ForcingTree;
pub(crate) use puct::{Puct, PuctParameters, add_prior};
pub(crate) use tactical::TacticalSearch;
