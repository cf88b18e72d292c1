// The graph of White's winning chances in a game.
import { element, shape } from "./dom.js";

/** @typedef {import("./viewer.js").Ply} Ply */

const [GRAPH_WIDTH, GRAPH_HEIGHT] = [600, 90];

/** Before the first move and after each. A null move keeps the last value. @param {Ply[]} plies */
function whiteChances(plies) {
  const of = (/** @type {Ply} */ { verdict, isWhite }, /** @type {number} */ when) => verdict && (isWhite ? verdict.chances[when] : 100 - verdict.chances[when]);
  const first = plies.map((ply) => of(ply, 0)).find((it) => it !== null);
  if (first === undefined) return null;
  let last = first;
  return [first, ...plies.map((ply) => (last = of(ply, 1) ?? last))];
}

/** There is none for a game with no verdict. @param {Ply[]} plies @param {number} current @param {(ply: number) => void} open */
export function graph(plies, current, open) {
  const points = whiteChances(plies)?.map((it, ply) => [(GRAPH_WIDTH * ply) / plies.length, GRAPH_HEIGHT * (1 - it / 100)]);
  if (!points) return null;
  const dot = (/** @type {Ply} */ { verdict }, /** @type {number} */ index) => {
    const [cx, cy] = points[index + 1];
    return verdict?.mark.includes("?") && shape("circle", { cx, cy, r: 4.5, class: verdict.judgement ?? "" });
  };
  const picture = shape(
    "svg", { viewBox: `0 0 ${GRAPH_WIDTH} ${GRAPH_HEIGHT}`, class: "graph", role: "img", "aria-label": "White's winning chances" },
    shape("polygon", { points: `0,${GRAPH_HEIGHT} ${points.join(" ")} ${GRAPH_WIDTH},${GRAPH_HEIGHT}` }),
    shape("path", { d: `M0 ${GRAPH_HEIGHT / 2}H${GRAPH_WIDTH}`, class: "level" }),
    shape("path", { d: `M${points[current][0]} 0V${GRAPH_HEIGHT}`, class: "now" }),
    ...plies.map(dot),
  );
  picture.addEventListener("click", ({ clientX }) => {
    const { left, width } = picture.getBoundingClientRect();
    open(Math.round(((clientX - left) / width) * plies.length));
  });
  return element("figure", "", picture, element("figcaption", "faint", "White's winning chances"));
}
