// One row for a finding, an entry, a gap or a term. A row's details are drawn when it is first opened.

const LABELS = { info: "suggestion", sound: "complete", invalid: "ill-formed" };
const tag = (kind) => el(`span.tag.${kind}`, LABELS[kind] ?? kind);
const where = (place) => el("span.where", placeName(place, fileOf(place).name.split("/").pop()));

const entries = data.entries.map(([term, file, line, topic, state, complete]) => ({
  term, file, line, state, complete, topic: data.topics[topic] || NO_TOPIC, findings: [],
}));
for (const finding of data.findings) for (const at of new Set(finding.entries)) entries[at].findings.push(finding);

function expandable(summary, details) {
  const row = el("details.row", el("summary", ...summary));
  row.draw = () => row.children.length > 1 || row.append(el("div.detail", ...details()));
  row.ontoggle = row.draw;
  return row;
}

function side(kind, title, own, other, footer) {
  const text = own.text.trim() ? marked(own.text, other.text) : el("span.muted", "Nothing is written here.");
  return el(`div.side${kind}`,
    el("h3", title),
    own.math && el("div.typeset", mathml(own.math)),
    el(kind || own.math ? "p.text.typed" : "p.text", text),
    footer);
}

function comparison({ formulas, sides, excerpt }) {
  if (formulas) {
    const [wrong, right] = formulas;
    return el("div.sides", side(".before", "✗ The note says", wrong, right), side(".after", "✓ It should be", right, wrong));
  }
  if (sides) {
    const title = (own) => [own.term, own.label && el("span.muted", ` · ${own.label}`)];
    return el("div.sides", sides.map((own, at) => side("", title(own), own, sides[at ? 0 : 1], sourceLink(own))));
  }
  return excerpt.join("") && el("p.text.typed.excerpt", excerpt[0], el("mark", excerpt[1]), excerpt[2]);
}

function findingRow(finding) {
  const { message, term, evidence, help } = finding;
  const isNamed = message.toLowerCase().includes(term.slice(0, 30).toLowerCase());
  return expandable(
    [tag(finding.severity), el("span.what", withCode(message), !isNamed && el("span.muted", ` ${term}`)),
      finding.accepted && tag("accepted"), where(finding)],
    () => [
      comparison(finding),
      finding.more && el("p.muted", `And ${counted(finding.more, "other place")}.`),
      evidence.length && el("div", evidence.map((line) => el("p", withCode(line)))),
      help && el("p", el("strong", "To fix: "), withCode(help)),
      el("p.muted", sourceLink(finding), " · ", link(address({ rule: finding.rule }), finding.rule)),
    ]);
}

function entryRow(entry) {
  const count = entry.findings.length;
  return expandable(
    [tag(entry.state), el("span.what", entry.term, count && el("span.muted", ` ${counted(count, "finding")}`)), where(entry)],
    () => [entry.findings.map(findingRow), el("p.muted", sourceLink(entry))]);
}

function gapRow([name, state, count, users]) {
  return expandable(
    [tag(state), el("span.what", name), el("span.where", `in ${counted(count, "entry", "entries")}`)],
    () => [
      users.map((at) => el("p", sourceLink(entries[at], entries[at].term))),
      count > users.length && el("p.muted", `And ${number(count - users.length)} more.`),
    ]);
}

function termRow([term, state, at]) {
  return el("div.row.plain", tag(state), el("span.what", at === null ? term : sourceLink(entries[at], term)));
}
