// The filters live in the address, so a view can be bookmarked, shared and gone back to.

const DEFAULTS = { view: "findings", by: "file" };
const parameters = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
const chosen = (key) => parameters().get(key) ?? DEFAULTS[key] ?? "";

function address(changes, start = new URLSearchParams()) {
  for (const [key, value] of Object.entries(changes)) value ? start.set(key, value) : start.delete(key);
  return `#${start}`;
}

const stops = () => [...$$("a, button, summary, input, select, [tabindex]")];

// The reader's place is kept with each step of the history.
function remember() {
  const lists = [...$$(".paged")].map((list) => [list.id, list.shown]);
  const open = [...$$("details.row")].flatMap((row, at) => (row.open ? [at] : []));
  history.replaceState({ ...history.state, place: { lists, open, top: scrollY, focus: stops().indexOf(document.activeElement) } }, "");
}

function returnTo({ lists, open, top, focus }) {
  for (const [id, shown] of lists) document.getElementById(id)?.extend(shown);
  for (const row of $$("details.row")) row.open = false;
  // Opening a row may add rows inside it, which the later numbers count.
  for (const at of open) reveal($$("details.row")[at]);
  stops()[focus]?.focus({ preventScroll: true });
  scrollTo(0, top);
}

// One search is one step, however many keys it took.
function go(hash, { isSearch = false } = {}) {
  const goesOn = isSearch && history.state?.isSearch;
  if (!goesOn) remember();
  history[goesOn ? "replaceState" : "pushState"]({ isSearch }, "", hash);
  refresh();
}

// A filter that the list does not have would linger unseen.
function choose(changes, options) {
  const view = VIEWS[changes.view ?? viewName()];
  const unused = FILTERS.filter((key) => key !== "q" && !(key in view.tests)).map((key) => [key, ""]);
  go(address({ ...changes, ...Object.fromEntries(unused) }, parameters()), options);
}

function jump(section) {
  section.scrollIntoView();
  section.focus({ preventScroll: true });
}
