// All findings or all entries, filtered and sorted as the address says.

const FILTERS = ["q", "severity", "rule", "status", "state", "file", "topic"];
const WORST = { wrong: 0, invalid: 1, stub: 2, sound: 3 };
const collator = new Intl.Collator("en", { numeric: true });
const ORDERS = new Map([
  ["place", (a, b) => a.file - b.file || a.line - b.line],
  ["term", (a, b) => collator.compare(a.term, b.term)],
]);

const VIEWS = {
  findings: {
    items: data.findings,
    row: findingRow,
    nouns: ["finding"],
    text: (each) => [each.message, each.term, each.rule, fileOf(each).name, ...each.evidence],
    tests: {
      severity: (each, value) => each.severity === value,
      rule: (each, value) => each.rule === value || each.rule.startsWith(`${value}/`),
      status: (each, value) => each.accepted === (value === "accepted"),
      file: (each, value) => fileOf(each).name === value,
      topic: (each, value) => each.entries.some((at) => entries[at].topic === value),
    },
  },
  entries: {
    items: [...entries].sort((a, b) => WORST[a.state] - WORST[b.state]),
    row: entryRow,
    nouns: ["entry", "entries"],
    text: (each) => [each.term, each.topic, fileOf(each).name],
    tests: {
      state: (each, value) => (value === "incomplete" ? !each.complete : each.state === value),
      file: (each, value) => fileOf(each).name === value,
      topic: (each, value) => each.topic === value,
    },
  },
};

// Each order is worked out once, so that typing only has to filter.
function ordered(view, order) {
  if (!ORDERS.has(order)) return view.items;
  return (view[order] ??= [...view.items].sort(ORDERS.get(order)));
}

function drawExplorer(name) {
  const view = VIEWS[name];
  let items = ordered(view, chosen("sort"));
  for (const [key, test] of Object.entries(view.tests)) {
    const value = chosen(key);
    if (value) items = items.filter((each) => test(each, value));
  }
  for (const word of chosen("q").toLowerCase().split(/\s+/).filter(Boolean)) {
    items = items.filter((each) => (each.searched ??= view.text(each).join("\n").toLowerCase()).includes(word));
  }
  const isFiltered = FILTERS.some(chosen);
  $("#tally").textContent = (isFiltered ? `${number(items.length)} of ` : "") + counted(view.items.length, ...view.nouns);
  $("#chips").replaceChildren(
    ...["file", "topic"].filter(chosen).map((key) => chip(`${key}: ${chosen(key)} ×`, [key])),
    isFiltered ? chip("Clear filters", FILTERS) : "");
  for (const control of $$("#explorer [name]")) {
    if (control.value !== chosen(control.name)) control.value = chosen(control.name);
    control.hidden = (control.dataset.view ?? name) !== name;
  }
  paged($("#list"), items, view.row, 25, view.items.length ? "Nothing matches these filters." : `There are no ${name}.`);
}

function chip(text, keys) {
  const button = el("button", text);
  button.onclick = () => {
    choose(Object.fromEntries(keys.map((key) => [key, ""])));
    $("#explorer").focus({ preventScroll: true });
  };
  return button;
}

function startExplorer() {
  const counts = new Map();
  for (const { rule } of data.findings) {
    for (const name of [rule.split("/")[0], rule]) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  for (const name of [...counts.keys()].sort()) {
    $("[name=rule]").add(new Option(`${name.includes("/") ? "\u2003" : ""}${name} (${number(counts.get(name))})`, name));
  }
  for (const control of $$("#explorer [name]")) {
    control.oninput = () => choose({ [control.name]: control.value }, { replace: control.name === "q" });
  }
}
