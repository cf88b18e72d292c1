import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { MARKUP, PHONE, folder, move, open, pgn, press, sees, standsOn } from "./harness.js";

const GAMES = [
  pgn("", `1. e4 {${MARKUP}} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0`, MARKUP),
  pgn("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1", "1. Kf2 *"),
  pgn("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", "1. f8=Q 1/2-1/2"),
  pgn("3q2k1/5ppp/8/8/8/8/5PPP/2Q3K1 w - - 0 30", "30. Qc7 h6 *"),
  pgn("", "*", "Nobody"),
];

function review(t, place, device) {
  const files = folder(t, { "g.pgn": GAMES.join("") });
  files.run("review", "g.pgn", "--nodes", "5000", "--html", "a.html");
  return open(t, pathToFileURL(files.path("a.html")) + place, device);
}

const turnTo = (page, hash) => page.evaluate((it) => location.assign(it), hash);

test("the address follows the position, and a line has a way out", async (t) => {
  const page = await review(t, "");
  await page.keyboard.press("ArrowRight");
  await sees(page, ".note", MARKUP);
  await page.locator("#game .turn", { hasText: "Nf6??" }).click();
  await sees(page, ".verdict", "allows mate in 1");
  await sees(page, ".keys", "refutationbetter");
  await page.locator(".verdict .move", { hasText: "Qxf7#" }).click();
  await standsOn(page, "f7", "queen");
  await press(page, "Back to the game");
  await standsOn(page, "f7", "pawn");
  await page.reload();
  await sees(page, ".moves .current", "Nf6??");
  await page.goBack();
  await sees(page, ".moves .current", "1. e4");
});

test("the quiz takes any mate, castling by the rook and the right promotion, and keeps the next answer", async (t) => {
  const page = await review(t, "#2/0");
  for (const [from, to, name] of [["a1", "d1", "Rd1#"], ["e1", "a1", "O-O-O#"]]) {
    await page.getByLabel("Try it yourself").check();
    await move(page, from, to);
    await sees(page, ".feedback", `Yes, ${name}`);
    await page.getByLabel("Try it yourself").uncheck();
  }
  await turnTo(page, "#3/0");
  await standsOn(page, "f7", "pawn");
  await page.getByLabel("Try it yourself").check();
  for (const [role, words] of [["queen", "f8=Q is what was played"], ["rook", "Yes, f8=R"]]) {
    await move(page, "f7", "f8");
    await press(page, "Promote to a " + role);
    await sees(page, ".feedback", words);
  }
  await turnTo(page, "#4/0");
  await standsOn(page, "c1", "queen");
  await page.getByLabel("Try it yourself").check();
  await press(page, "Show the answer");
  assert.doesNotMatch(await page.locator(".verdict").textContent(), /Qd1|Qxc7/);
  assert.equal(await page.locator(".board .arrow").count(), 0);
});

test("the graph starts where the game does, and print has every game", async (t) => {
  const page = await review(t, "#3/0");
  const start = Number((await page.locator(".graph polygon").getAttribute("points")).split(" ")[1].split(",")[1]);
  assert.ok(start < 10, `White is winning at the start, and the graph is at ${start} from the top`);
  await turnTo(page, "#5/0");
  await sees(page, "h1", "Nobody");
  assert.equal(await page.locator(".graph").count(), 0);
  const printed = () => page.evaluate(() => dispatchEvent(new Event("beforeprint")) && document.querySelectorAll("#printed h2").length);
  assert.equal(await printed(), GAMES.length);
  await page.getByLabel("Print only this game").check();
  assert.equal(await printed(), 1);
});

test("on a phone the answer to a tap is in view", async (t) => {
  const page = await review(t, "", PHONE);
  await page.locator("#game .turn", { hasText: "Nf6??" }).tap();
  await sees(page, ".verdict", "allows mate in 1");
  const [board, words] = await Promise.all([".board", ".verdict .lead"].map((it) => page.locator(it).boundingBox()));
  assert.ok(board.y >= 0 && words.y + 40 < PHONE.viewport.height, JSON.stringify([board, words]));
});
