//! Looks positions up in the tables of distances to mate.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use shakmaty::{Chess, Move, Position as _};
use stratagem_core::{Budget, Exhausted, exchange, messages};

use super::file::{self, TableError, TableFile};
use super::material::{MOST_MEN, Material};
use super::placement::Placement;
use super::{Verdict, layout, retrograde};

/// Tables of so many men are solved in memory when they are first needed.
const FEW_MEN: usize = 3;

type Shelf<T> = Vec<OnceLock<T>>;

static SMALL_TABLES: LazyLock<Shelf<Vec<u8>>> = LazyLock::new(shelf);

fn shelf<T>() -> Shelf<T> {
    (0..Material::NUMBERS).map(|_| OnceLock::new()).collect()
}

fn small_table(material: &Material) -> &'static [u8] {
    SMALL_TABLES[material.number()].get_or_init(|| {
        let sequels =
            material.sequels().into_iter().map(|sequel| (sequel.clone(), small_table(&sequel)));
        retrograde::solve(material, &sequels.collect::<Vec<_>>())
    })
}

/// The tables of three men, and those of four that a folder holds. A file is checked when it is
/// first needed, and a damaged one is named on the error output.
#[derive(Debug)]
pub struct Tables {
    folder: Option<PathBuf>,
    files: Shelf<Result<TableFile, TableError>>,
}

impl Default for Tables {
    fn default() -> Tables {
        Tables { folder: None, files: shelf() }
    }
}

impl Tables {
    pub fn in_folder(folder: &Path) -> Tables {
        Tables { folder: Some(folder.to_owned()), files: shelf() }
    }

    /// For a folder that a user has named, and may have mistyped.
    pub fn in_existing_folder(folder: &Path) -> Result<Tables, String> {
        let missing = || format!("there is no folder of tables {}", folder.display());
        folder.is_dir().then(|| Tables::in_folder(folder)).ok_or_else(missing)
    }

    /// Solves and checks everything now, so that it need not be done on the clock.
    pub fn prepare(&self) {
        Material::all().iter().for_each(|material| _ = self.byte(material, 0));
    }

    fn file(&self, material: &Material) -> Option<&Result<TableFile, TableError>> {
        let folder = self.folder.as_ref()?;
        Some(self.files[material.number()].get_or_init(|| {
            file::open(folder, material).map(|(file, _)| file).inspect_err(|fault| {
                if !matches!(fault, TableError::Missing(_)) {
                    messages::warn(format_args!("{fault}; it is not used"));
                }
            })
        }))
    }

    fn byte(&self, material: &Material, index: usize) -> Option<u8> {
        match material.count() {
            FEW_MEN => Some(small_table(material)[index]),
            _ => self.file(material)?.as_ref().ok()?.byte(index),
        }
    }

    pub(super) fn look_up(&self, placement: Placement) -> Option<Verdict> {
        let (material, placement) = (placement.material(), placement.normalised());
        if material.men().is_empty() {
            return Some(Verdict::Draw);
        }
        Verdict::from_byte(self.byte(&material, layout::index(&placement)?)?)
    }

    /// The verdict, if the tables have one. It takes no account of the fifty-move rule. Where a
    /// side may castle or take en passant, the moves are made and paid for.
    pub fn verdict(
        &self,
        chess: &Chess,
        budget: &mut Budget,
    ) -> Result<Option<Verdict>, Exhausted> {
        if chess.board().occupied().count() > MOST_MEN || chess.castles().any() {
            return Ok(None);
        } else if chess.legal_ep_square().is_some() {
            let verdicts = self.after_each(chess, &chess.legal_moves(), budget)?;
            return Ok(verdicts
                .and_then(|verdicts| verdicts.into_iter().map(|(_, verdict)| verdict).max()));
        }
        Ok(self.look_up(Placement::of(chess.board().iter(), chess.turn())))
    }

    /// What each of some moves is worth to the mover, if the tables know them all.
    pub fn after_each(
        &self,
        chess: &Chess,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<Vec<(Move, Verdict)>>, Exhausted> {
        let rate = |&legal: &Move| {
            let next = budget.play(chess, legal)?;
            Ok(self.verdict(&next, budget)?.map(|verdict| (legal, verdict.before())))
        };
        moves.iter().map(rate).collect()
    }

    /// The quickest win or the longest defence. Of equal moves, one that gives nothing away.
    pub fn best_move(
        &self,
        chess: &Chess,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<(Move, Verdict)>, Exhausted> {
        let rated = self.after_each(chess, moves, budget)?.into_iter().flatten();
        Ok(rated
            .max_by_key(|&(legal, verdict)| (verdict, exchange::of_legal(chess.board(), legal))))
    }

    /// The best play from a position with this verdict, to the mate or as far as the budget lasts.
    pub fn line(&self, mut chess: Chess, mut verdict: Verdict, budget: &mut Budget) -> Vec<Move> {
        let step = || {
            verdict.plies()?;
            let (legal, next, after) = chess.legal_moves().into_iter().find_map(|legal| {
                let next = budget.play(&chess, legal).ok()?;
                let after = self.verdict(&next, budget).ok()??;
                (after.before() == verdict).then_some((legal, next, after))
            })?;
            (chess, verdict) = (next, after);
            Some(legal)
        };
        std::iter::from_fn(step).collect()
    }

    /// Why there is no verdict on a position or on one of its moves.
    pub fn excuse(&self, chess: &Chess) -> String {
        let men = chess.board().occupied().count();
        if men > MOST_MEN {
            return format!("the position has {men} men, but a table has {MOST_MEN} at most");
        } else if chess.castles().any() {
            return "the tables hold no position in which a side may castle".to_owned();
        }
        let material = Placement::of(chess.board().iter(), chess.turn()).material();
        let needed = Material::with_sequels(std::slice::from_ref(&material));
        let mut large = needed.iter().rev().filter(|needed| needed.count() > FEW_MEN);
        let fault = large.find_map(|needed| self.file(needed)?.as_ref().err());
        let cause =
            fault.map_or_else(|| format!("there is no table of {material}"), ToString::to_string);
        format!("{cause}; \"stratagem endgame build {material}\" makes it")
    }
}
