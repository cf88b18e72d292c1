// The library: adding games, the progress of their reviews, and the list.
import { address, get, post, refreshStatus, request, watchStatus } from "./api.js";
import { button, counted, element, fill, form, link, menu, textBox, toggle } from "./dom.js";

/**
 * @typedef {import("./api.js").Status} Status
 * @typedef {{id: number, white: string, black: string, whiteElo: ?string, blackElo: ?string, result: string, date: ?string, event: ?string,
 *   opening: ?string, colour: ?string, plies: number, isReviewed: boolean, score: ?number, accuracy: ?number}} Listed
 */

const FILTERS = ["player", "colour", "opening", "structure", "line"];
const TYPING_MILLISECONDS = 150;
const MOST_FAULTS = 5;
const MOST_OFFERS = 2;

/** A field for a name, which offers those of the library. @param {string} placeholder @param {string} value @param {AbortSignal} signal */
export function playerBox(placeholder, value, signal) {
  const [box, list] = [textBox(placeholder, value), Object.assign(element("datalist", ""), { id: "players" })];
  const offer = async () => {
    /** @type {{name: string, games: number}[]} */
    const players = await get("players", { search: box.value }, signal);
    fill(list, ...players.map((it) => new Option(counted(it.games, "game"), it.name)));
  };
  box.setAttribute("list", list.id);
  Object.assign(box, { className: "grow", oninput: offer, onfocus: offer });
  return { box, list };
}

/** @param {import("./api.js").Imported} total */
function report({ added, known, broken, faults }) {
  const words = `${counted(added, "game")} added${known ? `, ${known} already there` : ""}${broken ? `, ${broken} unreadable` : ""}.`;
  return [element("p", "", words), ...faults.slice(0, MOST_FAULTS).map((it) => element("p", "wrong", it))];
}

/** @param {AbortSignal} signal */
function importer(signal) {
  const news = Object.assign(element("div", "news"), { ariaLive: "polite" });
  const picker = Object.assign(element("input", ""), { type: "file", multiple: true, hidden: true });
  const [site, name] = [menu([["lichess", "Lichess"], ["chesscom", "Chess.com"]], "lichess"), textBox("User name")];
  const mine = toggle("This is me", false, () => {});
  const box = /** @type {HTMLInputElement} */ (mine.firstChild);
  // Once the owner is known, another name is more likely an opponent's.
  watchStatus(({ names }, before) => names.length !== before?.names.length && (box.checked = names.length === 0), signal);
  const upload = async (/** @type {File[]} */ files) => {
    const progress = element("p", "faint", "Reading\u2026");
    fill(news, progress);
    for (const file of files) {
      const parts = await request("import", { method: "POST", body: file }).then(report, (it) => [element("p", "wrong", `${file.name}: ${it.message}`)]);
      progress.before(...parts);
    }
    progress.remove();
    await refreshStatus();
  };
  const visit = () => post("fetch", { site: site.value, name: name.value.trim(), isOwn: box.checked }).then(refreshStatus);
  picker.onchange = () => upload([...(picker.files ?? [])]).finally(() => (picker.value = ""));
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => (event.preventDefault(), upload([...(event.dataTransfer?.files ?? [])])), { signal });
  watchStatus(({ visit }, before) => visit && JSON.stringify(visit) !== JSON.stringify(before?.visit) && fill(news, ...visitReport(visit)), signal);
  Object.assign(name, { className: "grow", required: true });
  site.ariaLabel = "Site";
  return element(
    "div", "card", element("h3", "", "Add games"),
    element("div", "actions", button("primary", "Import PGN", () => picker.click()), element("span", "faint", "or drop files here"), picker),
    form("actions", visit, site, name, element("button", "", "Fetch"), mine), news,
  );
}

/** @param {NonNullable<Status["visit"]>} visit */
function visitReport({ site, name, total, wait, isOver, error }) {
  const state = isOver ? `${name} on ${site}:` : wait ? `${site} asks for a pause of ${wait} s\u2026` : `Fetching ${name} from ${site}\u2026`;
  return [element("p", "faint", state), ...report(total), error && element("p", "wrong", error)];
}

/** Whose games are reviewed, and how far that is. @param {AbortSignal} signal */
function reviews(signal) {
  const [names, progress, { box, list }] = [element("div", "actions"), element("div", ""), playerBox("Add a name of yours", "", signal)];
  const rename = (/** @type {string[]} */ all) => post("me", { names: all }).then(refreshStatus);
  const suggest = async () => {
    /** @type {{name: string}[]} */
    const players = await get("players", {}, signal);
    const offers = players.slice(0, MOST_OFFERS).map(({ name }) => button("primary", `I am ${name}`, () => rename([name])));
    fill(names, element("span", "faint", "Your games are reviewed once it is known which player you are."), ...offers);
  };
  /** @type {string[]} */
  let own = [];
  watchStatus((status, before) => {
    own = status.names;
    const chips = own.map((name) => button("", `${name} \u2715`, () => rename(own.filter((it) => it !== name)), `Remove ${name}`));
    if (own.length && String(own) !== String(before?.names)) fill(names, ...chips);
    if (!own.length && (before?.names.length || status.games !== before?.games)) suggest();
    fill(progress, ...progressParts(status));
  }, signal);
  const add = () => rename([...own, box.value]).then(() => (box.value = ""));
  return element("div", "card", element("h3", "", "You"), names, form("actions", add, box, list, element("button", "", "Add")), progress);
}

/** @param {Status} status */
function progressParts({ reviewed, waiting, reviewing, isPaused }) {
  const value = reviewed + Object.values(reviewing).reduce((sum, it) => sum + it / 100, 0);
  const pause = () => post("reviews", { isPaused: !isPaused }).then(refreshStatus);
  return [
    waiting > 0 && Object.assign(element("progress", ""), { max: reviewed + waiting, value }),
    reviewed + waiting > 0 && element(
      "div", "actions", element("span", "grow", `${counted(reviewed, "game")} reviewed${waiting ? `, ${waiting.toLocaleString("en")} to go` : ""}.`),
      waiting > 0 && button("", isPaused ? "Go on" : "Pause", pause), reviewed > 0 && link("button primary", "#train", "Train"),
    ),
  ];
}

/** @param {Listed} game */
function row({ id, white, black, whiteElo, blackElo, result, date, event, opening, plies, isReviewed, score, accuracy }) {
  const rated = (/** @type {string} */ name, /** @type {?string} */ elo) => (elo ? `${name} (${elo})` : name);
  const review = accuracy === null ? isReviewed && "reviewed" : `${Math.round(accuracy)}% accuracy`;
  return link(
    "game", `#game/${id}/0`,
    element("span", `result ${score === 1 ? "right" : score === 0 ? "wrong" : ""}`, result.replaceAll("1/2", "\u00bd")),
    element("span", "", `${rated(white, whiteElo)} \u2013 ${rated(black, blackElo)}`, element("span", "faint", [opening, event].filter(Boolean).join(" \u00b7 "))),
    element("span", "", element("span", "faint", date), element("span", "faint", review || counted(Math.ceil(plies / 2), "move"))),
  );
}

/** @param {import("./api.js").Visit} visit */
export async function games({ root, query, signal }) {
  const [search, list, count] = [textBox("Search players, events, openings, dates", query.search), element("div", "card list"), element("h1", "")];
  const more = button("", "Show more", () => load(list.childElementCount));
  const filters = FILTERS.flatMap((name) => (query[name] ? [element("span", "tag", query[name])] : []));
  let [timer, loading] = [0, new AbortController()];

  async function load(offset = 0) {
    loading.abort();
    loading = new AbortController();
    /** @type {{total: number, games: Listed[]}} */
    const page = await get("games", { ...query, search: search.value, offset }, AbortSignal.any([signal, loading.signal]));
    fill(list, ...(offset ? list.children : []), ...page.games.map(row));
    fill(count, counted(page.total, "game"));
    more.hidden = list.childElementCount >= page.total;
  }

  search.className = "grow";
  search.oninput = () => {
    history.replaceState(null, "", address("#games", { ...query, search: search.value }));
    clearTimeout(timer);
    timer = setTimeout(load, TYPING_MILLISECONDS);
  };
  const top = element("div", "top", count, ...filters, filters.length > 0 && link("", "#games", "All games"), search, link("button", "api/export", "Export all"));
  fill(root, filters.length === 0 && element("div", "columns even", importer(signal), reviews(signal)), top, list, element("div", "actions", more));
  more.hidden = true;
  await load();
  const hasChanged = (/** @type {Status} */ now, /** @type {Status} */ before) =>
    now.games !== before.games || String(now.names) !== String(before.names) || (now.reviewed !== before.reviewed && scrollY === 0 && !list.contains(document.activeElement));
  watchStatus((now, before) => before && hasChanged(now, before) && load(), signal);
}
