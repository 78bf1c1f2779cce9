// DOM helpers for the player, the Arena and the tournament report.

/**
 * Makes an element from "tag.class". A setting is a listener if it is a function, a property if the
 * element has one of that name, and otherwise an attribute. Children that are strings stay text.
 */
export function element(tag, settings = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(settings)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") node.addEventListener(key, value);
    else if (key in node) node[key] = value;
    else node.setAttribute(key, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** Every setting is an attribute. */
export function svgElement(name, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

export const byId = (id) => document.getElementById(id);

// Kept now, since a game.js may replace them.
const { Blob, URL, setTimeout } = globalThis;

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
