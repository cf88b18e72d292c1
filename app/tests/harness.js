// Starts the real binary in a folder of its own, and Chromium beside it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const BINARY = process.env.STRATAGEM ?? fileURLToPath(new URL("../../target/debug/stratagem", import.meta.url));
export const MARKUP = "</script><img src=x>";
export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };
const PATIENCE = 60_000;

export const pgn = (fen, moves, white = "Ann", black = "Bob") =>
  `[White "${white}"]\n[Black "${black}"]\n${fen ? `[FEN "${fen}"]\n` : ""}\n${moves}\n\n`;

let browser;
after(async () => (await browser)?.close());

export function folder(t, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "stratagem-"));
  t.after(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd } };
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  Object.entries(files).forEach(([name, text]) => write(name, text));
  return { options, write, path: (name) => join(cwd, name), run: (...words) => execFileSync(BINARY, words, { ...options, encoding: "utf8" }) };
}

/** A page that fails the test if a script throws, if anything is fetched from elsewhere, or if markup gets through. */
export async function open(t, address, device = {}) {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({ viewport: { width: 1280, height: 800 }, ...device });
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (fault) => faults.push(fault.message));
  page.on("request", (it) => it.url().startsWith(address.split("#")[0]) || it.url().startsWith("blob:") || faults.push(it.url()));
  t.after(async () => {
    const images = await page.locator("img[src=x]").count();
    await page.close();
    assert.deepEqual([faults, images], [[], 0]);
  });
  await page.goto(address);
  return page;
}

export async function serve(t, place, flags = [], env = {}) {
  const words = ["serve", "--no-browser", "--nodes", "20000", ...flags];
  const child = spawn(BINARY, words, { ...place.options, env: { ...place.options.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  return (await once(createInterface(child.stdout), "line"))[0];
}

export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).or(page.getByRole("link", { name, exact: true })).first().click();
export const standsOn = (page, square, role) => page.locator(`.board [data-on=${square}][href="#${role}"]`).waitFor();

export async function middleOf(page, square) {
  const { x, y, width } = await page.locator(".board").first().boundingBox();
  const shown = await page.locator(`.board [data-square=${square}] .ground`).evaluate((it) => [it.x.baseVal.value, it.y.baseVal.value]);
  return [x + (width * (shown[0] + 25)) / 400, y + (width * (shown[1] + 25)) / 400];
}

/** By two clicks, once the board takes moves. */
export async function move(page, from, to) {
  await page.locator(".board.live").waitFor();
  for (const square of [from, to]) await page.mouse.click(...(await middleOf(page, square)));
}
