// What this tab keeps through a reload. Where storage is forbidden, it keeps nothing.

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`arena.${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`arena.${name}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
