// Requests to the server, and the app's addresses. `docs/api.md` describes the answers.

/**
 * @typedef {import("./diagram.js").Step} Step
 * @typedef {{fen: string, men: string, isWhite: boolean, check: ?number, choices: import("./board.js").Choice[], step: ?Step,
 *   ending: ?string, opening: ?string}} Position
 * @typedef {{from: string, to: string, kind: string}} NamedArrow
 * @typedef {{card: import("./cards.js").Card, arrows: NamedArrow[], judgement: ?string, move: ?string,
 *   reasons: {kind: string, text: string}[], score: ?{centipawns: ?number, mate: ?number, depth: number}}} Explanation
 * @typedef {{text: string, squares: number[]}} Hint
 * @typedef {{added: number, known: number, broken: number, faults: string[]}} Imported
 * @typedef {{games: number, reviewed: number, waiting: number, names: string[], reviewing: Record<string, number>,
 *   isPaused: boolean, reviewError: ?string, reloads: number, scriptError: ?string,
 *   visit: ?{site: string, name: string, total: Imported, wait: ?number, isOver: boolean, error: ?string}}} Status
 * @typedef {{root: HTMLElement, path: string[], query: Record<string, string>, signal: AbortSignal}} Visit
 *   A screen's element, the rest of its address, and the signal that it has been left.
 */

const TOAST_MILLISECONDS = 6000;
const CONFLICT = 409;
const updates = new EventTarget();
let toastTimer = 0;
/** @type {?Status} */
let status = null;

/** @param {string} path @param {RequestInit} options @returns {Promise<any>} */
export async function request(path, options) {
  const response = await fetch("api/" + path, options).catch((fault) => {
    throw options.signal?.aborted ? fault : new Error("Stratagem does not answer. Start it again, and open its new address.");
  });
  const answer = await response.json();
  // The screen is drawn again, with what the other window has made of it.
  if (response.status === CONFLICT) dispatchEvent(new Event("hashchange"));
  if (!response.ok) throw new Error(answer.error[0].toUpperCase() + answer.error.slice(1));
  return answer;
}

/** @param {string} path @param {Record<string, string | number | null | undefined>} query Empty values are left out. */
export function address(path, query = {}) {
  const text = String(new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))));
  return text ? `${path}?${text}` : path;
}

/** @param {string} path @param {Parameters<typeof address>[1]} query @param {AbortSignal} [signal] */
export const get = (path, query = {}, signal) => request(address(path, query), { signal });

/** @param {string} path @param {unknown} body @param {AbortSignal} [signal] */
export const post = (path, body, signal, method = "POST") =>
  request(path, { method, signal, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });

/** @type {Promise<unknown>} */
let keeping = Promise.resolve();
/** Of what this page has last read or written. The server refuses to write over a later one. */
const revisions = { board: 0, play: 0 };

/** In order, so that an earlier state cannot overtake a later one. @param {"board" | "play"} name @param {unknown} value */
export function keep(name, value) {
  const send = async () => (revisions[name] = (await post("kept/" + name, { revision: revisions[name], value }, undefined, "PUT")).revision);
  return (keeping = keeping.then(send, send));
}

/** @param {"board" | "play"} name @param {AbortSignal} signal */
export async function kept(name, signal) {
  await keeping.catch(() => {});
  const { revision, value } = await get("kept/" + name, {}, signal);
  revisions[name] = revision;
  return value;
}

/** @param {string} text */
export function toast(text) {
  const box = /** @type {HTMLElement} */ (document.getElementById("toast"));
  box.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), TOAST_MILLISECONDS);
}

/** Calls back now, and after each change. @param {(status: Status, before: ?Status) => unknown} action @param {AbortSignal} [signal] */
export function watchStatus(action, signal) {
  let before = status;
  if (status) action(status, null);
  updates.addEventListener("status", () => {
    if (status) action(status, before);
    before = status;
  }, { signal });
}

export async function refreshStatus() {
  const fresh = await get("status");
  if (JSON.stringify(fresh) === JSON.stringify(status)) return;
  status = fresh;
  updates.dispatchEvent(new Event("status"));
}

/** @param {string} name @param {string} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export const afterPosition = (/** @type {Position} */ { men, step, check }) => ({ men, last: step?.squares, check });
