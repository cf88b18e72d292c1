// One reviewed game: the board, the verdict on each move, the graph and the players' results.
import { Board } from "./board.js";
import { labelled, prose, stepKeys, stepName, stepper, tags } from "./cards.js";
import { afterStep } from "./diagram.js";
import { bindKeys, button, centre, element, fill, link, toggle } from "./dom.js";
import { graph } from "./graph.js";
import { Quiz } from "./quiz.js";

/**
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{judgement: ?string, mark: string, spans: import("./cards.js").Span[], isRemarkable: boolean, motifs: string[],
 *   chances: [number, number], isTactic: boolean, punishment: Step[], better: Step[], find: Step[],
 *   quiz: ?{choices: import("./board.js").Choice[], sound: Step[]}}} Verdict
 * @typedef {{step: Step, isWhite: boolean, notes: string[], verdict: ?Verdict}} Ply
 * @typedef {{name: string, rows: [string, string][], turning_points: {game: number, ply: number, text: string}[]}} Scorecard
 * @typedef {{number: number, heading: string, story: string, names: [string, string], isFlipped: boolean, men: string,
 *   notes: string[], plies: Ply[], players: Scorecard[]}} Game
 * @typedef {(game: number, ply: number) => string} Address
 */

export const moveName = (/** @type {Ply} */ { step, verdict }, isFirst = true) => stepName(step, isFirst) + (verdict?.mark ?? "");
const moveStyle = (/** @type {Ply} */ { verdict }) => (verdict?.mark === "!" ? "find" : (verdict?.judgement ?? ""));
const isError = (/** @type {Ply} */ { verdict }) => verdict?.mark.includes("?") ?? false;
export const menAt = (/** @type {Game} */ game, /** @type {number} */ ply) => game.plies[ply - 1]?.step.men ?? game.men;

/** The board after a move, with what its verdict rests on. @param {Game} game @param {number} index */
export function annotated(game, index) {
  const { step, verdict } = game.plies[index];
  const ours = (/** @type {Step[]} */ line, /** @type {string} */ kind, /** @type {number} */ most) =>
    line.filter((_, ply) => ply % 2 === 0).slice(0, most).map(({ squares }) => ({ squares, kind }));
  if (!verdict) return afterStep(step);
  const better = ours(verdict.better, "better", 1).map((it) => ({ ...it, man: menAt(game, index)[it.squares?.[0] ?? 0] }));
  return { ...afterStep(step), arrows: [...ours(verdict.punishment, "refutation", verdict.isTactic ? 2 : 1), ...better, ...ours(verdict.find.slice(2), "move", 2)] };
}

/** @param {Scorecard} card @param {Address} address @param {boolean} namesGames */
export function scorecard({ name, rows, turning_points: points }, address, namesGames) {
  const links = points.map(({ game, ply, text }) => link("turn", address(game, ply), namesGames ? `${text} (game ${game})` : text));
  const parts = rows.map(([label, text]) => labelled(label, text));
  return element("div", "card player", element("h3", "", name), ...parts, links.length > 0 && labelled("Turning points", ...links));
}

export class Viewer {
  board = new Board();
  quiz = new Quiz();
  /** The plies that have been played. */
  ply = 0;
  /** @type {?{steps: Step[], index: number}} A line beside the game that is being stepped through. */
  line = null;
  feedback = "";
  /** Whether the address was last set by a step, which the next step replaces. */
  hasStepped = false;

  names = [element("div", "name"), element("div", "name")];
  card = Object.assign(element("div", "card verdict"), { ariaLive: "polite" });
  moves = element("div", "card moves");
  chart = element("div", "chart");

  /** @param {Game} game @param {Address} address @param {AbortSignal} signal Ends its hold on the keys. */
  constructor(game, address, signal) {
    this.game = game;
    this.address = address;
    const actions = {
      first: () => this.open(0), back: () => this.step(-1), forward: () => this.step(1), last: () => this.open(Infinity),
      flip: () => this.flip(),
    };
    const errors = game.plies.some(isError) ? [
      button("wide", "\u2191 Error", () => this.seekError(-1), "The error before (Up)"),
      button("wide", "\u2193 Error", () => this.seekError(1), "The next error (Down)"),
    ] : [];
    this.switch = game.plies.some((it) => it.verdict?.quiz) && toggle("Try it yourself", false, (isOn) => this.setQuiz(isOn));
    this.root = element(
      "div", "study",
      element("section", "table", this.names[0], this.board.root, element("div", "under", this.names[1], this.board.key), stepper(actions, ...errors)),
      element("section", "panel", this.card, this.moves, this.chart),
      element("section", "players", ...game.players.map((it) => scorecard(it, address, false))),
    );
    this.board.isFlipped = game.isFlipped;
    this.board.onMove = (choice) => this.attempt(choice);
    bindKeys({ ...stepKeys(actions), ArrowUp: () => this.seekError(-1), ArrowDown: () => this.seekError(1), Escape: () => this.show(this.ply) }, signal);
  }

  /** Goes to a ply without touching the address. @param {number} ply @param {Viewer["line"]} line */
  show(ply, line = null, feedback = "") {
    Object.assign(this, { ply: Math.max(0, Math.min(Math.trunc(ply) || 0, this.game.plies.length)), line, feedback });
    this.draw();
    // On a phone, what was tapped may lie far below the board, and the verdict below the screen.
    const isBelow = this.ply > 0 && this.card.offsetLeft < this.board.root.offsetWidth && this.card.getBoundingClientRect().bottom > innerHeight;
    if (isBelow || this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  /** @param {number} ply */
  open(ply, isStep = false) {
    this.show(ply);
    const address = this.address(this.game.number, this.ply);
    if (address !== location.hash) history[isStep && this.hasStepped ? "replaceState" : "pushState"](null, "", address);
    this.hasStepped = isStep;
  }

  /** Along the line that is open, or else along the game. @param {number} way */
  step(way) {
    if (!this.line) return this.open(this.ply + way, true);
    const { steps, index } = this.line;
    this.show(this.ply, index + way < 0 ? null : { steps, index: Math.min(index + way, steps.length - 1) });
  }

  /** @param {number} way */
  seekError(way) {
    const errors = this.game.plies.flatMap((ply, index) => (isError(ply) ? [index + 1] : []));
    this.open(errors.filter((ply) => (ply - this.ply) * way > 0).at(way > 0 ? 0 : -1) ?? this.ply);
  }

  flip() {
    this.board.flip();
    this.draw();
  }

  /** @param {boolean} isOn */
  setQuiz(isOn) {
    this.quiz = Object.assign(new Quiz(), { isOn });
    const isAsked = this.quiz.asks(this.game.plies[this.ply - 1]);
    this.open(isOn && !isAsked ? this.game.plies.findIndex((it) => this.quiz.asks(it)) + 1 : this.ply);
  }

  /** @param {import("./board.js").Choice} choice */
  attempt(choice) {
    const ply = this.game.plies[this.ply - 1];
    const { step, words } = this.quiz.judge(ply, choice);
    const better = ply.verdict?.better ?? [];
    this.show(this.ply, step ? { steps: step.move === better[0]?.move ? better : [step], index: 0 } : null, words);
  }

  draw() {
    const { plies, names } = this.game;
    const order = this.board.isFlipped ? names : [names[1], names[0]];
    this.names.forEach((it, index) => fill(it, order[index]));
    this.drawBoard();
    fill(this.card, ...this.cardParts());
    const move = (/** @type {Ply} */ ply, /** @type {number} */ index) =>
      button(`move ${moveStyle(ply)} ${index + 1 === this.ply ? "current" : ""}`, moveName(ply, index === 0), () => this.open(index + 1));
    fill(this.moves, ...plies.map(move), plies.length === 0 && element("span", "faint", "This game has no moves."));
    centre(this.moves, this.moves.querySelector(".current"));
    fill(this.chart, graph(plies, this.ply, (ply) => this.open(ply)));
  }

  drawBoard() {
    const [index, { plies, men }] = [this.ply - 1, this.game];
    if (this.line) return this.board.show(afterStep(this.line.steps[this.line.index]));
    if (index < 0) return this.board.show({ men });
    if (this.quiz.asks(plies[index])) return this.board.show(index ? afterStep(plies[index - 1].step) : { men }, plies[index].verdict?.quiz?.choices);
    this.board.show(this.quiz.spoils(plies, index) ? afterStep(plies[index].step) : annotated(this.game, index));
  }

  /** @returns {import("./dom.js").Child[]} */
  cardParts() {
    const ply = this.game.plies[this.ply - 1];
    const notes = this.quiz.isOn ? [] : (ply ?? this.game).notes.filter(Boolean).map((it) => element("p", "note", it));
    const help = element("p", "faint", "Step with the arrow keys, or choose a move. Up and Down go from error to error.");
    if (!ply) return [!this.quiz.isOn && element("p", "lead", this.game.story), help, ...notes];
    if (this.quiz.asks(ply)) return this.question(ply);
    const feedback = this.feedback && element("p", "feedback right", this.feedback);
    const isAsking = this.game.plies.slice(this.ply).some((it) => this.quiz.asks(it));
    const ways = element(
      "div", "actions",
      this.line && button("", "Back to the game", () => this.show(this.ply)),
      isAsking && button("primary", "Next question", () => this.seekError(1)),
    );
    return [feedback, this.heading(ply), ...this.verdictParts(ply), ways, ...notes];
  }

  /** @param {Ply} ply */
  heading(ply) {
    const [before, after] = ply.verdict?.chances ?? [];
    const chances = `${ply.isWhite ? "White" : "Black"}'s chances: ${isError(ply) ? before + "% \u2192 " : ""}${after}%`;
    return element("h3", "", element("span", moveStyle(ply), moveName(ply)), ply.verdict && element("span", "faint", chances));
  }

  /** @param {Ply} ply */
  verdictParts({ verdict }) {
    if (!verdict) return [];
    if (this.quiz.spoils(this.game.plies, this.ply - 1)) {
      const better = this.lineOf("Better", verdict.better.slice(0, 1));
      return [better, element("p", "faint", "More would give the next answer away. It is shown once you have answered that.")];
    }
    const lines = [this.lineOf("Reply", verdict.punishment), this.lineOf("Better", verdict.better), this.lineOf("Line", verdict.find)];
    return [element("p", "lead", ...prose(verdict.spans, this.board)), tags(verdict.motifs), ...lines];
  }

  /** @param {string} label @param {Step[]} steps */
  lineOf(label, steps) {
    const move = (/** @type {Step} */ step, /** @type {number} */ index) => {
      const isCurrent = this.line?.steps[this.line.index] === step;
      return button(isCurrent ? "move current" : "move", stepName(step, index === 0), () => this.show(this.ply, { steps, index }));
    };
    return steps.length > 0 && labelled(label, ...steps.map(move));
  }

  /** @param {Ply} ply */
  question(ply) {
    const reveal = () => {
      this.quiz.answered.add(ply);
      this.show(this.ply);
    };
    return [
      element("h3", "", `${ply.isWhite ? "White" : "Black"} played ${moveName(ply)} here`),
      element("p", this.feedback ? "feedback wrong" : "lead", this.feedback || "Find a better move."),
      element("div", "actions", this.board.entry, button("", "Show the answer", reveal)),
    ];
  }
}
