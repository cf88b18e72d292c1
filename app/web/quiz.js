// "Try it yourself": which errors of a game are still questions, and what a try at one is worth.

/** @typedef {import("./viewer.js").Ply} Ply */

/** In plies: what is said of a move may name the best move of so many after it. */
const FORESIGHT = 2;

export class Quiz {
  isOn = false;
  /** @type {Set<Ply>} */
  answered = new Set();

  /** @param {Ply | undefined} ply */
  asks(ply) {
    return this.isOn && ply !== undefined && Boolean(ply.verdict?.quiz) && !this.answered.has(ply);
  }

  /** Whether the words on a move could give a later answer away. @param {Ply[]} plies @param {number} index */
  spoils(plies, index) {
    return plies.slice(index + 1, index + 1 + FORESIGHT).some((ply) => this.asks(ply));
  }

  /** Any move that is no error answers the question. @param {Ply} ply @param {import("./board.js").Choice} choice */
  judge(ply, { move, san }) {
    const sound = ply.verdict?.quiz?.sound ?? [];
    const step = sound.find((it) => it.move === move);
    if (!step) return { step, words: (move === ply.step.move ? `${san} is what was played.` : `${san} is not good enough.`) + " Try again." };
    this.answered.add(ply);
    return { step, words: step === sound[0] ? `Yes, ${san} is the move.` : `Yes, ${san} does as well as ${sound[0].san}.` };
  }
}
