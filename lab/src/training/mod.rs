//! Self-play, and the training of the networks on its games.

pub mod datagen;
pub mod game_file;
pub mod mcts_datagen;
pub mod nnue;
pub mod nnue_rounds;
pub mod opponent_model;
pub mod policy_value;
pub mod reinforcement;
pub mod supervised;
pub mod trainer;
