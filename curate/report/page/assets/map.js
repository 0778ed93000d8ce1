// The files or topics, worst first. Each part of a bar leads to its entries.

const STATES = ["sound", "wrong", "invalid", "stub"];
const groupOf = { file: (entry) => fileOf(entry).name, topic: (entry) => entry.topic };
let mapped;

function sharedFolder(names) {
  let folder = names[0]?.replace(/[^/]*$/, "") ?? "";
  while (!names.every((name) => name.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
  return folder;
}

function drawMap(by) {
  if (by === mapped) return;
  mapped = by;
  const tallies = new Map();
  for (const entry of entries) {
    const name = groupOf[by](entry), tally = tallies.get(name) ?? {};
    tally[entry.state] = (tally[entry.state] ?? 0) + 1;
    tallies.set(name, tally);
  }
  const folder = by === "file" ? sharedFolder([...tallies.keys()]) : "";
  const row = (group) => {
    const name = group.name || NO_TOPIC, tally = tallies.get(name);
    const to = (state) => address({ view: "entries", by, [by]: name, state });
    const parts = STATES.filter((state) => tally[state]).map((state) => {
      const title = `${LABELS[state] ?? state}: ${counted(tally[state], "entry", "entries")}`;
      const part = fill(link(to(state)), { class: state, title, "aria-label": `${name}, ${title}` }, []);
      part.style.flexGrow = tally[state];
      return part;
    });
    return el("div.group",
      el("span", link(to(), name.slice(folder.length)), " ", el("span.muted", counted(group.entries, "entry", "entries"))),
      el("div.bar", parts),
      el("span.share", group.completeness.text),
      el("span.share", group.correctness.text));
  };
  paged($("#map-list"), data.groups[by], row, 8, "There are no entries yet.");
}
