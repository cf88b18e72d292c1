//! The app: its pages and their server, the player's library, and the tools for assistants.
//! `docs/app.md` is its manual, and `docs/api.md` describes the requests.
//!
//! This crate is internal. The `stratagem` library is the only Rust API that is kept stable.

mod cards;
mod coach;
mod fault;
mod hints;
pub mod insights;
pub mod library;
pub mod mcp;
pub mod pages;
mod place;
pub mod server;
pub mod sites;
mod training;
mod variations;
pub mod worksheet;

pub use coach::Coach;
pub use fault::{Fault, Result};
