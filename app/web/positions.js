// The positions behind a figure of the insights.
import { get } from "./api.js";
import { arrowKey, draw, emptyPicture } from "./diagram.js";
import { button, counted, element, fill, link } from "./dom.js";

/**
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{game: number, ply: number, heading: string, text: string, men: string, isWhite: boolean, played: Step, better: Step}} Slip
 */

const diagramOf = (/** @type {Slip} */ { men, played, better }) =>
  ({ men, arrows: [{ squares: played.squares, kind: "played" }, { squares: better.squares, kind: "better" }] });

/** @param {Slip} slip */
function tile(slip) {
  const picture = draw(emptyPicture(), diagramOf(slip), !slip.isWhite);
  return link("card position", `#game/${slip.game}/${slip.ply}`, picture, element("p", "faint", slip.heading), element("p", "", slip.text.replace(/(\d\.) (?=[a-hKQRBNO][a-hx1-8-])/g, "$1\u00a0")));
}

/** @param {import("./api.js").Visit} visit */
export async function positions({ root, query: { title, ...label }, signal }) {
  const [top, list, more] = [element("div", "top"), element("div", "positions"), button("", "Show more", () => load())];

  async function load() {
    more.hidden = true;
    /** @type {{total: number, positions: Slip[]}} */
    const page = await get("positions", { ...label, offset: list.childElementCount }, signal);
    list.append(...page.positions.map(tile));
    const key = element("div", "keys", ...page.positions.slice(0, 1).flatMap((it) => arrowKey(diagramOf(it))));
    fill(top, element("h1", "", `${title ?? label.name}: ${counted(page.total, "position")}`), key);
    more.hidden = list.childElementCount >= page.total;
  }

  await load();
  fill(root, top, list, element("div", "actions", more));
}
