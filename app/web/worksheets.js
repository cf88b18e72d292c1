// Makes a worksheet to print.
import { address, download, get, request } from "./api.js";
import { button, counted, element, field, fill, form, menu } from "./dom.js";

/** @param {import("./api.js").Visit} visit */
export async function worksheets({ root, signal }) {
  /** @type {{name: string, words: string}[]} */
  const motifs = await get("motifs", {}, signal);
  const motif = menu(motifs.map((it) => [it.name, it.words]), "fork");
  const count = menu(["6", "12", "18", "24"].map((it) => [it, it]), "6");
  const [file, make, result] = [Object.assign(element("input", ""), { type: "file" }), element("button", "primary", "Make"), element("div", "")];

  /** @param {{count: number, html: string}} sheet @param {string} name */
  function show({ count: found, html }, name) {
    if (found === 0) return fill(result, element("p", "", "No position was found in which that motif works. Try more games, or another motif."));
    const page = Object.assign(element("iframe", ""), { srcdoc: html, title: "The worksheet" });
    const words = found < Number(count.value) ? `Only ${counted(found, "position")} could be found.` : "The answers are on a page of their own.";
    const actions = [button("", "Print", () => page.contentWindow?.print()), button("", "Save", () => download(`${name}.html`, html, "text/html"))];
    return fill(result, element("div", "actions", ...actions, element("span", "faint", words)), page);
  }

  async function search() {
    const query = { motif: motif.value, count: count.value };
    make.disabled = true;
    fill(result, element("p", "faint", "Looking through the games, for a minute at most\u2026"));
    await request(address("worksheet", query), { method: "POST", body: file.files?.[0], signal })
      .then((sheet) => show(sheet, query.motif), (fault) => fill(result, element("p", "wrong", fault.message)));
    make.disabled = false;
  }

  const fields = form("actions fields", search, field("Motif", motif), field("Diagrams", count), field("From a PGN file, or else your library", file), make);
  const about = element("p", "faint", "Positions from real games in which a motif works, each checked by search, with the answers and their reasons.");
  fill(root, element("div", "card", element("h3", "", "Make a worksheet"), about, fields), result);
}
