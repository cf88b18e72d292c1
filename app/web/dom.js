// Makes elements. Text only ever goes into text nodes, so no name or comment can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} style @param {Child[]} children
 */
export function element(tag, style, ...children) {
  const made = document.createElement(tag);
  if (style) made.className = style;
  return fill(made, ...children);
}

/** @template {Element} Parent @param {Parent} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @param {string} style @param {Child} label @param {() => unknown} action @param {string} [title] For a label that is a sign. */
export function button(style, label, action, title) {
  const made = Object.assign(element("button", style, label), { type: "button" });
  // A double click must not delete or take back twice.
  made.onclick = ({ detail }) => (detail > 1 && made.closest(".actions") ? null : void action());
  if (title) Object.assign(made, { title, ariaLabel: title });
  return made;
}

/** @param {string} style @param {string} href @param {Child[]} children */
export const link = (style, href, ...children) => Object.assign(element("a", style, ...children), { href });

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => element("label", "field", element("span", "", label), control);

/** @param {string} label @param {boolean} checked @param {(isOn: boolean) => unknown} action */
export function toggle(label, checked, action) {
  const box = Object.assign(element("input", ""), { type: "checkbox", checked, onchange: () => action(box.checked) });
  return element("label", "toggle", box, label);
}

/** @param {[string, string][]} options Each value with its label. @param {string} value @param {(value: string) => unknown} [action] */
export function menu(options, value, action) {
  const made = element("select", "", ...options.map(([own, label]) => new Option(label, own, false, own === value)));
  made.onchange = () => action?.(made.value);
  return made;
}

/** @param {string} placeholder @param {string} value */
export function textBox(placeholder, value = "") {
  return Object.assign(element("input", ""), { placeholder, value, ariaLabel: placeholder, spellcheck: false, autocapitalize: "off" });
}

/** @param {string} style @param {() => unknown} action @param {Child[]} children */
export function form(style, action, ...children) {
  const made = element("form", style, ...children);
  made.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  return fill(made, ...children);
}

/** Keys that work anywhere but in a field. @param {Record<string, () => unknown>} actions @param {AbortSignal} [signal] */
export function bindKeys(actions, signal) {
  const press = (/** @type {KeyboardEvent} */ event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea, dialog *");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  };
  document.addEventListener("keydown", press, { signal });
}

/** Scrolls a list, and not the page, to an item. @param {HTMLElement} list @param {HTMLElement | null} item */
export function centre(list, item) {
  list.scrollTo((item?.offsetLeft ?? 0) - list.clientWidth / 2, (item?.offsetTop ?? 0) - list.clientHeight / 2);
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
