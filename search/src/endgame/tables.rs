//! Probes our own DTM tablebases.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use shakmaty::{Chess, Move, Position as _};
use stratagem_core::{Budget, Exhausted, exchange, messages};

use super::file::{self, TableError, TableFile};
use super::material::{MAX_PIECES, Material};
use super::placement::Placement;
use super::{Dtm, layout, retrograde};

/// Tables of so many pieces are solved in memory when they are first needed.
const IN_MEMORY_PIECES: usize = 3;

type ByMaterial<T> = Vec<OnceLock<T>>;

static SMALL_TABLES: LazyLock<ByMaterial<Vec<u8>>> = LazyLock::new(by_material);

fn by_material<T>() -> ByMaterial<T> {
    (0..Material::INDEX_COUNT).map(|_| OnceLock::new()).collect()
}

fn small_table(material: &Material) -> &'static [u8] {
    SMALL_TABLES[material.number()].get_or_init(|| {
        let successors = material
            .successors()
            .into_iter()
            .map(|successor| (successor.clone(), small_table(&successor)));
        retrograde::solve(material, &successors.collect::<Vec<_>>())
    })
}

/// The tables of three pieces, and those of four that a folder holds. A file is checked when it is
/// first needed, and a damaged one is named on the error output.
#[derive(Debug)]
pub struct DtmTables {
    folder: Option<PathBuf>,
    files: ByMaterial<Result<TableFile, TableError>>,
}

impl Default for DtmTables {
    fn default() -> DtmTables {
        DtmTables { folder: None, files: by_material() }
    }
}

impl DtmTables {
    pub fn in_folder(folder: &Path) -> DtmTables {
        DtmTables { folder: Some(folder.to_owned()), files: by_material() }
    }

    /// For a folder that a user has named, and may have mistyped.
    pub fn in_existing_folder(folder: &Path) -> Result<DtmTables, String> {
        let missing = || format!("there is no folder of tables {}", folder.display());
        folder.is_dir().then(|| DtmTables::in_folder(folder)).ok_or_else(missing)
    }

    /// Solves and checks everything now, so that it need not be done on the clock.
    pub fn prepare(&self) {
        Material::all().iter().for_each(|material| _ = self.byte(material, 0));
    }

    fn file(&self, material: &Material) -> Option<&Result<TableFile, TableError>> {
        let folder = self.folder.as_ref()?;
        Some(self.files[material.number()].get_or_init(|| {
            file::open(folder, material).map(|(file, _)| file).inspect_err(|error| {
                if !matches!(error, TableError::Missing(_)) {
                    messages::warn(format_args!("{error}; it is not used"));
                }
            })
        }))
    }

    fn byte(&self, material: &Material, index: usize) -> Option<u8> {
        match material.count() {
            IN_MEMORY_PIECES => Some(small_table(material)[index]),
            _ => self.file(material)?.as_ref().ok()?.byte(index),
        }
    }

    pub(super) fn look_up(&self, placement: Placement) -> Option<Dtm> {
        let (material, placement) = (placement.material(), placement.normalised());
        if material.pieces().is_empty() {
            return Some(Dtm::Draw);
        }
        Dtm::from_byte(self.byte(&material, layout::index(&placement)?)?)
    }

    /// The DTM, if the tables have it. It takes no account of the fifty-move rule. There is none
    /// with castling rights. Where en passant is legal, the moves are made and counted as nodes.
    pub fn probe(&self, chess: &Chess, budget: &mut Budget) -> Result<Option<Dtm>, Exhausted> {
        if chess.board().occupied().count() > MAX_PIECES || chess.castles().any() {
            return Ok(None);
        } else if chess.legal_ep_square().is_some() {
            let dtms = self.probe_moves(chess, &chess.legal_moves(), budget)?;
            return Ok(dtms.and_then(|dtms| dtms.into_iter().map(|(_, dtm)| dtm).max()));
        }
        Ok(self.look_up(Placement::of(chess.board().iter(), chess.turn())))
    }

    /// What each of some moves is worth to the mover, if the tables know them all.
    pub fn probe_moves(
        &self,
        chess: &Chess,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<Vec<(Move, Dtm)>>, Exhausted> {
        let probe_one = |&legal: &Move| {
            let next = budget.play(chess, legal)?;
            Ok(self.probe(&next, budget)?.map(|dtm| (legal, dtm.before())))
        };
        moves.iter().map(probe_one).collect()
    }

    /// The quickest win or the longest defence. Of equal moves, one that gives nothing away.
    pub fn best_move(
        &self,
        chess: &Chess,
        moves: &[Move],
        budget: &mut Budget,
    ) -> Result<Option<(Move, Dtm)>, Exhausted> {
        let rated = self.probe_moves(chess, moves, budget)?.into_iter().flatten();
        Ok(rated.max_by_key(|&(legal, dtm)| (dtm, exchange::of_legal(chess.board(), legal))))
    }

    /// The best play from a position with this DTM, to the mate or as far as the budget lasts.
    pub fn line(&self, mut chess: Chess, mut dtm: Dtm, budget: &mut Budget) -> Vec<Move> {
        let step = || {
            dtm.plies()?;
            let (legal, next, after) = chess.legal_moves().into_iter().find_map(|legal| {
                let next = budget.play(&chess, legal).ok()?;
                let after = self.probe(&next, budget).ok()??;
                (after.before() == dtm).then_some((legal, next, after))
            })?;
            (chess, dtm) = (next, after);
            Some(legal)
        };
        std::iter::from_fn(step).collect()
    }

    /// Why there is no DTM for a position or for one of its moves.
    pub fn why_missing(&self, chess: &Chess) -> String {
        let pieces = chess.board().occupied().count();
        if pieces > MAX_PIECES {
            return format!("the position has {pieces} men, but a table has {MAX_PIECES} at most");
        } else if chess.castles().any() {
            return "the tables hold no position in which a side may castle".to_owned();
        }
        let material = Placement::of(chess.board().iter(), chess.turn()).material();
        let needed = Material::with_successors(std::slice::from_ref(&material));
        let mut large = needed.iter().rev().filter(|needed| needed.count() > IN_MEMORY_PIECES);
        let error = large.find_map(|needed| self.file(needed)?.as_ref().err());
        let cause =
            error.map_or_else(|| format!("there is no table of {material}"), ToString::to_string);
        format!("{cause}; \"stratagem endgame build {material}\" makes it")
    }
}
