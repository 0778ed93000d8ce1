// The scores, report by report. It is drawn at the width it has, so its text stays readable on a phone.

const SERIES = { completeness: "complete", correctness: "with no known fault", confirmed: "confirmed", proofread: "proofread" };
const UPGRADES = {
  curate: "a new version of curate moved the scores; the notes were the same.",
  either: "curate was of a new version, which may have moved the scores as well as the notes did.",
};

function drawTrend() {
  const holder = $("#chart"), reports = data.history, names = Object.keys(SERIES).filter((name) => name !== "proofread" || reports.some((each) => each[name].share));
  if (!holder) return;
  const width = holder.clientWidth, height = 150, left = 50, right = width - 12, top = 16, bottom = height - 26;
  const floor = Math.min(0.9, Math.floor(Math.min(...reports.flatMap((each) => names.map((name) => each[name].share ?? 1))) * 10) / 10);
  const x = (at) => left + ((right - left) * at) / (reports.length - 1);
  const y = (share) => bottom - ((bottom - top) * (share - floor)) / (1 - floor);
  const told = (report, name) => `${report.date}: ${report[name].text} ${SERIES[name]}`;
  const label = names.map((name) => `From ${told(reports[0], name)} to ${told(reports.at(-1), name)}.`);
  const chart = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label.join(" ") });
  const upgrades = reports.flatMap((report, at) => (report.movedBy in UPGRADES ? [at] : []));
  upgrades.forEach((at, count) => chart.append(
    svg("rect", { class: "upgrade", x: x(at - 1), width: x(at) - x(at - 1), y: top, height: bottom - top }),
    svg("text", { x: (x(at - 1) + x(at)) / 2, y: top - 4, "text-anchor": "middle" }, `▼${count + 1}`)));
  for (const share of [floor, (floor + 1) / 2, 1]) {
    chart.append(
      svg("line", { x1: left, x2: right, y1: y(share), y2: y(share) }),
      svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, `${Math.round(share * 100)}%`));
  }
  chart.append(
    svg("text", { x: left, y: height - 4 }, reports[0].date),
    svg("text", { x: right, y: height - 4, "text-anchor": "end" }, reports.at(-1).date));
  for (const name of names) {
    const series = svg("g", { class: `series-${name}` }), line = svg("path", {});
    series.append(line);
    let path = "";
    reports.forEach((report, at) => {
      const { share } = report[name];
      if (share === null) return;
      // A report with no score breaks the line.
      path += `${at && reports[at - 1][name].share !== null ? "L" : "M"}${x(at)} ${y(share)}`;
      const r = (right - left) / reports.length > 12 ? 3.5 : 0.5;
      series.append(svg("circle", { cx: x(at), cy: y(share), r }, svg("title", {}, told(report, name))));
    });
    line.setAttribute("d", path);
    chart.append(series);
  }
  holder.replaceChildren(chart);
  const now = reports.at(-1), scored = names.filter((name) => now[name].share !== null);
  $("#series").replaceChildren(...scored.map((name) => el(`li.series-${name}`, el("b"), `${now[name].text} ${SERIES[name]}`)));
  $("#upgrades").replaceChildren(...upgrades.map((at, count) => el("p", `▼${count + 1} On ${reports[at].date}, ${UPGRADES[reports[at].movedBy]}`)));
}
