// All findings, entries or formulas, filtered and sorted as the address says.

const FILTERS = ["q", "severity", "rule", "status", "state", "verdict", "file", "topic", "gap", "reading", "field"];
const WORST = ["faulty", "stub", "unchecked", "proofread", "confirmed"];
const collator = new Intl.Collator("en", { numeric: true });
const ORDERS = new Map([
  ["place", (a, b) => a.file - b.file || a.line - b.line],
  ["term", (a, b) => collator.compare(plain(a.term), plain(b.term))],
]);
const STATUSES = new Map([["new", (each) => each.isNew], ["accepted", (each) => each.accepted], ["open", (each) => !each.accepted]]);
const KINDS = new Map([
  ["complete", (each) => each.complete],
  ["incomplete", (each) => !each.complete],
  ["invalid", (each) => !each.complete && each.state !== "stub"],
  ["written", (each) => each.state !== "stub"],
  // What bookmarks of earlier pages call them.
  ["wrong", (each) => each.state === "faulty"],
  ["sound", (each) => each.complete && each.state !== "faulty"],
]);
const usersOf = new Map(data.gaps.map(([name, , users]) => [name, new Set(users)]));
const inFile = (each, value) => fileOf(each).name === value;
const hasField = (entry, label) => entry?.fields.some((at) => fieldLabels[at] === label);
let entriesByState;

const VIEWS = {
  findings: {
    items: () => (chosen("status") === "fixed" ? data.fixed : data.findings),
    row: (each) => (each.entries ? findingRow(each) : fixedRow(each)),
    nouns: ["finding"],
    text: (each) => [each.message, each.term, each.rule, fileOf(each).name, ...(each.evidence ?? [])],
    tests: {
      severity: (each, value) => each.severity === value,
      rule: (each, value) => each.rule === value || each.rule.startsWith(`${value}/`),
      status: (each, value) => STATUSES.get(value)?.(each) ?? true,
      file: inFile,
      topic: (each, value) => each.entries?.some((at) => entries[at].topic === value),
      field: (each, value) => each.entries?.some((at) => hasField(entries[at], value)),
    },
  },
  entries: {
    items: () => (entriesByState ??= WORST.flatMap((state) => entries.filter((each) => each.state === state))),
    row: entryRow,
    nouns: ["entry", "entries"],
    text: (each) => [each.term, each.topic, fileOf(each).name, textOf(each)],
    tests: {
      state: (each, value) => KINDS.get(value)?.(each) ?? each.state === value,
      file: inFile,
      topic: (each, value) => each.topic === value,
      field: hasField,
      reading: (each, value) => each.reading === value,
      gap: (each, value) => usersOf.get(value)?.has(each.at),
    },
  },
  formulas: {
    items: formulas,
    row: (each) => formulaRow(each),
    nouns: ["formula"],
    text: (each) => [each.text, each.term, each.why, fileOf(each).name],
    tests: {
      verdict: (each, value) => each.verdict === value,
      file: inFile,
      topic: (each, value) => each.entry?.topic === value,
      field: (each, value) => hasField(each.entry, value),
    },
  },
};
const viewName = () => (Object.hasOwn(VIEWS, chosen("view")) ? chosen("view") : "findings");

// Each order is worked out once, so that typing only has to filter.
function ordered(items, order) {
  return ORDERS.has(order) ? (items[order] ??= [...items].sort(ORDERS.get(order))) : items;
}

// Case, accents and the shapes of quotes and dashes make no difference.
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’‚′]/g, "'").replace(/[“”„«»]/g, '"').replace(/[‐-―−]/g, "-").toLowerCase();

function drawExplorer(name) {
  const view = VIEWS[name], all = view.items(), active = Object.keys(view.tests).filter(chosen);
  let items = ordered(all, chosen("sort"));
  for (const key of active) {
    const value = chosen(key);
    items = items.filter((each) => view.tests[key](each, value));
  }
  for (const word of folded(chosen("q")).split(/\s+/).filter(Boolean)) {
    items = items.filter((each) => (each.searched ??= folded(view.text(each).map(plain).join("\n"))).includes(word));
  }
  const isFiltered = active.length || chosen("q");
  $("#tally").textContent = (isFiltered ? `${number(items.length)} of ` : "") + counted(all.length, ...view.nouns);
  $("#chips").replaceChildren(
    ...active.filter((key) => !$(`[name=${key}]`)).map((key) => chip(`${key === "gap" ? "refers to" : key}: ${chosen(key)} ×`, [key])),
    isFiltered ? chip("Clear filters", FILTERS) : "");
  for (const control of $$("#explorer [name]")) {
    if (control.value !== chosen(control.name)) control.value = chosen(control.name);
    control.hidden = !["q", "sort"].includes(control.name) && !(control.name in view.tests);
  }
  paged($("#list"), items, view.row, 25, all.length || isFiltered ? "Nothing matches these filters." : `There are no ${name}.`);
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
  for (const { rule } of data.fixed) for (const name of [rule.split("/")[0], rule]) counts.set(name, counts.get(name) ?? 0);
  for (const name of [...counts.keys()].sort()) {
    const label = name.includes("/") ? `\u2003${plain(data.rules[name] ?? name).replace(/\.$/, "").replaceAll("`", "")}` : name;
    $("[name=rule]").add(new Option(`${label} (${number(counts.get(name))})`, name));
  }
  for (const label of fieldLabels) $("[name=field]").add(new Option(label, label));
  if (!fieldLabels.length) $("[name=field]").remove();
  for (const control of $$("#explorer [name]")) {
    control.oninput = () => choose({ [control.name]: control.value }, { isSearch: control.name === "q" });
  }
}
