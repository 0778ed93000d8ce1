"""The many spellings of each symbol, in LaTeX, ASCII and Unicode."""


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: name for name, spellings in table.items() for spelling in spellings.split()}


_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_LOWER_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
GREEK = {
    **_LOWER_GREEK,
    **{name.title(): letter.upper() for name, letter in _LOWER_GREEK.items()},
    **{"var" + name: _LOWER_GREEK[name] for name in ("theta", "rho")},
    **{"var" + name.title(): letter.upper() for name, letter in _LOWER_GREEK.items()},
    "varepsilon": "ε",
    "varphi": "φ",
    "ell": "l",
    "hbar": "ħ",
}

OPERATORS = _spellings(
    {
        "+": "+",
        "-": "- − – ‐ ‑",
        "±": r"± \pm +/-",
        "*": r"* × ∗ \times \ast \* .*",
        "·": r"· ⋅ • ∙ \cdot \cdotp \bullet @",
        "⊙": r"⊙ \odot",
        "/": r"/ ÷ ∕ ⁄ \div",
        "^": "^ **",
        "_": r"_ \_",
        "!": "!",
        "'": r"' ’ ′ \prime",
        "%": r"% \%",
        "°": r"° \degree",
        "op": r"∘ ⊗ ⊕ ∖ ⋆ \circ \otimes \oplus \ominus \setminus \backslash \star \bmod \mod \pmod \sqcup \uplus "
        r"\restriction \upharpoonright \ltimes \rtimes \oslash \boxtimes \diamond \& \mp",
        "rel": r": ⊂ ⊆ ⊃ ⊇ ∉ ⊥ ↔ \colon \subset \subseteq \subsetneq \supset \supseteq \notin \ni \perp \prec \preceq "
        r"\succ \succeq \vdash \models \vDash \triangleright \triangleleft \trianglelefteq \leftrightarrow \nmid "
        r"\longleftrightarrow \hookrightarrow \twoheadrightarrow \rightleftharpoons \lesssim \gtrsim \asymp \nsubseteq "
        r"\sqsubseteq \leadsto \rightsquigarrow \nleq \ngeq \Leftarrow \impliedby",
        "big": r"⋃ ⋂ ∮ ∬ \bigcup \bigcap \bigoplus \bigotimes \bigvee \bigwedge \bigsqcup \coprod \oint \iint \iiint "
        r"\oiint \sup \inf \limsup \liminf",
        "under": r"\underset",
        "brace": r"\underbrace \overbrace",
        "⊤": r"⊤ \top \intercal",
        "=": r"= == \equiv ≡ := ≔ \coloneqq \triangleq ≜ \doteq",
        "≈": r"≈ ≃ ≅ \approx \simeq \cong ~=",
        "←": r"← <- \leftarrow \gets \longleftarrow",
        "~": r"~ ∼ \sim",
        "∝": r"∝ \propto",
        "≠": r"≠ != \ne \neq",
        "<": r"< \lt \ll",
        ">": r"> \gt \gg",
        "≤": r"≤ <= ⩽ \le \leq \leqslant",
        "≥": r"≥ >= ⩾ \ge \geq \geqslant",
        "∈": r"∈ \in",
        "→": r"→ -> \to \rightarrow \longrightarrow \mapsto",
        ";": r"; ； ⇒ ⇔ ⟹ => <=> \quad \qquad \implies \iff \Rightarrow \Leftrightarrow \Longrightarrow "
        r"\Longleftrightarrow \therefore \because \forall ∀ \exists ∃",
        ",": ", ，",
        "|": r"| ∣ \mid \vert \lvert \rvert",
        "‖": r"‖ ∥ || \| \Vert \lVert \rVert \parallel",
        "(": r"( （ \lparen",
        ")": r") ） \rparen",
        "[": r"[ \lbrack",
        "]": r"] \rbrack",
        "{": "{",
        "}": "}",
        "⦃": r"\{ \lbrace",
        "⦄": r"\} \rbrace",
        "⟨": r"⟨ \langle",
        "⟩": r"⟩ \rangle",
        "⌊": r"⌊ \lfloor",
        "⌋": r"⌋ \rfloor",
        "⌈": r"⌈ \lceil",
        "⌉": r"⌉ \rceil",
        "∩": r"∩ ∧ \cap \wedge \land",
        "∪": r"∪ ∨ \cup \vee \lor",
        "¬": r"¬ \neg \lnot",
        "∑": r"∑ \sum",
        "∏": r"∏ \prod",
        "∫": r"∫ \int",
        "∂": r"∂ \partial",
        "∇": r"∇ \nabla",
        "√": r"√ \sqrt",
        "∞": r"∞ \infty",
        "…": r"… ⋯ ... \dots \ldots \cdots \vdots \ddots",
        "frac": r"\frac \dfrac \tfrac \cfrac",
        "binom": r"\binom \dbinom \tbinom",
        "over": r"\over",
        "choose": r"\choose",
        "row": r"\\ \cr \newline",
        "&": "&",
    }
)

RELATIONS = frozenset([*"=≈←~∝≠<>≤≥∈→", "rel"])
BRACKETS = {"(": ")", "[": "]", "{": "}", "⦃": "⦄", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "begin": "end"}
CLOSERS = frozenset(BRACKETS.values())

FUNCTIONS = {
    **{
        name: name
        for name in "exp ln log sqrt sin cos tan cot sec csc sinh cosh tanh coth sech erf floor ceil det norm "
        "softmax softplus diag dot len sum prod max min lim argmax argmin".split()
    },
    **_spellings(
        {
            "log2": "log2 lg",
            "log10": "log10",
            "arcsin": "arcsin asin",
            "arccos": "arccos acos",
            "arctan": "arctan atan",
            "abs": "abs",
            "sign": "sign sgn",
            "sigmoid": "sigmoid sigm expit",
            "relu": "relu",
            "max": "maximum",
            "min": "minimum",
            "mean": "mean avg average",
            "trace": "tr trace",
            "inv": "inv",
            "pow": "pow power",
            "square": "square",
            "factorial": "factorial",
            "binom": "binom comb ncr",
            "dot": "matmul",
            "Var": "var",
            "Cov": "cov",
            "SD": "sd std stdev",
            "uniform": "uniform unif",
            "normal": "normal gaussian",
        }
    ),
}
# These words are also everyday variable names, so they are functions only before a bracket.
NEED_BRACKETS = frozenset(
    "sigmoid relu softmax softplus mean Var Cov SD uniform normal pow square norm sign len dot inv diag abs "
    "floor ceil factorial binom trace".split()
)
FUNCTION_LETTERS = frozenset("fghFGHJLPQVETOΓΦψφσ")

ACCENTS = _spellings(
    {
        "hat": "\\hat \\widehat \u0302",
        "bar": "\\bar \\overline \u0304 \u0305",
        "tilde": "\\tilde \\widetilde \u0303",
        "dot": "\\dot \u0307",
        "ddot": r"\ddot",
        "under": r"\underline",
        "check": r"\check \breve",
    }
)
TEXT_STYLES = "text textrm textit textbf texttt textsf mbox mathrm mathit mathsf mathtt operatorname".split()
FONTS = _spellings(
    {
        "bold": "mathbf boldsymbol bm pmb vec bf overrightarrow",
        "script": "mathcal mathscr mathfrak cal",
        "double": "mathbb Bbb",
        "": "rm it mathop mathrel mathbin boxed cancel ensuremath",
    }
)
LAYOUT = (
    "left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr limits nolimits "
    "displaystyle textstyle scriptstyle nonumber notag hline small large Large"
).split()
# Words that join two formulas inside one pair of delimiters.
CONNECTIVES = frozenset(
    "where with and or for if when so then thus hence since because otherwise else given i.e. s.t.".split()
)
