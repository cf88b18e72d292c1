// Sets a position up, piece by piece.
import { openOnBoard } from "./analyse.js";
import { post } from "./api.js";
import { Board } from "./board.js";
import { ROLES, pieceIcon } from "./diagram.js";
import { button, element, field, fill, menu, textBox, toggle } from "./dom.js";

const EMPTY = ".";
/** Each right to castle, with its label and the squares of its king and its rook. @type {[string, string, number, number][]} */
const RIGHTS = [["K", "White O-O", 4, 7], ["Q", "White O-O-O", 4, 0], ["k", "Black O-O", 60, 63], ["q", "Black O-O-O", 60, 56]];

/** @param {string[]} men */
function placement(men) {
  const ranks = [7, 6, 5, 4, 3, 2, 1, 0].map((rank) => men.slice(8 * rank, 8 * rank + 8).join(""));
  return ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
}

/** @param {import("./api.js").Visit} visit */
export async function setUp({ root, query, signal }) {
  /** @type {import("./api.js").Position} */
  const start = await post("position", { fen: query.fen }, signal);
  const [board, palette, castling, fault, fen] = [new Board(), element("div", "palette"), element("div", "actions"), element("p", "wrong"), textBox("FEN")];
  const rights = new Set(start.fen.split(" ")[2]);
  const turn = menu([["w", "White"], ["b", "Black"]], start.isWhite ? "w" : "b", () => show(men));
  let [men, brush] = [[...start.men], "P"];

  /** @param {string[]} changed */
  function show(changed) {
    men = changed;
    const possible = RIGHTS.filter(([right, , king, rook]) => men[king] + men[rook] === (right < "a" ? "KR" : "kr"));
    const switches = possible.map(([right, label]) => toggle(label, rights.has(right), (isOn) => (rights[isOn ? "add" : "delete"](right), show(men))));
    fill(castling, ...switches);
    fen.value = `${placement(men)} ${turn.value} ${possible.map(([it]) => it).filter((it) => rights.has(it)).join("") || "-"} - 0 1`;
    board.show({ men: men.join("") });
  }

  /** @param {string} chosen */
  function choose(chosen) {
    brush = chosen;
    const title = (/** @type {string} */ man) => (man === EMPTY ? "Remove" : `${man < "a" ? "White" : "Black"} ${ROLES[man.toLowerCase()]}`);
    const option = (/** @type {string} */ man) =>
      Object.assign(button("", man === EMPTY ? "\u2715" : pieceIcon(man), () => choose(man), title(man)), { ariaPressed: String(man === brush) });
    fill(palette, ...[..."KQRBNP.kqrbnp"].map(option));
  }

  async function finish() {
    const stored = await post("read", { text: fen.value }, signal).catch((it) => void fill(fault, it.message));
    if (!stored) return;
    await openOnBoard(stored, 0, signal);
    location.assign("#analyse");
  }

  board.onSquare = (square) => show(men.with(square, men[square] === brush ? EMPTY : brush));
  fen.className = "grow";
  const reset = async () => show([...(await post("position", {}, signal)).men]);
  fill(root, element("div", "study", element("section", "table", board.root), element(
    "section", "card",
    element("h3", "", "Set up a position"), element("p", "faint", "Choose a piece, and tap its squares. A second tap takes it off."), palette,
    element("div", "actions fields", field("To move", turn), button("", "Clear", () => show(men.map(() => EMPTY))), button("", "Start position", reset), button("", "Flip", () => board.flip())),
    castling, element("div", "actions", fen), fault,
    element("div", "actions", button("primary", "Analyse", finish), button("", "Cancel", () => location.assign("#analyse"))),
  )));
  choose(brush);
  show(men);
}
