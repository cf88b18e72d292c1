// Text whose squares and moves show on a board when they are pointed at.
import { button, element } from "./dom.js";
import { afterStep } from "./diagram.js";

/**
 * @typedef {import("./board.js").Board} Board
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{text: string, square?: number, step?: Step}} Span
 * @typedef {{step: ?Step, spans: Span[], rows: {label: string, spans: Span[]}[], motifs: string[]}} Card
 */

/** By mouse, finger or keyboard. @param {HTMLElement} target @param {Board} board @param {Partial<import("./diagram.js").Diagram>} glimpse */
export function pointing(target, board, glimpse) {
  for (const name of ["pointerenter", "focus", "click"]) target.addEventListener(name, () => board.redraw(glimpse));
  target.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && board.redraw());
  target.addEventListener("blur", () => board.redraw());
  return target;
}

/** @param {Span[]} spans @param {Board} board */
export function prose(spans, board) {
  return spans.map(({ text, square, step }) => {
    if (step) return pointing(Object.assign(element("span", "said", text), { tabIndex: 0 }), board, { ...afterStep(step), arrows: [], marked: [] });
    return square === undefined ? text : pointing(element("span", "said square", text), board, { marked: [square] });
  });
}

export const tags = (/** @type {string[]} */ motifs) => motifs.length > 0 && element("p", "", ...motifs.map((it) => element("span", "tag", it)));

/** @param {string} label @param {import("./dom.js").Child[]} children */
export const labelled = (label, ...children) => element("div", "labelled", element("span", "faint", label), element("div", "", ...children));

/** @param {Card} card @param {Board} board */
export function cardParts({ spans, rows, motifs }, board) {
  return [element("p", "lead", ...prose(spans, board)), tags(motifs), ...rows.map((it) => labelled(it.label, ...prose(it.spans, board)))];
}

/** With its number where a reader needs that. @param {Step} step @param {boolean} isFirst */
export const stepName = (step, isFirst) => (isFirst || !step.number.endsWith("..") ? `${step.number} ${step.san}` : step.san);

/** @param {Record<"first" | "back" | "forward" | "last" | "flip", () => unknown>} actions @param {import("./dom.js").Child[]} more */
export function stepper({ first, back, forward, last, flip }, ...more) {
  return element(
    "div", "controls",
    button("", "\u00ab", first, "To the start (Home)"), button("", "\u2039", back, "Back (Left)"),
    button("", "\u203a", forward, "Forward (Right)"), button("", "\u00bb", last, "To the end (End)"),
    button("", "\u21c5", flip, "Turn the board (F)"), ...more,
  );
}

/** @param {Parameters<typeof stepper>[0]} actions */
export const stepKeys = ({ first, back, forward, last, flip }) => ({ Home: first, ArrowLeft: back, ArrowRight: forward, End: last, f: flip });
