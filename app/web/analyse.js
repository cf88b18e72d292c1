// The analysis board: the best move, its reasons and both sides' plans come by themselves.
import { afterPosition, download, get, keep, kept, post, toast, watchStatus } from "./api.js";
import { Board } from "./board.js";
import { cardParts, labelled, pointing, prose, stepKeys, stepper } from "./cards.js";
import { squareNamed } from "./diagram.js";
import { bindKeys, button, centre, element, fill, form, link, textBox } from "./dom.js";
import { Tree } from "./tree.js";

/**
 * @typedef {import("./api.js").Explanation} Explanation
 * @typedef {import("./api.js").NamedArrow} NamedArrow
 * @typedef {{spans: import("./cards.js").Span[], arrows?: NamedArrow[]}} Part
 * @typedef {?{imbalances: Part[], plans: Part[]}} Side
 * @typedef {Part & {white: Side, black: Side, after: string[], structures: {theory: ?string}[]}} Assessment
 */

/** For the first answer, which the settled one replaces. */
const GLANCE_SECONDS = 0.12;
/** A key that is held down passes many positions that nobody wants explained. */
const PAUSE_MILLISECONDS = 25;
/** Of the curve from centipawns to winning chances. */
const STEEPNESS = 0.00368208;

const drawn = (/** @type {NamedArrow[]} */ arrows) =>
  arrows.map(({ from, to, kind }) => ({ squares: /** @type {[number, number]} */ ([from, to].map(squareNamed)), kind }));

/** For White: as it is written, and as chances from 0 to 1. @param {Explanation["score"]} score @param {boolean} isWhite */
function standing(score, isWhite) {
  const own = (isWhite ? 1 : -1) * (score?.mate ?? score?.centipawns ?? 0);
  if (score?.mate) return { text: `#${own}`, chances: Number(own > 0) };
  return { text: score ? (own > 0 ? "+" : "") + (own / 100).toFixed(2) : "", chances: 1 / (1 + Math.exp(-STEEPNESS * own)) };
}

/** What Undo will bring back in place of a board: that, unless there is nothing on it. @param {?import("./tree.js").Stored} board */
const worthKeeping = (board) => (board?.nodes.length || board?.fen ? { ...board, earlier: undefined } : board?.earlier);

/** Puts a game on the board. @param {import("./tree.js").Stored} stored @param {number} plies @param {AbortSignal} signal */
export async function openOnBoard(stored, plies, signal) {
  const tree = new Tree({ ...stored, earlier: worthKeeping(await kept("board", signal)) });
  tree.advance(plies);
  await keep("board", tree.stored());
  return tree;
}

class Analysis {
  board = new Board();
  /** Cancels the questions about the last position. */
  asking = new AbortController();
  /** Cancels the question about one move. It is spent until one is asked in this position. */
  judging = new AbortController();
  /** @type {?import("./api.js").Position} */
  position = null;

  gauge = element("div", "gauge", element("div", ""));
  opening = element("span", "faint");
  best = Object.assign(element("div", "card best"), { ariaLive: "polite" });
  verdict = element("div", "card judged");
  plans = element("div", "card plans");
  moves = element("div", "card moves");
  tools = element("div", "actions");

  /** @param {Tree} tree @param {import("./api.js").Visit} visit */
  constructor(tree, { root, signal }) {
    this.tree = tree;
    this.signal = signal;
    const going = (/** @type {() => unknown} */ change) => () => this.change(change);
    const actions = {
      first: going(() => (this.tree.current = null)), back: going(() => (this.tree.current = this.tree.current?.parent ?? null)),
      forward: going(() => this.tree.advance(1)), last: going(() => this.tree.advance(Infinity)), flip: () => this.flip(),
    };
    const asked = textBox("Why not\u2026? Type any move");
    asked.className = "grow";
    const question = form("actions", () => this.judge(this.tree.place(), asked.value, "The move that you asked about"), asked, element("button", "", "Ask"));
    this.board.root.append(this.gauge);
    this.board.onMove = ({ move }) => this.play(move);
    fill(root, element(
      "div", "study analysis",
      element("section", "table", this.board.root, element("div", "under", this.opening, this.board.key), stepper(actions, this.board.entry)),
      element("section", "panel", this.moves, this.best, question, this.verdict, this.plans), this.tools,
    ));
    bindKeys({ ...stepKeys(actions), ArrowUp: going(() => this.tree.sidestep(-1)), ArrowDown: going(() => this.tree.sidestep(1)), m: () => this.board.typed.focus() }, signal);
    watchStatus((status, before) => before && status.reloads !== before.reloads && !status.scriptError && this.reloaded(), signal);
  }

  reloaded() {
    toast("The scripts have been loaded again.");
    return this.refresh();
  }

  flip() {
    this.board.flip();
    this.gauge.classList.toggle("flipped", this.board.isFlipped);
  }

  /** @param {() => unknown} action */
  change(action) {
    action();
    return Promise.all([this.refresh(), keep("board", this.tree.stored())]);
  }

  /** @param {string} move */
  async play(move) {
    const [from, { fen, moves }] = [this.tree.current, this.tree.place()];
    this.asking.abort();
    const { step } = await post("position", { fen, moves: [...moves, move] }, this.signal);
    if (from === this.tree.current) await this.change(() => this.tree.play(step));
  }

  /** @param {import("./tree.js").Stored} stored */
  async replace(stored, plies = 0) {
    this.tree = await openOnBoard(stored, plies, this.signal);
    await this.refresh();
  }

  async refresh() {
    [this.asking, this.judging].forEach((it) => it.abort());
    this.asking = new AbortController();
    const [signal, place, last] = [AbortSignal.any([this.signal, this.asking.signal]), this.tree.place(), this.tree.current];
    [this.best, this.plans].forEach((it) => it.classList.add("stale"));
    fill(this.verdict);
    this.drawMoves();
    const position = (this.position = await post("position", place, signal));
    this.board.show(afterPosition(position), position.choices);
    fill(this.opening, position.opening);
    await new Promise((wake) => setTimeout(wake, PAUSE_MILLISECONDS));
    this.showBest(await post("explain", { ...place, seconds: GLANCE_SECONDS }, signal), position, false);
    await Promise.all([
      post("explain", place, signal).then((it) => this.showBest(it, position, true)),
      post("assess", place, signal).then((it) => this.showPlans(it)),
    ]);
    if (last?.step.squares && this.judging.signal.aborted) await this.judge(this.tree.place(last.parent), last.move, "The last move");
  }

  /** @param {ReturnType<Tree["place"]>} place @param {string} move @param {string} title */
  async judge(place, move, title) {
    this.judging.abort();
    this.judging = new AbortController();
    const isLast = place.moves.length < this.tree.place().moves.length;
    const signal = AbortSignal.any([this.signal, this.judging.signal]);
    /** @type {Explanation} */
    const { card, judgement, arrows } = await post("explain", { ...place, move }, signal);
    const rows = card.rows.filter((it) => !isLast || it.label === "Better");
    fill(this.verdict, element("h3", "", title, element("span", judgement ?? "", judgement)), ...cardParts({ ...card, rows }, this.board));
    if (isLast) return;
    this.verdict.scrollIntoView({ block: "nearest" });
    this.board.redraw({ arrows: drawn(arrows).map((it, index) => ({ ...it, kind: index ? it.kind : "asked" })) });
  }

  /** @param {Explanation} explanation @param {import("./api.js").Position} position @param {boolean} isSettled */
  showBest({ card, arrows, score, move }, position, isSettled) {
    const { text, chances } = standing(score, position.isWhite);
    const depth = isSettled ? score && `depth ${score.depth}` : "thinking\u2026";
    const title = move ? `${position.isWhite ? "White" : "Black"} to move` : "The end";
    fill(this.best, element("h3", "", title, move && element("span", "", element("span", "faint", depth, score && ", for White "), text)), ...cardParts(card, this.board));
    this.best.className = isSettled ? "card best settled" : "card best";
    if (score) /** @type {HTMLElement} */ (this.gauge.firstChild).style.height = `${100 * chances}%`;
    this.board.show({ ...afterPosition(position), arrows: drawn(arrows) }, position.choices);
  }

  /** @param {Assessment} assessment */
  showPlans({ spans, white, black, after, structures }) {
    const plan = (/** @type {Part} */ { spans, arrows = [] }) => {
      const [, title, rest] = /^([^:,]*)(.*)$/s.exec(spans.map((it) => it.text).join("")) ?? [];
      const made = Object.assign(element("p", "plan", element("b", "", title), rest), { tabIndex: 0 });
      // After a tactic the plans are those of another board.
      return after.length ? made : pointing(made, this.board, { arrows: drawn(arrows) });
    };
    const side = (/** @type {string} */ name, /** @type {Side} */ it) => it && it.plans.length + it.imbalances.length > 0 &&
      labelled(name, ...it.imbalances.flatMap((own) => [...prose(own.spans, this.board), " "]), ...it.plans.map(plan));
    const theory = structures.map((it) => it.theory && labelled("Theory", it.theory));
    const heading = element("h3", "", "Plans", element("span", "faint", after.length === 0 && "Point at one to see it"));
    fill(this.plans, ...(this.position?.ending ? [] : [heading, element("p", "", ...prose(spans, this.board)), ...theory, side("White", white), side("Black", black)]));
    this.plans.classList.remove("stale");
  }

  drawMoves() {
    const { tree } = this;
    const help = tree.children.length === 0 && element("span", "faint", "Make a move, paste a game, or ", link("", "#games", "import your own games"), ".");
    fill(this.moves, help, ...tree.written((branch) => this.change(() => (tree.current = branch))));
    centre(this.moves, this.moves.querySelector(".current"));
    const former = tree.game.earlier;
    const isAside = (/** @type {?import("./tree.js").Branch} */ it) => it && (it.parent ?? tree).children[0] !== it;
    let branch = tree.current;
    while (branch && !isAside(branch)) branch = branch.parent;
    fill(
      this.tools,
      button("", "New", () => this.replace({ nodes: [] })),
      button("", "Paste", () => this.paste()),
      button("", "Set up", () => location.assign("#setup?" + new URLSearchParams({ fen: this.position?.fen ?? "" }))),
      button("", "Save PGN", async () => download("analysis.pgn", (await post("pgn", tree.stored())).pgn, "application/x-chess-pgn")),
      branch && button("", "Make main line", () => this.change(() => tree.promote())),
      tree.current && button("", "Delete move", () => this.remove()),
      former && button("", "Undo", () => this.replace(former), "Bring back the board as it was"),
    );
  }

  remove() {
    this.tree.game.earlier = worthKeeping(this.tree.stored());
    return this.change(() => this.tree.remove());
  }

  paste() {
    const text = Object.assign(element("textarea", ""), { placeholder: "A FEN, a PGN, or some moves", ariaLabel: "FEN or PGN" });
    const fault = element("p", "wrong");
    const open = async () => {
      const stored = await post("read", { text: text.value }).catch((it) => void fill(fault, it.message));
      if (!stored) return;
      dialog.close();
      await this.replace(stored, Infinity);
    };
    /** @type {HTMLDialogElement} */
    const dialog = element("dialog", "card", text, fault, element("div", "actions", button("primary", "Open", open), button("", "Cancel", () => dialog.close())));
    dialog.onclose = () => dialog.remove();
    this.tools.after(dialog);
    dialog.showModal();
  }
}

/** With `game` and `ply` in the address, it opens a game of the library. @param {import("./api.js").Visit} visit */
export async function analyse(visit) {
  const { query, signal } = visit;
  const tree = query.game
    ? await openOnBoard(await get(`games/${Number(query.game)}/tree`, {}, signal), Number(query.ply), signal)
    : new Tree((await kept("board", signal)) ?? { nodes: [] });
  if (query.game) history.replaceState(null, "", "#analyse");
  const analysis = new Analysis(tree, visit);
  if (query.flip) analysis.flip();
  analysis.refresh();
}
