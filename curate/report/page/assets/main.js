const UNCOVERED = ["missing", "stub", "written"];
const terms = UNCOVERED.flatMap((state) => data.syllabus.filter((each) => each[1] === state));

function refresh() {
  const now = { view: viewName(), by: chosen("by") === "topic" ? "topic" : "file" };
  for (const button of $$("[data-key]")) button.setAttribute("aria-pressed", now[button.dataset.key] === button.value);
  drawMap(now.by);
  const hint = terms.length ? "There are none." : ["List your course’s terms as ", el("code", "syllabus"), " in the config to see which are covered."];
  paged($("#syllabus-list"), terms.filter(([, state]) => [state, ""].includes(chosen("terms"))), termRow, 6, hint);
  drawExplorer(now.view);
}

function drawOverview() {
  for (const part of $$("[data-size]")) {
    part.style.flexGrow = part.dataset.size;
    part.hidden = part.dataset.size === "0";
  }
  if ($("#changes")) {
    paged($("#new-list"), data.findings.filter((each) => each.isNew), findingRow, 4, "Nothing is new.");
    paged($("#fixed-list"), data.fixed, fixedRow, 4, "Nothing was fixed.");
    drawTrend();
  }
  const next = data.findings.slice(0, Math.min(data.ranked, 7));
  paged($("#next-list"), next, findingRow, 7, entries.length ? "✓ Nothing to fix." : "Write a first entry, and report again.");
  // One row starts open: the first with something to compare, if any has.
  if (next.length) reveal($("#next-list").children[Math.max(0, next.findIndex((each) => each.correction ?? each.sides))]);
  paged($("#gap-list"), data.gaps, gapRow, 6, "None found.");
}

function arrive() {
  refresh();
  if (history.state?.place) returnTo(history.state.place);
  else if (parameters().has("terms")) jump($("#gaps"));
  else if ([...FILTERS, "view", "sort"].some((key) => parameters().has(key))) jump($("#explorer"));
}

history.scrollRestoration = "manual";
startSources();
startExplorer();
drawOverview();
arrive();

for (const button of $$("[data-key]")) button.onclick = () => choose({ [button.dataset.key]: button.value });
addEventListener("popstate", arrive);
addEventListener("beforeunload", remember);
addEventListener("resize", drawTrend);
addEventListener("resize", refit);
addEventListener("beforeprint", () => $$("#next details.row").forEach(reveal));
addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Moving to a section keeps the filters.
  const isJump = "jump" in anchor.dataset, [, state] = anchor.hash.split("#terms=");
  const section = isJump ? anchor.hash : state ? "#gaps" : "#explorer";
  go(isJump ? location.href : state ? address({ terms: state }, parameters()) : anchor.hash);
  jump($(section));
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  jump($("#explorer"));
  $("[name=q]").focus();
});
