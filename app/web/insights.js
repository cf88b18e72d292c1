// What to work on: a player's habits across their games.
import { address, get, post, toast, watchStatus } from "./api.js";
import { button, counted, element, fill, form, link } from "./dom.js";
import { playerBox } from "./games.js";
import { explorer, meter, scoreCells } from "./openings.js";

/**
 * @typedef {import("./openings.js").Score} Score
 * @typedef {{name: string, words: string, count: number}} Motif
 * @typedef {{name: string, moves: number, errors: number}} Rate
 * @typedef {{topic: string, name: string, colour: ?string, title: string, text: string, count: number}} Advice
 * @typedef {{player: string, games: number, reviewed: number, accuracy: ?number, allowed: Motif[], missed: Motif[], phases: Rate[],
 *   clock: Rate[], colours: Score[], openings: Score[], structures: Score[], advice: Advice[], caveat: ?string}} Insights
 */

const MOST_ROWS = 7;

/** @param {string} title @param {string} unit @param {HTMLElement[]} rows */
const table = (title, unit, rows) => rows.length > 0 && element("div", "card", element("h3", "", title, element("span", "faint", unit)), ...rows.slice(0, MOST_ROWS));

/** Of the games or the positions that a figure counts. @param {string} player @param {string} topic @param {string} name @param {?string} colour */
const behind = (player, topic, name, colour = null, title = "") =>
  colour ? address("#games", { player, [topic]: name, colour }) : address("#positions", { player, topic, name, title });

/** @param {Advice} advice @param {number} index @param {string} player */
function adviceCard({ topic, name, colour, title, text, count }, index, player) {
  const isMotif = topic === "allowed" || topic === "missed";
  return element(
    "div", "card advice", element("h3", "", `${index + 1}. ${title}`), element("p", "", text),
    element(
      "div", "actions", link("button", behind(player, topic, name, colour, title), `See the ${counted(count, colour ? "game" : "position")}`),
      isMotif && !player && link("button primary", address("#train", { motif: name }), "Train"),
    ),
  );
}

/** @param {Insights} found @param {string} player */
function tables(found, player) {
  const motifs = (/** @type {"allowed" | "missed"} */ topic) => found[topic].map(({ name, words, count }) =>
    link("stat", behind(player, topic, name, null, `${words}, ${topic}`), element("span", "", words), meter({ errors: count / found[topic][0].count }), element("span", "", String(count))));
  const rates = (/** @type {string} */ topic, /** @type {Rate[]} */ all) => all.map(({ name, moves, errors }) => {
    const most = Math.max(...all.map((it) => it.errors / it.moves)) || 1;
    const label = element("span", "", name, element("span", "faint", ` ${errors} of ${moves}`));
    return link("stat", behind(player, topic, name, null, `Errors: ${name}`), label, meter({ errors: errors / moves / most }), element("span", "", ((100 * errors) / moves).toFixed(1)));
  });
  const scores = (/** @type {string} */ topic, /** @type {Score[]} */ all) => all.map((it) =>
    link("stat", behind(player, topic, it.name, it.colour), element("span", "", it.name, topic !== "colour" && element("span", "faint", ` as ${it.colour}`)), ...scoreCells(it)));
  return [
    element("div", "columns even", table("Motifs allowed", "errors", motifs("allowed")), table("Motifs missed", "errors", motifs("missed"))),
    element(
      "div", "columns even", table("By phase", "errors in 100 moves", rates("phase", found.phases)),
      table("By time left", "errors in 100 moves", rates("clock", found.clock)), table("By colour", "score of games", scores("colour", found.colours)),
    ),
    element("div", "columns even", table("By opening", "score of games", scores("opening", found.openings)), table("By structure", "score of games", scores("structure", found.structures))),
  ];
}

/** @param {Insights} found @param {string} player */
function overview(found, player) {
  const { games, reviewed, accuracy, advice, caveat } = found;
  const order = async () => toast(`${counted((await post("reviews", { player })).games, "game")} will be reviewed.`);
  const summary = `${counted(games, "game")}, ${reviewed.toLocaleString("en")} reviewed${accuracy === null ? "" : `, with an accuracy of ${Math.round(accuracy)}%`}. Errors are mistakes and blunders.`;
  return [
    element("div", "actions", element("span", "faint", summary), player !== "" && reviewed < games && button("", "Review the latest 30", order)),
    element("h2", "", player ? "Weak spots" : "What to work on"),
    element("div", "columns even", ...advice.map((it, index) => adviceCard(it, index, player)), caveat && element("div", "card faint", caveat)),
    ...tables(found, player),
  ];
}

/** With `player` in the address, it prepares for that opponent. @param {import("./api.js").Visit} visit */
export async function insights({ root, query: { player = "" }, signal }) {
  const load = () => /** @type {Promise<Insights>} */ (get("insights", { player }, signal));
  const [found, body, { box, list }] = [await load(), element("div", ""), playerBox("Prepare for a player", player, signal)];
  const chooser = form("actions", () => location.assign(address("#insights", { player: box.value })), box, list, element("button", "", "Show"), player && link("", "#insights", "Me"));
  fill(root, element("div", "top", element("h1", "", found.player), chooser), body);
  if (found.games === 0) {
    const words = element("p", "", "Add your games and say which player you are. This page then shows what keeps going wrong.");
    return fill(body, element("div", "card empty", element("h3", "", "No games of yours yet"), words, link("button primary", "#games", "Add games")));
  }
  fill(body, ...overview(found, player));
  root.append(element("h2", "", "Openings"), explorer(player, signal));
  watchStatus(async (now, before) => before && now.reviewed !== before.reviewed && fill(body, ...overview(await load(), player)), signal);
}
