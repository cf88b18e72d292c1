// The moves on the analysis board, with their variations.
import { stepName } from "./cards.js";
import { button, element } from "./dom.js";

/**
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{parent: ?number, move: string, step: Step, glyphs?: number[], before?: string[], comments?: string[]}} Flat
 * @typedef {{fen?: string, tags?: string[][], result?: string, comments?: string[], nodes: Flat[], current?: ?number, earlier?: Stored}} Stored
 * @typedef {Omit<Flat, "parent"> & {parent: ?Branch, children: Branch[]}} Branch
 */

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

export class Tree {
  /** @type {Branch[]} The first moves. */
  children = [];
  /** @type {?Branch} None at the start. */
  current = null;

  /** @param {Stored} stored */
  constructor({ nodes, current, ...game }) {
    this.game = game;
    /** @type {Branch[]} */
    const made = [];
    for (const { parent, ...rest } of nodes) made.push(this.attach(parent === null ? null : made[parent], rest));
    this.current = made[current ?? -1] ?? null;
  }

  /** @param {?Branch} parent @param {Omit<Flat, "parent">} rest */
  attach(parent, rest) {
    const branch = { ...rest, parent, children: [] };
    (parent ?? this).children.push(branch);
    return branch;
  }

  /** With each move's parent as an index. @returns {Stored} */
  stored() {
    const all = [...this.children];
    for (const branch of all) all.push(...branch.children);
    const index = new Map(all.map((it, at) => [it, at]));
    const indexOf = (/** @type {?Branch} */ it) => (it && index.get(it)) ?? null;
    const nodes = all.map(({ parent, children: _, ...rest }) => ({ ...rest, parent: indexOf(parent) }));
    return { ...this.game, nodes, current: indexOf(this.current) };
  }

  /** The position as the server takes it. @param {?Branch} end */
  place(end = this.current) {
    const moves = [];
    for (let it = end; it; it = it.parent) moves.unshift(it.move);
    return { fen: this.game.fen, moves };
  }

  next() {
    return (this.current ?? this).children;
  }

  /** @param {Step} step */
  play(step) {
    this.current = this.next().find((it) => it.move === step.move) ?? this.attach(this.current, { move: step.move, step });
  }

  /** Along the main line from here, as far as it goes. @param {number} plies */
  advance(plies) {
    for (; plies > 0 && this.next().length; plies--) this.current = this.next()[0];
  }

  /** To another move in place of the last. @param {number} way */
  sidestep(way) {
    const siblings = (this.current?.parent ?? this).children;
    if (this.current) this.current = siblings[siblings.indexOf(this.current) + way] ?? this.current;
  }

  promote() {
    for (let it = this.current; it; it = it.parent) {
      const siblings = (it.parent ?? this).children;
      siblings.unshift(...siblings.splice(siblings.indexOf(it), 1));
    }
  }

  /** The last move and all that follows it. */
  remove() {
    if (!this.current) return;
    const siblings = (this.current.parent ?? this).children;
    siblings.splice(siblings.indexOf(this.current), 1);
    this.current = this.current.parent;
  }

  /** @param {(branch: Branch) => void} open @param {Branch[]} siblings @returns {HTMLElement[]} */
  written(open, siblings = this.children) {
    const parts = [];
    for (let isFirst = true; siblings.length; siblings = siblings[0].children) {
      const [main, ...others] = siblings;
      const name = stepName(main.step, isFirst) + (main.glyphs ?? []).map((it) => GLYPHS[it] ?? "").join("");
      const words = (main.comments ?? []).join(" ").replace(/\[%[^\]]*\]/g, "").trim();
      parts.push(button(main === this.current ? "move current" : "move", name, () => open(main)));
      if (words) parts.push(element("span", "comment", words));
      parts.push(...others.map((it) => element("span", "variation", ...this.written(open, [it]))));
      isFirst = others.length > 0 || words !== "";
    }
    return parts;
  }
}
