// The files or topics, worst first. Each count leads to its entries.

const STATES = { faulty: "faulty", stub: "stubs", confirmed: "confirmed", proofread: "proofread", unchecked: "not checked" };
if (!entries.some((entry) => entry.state === "proofread")) delete STATES.proofread;
const groupOf = { file: (entry) => fileOf(entry).name, topic: (entry) => entry.topic };
let mapped;

function groups(by) {
  const found = new Map();
  for (const entry of entries) {
    const name = groupOf[by](entry);
    if (!found.has(name)) found.set(name, { name, size: 0, faulty: 0, stub: 0, confirmed: 0, proofread: 0, unchecked: 0 });
    found.get(name)[entry.state]++;
    found.get(name).size++;
  }
  return [...found.values()].sort((a, b) => b.faulty - a.faulty || b.stub - a.stub || b.size - a.size);
}

function drawMap(by) {
  if (by === mapped) return;
  mapped = by;
  const topics = new Map(data.topics.map((topic) => [plain(topic), topic]));
  const row = (group) => {
    const to = (state) => address({ view: "entries", by, [by]: group.name, state });
    const part = (state) => Object.assign(el(`i.${state}`), { hidden: !group[state], style: `flex-grow: ${group[state]}` });
    const count = ([state, label]) => el("li", group[state]
      ? link(to(state), number(group[state]), el("span.label", ` ${group[state] === 1 && state === "stub" ? state : label}`))
      : el("span.zero", "–"));
    const name = by === "file" ? shortName(group.name) : rich(topics.get(group.name) ?? group.name);
    return el("div.group",
      el("span", link(to(), name, " ", el("span.muted", counted(group.size, "entry", "entries")))),
      fill(el("div.bar"), { "aria-hidden": true }, Object.keys(STATES).map(part)),
      el("ul.legend", Object.entries(STATES).map(count)));
  };
  paged($("#map-list"), groups(by), row, 8, "There are no entries yet.");
}
