// Draws the reviews that the page holds as JSON. Text from a game only ever goes into text nodes.
"use strict";

/**
 * @typedef {{number: string, san: string, squares: ?[number, number], men: string}} Step
 * @typedef {{judgement: ?string, mark: string, text: string, motifs: string[], chances: [number, number],
 *   white: number, isTactic: boolean, punishment: Step[], better: Step[], find: Step[]}} Verdict
 * @typedef {{step: Step, isWhite: boolean, notes: string[], verdict: ?Verdict}} Ply
 * @typedef {{name: string, rows: [string, string][]}} Player
 * @typedef {{number: number, heading: string, story: string, names: [string, string], isFlipped: boolean, men: string,
 *   notes: string[], plies: Ply[], players: Player[]}} Game
 * @typedef {{squares: ?[number, number], colour: string}} Arrow
 * @typedef {{men: string, lit: number[], arrows: Arrow[]}} Diagram
 */

const SIDE = 50;
const GRAPH = { width: 600, height: 110 };
const [GREEN, RED, BLUE] = ["#15781b", "#c62828", "#1f5fbf"];
/** @type {Record<string, string>} */
const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
/** @type {Record<string, string>} */
const ERRORS = { inaccuracy: "#3d9be0", mistake: "#e8a33d", blunder: "#e53935" };

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {{games: Game[], players: Player[]}} */
const data = JSON.parse(byId("data").textContent ?? "");
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const quiz = /** @type {HTMLInputElement} */ (byId("quiz"));

const view = {
  game: data.games[0],
  /** The plies that have been played. */
  ply: 0,
  /** @type {?{steps: Step[], index: number}} A line beside the game that is being stepped through. */
  line: null,
  isFlipped: false,
  /** @type {?number} The square of the man picked up in the quiz. */
  picked: null,
  feedback: "",
  /** @type {Set<Ply>} */
  revealed: new Set(),
};

/** @param {string} tag @param {string} style @param {...(Node | string)} children */
function element(tag, style, ...children) {
  const made = document.createElement(tag);
  made.className = style;
  made.append(...children);
  return made;
}

/** @param {string} style @param {string} label @param {() => void} action */
function button(style, label, action) {
  const made = element("button", style, label);
  made.addEventListener("click", action);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {string} text */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.textContent = text;
  return made;
}

const isError = (/** @type {Ply} */ ply) => (ply.verdict?.judgement ?? "") in ERRORS;
const isHidden = (/** @type {Ply} */ ply) => quiz.checked && isError(ply) && !view.revealed.has(ply);
const menAt = (/** @type {number} */ ply) => view.game.plies[ply - 1]?.step.men ?? view.game.men;
const nameOf = (/** @type {Ply} */ ply) => `${ply.step.number} ${ply.step.san}${ply.verdict?.mark ?? ""}`;
const styleOf = (/** @type {Ply} */ ply) => (ply.verdict?.mark === "!" ? "find" : (ply.verdict?.judgement ?? ""));

/** The last move played, if the quiz is asking what it should have been. */
function question() {
  const ply = view.game.plies[view.ply - 1];
  return ply && isHidden(ply) ? ply : null;
}

// The board

/** @param {number} square */
function corner(square) {
  const seen = view.isFlipped ? 63 - square : square;
  return { x: SIDE * (seen % 8), y: SIDE * (7 - Math.floor(seen / 8)) };
}

/** @param {number} square @param {Diagram} diagram */
function cell(square, { men, lit }) {
  const [file, rank, { x, y }] = [square % 8, Math.floor(square / 8), corner(square)];
  const shades = lit.includes(square) ? ["#b9a744", "#e3dc7d"] : ["#b58863", "#f0d9b5"];
  const [fill, ink] = (file + rank) % 2 ? [shades[1], "#8a6240"] : [shades[0], "#fbf0de"];
  const group = shape("g", { "data-square": square });
  group.append(shape("rect", { x, y, width: SIDE, height: SIDE, fill }));
  const label = { fill: ink, "font-size": 9 };
  if (x === 0) group.append(shape("text", { x: 2, y: y + 10, ...label }, String(rank + 1)));
  if (y === 7 * SIDE) group.append(shape("text", { x: x + 43, y: y + 47, ...label }, "abcdefgh"[file]));
  const role = ROLES[men[square].toLowerCase()];
  const paint = men[square] < "a" ? { fill: "#fff", stroke: "#222" } : { fill: "#333", stroke: "#000" };
  if (role) group.append(shape("use", { href: "#" + role, x, y, "stroke-width": 1.5, "stroke-linejoin": "round", ...paint }));
  return group;
}

/** @param {Arrow} arrow */
function arrowShapes({ squares, colour }) {
  if (!squares) return [];
  const [from, to] = squares.map(corner);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const transform = `translate(${from.x + SIDE / 2} ${from.y + SIDE / 2}) rotate(${angle})`;
  const d = `M12 -4H${length - 20}v-7l18 11-18 11v-7H12z`;
  return [shape("path", { d, transform, fill: colour, opacity: 0.8, class: "arrow", "pointer-events": "none" })];
}

/** @param {Element} board @param {Diagram} diagram */
function drawBoard(board, diagram) {
  const cells = Array.from({ length: 64 }, (_, square) => cell(square, diagram));
  board.replaceChildren(...cells, ...diagram.arrows.flatMap(arrowShapes));
}

/** The first moves of one side in a line. @param {Step[]} steps @param {string} colour */
function plan(steps, colour, most = 1) {
  return steps.filter((_, index) => index % 2 === 0).slice(0, most).map(({ squares }) => ({ squares, colour }));
}

/** @param {Verdict} verdict @returns {Arrow[]} */
function arrowsOf({ punishment, better, find, isTactic }) {
  return [...plan(punishment, RED, isTactic ? 2 : 1), ...plan(better, GREEN), ...plan(find.slice(2), GREEN, 2)];
}

/** @returns {Diagram} */
function diagram() {
  const ply = view.game.plies[view.ply - 1];
  if (view.line) {
    const { steps, index } = view.line;
    return { men: steps[index].men, lit: steps[index].squares ?? [], arrows: plan(steps.slice(index + 1), BLUE) };
  }
  if (question()) {
    const lit = view.picked === null ? (view.game.plies[view.ply - 2]?.step.squares ?? []) : [view.picked];
    return { men: menAt(view.ply - 1), lit, arrows: [] };
  }
  return { men: menAt(view.ply), lit: ply?.step.squares ?? [], arrows: ply?.verdict ? arrowsOf(ply.verdict) : [] };
}

// The explanation

/** @param {string} label @param {Step[]} steps */
function lineOf(label, steps) {
  const moves = steps.map((step, index) => {
    const name = index === 0 || !step.number.endsWith("..") ? `${step.number} ${step.san}` : step.san;
    const isCurrent = view.line?.steps === steps && view.line.index === index;
    return button(isCurrent ? "move current" : "move", name, () => show(view.ply, { steps, index }));
  });
  return steps.length ? [element("p", "line", element("span", "faint", label + " "), ...moves)] : [];
}

/** @param {Ply} ply @param {Verdict} verdict */
function explanation(ply, verdict) {
  const [before, after] = verdict.chances;
  const chances = `${ply.isWhite ? "White" : "Black"}'s chances: ${isError(ply) ? before + "% \u2192 " : ""}${after}%`;
  const quality = verdict.judgement === "best" ? "search's choice" : verdict.judgement;
  const detail = element("span", "faint", ` ${quality ? quality + ". " : ""}${chances}`);
  return [
    element("h3", styleOf(ply), nameOf(ply), detail),
    element("p", "", verdict.text.replace(/(\b\d+\.+) (?=[a-hKQRBNO][a-hx1-8-])/g, "$1\u00a0")),
    element("p", "", ...verdict.motifs.map((motif) => element("span", "motif", motif))),
  ];
}

/** @param {Ply} ply */
function challenge(ply) {
  const side = ply.isWhite ? "White" : "Black";
  return [
    element("h3", styleOf(ply), `${side} played ${nameOf(ply)} here`),
    element("p", "", "Find a better move: pick the man, and then the square."),
    element("p", "feedback", view.feedback),
    button("action", "Show the answer", () => reveal(ply, "")),
  ];
}

function card() {
  const ply = view.game.plies[view.ply - 1];
  const notes = (ply ?? view.game).notes.filter(Boolean).map((note) => element("p", "note", note));
  if (!ply) return [element("p", "", view.game.story), element("p", "faint", "Step with the arrow keys, or choose a move. Up and Down go from error to error."), ...notes];
  if (question()) return challenge(ply);
  if (!ply.verdict) return [element("h3", "", nameOf(ply)), ...notes];
  const { punishment, better, find } = ply.verdict;
  const lines = [...lineOf("Reply", punishment), ...lineOf("Better", better), ...lineOf("Line", find)];
  const praise = view.feedback ? [element("p", "feedback find", view.feedback)] : [];
  return [...praise, ...explanation(ply, ply.verdict), ...lines, ...notes];
}

// The quiz

/** @param {Ply} ply @param {string} feedback */
function reveal(ply, feedback) {
  view.revealed.add(ply);
  const steps = ply.verdict?.better ?? [];
  show(view.ply, feedback ? { steps, index: 0 } : null, feedback);
}

/** @param {number} square */
function pick(square) {
  const ply = question();
  if (!ply) return;
  const [man, from] = [menAt(view.ply - 1)[square], view.picked];
  const isMove = (/** @type {Step | undefined} */ step) => step?.squares?.[0] === from && step.squares[1] === square;
  const isOwn = man !== "." && man < "a" === ply.isWhite;
  if (isMove(ply.verdict?.better[0])) return reveal(ply, "Yes, that is the move.");
  view.picked = isOwn && square !== from ? square : null;
  const miss = isMove(ply.step) ? "That is what was played." : "That is not the move that search found.";
  view.feedback = from === null || isOwn ? "" : miss + " Try again.";
  draw();
}

// The whole game

function drawGraph() {
  const { plies } = view.game;
  const x = (/** @type {number} */ ply) => (GRAPH.width * ply) / Math.max(plies.length, 1);
  let chances = plies[0]?.verdict?.white ?? 50;
  const heights = plies.map((ply) => GRAPH.height * (1 - (chances = ply.verdict?.white ?? chances) / 100));
  const outline = heights.map((y, index) => `${x(index + 1)},${y}`).join(" ");
  const dot = (/** @type {Ply} */ ply, /** @type {number} */ index) => {
    const fill = ERRORS[ply.verdict?.judgement ?? ""];
    return fill ? [shape("circle", { cx: x(index + 1), cy: heights[index], r: 4.5, fill, stroke: "#222" })] : [];
  };
  byId("graph").replaceChildren(
    shape("polygon", { points: `0,${GRAPH.height} 0,${heights[0] ?? 0} ${outline} ${GRAPH.width},${GRAPH.height}`, fill: "#f3f0e9" }),
    shape("path", { d: `M0 ${GRAPH.height / 2}H${GRAPH.width}`, stroke: "#999", "stroke-dasharray": "4 4" }),
    shape("path", { d: `M${x(view.ply)} 0V${GRAPH.height}`, stroke: "#3d7fd6", "stroke-width": 2 }),
    ...plies.flatMap(dot),
  );
}

function drawMoves() {
  const buttons = view.game.plies.map((ply, index) => {
    const name = ply.isWhite || index === 0 ? nameOf(ply) : ply.step.san + (ply.verdict?.mark ?? "");
    return button(`move ${styleOf(ply)} ${index + 1 === view.ply ? "current" : ""}`, name, () => show(index + 1));
  });
  const list = byId("moves");
  list.replaceChildren(...buttons);
  list.scrollTop = (buttons[view.ply - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** For paper: a diagram of each move that has an explanation, or in the quiz only the question. */
function drawPrinted() {
  const entries = view.game.plies.flatMap((ply, index) => {
    if (!ply.verdict?.text) return [];
    const board = shape("svg", { viewBox: "0 0 400 400" });
    const shown = { men: ply.step.men, lit: ply.step.squares ?? [], arrows: arrowsOf(ply.verdict) };
    drawBoard(board, isHidden(ply) ? { men: menAt(index), lit: [], arrows: [] } : shown);
    const words = isHidden(ply) ? [`Find a better move than ${nameOf(ply)}`] : explanation(ply, ply.verdict);
    return [element("article", "", board, element("div", "", ...words))];
  });
  byId("printed").replaceChildren(...entries);
}

/** @param {Player} player */
function standing({ name, rows }) {
  const items = rows.flatMap(([label, text]) => [element("dt", "", label), element("dd", "", text)]);
  return element("div", "player", element("h3", "", name), element("dl", "", ...items));
}

function draw() {
  const [white, black] = view.game.names;
  byId("upper").textContent = view.isFlipped ? white : black;
  byId("lower").textContent = view.isFlipped ? black : white;
  drawBoard(byId("board"), diagram());
  byId("card").replaceChildren(...card());
  drawGraph();
  drawMoves();
}

// Moving about

/** @param {number} ply @param {typeof view.line} line */
function show(ply, line = null, feedback = "") {
  Object.assign(view, { ply: Math.max(0, Math.min(ply, view.game.plies.length)), line, feedback, picked: null });
  draw();
}

/** Along the line that is open, or else along the game. @param {number} way */
function step(way) {
  if (!view.line) return show(view.ply + way);
  const { steps, index } = view.line;
  show(view.ply, index + way < 0 ? null : { steps, index: Math.min(index + way, steps.length - 1) });
}

/** @param {number} way */
function seekError(way) {
  const errors = view.game.plies.flatMap((ply, index) => (isError(ply) ? [index + 1] : []));
  const beyond = errors.filter((ply) => (ply - view.ply) * way > 0);
  show(beyond.at(way > 0 ? 0 : -1) ?? view.ply);
}

function flip() {
  view.isFlipped = !view.isFlipped;
  draw();
}

/** @param {number} index */
function openGame(index, ply = 0) {
  view.game = data.games[index];
  view.isFlipped = view.game.isFlipped;
  chooser.selectedIndex = index;
  byId("heading").textContent = view.game.heading;
  byId("players").replaceChildren(...view.game.players.map(standing));
  show(ply);
}

/** @param {KeyboardEvent} event */
function press(event) {
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    ArrowUp: () => seekError(-1),
    ArrowDown: () => seekError(1),
    Home: () => show(0),
    End: () => show(Infinity),
    Escape: () => show(view.ply),
    f: flip,
  };
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === chooser || !(event.key in actions)) return;
  event.preventDefault();
  actions[event.key]();
}

function listen() {
  const buttons = { back: () => step(-1), forward: () => step(1), earlier: () => seekError(-1), later: () => seekError(1), flip };
  Object.entries(buttons).forEach(([id, action]) => byId(id).addEventListener("click", action));
  document.addEventListener("keydown", press);
  window.addEventListener("beforeprint", drawPrinted);
  chooser.addEventListener("change", () => (openGame(chooser.selectedIndex), chooser.blur()));
  quiz.addEventListener("change", () => {
    view.revealed.clear();
    show(view.ply);
    if (quiz.checked && !question()) (show(0), seekError(1));
  });
  byId("board").addEventListener("click", ({ target }) => {
    const square = /** @type {Element} */ (target).closest("g")?.dataset.square;
    if (square) pick(Number(square));
  });
  byId("graph").addEventListener("click", ({ clientX }) => {
    const { left, width } = byId("graph").getBoundingClientRect();
    show(Math.round(((clientX - left) / width) * view.game.plies.length));
  });
}

/** An address that ends in #3/24 opens the third game of the file after 24 plies. */
function start() {
  chooser.append(...data.games.map((game) => new Option(`${game.number}. ${game.heading}`)));
  chooser.hidden = byId("overall").hidden = data.games.length === 1;
  byId("totals").replaceChildren(...data.players.map(standing));
  listen();
  const [number, ply] = location.hash.slice(1).split("/").map(Number);
  openGame(Math.max(0, data.games.findIndex((game) => game.number === number)), Math.trunc(ply) || 0);
}

start();
