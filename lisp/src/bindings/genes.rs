//! The numbers and tables that a script leaves for evolution to set.

use shakmaty::Color;
use steel::SteelVal;
use stratagem_core::SymBoard;
use stratagem_core::text::{quoted, suggestion};

use super::definitions::define;
use crate::native::number_of;
use crate::values::{number, unwrap};
use crate::{Arguments, NativeResult, Section, allowance, native, with_world, wrap};

/// Without a spread of its own, a gene mutates by this share of its largest value, or of 1.
const USUAL_SPREAD: f32 = 0.2;
const LARGEST_VALUE: f32 = 1e9;

#[derive(Debug, Clone)]
pub struct DeclaredGene {
    /// One, or a table from a1 to h8 as White sees it, or that and then one for Black.
    values: Vec<f32>,
    pub spread: f32,
}

impl DeclaredGene {
    /// Those that some weights give, or else the declared ones.
    pub fn values_with<'a>(
        &'a self,
        name: &str,
        given: Option<&'a [f32]>,
    ) -> Result<&'a [f32], String> {
        let (values, wanted) = (given.unwrap_or(&self.values), self.values.len());
        let fault = || {
            format!("the weights give the gene {name} {} values, and it has {wanted}", values.len())
        };
        (values.len() == wanted).then_some(values).ok_or_else(fault)
    }
}

fn register(arguments: &Arguments) -> NativeResult {
    let (name, mut declared) = (arguments.word(0)?, None);
    define("register-gene!", &name, |_| {
        declared = Some(declaration(&name, arguments)?);
        Ok(())
    })?;
    with_world(|world| world.genes.extend(declared.map(|gene| (name, gene))));
    Ok(SteelVal::Void)
}

fn declaration(name: &str, arguments: &Arguments) -> Result<DeclaredGene, String> {
    if name.is_empty() || name.contains(|letter: char| letter.is_whitespace() || letter == '#') {
        return Err(format!("a gene's name has no space and no #, unlike {}", quoted(name)));
    }
    let table = |value| unwrap::<SymBoard>(value).map(|board| board.cells().to_vec());
    let read =
        |_: &_| table(&arguments.0[1]).or_else(|| Some(vec![number_of(&arguments.0[1])? as f32]));
    let mut values = arguments.read(1, "a number or a SymBoard", read)?;
    let [spread, by_colour] = arguments.keywords(2, ["#:spread", "#:by-colour"])?;
    if by_colour.is_some_and(|index| arguments.0[index] != SteelVal::BoolV(false)) {
        values.extend(arguments.value::<SymBoard>(1)?.cells());
    }
    let largest = values.iter().fold(0.0_f32, |largest, value| largest.max(value.abs()));
    let usual = USUAL_SPREAD * if largest > 0.0 { largest } else { 1.0 };
    let spread = spread
        .map(|index| arguments.number(index))
        .transpose()?
        .map_or(usual, |spread| spread as f32);
    match largest <= LARGEST_VALUE && (0.0..=LARGEST_VALUE).contains(&spread) {
        true => Ok(DeclaredGene { values, spread }),
        false => {
            Err("a gene's values and spread go up to a billion, and no spread is negative"
                .to_owned())
        }
    }
}

fn gene(arguments: &Arguments) -> NativeResult {
    let (name, player) = (arguments.word(0)?, allowance::player());
    let side = if arguments.has(1) { arguments.colour(1)? } else { Color::White };
    with_world(|world| {
        let known = || world.genes.keys().map(String::as_str);
        let unknown =
            || format!("no gene is named {}{}", quoted(&name), suggestion(&name, known()));
        let given = player.weights.genes.get(&name).map(Vec::as_slice);
        Ok(match world.genes.get(&name).ok_or_else(unknown)?.values_with(&name, given)? {
            [only] => number(*only),
            cells => {
                let own = &cells[side.fold_wb(0, cells.len() - 64)..];
                wrap(SymBoard::from_fn(|square| own[square as usize ^ side.fold_wb(0, 56)]))
            }
        })
    })
}

#[rustfmt::skip]
pub(super) const SECTION: Section = Section { title: "Genes", natives: &[
    native("(register-gene! name value option ...)", "Declares a number, or a SymBoard as White sees it, that evolve may change. The options are #:spread, the size of a mutation (a fifth of the largest value, or 0.2), and #:by-colour #t, which gives each colour a table of its own.", register),
    native("(gene name [colour])", "A gene's value by the weights of the player on move, or as it was declared. Black's table comes turned over. Ask each time, since players share a script.", gene),
]};
