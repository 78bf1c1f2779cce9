// The document, what was packed into it, and the page that holds it.

const found = new Map();

/** One of the player's own elements. Their ids have a prefix that no game would choose. */
viewer.part = (name) => {
  if (!found.has(name)) found.set(name, document.getElementById(`bb-${name}`));
  return found.get(name);
};

viewer.element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Shows `text` in the element, or hides the element if there is none. */
viewer.showText = (element, text) => {
  element.textContent = text ?? "";
  element.hidden = !text;
};

viewer.contents = JSON.parse(viewer.part("contents").textContent);

// A sandboxed frame cannot know its host's origin, and tells it nothing that it did not send.
viewer.tellHost = (message) => {
  if (parent !== window) parent.postMessage(message, "*");
};

viewer.reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
