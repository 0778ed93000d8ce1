function refresh() {
  const now = {
    view: chosen("view") === "entries" ? "entries" : "findings",
    by: chosen("by") === "topic" ? "topic" : "file",
  };
  for (const button of $$("[data-key]")) button.setAttribute("aria-pressed", now[button.dataset.key] === button.value);
  drawMap(now.by);
  drawExplorer(now.view);
}

function reveal(row) {
  row.draw();
  row.open = true;
}

for (const part of $$("[data-size]")) {
  part.style.flexGrow = part.dataset.size;
  part.hidden = part.dataset.size === "0";
}
startSources();
startExplorer();
drawTrend();
const next = data.findings.slice(0, Math.min(data.ranked, 7));
$("#next-list").replaceChildren(...next.map(findingRow));
// One row starts open: the first with something to compare, if any has.
if (next.length) reveal($("#next-list").children[Math.max(0, next.findIndex((each) => each.formulas ?? each.sides))]);
else $("#next-list").append(el("p.empty", entries.length ? "✓ Nothing to fix." : "Write a first entry, and report again."));
paged($("#gap-list"), data.gaps, gapRow, 6, "None found.");
const UNCOVERED = ["missing", "stub", "written"];
const terms = data.syllabus.sort((a, b) => UNCOVERED.indexOf(a[1]) - UNCOVERED.indexOf(b[1]));
paged($("#syllabus-list"), terms, termRow, 6, withCode("List your course’s terms as `syllabus` in the config to see which are covered."));
refresh();
if ([...FILTERS, "view", "sort"].some((key) => parameters().has(key))) jump($("#explorer"));

for (const button of $$("[data-key]")) button.onclick = () => choose({ [button.dataset.key]: button.value });
addEventListener("popstate", refresh);
addEventListener("resize", drawTrend);
addEventListener("beforeprint", () => $$("#next details").forEach(reveal));
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Moving to a section keeps the filters.
  if ("jump" in anchor.dataset) return jump($(anchor.hash));
  history.pushState(null, "", anchor.hash);
  refresh();
  jump($("#explorer"));
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  jump($("#explorer"));
  $("[name=q]").focus();
});
