// Every formula, with its verdict. Their markup is large, so it is read only when it is first needed.

const VERDICTS = ["wrong", "malformed", "unchecked", "defined", "verified"];
let allFormulas;

function formulas() {
  if (allFormulas) return allFormulas;
  const { rows, shapes, reasons } = embedded("formula-data");
  allFormulas = rows.map(([verdict, text, shape, reason, file, line, locator, entry, finding]) => ({
    verdict, text, file, line, locator,
    html: shapes[shape], why: reasons[reason][0], how: reasons[reason][1], known: reasons[reason].slice(2),
    entry: entries[entry], term: entries[entry]?.term ?? "", finding: data.findings[finding],
  }));
  return allFormulas.sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
}

// Those that confirm the entry come first. One with a finding is shown there.
function formulasOf(entry) {
  const own = formulas().filter((each) => each.entry === entry && !each.finding);
  return own.sort((a, b) => (b.verdict === "verified") - (a.verdict === "verified") || a.line - b.line);
}

const shape = (text, html) => (html ? markup("div.typeset", html) : el("p.typed", text));

function formulaRow(formula, isInEntry = false) {
  const { verdict, html, text, why, how, known, term, finding } = formula;
  return el("div.row.plain.formula", tag(verdict), el("div.about",
    shape(text, html),
    finding ? findingRow(finding) : el("p", rich(why), how && el("span.muted", ` ${how}`)),
    known[0] && el("div.known", shape(...known)),
    !finding && !isInEntry && el("p.muted", term && [rich(term), " · "], sourceLink(formula))));
}
