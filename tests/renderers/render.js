// Reads a JSON list of formulas, and prints for each the errors of KaTeX and MathJax: null where it renders.
const katex = require("katex");
require("katex/contrib/mhchem");
const { mathjax } = require("mathjax-full/js/mathjax.js");
const { TeX } = require("mathjax-full/js/input/tex.js");
const { AllPackages } = require("mathjax-full/js/input/tex/AllPackages.js");
const { liteAdaptor } = require("mathjax-full/js/adaptors/liteAdaptor.js");
const { RegisterHTMLHandler } = require("mathjax-full/js/handlers/html.js");
const { STATE } = require("mathjax-full/js/core/MathItem.js");

RegisterHTMLHandler(liteAdaptor());
// The packages that a page has unless it asks for more: those loaded at the start, and those loaded on first use.
const optional = /^(bussproofs|cases|centernot|colortbl|colorv2|empheq|gensymb|mathtools|noerrors|physics|textcomp|textmacros|upgreek)$/;
const packages = AllPackages.filter((name) => !optional.test(name));
const input = new TeX({ packages, formatError: (_, error) => { throw error; } });
const page = mathjax.document("", { InputJax: input });

function failure(render) {
  try {
    render();
    return null;
  } catch (error) {
    return error.message;
  }
}

const verdicts = JSON.parse(require("fs").readFileSync(0, "utf8")).map((formula) => {
  input.reset();
  return [
    failure(() => katex.renderToString(formula, { displayMode: true, strict: "ignore", output: "mathml" })),
    failure(() => page.convert(formula, { display: true, end: STATE.CONVERT })),
  ];
});
process.stdout.write(JSON.stringify(verdicts));
