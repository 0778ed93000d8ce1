// Both scores, report by report. It is drawn at the width it has, so its text stays readable on a phone.
function drawTrend() {
  const holder = $("#chart"), reports = data.history;
  if (!holder) return;
  const SERIES = { completeness: "complete", correctness: "correct" };
  const width = holder.clientWidth, height = 150, left = 42, right = width - 108, top = 12, bottom = height - 26;
  const shares = reports.flatMap((report) => Object.keys(SERIES).map((name) => report[name].share ?? 1));
  const floor = Math.min(0.9, Math.floor(Math.min(...shares) * 10) / 10);
  const x = (at) => left + ((right - left) * at) / (reports.length - 1);
  const y = (share) => bottom - ((bottom - top) * (share - floor)) / (1 - floor);
  const told = (report, name) => `${report.date}: ${report[name].text} ${SERIES[name]}`;
  const label = Object.keys(SERIES).map((name) => `From ${told(reports[0], name)} to ${told(reports.at(-1), name)}.`);
  const chart = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label.join(" ") });
  for (const share of [floor, (floor + 1) / 2, 1]) {
    chart.append(
      svg("line", { x1: left, x2: right, y1: y(share), y2: y(share) }),
      svg("text", { x: left - 8, y: y(share) + 4, "text-anchor": "end" }, `${Math.round(share * 100)}%`));
  }
  chart.append(
    svg("text", { x: left, y: height - 4 }, reports[0].date),
    svg("text", { x: right, y: height - 4, "text-anchor": "end" }, reports.at(-1).date));
  const now = reports.at(-1);
  let lastLabel = -Infinity;
  for (const name of Object.keys(SERIES).sort((a, b) => now[b].share - now[a].share)) {
    const series = svg("g", { class: name }), line = svg("path", {});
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
    if (now[name].share !== null) {
      lastLabel = Math.max(y(now[name].share) + 4, lastLabel + 15);
      series.append(svg("text", { x: right + 12, y: lastLabel }, `${now[name].text} ${SERIES[name]}`));
    }
    chart.append(series);
  }
  holder.replaceChildren(chart);
}
