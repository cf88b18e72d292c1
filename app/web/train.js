// Exercises from one's own errors.
import { address, afterPosition, get, post, watchStatus } from "./api.js";
import { Board } from "./board.js";
import { cardParts, labelled, prose } from "./cards.js";
import { afterStep } from "./diagram.js";
import { bindKeys, button, element, fill, link, menu } from "./dom.js";

/**
 * @typedef {import("./api.js").Hint} Hint
 * @typedef {import("./dom.js").Child} Child
 * @typedef {{id: number, game: number, ply: number, heading: string, board: import("./api.js").Position, played: string, hints: Hint[]}} Exercise
 * @typedef {{due: number, new: number, later: number, next: ?number, motifs: {name: string, words: string, count: number}[]}} Deck
 */

const REFUTATION_MILLISECONDS = 1800;
const DAY_SECONDS = 86400;

/** What some hints show on the board. @param {Hint[]} hints */
export function hinted(hints) {
  const squares = hints.at(-1)?.squares ?? [];
  return squares.length > 1 ? { arrows: [{ squares: /** @type {[number, number]} */ (squares), kind: "move" }] } : { marked: squares };
}

/** @param {number} given How many hints have been. */
export const hintLabel = (given) => ["Hint", "Which piece?", "Which move?"][given];

/** @param {number} due In seconds since 1970. */
const whenDue = (due) => new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(Math.round((due - Date.now() / 1000) / DAY_SECONDS), "day");

class Drill {
  board = new Board();
  card = Object.assign(element("div", "card verdict"), { ariaLive: "polite" });
  hints = 0;
  /** @type {?{due: number}} Only the first try counts. */
  graded = null;
  isOver = false;
  /** While a try is being judged, nothing else is taken. */
  isBusy = false;

  /** @param {Exercise} exercise @param {() => unknown} next @param {AbortSignal} signal */
  constructor(exercise, next, signal) {
    this.exercise = exercise;
    this.next = next;
    this.signal = signal;
    this.board.isFlipped = !exercise.board.isWhite;
    this.board.onMove = (choice) => this.attempt(choice.move);
    bindKeys({ h: () => this.hint(), n: () => this.isOver && next(), m: () => this.board.typed.focus(), f: () => this.board.flip() }, signal);
    this.ask();
  }

  /** @param {Child[]} answer To the last try. */
  ask(...answer) {
    const { board, played, heading, hints } = this.exercise;
    const [given, wasTyping] = [hints.slice(0, this.hints), document.activeElement === this.board.typed];
    this.board.show({ ...afterPosition(board), ...hinted(given) }, board.choices);
    fill(
      this.card,
      element("h3", "", `${board.isWhite ? "White" : "Black"} to move`), element("p", "faint", heading),
      element("p", "lead", `You played ${played} here. Find a better move.`), ...answer, ...given.map((it) => element("p", "note hint", it.text)),
      element("div", "actions", this.board.entry, this.hints < hints.length && button("", hintLabel(this.hints), () => this.hint()), button("", "Show the answer", () => this.attempt(null))),
    );
    if (wasTyping) this.board.typed.focus();
  }

  hint() {
    if (this.isOver || this.isBusy) return;
    this.hints = Math.min(this.hints + 1, this.exercise.hints.length);
    this.ask();
  }

  /** @param {?string} move With none, the answer is asked for. */
  async attempt(move) {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await this.judge(move);
    } catch (fault) {
      this.ask();
      throw fault;
    } finally {
      this.isBusy = false;
    }
  }

  /** @param {?string} move */
  async judge(move) {
    const { id, board } = this.exercise;
    const { step } = await post("position", { fen: board.fen, moves: move ? [move] : [] }, this.signal);
    this.board.show(step ? afterStep(step) : afterPosition(board));
    /** @type {{isRight: boolean, card: import("./cards.js").Card, lesson: import("./cards.js").Span[]}} */
    const { isRight, card, lesson } = await post(`exercise/${id}/attempt`, { move }, this.signal);
    const isKnown = isRight && move !== null && this.hints < this.exercise.hints.length;
    const { due } = (this.graded ??= await post(`exercise/${id}/grade`, { grade: isKnown ? (this.hints ? "hard" : "good") : "again" }));
        if (isRight) return this.conclude(card, lesson, move ? "Right." : "The answer:", due);
    this.ask(element("p", "feedback wrong", "Not that. Try again."), ...cardParts(card, this.board));
    const reply = card.spans.filter((it) => it.step)[1]?.step;
    if (!card.step || !reply) return;
    this.board.redraw({ ...afterStep(card.step), arrows: [{ squares: reply.squares, kind: "refutation" }] });
    setTimeout(() => this.board.held() || this.board.redraw(), REFUTATION_MILLISECONDS);
  }

  /** @param {import("./cards.js").Card} card @param {import("./cards.js").Span[]} lesson @param {string} verdict @param {number} due */
  conclude(card, lesson, verdict, due) {
const [{ game, ply }, next] = [this.exercise, button("primary", "Next", this.next)];
    this.isOver = true;
    if (card.step) this.board.show(afterStep(card.step));
    fill(
      this.card, element("p", "feedback right", verdict), ...cardParts({ ...card, rows: card.rows.filter((it) => it.label !== "Line" && it.label !== "Threat") }, this.board),
      labelled("You played", ...prose(lesson, this.board)),
      element("div", "actions", next, link("button", `#game/${game}/${ply}`, "See the game"), element("span", "faint", `It comes back ${whenDue(due)}.`)),
    );
    next.focus({ preventScroll: true });
  }
}

/** @param {Deck} deck @param {string} motif */
function deckCard(deck, motif) {
  const options = deck.motifs.map((it) => /** @type {[string, string]} */ ([it.name, `${it.words} (${it.count})`]));
  const chooser = Object.assign(menu([["", "Any motif"], ...options], motif, (it) => location.assign(address("#train", { motif: it }))), { ariaLabel: "Motif" });
  return element("div", "card actions", element("span", "grow", `With this one: ${deck.new} new, and ${deck.due} to repeat today.`), chooser);
}

/** @param {Deck} deck @param {string} motif @param {boolean} isReviewing */
function nothingDue({ next, due, new: fresh }, motif, isReviewing) {
  const later = next ? `The next exercise is due ${whenDue(next)}.` : "Exercises come from the errors in your own games.";
  const others = motif && due + fresh > 0;
  return element(
    "div", "card empty", element("h3", "", others ? "None is due for this motif" : next ? "All done for now" : "No exercises yet"),
    element("p", "", isReviewing ? "Your games are being reviewed, and the next exercise will show here." : later),
    others ? link("button primary", "#train", "Any motif") : !isReviewing && link("button primary", "#games", "Add games"),
  );
}

/** @param {import("./api.js").Visit} visit */
export async function train({ root, query: { motif = "" }, signal }) {
  let current = new AbortController();

  /** @returns {Promise<void>} */
  async function next() {
    current.abort();
    current = new AbortController();
    const own = AbortSignal.any([signal, current.signal]);
    /** @type {{exercise: ?Exercise, deck: Deck}} */
    const { exercise, deck } = await get("exercise", { motif }, own);
    if (!exercise) {
      return watchStatus((now, before) => (before && now.reviewed !== before.reviewed ? next() : fill(root, nothingDue(deck, motif, now.waiting > 0 && !now.isPaused))), own);
    }
    const { board, card } = new Drill(exercise, next, own);
    fill(root, element("div", "study", element("section", "table", board.root), element("section", "panel", card, deckCard(deck, motif))));
  }

  await next();
}
