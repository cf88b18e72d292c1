// A game against the engine, at a chosen level. It is kept in the library move by move.
import { afterPosition, keep, kept, post } from "./api.js";
import { Board } from "./board.js";
import { cardParts, stepName } from "./cards.js";
import { bindKeys, button, centre, element, field, fill, link, menu, toggle } from "./dom.js";
import { hintLabel, hinted } from "./train.js";

/**
 * @typedef {import("./api.js").Position} Position
 * @typedef {{steps: import("./diagram.js").Step[], isWhite: boolean, elo: ?number, warns: boolean, started: number, hasResigned: boolean,
 *   game?: number}} Match `game` is its number in the library, once it is over.
 */

const LEVELS = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200, 2400, 2600, 2800];
const WARNING_SECONDS = 0.3;
/** An answer that comes at once is easy to miss. */
const LEAST_REPLY_MILLISECONDS = 350;
/** A game that is given up sooner is not worth keeping. */
const LEAST_PLIES = 2;

/** @param {Match} match @param {string[]} more */
const placeOf = ({ steps, ...rest }, ...more) => ({ ...rest, moves: [...steps.map((it) => it.move), ...more] });

class Table {
  board = new Board();
  card = Object.assign(element("div", "card verdict"), { ariaLive: "polite" });
  moves = element("div", "card moves");
  /** Cancels what was asked about the last position. */
  asking = new AbortController();
  /** @type {import("./api.js").Hint[]} */
  hints = [];
  given = 0;
  /** From the player's action until the card that it leads to is drawn. */
  isBusy = false;

  /** @param {Match} match @param {import("./api.js").Visit} visit */
  constructor(match, visit) {
    this.match = match;
    this.visit = visit;
    this.left = new AbortController();
    this.board.isFlipped = !match.isWhite;
    this.board.onMove = ({ move }) => this.act(() => this.tryMove(move));
    const name = element("div", "name", `Stratagem, ${match.elo ?? "full strength"}`);
    const table = element("section", "table", name, this.board.root, element("div", "under", element("div", "name", "You"), this.board.key));
    fill(visit.root, element("div", "study", table, element("section", "panel", this.card, this.moves)));
    bindKeys({ m: () => this.board.typed.focus(), f: () => this.board.flip() }, AbortSignal.any([visit.signal, this.left.signal]));
    this.act(() => this.goOn());
  }

  /** A signal for new questions, which ends the old ones. */
  fresh() {
    this.asking.abort();
    this.asking = new AbortController();
    return AbortSignal.any([this.visit.signal, this.asking.signal]);
  }

  /** One thing at a time, and a way on if it fails. @param {() => Promise<unknown>} work */
  async act(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    await work().catch((fault) => {
      if (fault.name === "AbortError") return;
      this.isBusy = false;
      fill(this.card, element("p", "wrong", fault.message), element("div", "actions", this.button("primary", "Try again", () => this.goOn())));
    });
  }

  /** @param {string} style @param {string} label @param {() => Promise<unknown>} work */
  button(style, label, work) {
    return button(style, label, () => this.act(work));
  }

  /** Keeps the game, shows it, and has the engine move if that is its turn. */
  async goOn() {
    const [signal, { match }] = [this.fresh(), this];
    Object.assign(this, { hints: [], given: 0 });
    /** @type {Position} */
    const position = await post("position", placeOf(match), signal);
    if (position.ending || match.hasResigned) match.game ??= (await post("played", placeOf(match))).game;
    await keep("play", match);
    signal.throwIfAborted();
    this.draw(position);
    if (match.game || position.isWhite === match.isWhite) return;
    const [{ move }] = await Promise.all([post("reply", placeOf(match), signal), new Promise((wake) => setTimeout(wake, LEAST_REPLY_MILLISECONDS))]);
    await this.add(move, signal);
  }

  /** @param {string} move @param {AbortSignal} signal */
  async add(move, signal) {
    this.match.steps.push((await post("position", placeOf(this.match, move), signal)).step);
    await this.goOn();
  }

  /** @param {string} move */
  async tryMove(move) {
    const signal = this.fresh();
    this.board.choices = [];
    if (!this.match.warns) return this.add(move, signal);
    this.board.show(afterPosition(await post("position", placeOf(this.match, move), signal)));
    /** @type {import("./api.js").Explanation} */
    const { judgement, card, reasons } = await post("explain", { ...placeOf(this.match), move, seconds: WARNING_SECONDS }, signal);
    if (judgement !== "blunder") return this.add(move, signal);
    // What the move misses is for the player to find.
    const isMiss = reasons.some((it) => it.kind === "misses");
    this.isBusy = false;
    fill(
      this.card, element("p", "feedback wrong", "That would be a blunder."),
      ...(isMiss ? [element("p", "lead", "There is something much better.")] : cardParts({ ...card, rows: [] }, this.board)),
      element("div", "actions", this.button("primary", "Think again", () => this.goOn()), this.button("", "Play it anyway", () => this.add(move, this.fresh()))),
    );
  }

  /** @param {Position} position */
  async hint(position) {
    if (!this.hints.length) this.hints = await post("hint", placeOf(this.match), this.fresh());
    this.given++;
    this.draw(position);
  }

  takeBack() {
    const { steps, isWhite } = this.match;
    steps.length = steps.findLastIndex((_, ply) => (ply % 2 === 0) === isWhite);
    return this.goOn();
  }

  async leave() {
    this.fresh();
    if (!this.match.game && this.match.steps.length >= LEAST_PLIES) await post("played", placeOf(this.match));
    await keep("play", null);
    this.left.abort();
    offerGame(this.visit, this.match);
  }

  /** @param {Position} position */
  draw(position) {
    const { steps, game, isWhite } = this.match;
    const [isTurn, given, wasTyping] = [!game && position.isWhite === isWhite, this.hints.slice(0, this.given), document.activeElement === this.board.typed];
    const resign = () => {
      this.match.hasResigned = true;
      return this.goOn();
    };
    const actions = game ? [link("button primary", `#game/${game}/0`, "Review the game")] : [
      this.board.entry, isTurn && this.given < 3 && this.button("", hintLabel(this.given), () => this.hint(position)),
      steps.length > Number(!isWhite) && this.button("", "Take back", () => this.takeBack()), steps.length >= LEAST_PLIES && this.button("", "Resign", resign),
    ];
    this.isBusy = false;
    this.board.show({ ...afterPosition(position), ...hinted(given) }, isTurn ? position.choices : []);
    fill(
      this.card, element("h3", "", game ? (position.ending ?? "You have resigned.") : isTurn ? "Your move" : "Stratagem is thinking\u2026"),
      element("p", "faint", game ? "The game is in your library." : position.opening), ...given.map((it) => element("p", "note hint", it.text)),
      element("div", "actions", ...actions, this.button("", "New game", () => this.leave())),
    );
    if (wasTyping) this.board.typed.focus();
    fill(this.moves, ...steps.map((it) => element("span", "move", stepName(it, false) + " ")));
    centre(this.moves, this.moves.querySelector(":last-child"));
  }
}

/** @param {import("./api.js").Visit} visit @param {Pick<Match, "elo" | "warns">} last */
function offerGame(visit, { elo, warns }) {
  const levels = LEVELS.map((it) => /** @type {[string, string]} */ ([String(it), String(it)]));
  const [level, side] = [menu([...levels, ["", "Full strength"]], String(elo ?? "")), menu([["w", "White"], ["b", "Black"], ["", "Either"]], "w")];
  const start = () => {
    const isWhite = side.value ? side.value === "w" : Math.random() < 0.5;
    return new Table({ steps: [], isWhite, elo: Number(level.value) || null, warns, started: Math.floor(Date.now() / 1000), hasResigned: false }, visit);
  };
  fill(visit.root, element(
    "div", "card empty", element("h3", "", "Play Stratagem"),
    element("p", "", "Below full strength it overlooks what people of that rating overlook. The game goes into your library, and is reviewed."),
    element("div", "actions", field("Level", level), field("You play", side)),
    element("div", "actions", toggle("Warn me before a blunder", warns, (it) => (warns = it))), element("div", "actions", button("primary", "Start", start)),
  ));
}

/** @param {import("./api.js").Visit} visit */
export async function play(visit) {
  /** @type {?Match} */
  const match = await kept("play", visit.signal);
  if (match) new Table(match, visit);
  else offerGame(visit, { elo: 1400, warns: false });
}
