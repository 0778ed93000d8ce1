"""Completeness, and the three parts of correctness, as an SVG badge."""

from curate.engine.policy.scores import Scores, percent

# Each is dark enough for white text.
_GREY, _GREEN, _AMBER, _RED = "#555555", "#1a7f37", "#9a6700", "#cf222e"
_COLOURS = {"confirmed": _GREEN, "proofread": "#6d4fb8", "faulty": _RED}
_LETTER, _MARGIN = 6, 7


def render(scores: Scores) -> str:
    parts = [("notes", _GREY)]
    if (share := scores.completeness) is not None:
        parts.append((f"{percent(share)} complete", _GREEN if share >= 0.95 else _AMBER if share >= 0.8 else _RED))
    for state, text in scores.parts().items() if scores.written else ():
        parts.append((text, _COLOURS.get(state, _GREY) if getattr(scores, state) else _GREY))
    if not scores.entries:
        parts.append(("no entries", _GREY))
    label, left, shapes = f"notes: {', '.join(text for text, _ in parts[1:])}", 0, []
    for text, colour in parts:
        # A fixed `textLength` makes the text fit in whichever font the reader has.
        length = len(text) * _LETTER
        shapes += [
            f'<rect x="{left}" width="{length + 2 * _MARGIN}" height="20" fill="{colour}"/>',
            f'<text x="{left + _MARGIN}" y="14" textLength="{length}" lengthAdjust="spacingAndGlyphs">{text}</text>',
        ]
        left += length + 2 * _MARGIN + 1
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left - 1}" height="20" role="img" aria-label="{label}">',
        f"<title>{label}</title>",
        '<g fill="#ffffff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">',
        *shapes,
        "</g>",
        "</svg>\n",
    ]
    return "\n".join(lines)
