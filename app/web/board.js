// The board that moves are made on: by dragging, by two taps, or by typing.
import { button, element, fill, form, shape, textBox } from "./dom.js";
import { ROLES, SIDE, arrowKey, corner, draw, emptyPicture, pieceIcon, squareName } from "./diagram.js";

/**
 * @typedef {import("./diagram.js").Diagram} Diagram
 * @typedef {{move: string, san: string, squares: [number, number], rook?: number, promotion?: string}} Choice
 */

const SLIDE_MILLISECONDS = 130;

export class Board {
  isFlipped = false;
  /** @type {Diagram} */
  diagram = { men: ".".repeat(64) };
  /** @type {Choice[]} */
  choices = [];
  /** @type {?number} The square of the piece that is picked up. */
  picked = null;
  /** Whether the last move was dragged, so that its piece is there already. */
  wasDragged = false;
  /** @type {(choice: Choice) => void} */
  onMove = () => {};
  /** @type {?(square: number) => unknown} Takes the place of moving. */
  onSquare = null;

  picture = emptyPicture();
  promotion = element("div", "promotion");
  key = element("div", "keys");
  root = element("div", "board", this.picture, this.promotion);
  typed = textBox("Type a move");
  entry = form("entry", () => this.submit(), this.typed);

  constructor() {
    this.picture.addEventListener("pointerdown", (event) => this.press(event));
    this.picture.addEventListener("pointermove", (event) => this.drag(event));
    this.picture.addEventListener("pointerup", (event) => this.release(event));
    this.picture.addEventListener("pointercancel", () => this.redraw());
    this.typed.oninput = () => this.typed.setCustomValidity("");
  }

  /** @param {Diagram} diagram @param {Choice[]} choices The moves that may be made. */
  show(diagram, choices = []) {
    const before = this.diagram.men;
    Object.assign(this, { diagram, choices });
    if (before !== diagram.men) {
      this.picked = null;
      fill(this.promotion);
    }
    // A piece that is in the hand stays there when only the arrows change.
    if (before !== diagram.men || !this.held()) this.redraw();
    const [from, to] = diagram.last ?? [];
    if (from !== undefined && before[from] === diagram.men[to] && before !== diagram.men && !this.wasDragged) this.slide(from, to);
    this.wasDragged &&= before === diagram.men;
  }

  flip(isFlipped = !this.isFlipped) {
    this.isFlipped = isFlipped;
    this.redraw();
  }

  /** With something that is pointed at, for the moment. @param {Partial<Diagram>} glimpse */
  redraw(glimpse = {}) {
    const picked = glimpse.men ? null : this.picked;
    const marked = [...(this.diagram.marked ?? []), ...(picked === null ? [] : [picked])];
    const shown = { ...this.diagram, marked, ...glimpse };
    draw(this.picture, shown, this.isFlipped);
    fill(this.key, ...arrowKey(shown));
    this.picture.append(...this.from(picked).map(({ squares }) => this.target(squares[1])));
    this.root.classList.toggle("live", this.choices.length > 0 || this.onSquare !== null);
  }

  /** @param {?number} square */
  from(square) {
    return this.choices.filter((it) => it.squares[0] === square);
  }

  /** @param {number} square */
  target(square) {
    const [{ x, y }, isCapture] = [corner(square, this.isFlipped), this.diagram.men[square] !== "."];
    return shape("circle", { cx: x + SIDE / 2, cy: y + SIDE / 2, r: isCapture ? 22 : 7, class: isCapture ? "target ring" : "target" });
  }

  /** @param {number} square */
  manOn(square) {
    return this.picture.querySelector(`[data-on=${squareName(square)}]`);
  }

  held() {
    return this.picture.querySelector(".held");
  }

  /** @param {number} from @param {number} to */
  slide(from, to) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [start, end] = [corner(from, this.isFlipped), corner(to, this.isFlipped)];
    const transform = [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"];
    this.manOn(to)?.animate({ transform }, { duration: SLIDE_MILLISECONDS, easing: "ease-out" });
  }

  /** In the picture's units, with the square there if it is on the board. @param {PointerEvent} event */
  pointAt({ clientX, clientY }) {
    const { left, top, width } = this.picture.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top].map((it) => (8 * SIDE * it) / width);
    const seen = Math.floor(x / SIDE) + 8 * (7 - Math.floor(y / SIDE));
    const isInside = [x, y].every((it) => it >= 0 && it < 8 * SIDE);
    return { x, y, square: isInside ? (this.isFlipped ? 63 - seen : seen) : null };
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { square } = this.pointAt(event);
    if (square === null || event.button !== 0) return;
    if (this.onSquare) return this.onSquare(square);
    fill(this.promotion);
    if (this.moveTo(square)) return;
    const wasPicked = this.picked === square;
    this.picked = this.from(square).length ? square : null;
    this.redraw();
    const man = this.picked === null ? null : this.manOn(square);
    if (!man) return;
    man.classList.add("held");
    man.classList.toggle("again", wasPicked);
    this.picture.append(man);
    this.picture.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { x, y } = this.pointAt(event);
    this.held()?.setAttribute("x", String(x - SIDE / 2));
    this.held()?.setAttribute("y", String(y - SIDE / 2));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const [man, { square }] = [this.held(), this.pointAt(event)];
    if (!man) return;
    man.classList.remove("held");
    this.wasDragged = square !== null && this.moveTo(square);
    if (this.wasDragged) return;
    if (square !== this.picked || man.classList.contains("again")) this.picked = null;
    this.redraw();
  }

  /** Whether the piece that is picked up can go there. The king castles by its own square or by its rook's. @param {number} square */
  moveTo(square) {
    const all = this.from(this.picked).filter((it) => (it.squares[1] === square && square !== this.picked) || it.rook === square);
    const moves = all.some((it) => it.rook === undefined) ? all.filter((it) => it.rook === undefined) : all;
    if (!moves.length) return false;
    this.picked = null;
    if (moves.length > 1) this.offer(moves);
    else this.onMove(moves[0]);
    return true;
  }

  /** @param {Choice[]} moves The promotions of one pawn. */
  offer(moves) {
    const isWhite = this.diagram.men[moves[0].squares[0]] === "P";
    const options = [..."qrbn"].map((role) => {
      const choose = () => {
        fill(this.promotion);
        moves.filter((it) => it.promotion === role).forEach(this.onMove);
      };
      return button("", pieceIcon(isWhite ? role.toUpperCase() : role), choose, "Promote to a " + ROLES[role]);
    });
    this.redraw();
    fill(this.promotion, ...options);
  }

  /** Case counts only where two moves differ by it, as bxc3 and Bxc3 do. */
  submit() {
    const bare = (/** @type {string} */ text) => text.replace(/[^a-wA-Z0-9]/g, "").replace(/0/g, "O");
    const text = bare(this.typed.value);
    const alike = this.choices.filter((it) => [it.move, it.san].some((name) => bare(name).toLowerCase() === text.toLowerCase()));
    const choice = alike.find((it) => bare(it.san) === text) ?? alike[0];
    this.typed.setCustomValidity(choice ? "" : `${this.typed.value} cannot be played now.`);
    if (!choice) return this.typed.reportValidity();
    this.typed.value = "";
    return this.onMove(choice);
  }
}
