// Starts the app: the screen that the address names, the server's status, and the theme.
import { analyse } from "./analyse.js";
import { refreshStatus, toast, watchStatus } from "./api.js";
import { counted, element, fill, link } from "./dom.js";
import { setUp } from "./editor.js";
import { game } from "./game.js";
import { games } from "./games.js";
import { insights } from "./insights.js";
import { play } from "./play.js";
import { positions } from "./positions.js";
import { train } from "./train.js";
import { worksheets } from "./worksheets.js";

const POLLING_MILLISECONDS = 700;
/** @type {Record<string, [(visit: import("./api.js").Visit) => Promise<unknown>, string]>} Each with the tab that it belongs to. */
const SCREENS = {
  analyse: [analyse, "analyse"], setup: [setUp, "analyse"], games: [games, "games"], game: [game, "games"],
  insights: [insights, "insights"], positions: [positions, "insights"], train: [train, "train"], play: [play, "play"],
  worksheets: [worksheets, "worksheets"],
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
let leaving = new AbortController();

async function followAddress() {
  const { pathname, searchParams } = new URL("app:/" + location.hash.slice(1).replace(/^\/+/, ""));
  const [name, ...path] = pathname.slice(1).split("/");
  const [screen, tab] = SCREENS[Object.hasOwn(SCREENS, name) ? name : "analyse"];
  leaving.abort();
  leaving = new AbortController();
  const [root, { signal }] = [element("div", ""), leaving];
  fill(byId("screen"), root);
  document.querySelectorAll("nav a").forEach((it) => (it.ariaCurrent = it.getAttribute("href") === "#" + tab ? "page" : null));
  await screen({ root, path, query: Object.fromEntries(searchParams), signal }).catch((fault) => {
    if (!signal.aborted) fill(root, element("div", "card empty", element("p", "", fault.message), link("button", "#" + tab, "Go back")));
  });
}

/** @param {import("./api.js").Status} status */
function showStatus({ waiting, isPaused, scriptError, reviewError }) {
  fill(byId("progress"), waiting > 0 && `${isPaused ? "Reviews paused" : "Reviewing"}: ${counted(waiting, "game")} to go`);
  const script = scriptError && `The script was not loaded, and its last version stays.\n${scriptError}\n`;
  fill(byId("trouble"), script, reviewError && `A review has failed: ${reviewError}`);
}

async function poll() {
  if (!document.hidden) await refreshStatus().catch((fault) => fill(byId("trouble"), fault.message));
  setTimeout(poll, POLLING_MILLISECONDS);
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = localStorage.theme = isDark ? "light" : "dark";
}

// A question that a newer one has cancelled is no fault.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason?.name !== "AbortError") toast(event.reason?.message ?? String(event.reason));
});
addEventListener("hashchange", followAddress);
document.documentElement.style.colorScheme = localStorage.theme ?? "";
byId("theme").onclick = switchTheme;
watchStatus(showStatus);
poll();
followAddress();
