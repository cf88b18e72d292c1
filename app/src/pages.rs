//! The pages: the app's files, and the review and the worksheet, which need no other file.

use minijinja::{Environment, Value, context};
use stratagem_explain::review::{Page, Summary};
use stratagem_explain::{PIECES, checksum};

use crate::worksheet::Worksheet;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../web/", $name)))),*] };
}

/// What the review's page shares with the app, each after those that it imports.
const SHARED: &[(&str, &str)] =
    files!["dom.js", "diagram.js", "board.js", "cards.js", "graph.js", "quiz.js", "viewer.js"];
const REVIEW: &str = include_str!("../web/review.js");
const STYLE: &str = include_str!("../web/shared.css");
const APP: &[(&str, &str)] = files![
    "shared.css",
    "app.css",
    "app.js",
    "api.js",
    "analyse.js",
    "tree.js",
    "editor.js",
    "games.js",
    "game.js",
    "insights.js",
    "openings.js",
    "positions.js",
    "train.js",
    "play.js",
    "worksheets.js",
    "icon.svg"
];
const WORKSHEET_OPENING: &str = "<!doctype html>\n<html lang=\"en\" class=\"worksheet\">";

fn rendered(template: &str, values: Value) -> String {
    let page = Environment::new().render_named_str(
        "page.html",
        template,
        context! { pieces => PIECES, ..values },
    );
    page.expect("the templates are built in, and tested")
}

pub(crate) fn app() -> String {
    rendered(include_str!("../web/app.html"), context! {})
}

/// With its media type.
pub(crate) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let text = SHARED.iter().chain(APP).find(|it| it.0 == name)?.1;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some((kind, text))
}

/// The modules run together as one, so each `import` has to be on one line, and no two may share a name.
fn review_script() -> String {
    let lines = SHARED.iter().map(|it| it.1).chain([REVIEW]).flat_map(str::lines);
    lines.filter(|it| !it.starts_with("import ")).collect::<Vec<_>>().join("\n")
}

pub fn review(title: &str, page: &Page, summary: &Summary) -> String {
    // Inside a script element only a < can end the text.
    let data = page.json(summary).replace('<', "\\u003c");
    let values = context! { title, data, style => STYLE, script => review_script() };
    checksum::added_to(rendered(include_str!("../web/review.html"), values), "</html>")
}

pub fn worksheet(sheet: &Worksheet) -> String {
    let values =
        context! { title => sheet.title(), problems => Value::from_serialize(&sheet.problems) };
    checksum::added_to(rendered(include_str!("../web/worksheet.html"), values), "</html>")
}

/// Whether a text is a worksheet, as it was written.
pub fn is_worksheet(text: &str) -> bool {
    text.starts_with(WORKSHEET_OPENING) && checksum::is_intact(text)
}
