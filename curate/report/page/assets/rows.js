// One row for a finding, an entry, a gap or a term. A row's details are drawn when it is first opened.

const LABELS = { info: "suggestion", invalid: "ill-formed" };
const tag = (kind, label = LABELS[kind] ?? kind) => el(`span.tag.${kind}`, label);
const where = (place) => el("span.where", placeName(place));

const fieldLabels = data.fields.map(([name, value]) => `${name}: ${value}`);
const entries = data.entries.map(([term, file, line, locator, topic, state, complete, reading, fields], at) => ({
  at, term, file, line, locator, state, complete, topic: plain(data.topics[topic]), findings: [],
  readingKind: data.readings[reading][0], reading: data.readings[reading][1], fields,
}));
for (const finding of data.findings) for (const at of new Set(finding.entries)) entries[at].findings.push(finding);

function expandable(summary, details) {
  const row = el("details.row", el("summary", ...summary));
  row.draw = () => {
    if (row.children.length === 1) row.append(el("div.detail", ...details()));
    fit(row);
  };
  row.ontoggle = row.draw;
  return row;
}

function reveal(row) {
  if (!row) return;
  row.open = true;
  row.draw();
}

const written = (html) => (html.trim() ? markup("div.note", html) : el("p.muted", "Nothing is written here."));

function sideBySide({ sides, isSame, others }) {
  const side = (own) => el("div.side",
    el("h3", rich(own.term), own.label && el("span.muted", " · ", rich(own.label))),
    written(own.html),
    el("p.from", sourceLink(own)));
  const other = (own) => el("li", rich(own.term), " · ", sourceLink(own));
  return [
    el("div.sides", sides.map(side)),
    isSame && el("p.muted", "The two texts are the same."),
    others.length && el("div", el("p.muted", `And ${counted(others.length, "other place")}:`), el("ul.others", others.map(other))),
  ];
}

function inContext({ entry, typed, correction }) {
  const side = (kind, title, html) => el(`div.side.${kind}`, el("h3", title), markup("div.typeset", html));
  return [
    entry && el("div.side.entry", entry[0] && markup("div.note.title", entry[0]), written(entry[1])),
    typed?.join("") && el("div.side", el("p.typed", typed[0], el("mark", typed[1]), typed[2])),
    correction && el("div.sides", side("before", "✗ The note says", correction[0]), side("after", "✓ It should be", correction[1])),
  ];
}

function title({ message, term }) {
  const isNamed = plain(message).toLowerCase().includes(plain(term).slice(0, 30).toLowerCase());
  return el("span.what", rich(message), !isNamed && el(message ? "span.muted" : "span", " ", rich(term)));
}

function findingRow(finding) {
  const { evidence, help, isLatex } = finding;
  const advice = () => el("p", el("strong", "To fix: "), rich(help));
  return expandable(
    [tag(finding.severity), title(finding), finding.accepted && tag("accepted"), where(finding)],
    () => [
      finding.sides ? sideBySide(finding) : inContext(finding),
      evidence.length && el("div", evidence.map((line) => el("p", rich(line)))),
      help && (isLatex ? el("details.latex", el("summary", "Show the LaTeX to type"), advice()) : advice()),
      el("p.muted", sourceLink(finding), " · ", link(address({ rule: finding.rule }), finding.rule), ": ", rich(data.rules[finding.rule] ?? "")),
    ]);
}

function fixedRow(gone) {
  return el("div.row.plain", tag("fixed"), title(gone), el("span.where", gone.message ? placeName(gone) : gone.rule));
}

// The texts are large, so they are read only when they are first needed.
let allTexts;
const htmlOf = (entry) => (allTexts ??= embedded("text-data"))[entry.at];
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#x27;": "'" };
const textOf = (entry) => htmlOf(entry).replace(/<[^<>]*>/g, "").replace(/&[#\w]+;/g, (name) => ENTITIES[name] ?? " ");

function why(entry, own) {
  const read = {
    proofread: `It was ${entry.reading}, a language model, as it is now.`,
    changed: "It has changed since a model read it.",
    unchecked: "No language model has read it.",
  }[entry.readingKind];
  const isVerified = own.some((each) => each.verdict === "verified");
  return {
    faulty: ["Faulty.", "A mistake was found in it, or it contradicts another entry."],
    stub: ["A stub.", "It has no real answer yet."],
    confirmed: ["Confirmed.", isVerified ? `A formula in it was verified, and no mistake was found. ${read}` : "A person confirmed it as it is now."],
    proofread: ["Proofread.", `${read} The model was sure of no mistake, but can miss one.`],
    unchecked: ["Not checked.", `It may be right or wrong: ${own.length ? "none of its formulas could be verified" : "it has no formula to verify"}. ${read}`],
  }[entry.state];
}

function entryRow(entry) {
  const count = entry.findings.length, isInvalid = entry.state !== "stub" && !entry.complete;
  return expandable(
    [tag(entry.state, entry.state === "unchecked" ? "not checked" : entry.state),
      el("span.what", rich(entry.term), count && el("span.muted", ` ${counted(count, "finding")}`)),
      isInvalid && tag("invalid"), where(entry)],
    () => {
      const own = formulasOf(entry), [state, reason] = why(entry, own);
      const rows = [entry.findings.map(findingRow), own.map((each) => formulaRow(each, true))];
      return [
        el("p.why", el("strong", state), " ", reason),
        fill(el("div.side.text", written(htmlOf(entry))), { tabindex: 0 }, []),
        entry.state === "confirmed" ? rows.reverse() : rows,
        el("p.muted", sourceLink(entry)),
      ];
    });
}

function gapRow([name, state, users]) {
  const all = link(address({ view: "entries", gap: name }), `in ${counted(users.length, "entry", "entries")}`);
  return el("div.row.plain", tag(state, state === "stub" ? state : "no entry"), el("span.what", name), el("span.where", all));
}

function termRow([term, state, [at]]) {
  return el("div.row.plain", tag(state), el("span.what", at === undefined ? term : sourceLink(entries[at], term)));
}
