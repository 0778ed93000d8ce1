// Makes each formula fit its place: by breaking it between terms, by smaller type, and at last by scrolling, with a sign.

const BREAKS = /^[=≈≤≥<>≡∼⇒⟹⇔+−,]$/;
const SMALLEST = 0.72;

function broken(math) {
  let row = math;
  while (row.children.length === 1 && row.firstElementChild.localName === "mrow") row = row.firstElementChild;
  const pieces = [];
  let depth = 0;
  for (const part of [...row.children]) {
    const sign = part.localName === "mo" ? part.textContent : "";
    if (!pieces.length || (depth <= 0 && BREAKS.test(sign) && sign !== ",") || pieces.at(-1).lastChild.localName === "mspace") {
      pieces.push(fill(math.cloneNode(false), { display: "inline", displaystyle: math.getAttribute("display") === "block" }, []));
      // First in its piece, a sign would lose its spaces.
      if (pieces.length > 1 && sign) part.setAttribute("form", "infix");
    }
    depth += /^[([{]$/.test(sign) - /^[)\]}]$/.test(sign);
    pieces.at(-1).append(part);
  }
  return pieces;
}

function fit(...holders) {
  for (const math of holders.flatMap((holder) => [...holder.querySelectorAll("math:not(.fitted math)")])) {
    const room = math.closest("p, li, div, td, h3, .what").clientWidth;
    if (!room) continue;
    const box = el(math.getAttribute("display") === "block" ? "span.fitted.display" : "span.fitted");
    math.replaceWith(box);
    box.append(math);
    if (box.scrollWidth <= room) continue;
    box.classList.add("wide");
    box.whole = math.cloneNode(true);
    box.replaceChildren(...broken(math));
    const widest = Math.max(...[...box.children].map((piece) => piece.getBoundingClientRect().width));
    if (widest > box.clientWidth) box.style.fontSize = `${Math.max(SMALLEST, (box.clientWidth - 4) / widest)}em`;
    if (box.scrollWidth > box.clientWidth + 1) {
      // A row's title may hold nothing else that takes the focus.
      if (!box.closest("summary")) box.tabIndex = 0;
      box.after(el("span.scrolls", "scroll for the rest →"));
    }
  }
  for (const block of holders.flatMap((holder) => [...holder.querySelectorAll(".note table")])) {
    if (block.scrollWidth > block.clientWidth + 1 && block.tabIndex < 0) {
      block.tabIndex = 0;
      block.after(el("span.scrolls", "scroll for the rest →"));
    }
  }
}

// A phone's bar resizes the window at each scroll, but only a new width matters.
let fittedTo = innerWidth;

function refit() {
  if (innerWidth === fittedTo) return;
  fittedTo = innerWidth;
  for (const hint of $$(".scrolls")) hint.remove();
  for (const table of $$(".note table")) table.removeAttribute("tabindex");
  for (const box of $$(".fitted")) box.replaceWith(box.whole ?? box.firstElementChild);
  fit(document.body);
}
