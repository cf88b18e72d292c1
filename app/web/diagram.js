// Draws a position with its marks and arrows. Squares count from 0 for a1.
import { element, fill, shape } from "./dom.js";

/**
 * @typedef {{number: string, san: string, move: string, squares: ?[number, number], men: string, check: ?number}} Step
 * @typedef {{squares: ?[number, number], kind: string, man?: string}} Arrow With `man`, the piece need not be there.
 * @typedef {{men: string, last?: ?number[], check?: ?number, marked?: number[], arrows?: Arrow[]}} Diagram
 */

export const SIDE = 50;
/** @type {Record<string, string>} */
export const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };
/** @type {Record<string, string>} */
const ARROW_NAMES = {
  move: "best", better: "better", played: "played", asked: "asked about", reply: "reply", threat: "threat", refutation: "refutation",
  white: "White's plan", black: "Black's plan", break: "pawn break",
};
/** By so much an arrow steps aside for one on the same line. */
const LANE = 11;

export const squareName = (/** @type {number} */ square) => "abcdefgh"[square % 8] + (Math.floor(square / 8) + 1);
export const squareNamed = (/** @type {string} */ name) => name.charCodeAt(0) - 97 + 8 * (Number(name[1]) - 1);
export const afterStep = (/** @type {Step} */ { men, squares, check }) => ({ men, last: squares, check });

/** @param {number} square @param {boolean} isFlipped */
export function corner(square, isFlipped) {
  const seen = isFlipped ? 63 - square : square;
  return { x: SIDE * (seen % 8), y: SIDE * (7 - Math.floor(seen / 8)) };
}

/** @param {string} man @param {Record<string, string | number>} place */
export function piece(man, place) {
  return shape("use", { href: "#" + ROLES[man.toLowerCase()], class: man < "a" ? "man white" : "man black", ...place });
}

export const pieceIcon = (/** @type {string} */ man) => shape("svg", { viewBox: `0 0 ${SIDE} ${SIDE}` }, piece(man, {}));

/** @param {number} square @param {Diagram} diagram @param {boolean} isFlipped */
function cell(square, { last, check, marked }, isFlipped) {
  const [name, { x, y }] = [squareName(square), corner(square, isFlipped)];
  const cover = (/** @type {string} */ style) => shape("rect", { x, y, width: SIDE, height: SIDE, class: style });
  return shape(
    "g",
    { "data-square": name, class: (square + Math.floor(square / 8)) % 2 ? "light" : "dark" },
    cover("ground"),
    last?.includes(square) && cover("last"),
    marked?.includes(square) && cover("marked"),
    check === square && shape("circle", { cx: x + SIDE / 2, cy: y + SIDE / 2, r: 21, class: "check" }),
    x === 0 && shape("text", { x: 2, y: y + 9 }, name[1]),
    y === 7 * SIDE && shape("text", { x: x + 43, y: y + 47.5 }, name[0]),
  );
}

/** Those that start from a piece or go on from another, each once. @param {Diagram} diagram */
function drawable({ men, arrows = [] }) {
  /** @type {(Arrow & {squares: [number, number]})[]} */
  const kept = [];
  for (const { squares, ...rest } of arrows) {
    const hasStart = squares && (rest.man || men[squares[0]] !== "." || kept.some((it) => it.squares[1] === squares[0]));
    if (hasStart && kept.every((it) => String(it.squares) !== String(squares))) kept.push({ squares, ...rest });
  }
  return kept;
}

/** Whether two arrows lie along one line, and share a part of it. @param {number[]} one @param {number[]} other */
function overlap(one, other) {
  const [a, b, c, d] = [...one, ...other].map((square) => corner(square, false));
  const across = (/** @type {typeof a} */ { x, y }) => (x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x);
  const along = (/** @type {typeof a} */ { x, y }) => (x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y);
  return !across(c) && !across(d) && Math.max(along(c), along(d)) > 0 && Math.min(along(c), along(d)) < along(b);
}

/** @param {ReturnType<typeof drawable>} arrows @param {boolean} isFlipped */
function arrowShapes(arrows, isFlipped) {
  return arrows.map(({ squares, kind }, index) => {
    const [from, to] = squares.map((square) => corner(square, isFlipped));
    const earlier = arrows.slice(0, index);
    const lane = earlier.filter((it) => overlap(it.squares, squares)).length;
    const isShared = arrows.some((it, other) => other !== index && it.squares[1] === squares[1]);
    const length = Math.hypot(to.x - from.x, to.y - from.y) - (isShared ? 9 : 2);
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const aside = LANE * Math.ceil(lane / 2) * (lane % 2 ? 1 : -1);
    const transform = `translate(${from.x + SIDE / 2} ${from.y + SIDE / 2}) rotate(${angle}) translate(0 ${aside})`;
    return shape("path", { d: `M13 -3.5H${length - 16}v-6.5l16 10-16 10v-6.5H13z`, transform, class: "arrow " + kind });
  }).reverse();
}

/** @param {SVGElement} picture @param {Diagram} diagram @param {boolean} isFlipped */
export function draw(picture, diagram, isFlipped) {
  const [men, arrows] = [[...diagram.men], drawable(diagram)];
  const pieces = men.map((man, at) => man !== "." && piece(man, { ...corner(at, isFlipped), "data-on": squareName(at) }));
  const ghosts = arrows.map(({ man, squares: [from] }) => man && men[from] === "." && piece(man, { ...corner(from, isFlipped), opacity: 0.35 }));
  return fill(picture, ...men.map((_, at) => cell(at, diagram, isFlipped)), ...ghosts, ...pieces, ...arrowShapes(arrows, isFlipped));
}

export const emptyPicture = () => shape("svg", { viewBox: `0 0 ${8 * SIDE} ${8 * SIDE}`, class: "diagram", role: "img", "aria-label": "A chess board" });

/** What the colours of a diagram's arrows mean. @param {Diagram} diagram */
export function arrowKey(diagram) {
  return [...new Set(drawable(diagram).map((it) => it.kind))].map((kind) => element("span", "key " + kind, ARROW_NAMES[kind]));
}
