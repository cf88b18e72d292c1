// One game of the library, with its review as soon as there is one.
import { address, get, post, watchStatus } from "./api.js";
import { button, element, fill } from "./dom.js";
import { Viewer } from "./viewer.js";

/** @typedef {{listed: import("./games.js").Listed, game: import("./viewer.js").Game}} Page */

/** The address is `#game/ID/PLY`. @param {import("./api.js").Visit} visit */
export async function game({ root, path, signal }) {
  const [id, progress, keys] = [Number(path[0]), element("span", "faint"), new AbortController()];
  const [pending, load] = [AbortSignal.any([signal, keys.signal]), () => /** @type {Promise<Page>} */ (get(`games/${id}`, {}, signal))];

  /** @param {Page} page @param {number} ply */
  function show({ listed, game }, ply) {
    const viewer = new Viewer({ ...game, isFlipped: listed.colour === "Black" }, (number, at) => `#game/${number}/${at}`, listed.isReviewed ? signal : pending);
    const analyse = () => location.assign(address("#analyse", { game: id, ply: viewer.ply, flip: Number(viewer.board.isFlipped) }));
    fill(root, element("div", "top", element("h1", "", game.heading), !listed.isReviewed && progress, viewer.switch, button("", "Analyse here", analyse)), viewer.root);
    viewer.show(ply);
    return viewer;
  }

  const page = await load();
  const viewer = show(page, Number(path[1]));
  if (page.listed.isReviewed) return;
  await post("reviews", { game: id }, signal);
  watchStatus(async ({ reviewing, reviewed, isPaused }, before) => {
    fill(progress, id in reviewing ? `Reviewing: ${reviewing[id]}%` : isPaused ? "Reviews are paused" : "Next to be reviewed");
    const fresh = reviewed !== before?.reviewed && (await load());
    if (!fresh || !fresh.listed.isReviewed || pending.aborted) return;
    keys.abort();
    show(fresh, viewer.ply);
  }, pending);
}
