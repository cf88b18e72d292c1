//! The page that lists the structures, each with a diagram, its plans and what masters make of them.

use shakmaty::{Color, Square};
use stratagem_core::Budget;
use stratagem_rules::pattern::Limits;
use stratagem_rules::{CoachedPlan, Coaching, PlanRate, Structure};

use super::sight::Sight;
use crate::english::assessment::{last_move, sentence};
use crate::{Style, draw_board};

const PREFACE: &str = "# Structures and their plans

Made from the scripts by `stratagem eval '(structures-page)' > docs/structures.md`. [Assessing a position](assess.md) says how they are used.
Each structure is also known with the colours exchanged.

*Masters* is the share of games in which a side made the plan's key move within twelve moves of the plan first applying.
*Elsewhere* is the same for that move at the same stage of games without the structure, where it could be made.
The [games and the method](../models/README.md#the-plans) are those of the built-in figures. A dash stands for fewer than 30 games.
";
const HEAD: &str =
    "| Side | Plan | Key | Games | Masters | Elsewhere |\n|---|---|---|---|---|---|\n";

pub fn atlas(coaching: &Coaching) -> String {
    let general = coaching
        .plans
        .iter()
        .filter(|it| it.setting.structures.is_empty())
        .map(|it| row(coaching, it, None));
    let sections: String = coaching.structures.iter().map(|it| section(coaching, it)).collect();
    format!(
        "{PREFACE}{sections}\n## Plans for any position\n\n{HEAD}{}",
        general.collect::<String>().trim_end()
    )
}

fn section(coaching: &Coaching, structure: &Structure) -> String {
    let example = structure.examples.iter().find(|it| !it.is_near_miss).map(|it| &it.position);
    let sight = example.map(|it| Sight::new(coaching, it, &Limits::of(&Budget::of_nodes(0))));
    let title = sight.iter().find_map(|sight| {
        Some(sentence(&sight.words(&sight.named(structure, Color::White)?, &structure.title)))
    });
    let diagram = example
        .map(|it| format!("\n```text\n{}\n```\n", draw_board(it, Style::default())))
        .unwrap_or_default();
    let mut plans: Vec<&CoachedPlan> = coaching
        .plans
        .iter()
        .filter(|it| it.setting.structures.contains(&structure.name))
        .collect();
    plans.sort_by_key(|it| it.setting.is_black);
    let rows: String = plans.iter().map(|it| row(coaching, it, Some(&structure.name))).collect();
    let table = if rows.is_empty() { rows } else { format!("\n{HEAD}{rows}") };
    let help = structure.help.split_whitespace().collect::<Vec<_>>().join(" ");
    format!(
        "\n## {}\n\n`{}`: {help}\n{diagram}{table}",
        title.as_ref().unwrap_or(&structure.name),
        structure.name
    )
}

fn row(coaching: &Coaching, plan: &CoachedPlan, structure: Option<&str>) -> String {
    let side = Color::from_black(plan.setting.is_black);
    let name =
        if structure.is_some() { stratagem_core::notation::side_name(side) } else { "Either" };
    let figures = match coaching.rate(&plan.name, structure) {
        Some(it @ PlanRate { own, elsewhere, .. }) if it.is_measured() => {
            let note = if it.is_shunned() { ", so it is not told" } else { "" };
            let other = if elsewhere.games > 0 {
                format!("{}%", elsewhere.percent())
            } else {
                "-".to_owned()
            };
            format!("{} | {}%{note} | {other}", own.games, own.percent())
        }
        rate => format!("{} | - | -", rate.map_or(0, |it| it.own.games)),
    };
    let help = plan.help.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    format!("| {name} | `{}`: {help} | {} | {figures} |\n", plan.name, keys(plan, side))
}

/// Those that name their squares.
fn keys(plan: &CoachedPlan, side: Color) -> String {
    use stratagem_rules::{Mover, Target};
    let written = |choice: &(Mover, Target)| {
        let (Mover::Role(role, file), Target::Square { square, is_capture }) = *choice else {
            return None;
        };
        let (kind, goal) = (
            if is_capture { super::LegKind::Capture } else { super::LegKind::Quiet },
            stratagem_rules::seen_by(side, square),
        );
        let path = vec![Square::from_coords(file.unwrap_or(goal.file()), goal.rank()), goal];
        Some(last_move(&super::Leg { role, path, kind, is_key: true, is_optional: false }, side))
    };
    let keys = plan.stages.iter().filter(|it| it.is_key).flat_map(|it| &it.choices);
    keys.filter_map(written).collect::<Vec<_>>().join(", ")
}
