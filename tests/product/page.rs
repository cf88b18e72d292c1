//! The page of a review, used in a headless browser.

use crate::*;

/// Runs at the end of the page, and leaves what it saw in the title.
const VISIT: &str = r##"<script>
const seen = [];
const find = (selector) => document.querySelector(selector);
const note = (selector) => seen.push(find(selector).textContent);
const key = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const click = (selector) => find(selector).dispatchEvent(new MouseEvent("click", { bubbles: true }));
const manOn = (square) => seen.push(find(`#board [data-square="${square}"] use`)?.getAttribute("href"));
note("#lower");
key("ArrowRight"); note(".note");
click("#moves .blunder"); note("#card");
seen.push("arrows " + document.querySelectorAll("#board .arrow").length);
click("#card .line .move"); manOn(53);
key("ArrowLeft"); manOn(53);
find("#games").selectedIndex = 2; find("#games").dispatchEvent(new Event("change"));
find("#quiz").click(); key("ArrowDown");
seen.push("hidden " + !find("#card").textContent.includes("Qd1"));
for (const square of [59, 51]) click(`[data-square="${square}"]`);
note(".feedback");
for (const square of [59, 3]) click(`[data-square="${square}"]`);
note(".feedback");
window.dispatchEvent(new Event("beforeprint")); note("#printed");
seen.push("images " + document.images.length);
document.title = seen.join("|").replace(/[<>&]/g, "_");
</script></body>"##;

#[test]
#[ignore = "needs Chromium, on the PATH or named by CHROMIUM"]
fn the_page_steps_asks_and_keeps_text_as_text() {
    let markup = "</script><img src=x>";
    let folder =
        Folder::with(&[("g.pgn", &GAMES.replace("Ann Lee", markup).replace("Mine.", markup))]);
    folder.run(&["review", "g.pgn", "--nodes", "3000", "--html", "a.html"], "");
    let page = folder.0.path().join("b.html");
    std::fs::write(&page, folder.text("a.html").replace("</body>", VISIT)).unwrap();
    let mut browser = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking \
        --disable-component-update --disable-sync --user-data-dir=profile --dump-dom";
    // Chromium's sandbox refuses to run as root.
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    browser.args(flags.split_whitespace()).args(is_root.then_some("--no-sandbox"));
    let shown = browser.arg(page).current_dir(folder.0.path()).output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap();
    let title = shown.split_once("<title>").unwrap().1.split_once("</title>").unwrap().0;
    for part in [
        "_/script__img src=x_|_/script__img src=x_|3... Nf6??",
        "allows mate in 1",
        "|arrows 2|#queen|#pawn|hidden true|That is not the move that search found. Try again.|Yes, that is the move.",
        "Find a better move than 30. Qc7??",
        "images 0",
    ] {
        assert_has(title, part);
    }
}
