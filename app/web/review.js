// The page of a review: its games are in it as JSON. `#3/24` is the third game of the file after 24 plies.
import { stepName } from "./cards.js";
import { draw, emptyPicture } from "./diagram.js";
import { element, fill, menu, toggle } from "./dom.js";
import { graph } from "./graph.js";
import { Viewer, annotated, menAt, moveName, scorecard } from "./viewer.js";

/** @typedef {import("./viewer.js").Game} Game */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{games: Game[], players: import("./viewer.js").Scorecard[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
/** @type {import("./viewer.js").Address} */
const addressOf = (game, ply) => `#${game}/${ply}`;

/** @type {?Viewer} */
let viewer = null;
let keys = new AbortController();
let printsOne = false;

/** @param {Game} game */
function openGame(game) {
  keys.abort();
  keys = new AbortController();
  const opened = new Viewer(game, addressOf, keys.signal);
  const options = data.games.map((it) => /** @type {[string, string]} */ ([addressOf(it.number, 0), `${it.number}. ${it.heading}`]));
  const chooser = Object.assign(menu(options, addressOf(game.number, 0), (it) => location.assign(it)), { ariaLabel: "Game" });
  const printing = toggle("Print only this game", printsOne, (isOn) => (printsOne = isOn));
  fill(byId("top"), element("h1", "", game.heading), opened.switch, ...(options.length > 1 ? [chooser, printing] : []));
  fill(byId("game"), opened.root);
  return opened;
}

function followAddress() {
  const [number, ply] = location.hash.slice(1).split("/").map(Number);
  const game = data.games.find((it) => it.number === number) ?? data.games[0];
  if (viewer?.game !== game) viewer = openGame(game);
  viewer.show(ply);
}

/** A diagram with its explanation, or in the quiz only the question. @param {Game} game @param {number} index */
function printedMove(game, index) {
  const ply = game.plies[index];
  const isAsked = viewer?.quiz.isOn && ply.verdict?.quiz;
  if (!ply.verdict?.isRemarkable || (viewer?.quiz.isOn && !isAsked)) return null;
  const words = isAsked ? `Find a better move than ${moveName(ply)}` : ply.verdict.spans.map((it) => it.text).join("");
  const diagram = isAsked ? { men: menAt(game, index) } : annotated(game, index);
  return element("article", "", draw(emptyPicture(), diagram, game.isFlipped), element("p", "", words));
}

/** @param {Game} game */
function printedGame(game) {
  const moves = game.plies.map((ply, index) => stepName(ply.step, index === 0) + (ply.verdict?.mark ?? ""));
  return element(
    "section", "",
    element("h2", "", game.heading), !viewer?.quiz.isOn && element("p", "", game.story),
    element("p", "", moves.join(" ")), graph(game.plies, 0, () => {}),
    element("div", "entries", ...game.plies.map((_, index) => printedMove(game, index))),
    element("div", "players", ...game.players.map((it) => scorecard(it, addressOf, false))),
  );
}

addEventListener("beforeprint", () => fill(byId("printed"), ...data.games.filter((it) => !printsOne || it === viewer?.game).map(printedGame)));
addEventListener("hashchange", followAddress);
byId("overall").hidden = data.games.length === 1;
fill(byId("totals"), ...data.players.map((it) => scorecard(it, addressOf, true)));
followAddress();
