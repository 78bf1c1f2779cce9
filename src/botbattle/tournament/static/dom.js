// Making elements. Strings only ever become text, so a bot's name cannot be markup.

site.element = (tag, attributes = {}, ...children) => {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value !== null && value !== false) node.setAttribute(key, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
};

site.button = (tag, onClick, ...children) =>
  site.element(tag, { type: "button", click: onClick }, ...children);

site.table = (kind, headings, rows) => {
  const { element } = site;
  const cells = headings.map((heading) => element("th", { scope: "col" }, heading));
  const head = element("thead", {}, element("tr", {}, cells));
  return element(`table.${kind}`, {}, head, element("tbody", {}, rows));
};

site.byId = (id) => document.getElementById(id);

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
site.number = (value) => NUMBERS.format(value);
site.signed = (value) => `${Math.round(value) < 0 ? "−" : "+"}${Math.abs(Math.round(value))}`;
site.counted = (count, noun) => `${site.number(count)} ${noun}${count === 1 ? "" : "s"}`;
site.inWords = (reason) => reason.replaceAll("_", " ");
