// The filters live in the address, so a view can be bookmarked, shared and gone back to.

const DEFAULTS = { view: "findings", by: "file" };
const NO_TOPIC = "(no topic)";
const parameters = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
const chosen = (key) => parameters().get(key) ?? DEFAULTS[key] ?? "";

function address(changes, start = new URLSearchParams()) {
  for (const [key, value] of Object.entries(changes)) value ? start.set(key, value) : start.delete(key);
  return `#${start}`;
}

function choose(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address(changes, parameters()));
  refresh();
}

function jump(section) {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}
