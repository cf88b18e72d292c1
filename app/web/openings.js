// The tree of a player's openings, by games and score.
import { address, afterPosition, get } from "./api.js";
import { Board } from "./board.js";
import { pointing, stepName } from "./cards.js";
import { button, element, fill, link, menu } from "./dom.js";

/**
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{name: string, colour: string, games: number, wins: number, draws: number}} Score
 */

/** @param {Record<string, number>} parts Each style with its share of the width. */
export function meter(parts) {
  const bars = Object.entries(parts).map(([style, share]) => {
    const bar = element("span", style);
    bar.style.width = `${100 * share}%`;
    return bar;
  });
  return element("span", "meter", ...bars);
}

/** @param {Score} score */
export function scoreCells({ games, wins, draws }) {
  const bar = meter({ wins: wins / games, draws: draws / games, losses: 1 - (wins + draws) / games });
  bar.title = `+${wins} =${draws} -${games - wins - draws}`;
  return [bar, element("span", "", `${Math.round((100 * (wins + draws / 2)) / games)}%`, element("span", "faint", ` of ${games}`))];
}

/** @param {string} player @param {AbortSignal} signal */
export function explorer(player, signal) {
  const [board, list] = [new Board(), element("div", "")];
  const colour = Object.assign(menu([["White", "As White"], ["Black", "As Black"]], "White", () => open([])), { ariaLabel: "Colour" });

  let loading = new AbortController();

  /** @param {Step[]} steps */
  async function open(steps) {
    loading.abort();
    loading = new AbortController();
    const query = { player, colour: colour.value, line: steps.map((it) => it.san).join(" ") };
    /** @type {{board: import("./api.js").Position, branches: {step: Step, score: Score}[]}} */
    const { board: position, branches } = await get("openings", query, AbortSignal.any([signal, loading.signal]));
    const row = (/** @type {typeof branches[0]} */ { step, score }) => {
      const made = button("stat", element("b", "", stepName(step, true)), () => open([...steps, step]));
      made.append(...scoreCells(score));
      return pointing(made, board, { arrows: [{ squares: step.squares, kind: position.isWhite ? "white" : "black" }] });
    };
    board.isFlipped = colour.value === "Black";
    board.show(afterPosition(position), position.choices.filter((it) => branches.some(({ step }) => step.move === it.move)));
    board.onMove = ({ move }) => branches.filter(({ step }) => step.move === move).forEach(({ step }) => open([...steps, step]));
    fill(
      list,
      element("p", "", button("move", "Start", () => open([])), ...steps.map((it, index) => button("move", stepName(it, index === 0), () => open(steps.slice(0, index + 1))))),
      element("p", "faint", position.opening), ...branches.map(row), element("p", "", link("", address("#games", query), "See these games")),
    );
  }

  open([]);
  return element("div", "card explorer", board.root, element("div", "", colour, list));
}
