import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { MARKUP, PHONE, folder, middleOf, move, open, pgn, press, sees, serve, standsOn } from "./harness.js";

const FORK = "r3k3/pp4pp/8/2nN4/8/8/PP4PP/R3K3 w - - 0 30";
const MISSED_FORKS = Array.from({ length: 10 }, (_, it) => pgn(FORK.replace("30", 30 + it), `${30 + it}. Nf4 Kd7 0-1`, "Ann", it ? `Rival ${it}` : MARKUP));

async function paste(page, text) {
  await press(page, "Paste");
  await page.getByLabel("FEN or PGN").fill(text);
  await press(page, "Open");
}

test("the board explains by itself, shows what is pointed at, and keeps variations", async (t) => {
  const page = await open(t, await serve(t, folder(t)));
  await paste(page, "1. e4 e5 2. Bc4 Ke5");
  await sees(page, "dialog", "not a legal move");
  await press(page, "Cancel");
  await paste(page, `1. e4 {${MARKUP}} e5 2. Bc4 Nc6`);
  await standsOn(page, "c6", "knight");
  await page.mouse.move(...(await middleOf(page, "d1")));
  await page.mouse.down();
  await page.mouse.move(...(await middleOf(page, "h5")), { steps: 4 });
  await page.mouse.up();
  await sees(page, ".best.settled", "White threatens Qxf7#");
  await sees(page, ".plans", "Black");
  await page.locator(".board .arrow.threat").waitFor();
  await page.getByPlaceholder("Why not").fill("Nf6");
  await press(page, "Ask");
  await sees(page, ".judged", "3... Nf6?? is a blunder");
  await page.locator(".judged .said", { hasText: "Qxf7#" }).first().hover();
  await standsOn(page, "f7", "queen");
  await page.mouse.move(0, 0);
  await standsOn(page, "f7", "pawn");
  await page.keyboard.press("ArrowLeft");
  await standsOn(page, "d1", "queen");
  await page.getByPlaceholder("Type a move").fill("nf3");
  await page.keyboard.press("Enter");
  await sees(page, ".judged", "3. Nf3");
  await page.reload();
  await sees(page, ".variation .current", "3. Nf3");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save PGN")]);
  assert.match(readFileSync(await download.path(), "utf8"), /3\. Qh5\s\(3\. Nf3\)/);
});

test("neither a second window nor a double click loses what is on the board", async (t) => {
  const address = await serve(t, folder(t));
  const [page, other] = [await open(t, address), await open(t, address)];
  await sees(other, ".best", "White to move");
  await paste(page, "1. d4 d5 2. c4");
  await standsOn(page, "c4", "pawn");
  await move(other, "e2", "e4");
  await sees(other, "#toast", "another window");
  await standsOn(other, "c4", "pawn");
  await other.getByRole("button", { name: "New" }).dblclick();
  await standsOn(other, "c2", "pawn");
  await other.reload();
  await other.getByText("Undo").click();
  await sees(other, ".moves", "2. c4");
});

test("a position is set up by touch, and a pawn is promoted by choice", async (t) => {
  const page = await open(t, (await serve(t, folder(t))) + "#setup", PHONE);
  await press(page, "Clear");
  await page.getByRole("button", { name: "Analyse" }).click();
  await sees(page, ".wrong", /\w/);
  for (const [name, square] of [["White king", "f6"], ["White pawn", "f7"], ["Black king", "h7"]]) {
    await press(page, name);
    await page.touchscreen.tap(...(await middleOf(page, square)));
  }
  await page.getByRole("button", { name: "Analyse" }).click();
  await sees(page, ".best.settled", "White to move");
  for (const square of ["f7", "f8"]) await page.touchscreen.tap(...(await middleOf(page, square)));
  await press(page, "Promote to a queen");
  await sees(page, ".best", "stalemate");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

test("a script is loaded again when it is saved, and its error is shown", async (t) => {
  const reason = (words) => `(define-reason (any ?man ?to) "Any." #:when () #:holding () #:weight 900 #:say "${words}")`;
  const place = folder(t, { "mine.scm": '(load "inner.scm")', "inner.scm": reason("pleases me") });
  const page = await open(t, await serve(t, place, ["--load", "mine.scm"]));
  await sees(page, ".best", "pleases me");
  place.write("inner.scm", "(define-reason (any");
  await sees(page, "#trouble", "inner.scm:1");
  place.write("inner.scm", reason("delights me"));
  await sees(page, ".best", "delights me");
  assert.equal(await page.locator("#trouble").textContent(), "");
});

test("a PGN leads to reviews, to what to work on, to an exercise and to a worksheet", async (t) => {
  const place = folder(t, { "mine.pgn": MISSED_FORKS.join("") + pgn("", "1. e4 c5 2. Nf3 1-0") + pgn("", "1. e4 Ke5 *") });
  const page = await open(t, (await serve(t, place)) + "#games");
  await page.locator("input[type=file]").setInputFiles(place.path("mine.pgn"));
  await sees(page, ".news", "11 games added, 1 unreadable");
  await sees(page, ".card", "11 games reviewed.");
  await page.getByPlaceholder("Search").fill("rival 7");
  await sees(page, "h1", /^1 game$/);
  await press(page, "Insights");
  await sees(page, ".advice", "Missed: fork10 errors, in 10 of 11 reviewed games");
  await page.locator(".explorer .stat", { hasText: "1. e4" }).click();
  await sees(page, ".explorer .stat", "1... c5100% of 1");
  await press(page, "See the 10 positions");
  await page.locator(".position", { hasText: MARKUP }).click();
  await sees(page, ".verdict", "It misses 30. Nc7+");
  await page.goto(page.url().replace(/#.*/, "#train?motif=fork"));
  await move(page, "a1", "c1");
  await sees(page, ".verdict", "Not that");
  assert.doesNotMatch(await page.locator(".verdict").textContent(), /Nc7/);
  for (const [name, words] of [["Hint", "The idea: fork"], ["Which piece?", "Move the knight on d5"], ["Which move?", "Nc7+"]]) {
    await press(page, name);
    await sees(page, ".hint", words);
  }
  await move(page, "d5", "c7");
  await sees(page, ".verdict", /Right\..*wins a rook.*You played.*Nf4\?.*comes back tomorrow/s);
  await press(page, "Next");
  await sees(page, ".empty", "All done for now");
  await page.goto(page.url().replace(/#.*/, "#insights?player=Rival 3"));
  await sees(page, "main", /Weak spots.*It takes 10 reviewed games/s);
  await press(page, "Sheets");
  await press(page, "Make");
  await sees(page.frameLocator("iframe"), "#answers", "Nc7+");
});

test("games are fetched from a site by name", async (t) => {
  const game = { createdAt: 5, variant: "standard", status: "mate", pgn: pgn("", "1. f3 e5 2. g4 Qh4# 0-1") };
  const site = createServer(({ url }, answer) => answer.writeHead(url.includes("/ann?") ? 200 : 404).end(JSON.stringify(game)));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());
  const page = await open(t, (await serve(t, folder(t), [], { STRATAGEM_LICHESS: `http://127.0.0.1:${site.address().port}` })) + "#games");
  for (const [name, words] of [["nobody", "Lichess has no player"], ["Ann", "1 game added"]]) {
    await page.getByPlaceholder("User name").fill(name);
    await press(page, "Fetch");
    await sees(page, ".news", words);
  }
  await sees(page, ".game", "accuracy");
});

test("a game has hints, a warning and take-backs, outlasts a reload, and ends in the library", async (t) => {
  const page = await open(t, (await serve(t, folder(t))) + "#play");
  await page.getByLabel("Warn me").check();
  await press(page, "Start");
  await move(page, "e2", "e4");
  await sees(page, ".moves .move:nth-child(2)", /\w/);
  await press(page, "Hint");
  await sees(page, ".hint", /\w/);
  await move(page, "f1", "a6");
  await sees(page, ".verdict", "That would be a blunder");
  await press(page, "Think again");
  await standsOn(page, "f1", "bishop");
  await press(page, "Take back");
  await standsOn(page, "e2", "pawn");
  await move(page, "g1", "f3");
  await sees(page, ".moves .move:nth-child(2)", /\w/);
  await page.reload();
  await press(page, "Resign");
  await press(page, "Review the game");
  await sees(page, "h1", "You - Stratagem, 0-1");
  await sees(page, ".player", "Accuracy");
});
