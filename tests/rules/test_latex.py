"""The form of LaTeX: where maths is found, and which faults of it are reported."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curate.analysis.formulas.judge import unclosed
from curate.analysis.formulas.malformed import malformed
from curate.analysis.formulas.written import find
from curate.maths.syntax.mistypings import in_latex
from curate.readers.formats import read

RENDERER = Path(__file__).parents[1] / "renderers" / "render.js"

VALID = r"""
\lvert 0 \rangle + \langle \phi \rvert
(|0\rangle + e^{i 0.5}|1\rangle) \otimes [|a\rangle\langle a|, H]
|k) = \sum_n c_n |n)
\pu{3e8 m s^-1}
\ce{SO4^2- + Ba^2+ -> BaSO4 v}
\ce{^14_6C} \to \text{a_b_c}
\SI{9.8}{m.s^-2}
u \in [0, 1) \cup (2, 3]
u \in ]0, 1[ \cup [2, 3[ \cup ]-\infty, -1]
u \in \left]0, 1\right[ \cup \left[2; 3\right)
f(]a, b[) = \langle 0, 1) \cup (2, 3>
[0, 1[ \ni x, \mathbb{R} \backslash ]0, 1[, [\![1, n[\![
[AB) \cap [0 - 10) \cap [0\text{, }1)
(a, b[]) + (x, y >= 0) + [<a, b>] + (a, A[:, 1])
\delta(q, (, Z) \in \{ ), \$ \}
\lfloor x \rceil + \lceil y \rceil
E[r(s, a) + E[Q(s', a')]] + f(x[1,], (A')')
A[1..n) + B[0 \dots k)
M[i, a[j]] + [x, [y, z]] + [a, b[-1]]
\int_1^2 2x\,dx = x^2 \Big]_1^2
\int_0^12x\,dx + \sin^22x + \log_28 + x^22y + c_13^k + 2^23^2
\left. \frac{dy}{dx} \right|_{x=0} = \left( a \right|
f(x) = \left\{ \begin{array}{ll} 1 & x > 0 \\ 0 & \text{else (or never} \end{array} \right.
\Big\lbrace \begin{matrix} a \\ b \end{matrix}
\begin{aligned} y &= \left( a + b \right. \\[2pt] &\quad \left. + c \right) \end{aligned}
\begin{aligned} 1) &\ x = 2 \\ ii) &\ y = 3 \end{aligned}
\begin{pmatrix} a_{11} & a_{12} \\ \sqrt[3]{b} & \frac12 \end{pmatrix}^{-1}
(\cdots((a + b) + c) + \cdots) + z)
\Sigma = \{ (, ), a \} \cup \{ \texttt{[} \}
x \text{ (or } y)
f'^2 + g_1'' + {x^a}^b + x_i^2 {}_j + \hat\beta_0^2
\sum\limits_{i=1}^{n} \binom{n}{i} \overset{?}{=} \underbrace{2^n}_{\text{if $n > 0$}} - 1
\int_a^c = \int_a^b + \int_b^c
\sum_{i,j} = \sum_i \sum_j
\int_k \equiv \int \frac{dk}{2\pi}
\sum_k <a_k> = \sum_k |b_k| = \sum_k -c_k
sum_i = sum_{i-1} + a_ik_j + e^- + \mathrm{Na}^+
""".strip().splitlines()

FATAL = {
    r"x_1_2": "_",
    r"x^{2}'": "'",
    r"y = x^": "^",
    r"{a_} + b": "_",
    r"\frac{a}": r"\frac",
    r"\left( a + b": r"\left(",
    r"a + b \right]": r"\right]",
    r"\frac{\left( a}{b \right)}": r"\left(",
    r"\left{ a, b \right}": r"\left",
    r"\begin{aligned} \left( a \\ & b \right) \end{aligned}": r"\left(",
    r"\begin{matrix} a \end{pmatrix}": r"\end{pmatrix}",
    r"\begin{cases} a": r"\begin{cases}",
    r"\hat{\mathbf{y} = 1": "{",
    r"\text{if a = b": "{",
    r"a + b}": "}",
}


def flaws(text, name="note.md"):
    """Each as its kind, the text that it blames and its correction."""
    source = f"## Note\n\n{text}\n" if name == "note.md" else text
    passages = [each for entry in read(name, source.encode()).entries for each in (entry.term, entry.body)]
    found = [each for passage in passages for each in (*unclosed(passage), *malformed(passage, find(passage)).values())]
    return [(each.kind, source[slice(*each.blame)], each.expected) for each in found]


def maths(text, name):
    passages = [each for entry in read(name, text.encode()).entries for each in (entry.term, entry.body)]
    return [each.text[slice(*region.inner)].strip() for each in passages for region in each.of_kind("maths")]


def is_called_fatal(formula):
    found = in_latex(formula, [(0, len(formula))], " " * len(formula)).values()
    return any(re.match(r"this (?:will not render|`[{}]`)", each.message) for each in found)


@pytest.fixture
def errors():
    """For each formula, what KaTeX and MathJax say against it."""
    probe = ["node", "-e", "require.resolve('katex'), require.resolve('mathjax-full')"]
    if not shutil.which("node") or subprocess.run(probe, capture_output=True, check=False).returncode:
        pytest.skip("set NODE_PATH to a folder with the npm packages katex and mathjax-full")

    def render(formulas):
        done = subprocess.run(
            ["node", RENDERER], input=json.dumps(formulas), capture_output=True, text=True, check=True
        )
        return dict(zip(formulas, json.loads(done.stdout), strict=True))

    return render


def mutations(formulas, count):
    """With a piece lost, doubled, moved or put in."""
    chance = random.Random(1)
    extras = r"{ } ^ _ ' & \\ \, \left \right \left( \right) \frac \sqrt \text \limits \big \end{matrix} \own".split()
    for _ in range(count):
        pieces = re.findall(r"\\[a-zA-Z]+|\\?.", chance.choice(formulas))
        for _ in range(chance.randint(1, 2)):
            here, there = chance.randrange(len(pieces)), chance.randrange(len(pieces))
            new = chance.choice(["", pieces[here] * 2, pieces[there], f"{chance.choice(extras)} {pieces[here]}"])
            pieces[here] = new
        yield "".join(pieces)


def test_what_is_said_not_to_render_stops_both_renderers(errors):
    accused = sorted({each for each in (*FATAL, *mutations([*VALID, *FATAL], 6000)) if is_called_fatal(each)})
    assert len(accused) > 1000
    assert [formula for formula, both in errors(accused).items() if not all(both)] == []


def test_the_valid_fixtures_render(errors):
    assert [formula for formula, both in errors(VALID).items() if all(both)] == []


@pytest.mark.parametrize("formula", VALID)
def test_valid_latex_is_left_alone(formula):
    assert maths(f"## Note\n\n$${formula}$$\n", "note.md") == [formula]
    assert flaws(f"$${formula}$$") == []


@pytest.mark.parametrize(("formula", "blamed"), FATAL.items())
def test_a_fatal_fault_is_blamed_on_its_cause(formula, blamed):
    assert is_called_fatal(formula)
    assert [text for _, text, _ in flaws(f"$${formula}$$")] == [blamed]


@pytest.mark.parametrize(
    "text",
    [
        r"The image is $\{y : y = f(x)$ for some $x \in A\}$.",
        r"It is small (as is $x^2)$, and $(y + 1$ is too).",
        r"It is $\left\{ v \mid \right.$ any $v\}$ here.",
        r"The range is $[${1:$0$}, {2:$2^w$}$)$ and the call $g(${$x$}$, y) = 1$.",
        "$$y = a (b + c$$\n\n$$+ d)$$",
        r"Write $\{$ to open a set, and $)$ to end a call.",
        r"$\left\\{ x\_1 \right\\} \\\\ \\frac{a}{b}$ and \begin\{align\} a \end\{align\}",
        r"$y = \text{$a$ or $b$}$ and $$z = \text{key $$k$$}$$",
        r"The slope $b_1 = `r round(fit$slope_of_x, 2)`$ is $`r top_of_range`$.",
        r"$\newcommand{\open}{\left(} \open a \right)$",
        "$$a = 2%\n+ c$$ is $5\\%$",
        "$$a % (was b\n+ c$$",
        r"lw $t0, 4($sp) loads a word, and sw $a_1_b,0($t1) stores it.",
        r"Run cp $src_dir_a/$name, or echo $(date) ${my_own_dir} $HOME\bin now.",
        r"Take mean(df$col_a_b) - sd(df$other), or f(df$a1)+g(df$b1).",
        "Try {$set:{a:1},$inc:{b:1}} or ${b:-$c} or $(function() { $('a').hide() }).",
        "The shell's $$ is its id, so pid=1 at times.",
        r"The pattern ^a+$ matches, as does \w\d or \bword.",
        r"The marker $ ends the input, and \(\alpha\) is the stack.",
        r"It costs $5 (or $6 with tax), and US$ 7 in C:\Users.",
    ],
)
def test_look_alikes_are_left_alone(text):
    assert flaws(text) == []


def test_a_cloze_may_hide_a_bracket():
    deck = "#separator:tab\n#html:true\n"
    assert flaws(deck + r"\(y = f({{c1::x)}} + \left{{c2::(a\right)}}\)" + "\t\n", "deck.txt") == []
    assert flaws(deck + r"\(y = f({{c1::x}}\)" + "\t\n", "deck.txt") == [("unbalanced", "(", "")]


@pytest.mark.parametrize(
    ("text", "blamed"),
    [
        (r"$P(A|B$ and $P(A)$", "("),
        (r"$f[g(x))]$", ")"),
        (r"$E[X_{i,j})$", ")"),
        (r"$\left( 0.5 + a \right]$", r"\right]"),
        (r"$\{(a, b\}$", "("),
        (r"$\langle a + b$", r"\langle"),
        (r"It is $f(x))$ here (and there).", ")"),
        (r"Total = $\sum_i (x_i$", "("),
        ("$f(x$ " + "and so on " * 60 + "$2y)$", "( )"),
        ("y = (a + b * 2", "("),
    ],
)
def test_a_bracket_with_no_partner(text, blamed):
    assert sorted(flaws(text)) == [("unbalanced", each, "") for each in blamed.split()]


@pytest.mark.parametrize("operator", [r"\sum", r"\prod", r"\bigcup", r"\bigcap", r"\bigoplus", r"\bigvee", r"\int"])
@pytest.mark.parametrize(("limits", "rest"), [("_{i=1}^n", r"\in F"), ("_i", "= 1"), (r"\limits_{i}", r"\le c")])
def test_a_big_operator_with_nothing_to_act_on(operator, limits, rest):
    assert flaws(f"${operator}{limits} {rest}$") == [("invalid-latex", operator + limits, "")]
    assert flaws(f"Write ${operator}{limits}$ for it, as in ${operator}{limits} a_i {rest}$.") == []


@pytest.mark.parametrize(
    ("formula", "blamed", "correction"),
    [
        ("2^10", "^10", "^{10}"),
        ("A^-1B", "^-1", "^{-1}"),
        (r"10^-3 \text{m}", "^-3", "^{-3}"),
        ("w_ij + 1", "_ij", "_{ij}"),
        ("(x_1, x_10)", "_10", "_{10}"),
        (r"\log_10 x", "_10", "_{10}"),
        ("e^-2x", "^-2", ""),
        ("e^-1x", "^-1", ""),
        ("x^-1/2", "^-1", ""),
        ("10^-2.5", "^-2", ""),
        (r"\alpha^(n+1)", "^(", ""),
    ],
)
def test_lost_braces_are_put_back_only_where_the_script_surely_ends(formula, blamed, correction):
    assert flaws(f"${formula}$") == [("lost-braces", blamed, correction)]


@pytest.mark.parametrize(
    ("formula", "word"), [("2sqrt{x}", "sqrt"), ("sum_{i=1}^n x_i", "sum"), ("int_0^1 f", "int"), ("p = 95%", "%")]
)
def test_a_lost_backslash(formula, word):
    assert flaws(f"${formula}$") == [("lost-backslash", word, f"\\{word}")]


@pytest.mark.parametrize("text", [r"Its area is $\pi r^2, you see.", r"Then $x_{1} = 2.", r"So $\{a\} \cup B is all."])
def test_a_dollar_that_is_never_closed(text):
    assert flaws(text) == [("unclosed", "$", "")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", ":::{math}\n:label: eq:one\nFORMULA\n:::"),
        ("a.md", "::::{note}\n:::{math}\nFORMULA\n:::\n::::"),
        ("a.md", "```{math}\n:label: one\n\nFORMULA\n```"),
        ("a.md", "```{math}\n---\nlabel: one\n---\nFORMULA\n```"),
        ("a.md", "````{note}\n```{math}\nFORMULA\n```\n````"),
        ("a.md", "```math\nFORMULA\n```"),
        ("a.md", "So {math}`FORMULA` holds."),
        ("a.md", "So $`FORMULA`$ holds."),
        ("a.md", r"So \\(FORMULA\\) holds."),
        ("a.md", r"So \\[FORMULA\\] holds."),
        ("a.md", "So $$FORMULA$$ holds."),
        ("a.md", "So\n\n$$\nFORMULA\n$$ (one)"),
        ("a.md", 'So\n\n<div class="wide">\n\\[ FORMULA \\]\n</div>'),
        ("a.md", "So\n\n<div>\\[\n\nFORMULA\n\n\\]</div>"),
        ("a.md", "So\n\n    \\[ FORMULA \\]"),
        ("a.rst", "So :math:`FORMULA` holds."),
        ("a.rst", ".. math::\n   :label: one\n\n   FORMULA"),
        ("a.rst", ".. math:: FORMULA"),
        ("a.rst", ".. note::\n\n   So\n\n   .. math::\n      :label: one\n\n      FORMULA"),
        ("a.rst", "- So\n\n  .. math::\n\n     FORMULA"),
        ("a.org", "So \\(FORMULA\\) holds."),
        ("a.org", "\\[\nFORMULA\n\\]"),
    ],
)
def test_maths_is_found_whatever_its_delimiters(name, text):
    formula = r"y_1 = \frac{a_1}{2}"
    heading = {"a.md": "## Note", "a.rst": "Note\n====", "a.org": "* Note"}[name]
    assert maths(f"{heading}\n\n{text.replace('FORMULA', formula)}\n", name) == [formula]


@pytest.mark.parametrize("environment", ["equation", "equation*", "align*", "split", "flalign", "Bmatrix"])
def test_an_environment_needs_no_delimiters(environment):
    formula = f"\\begin{{{environment}}}\ny = 2\n\\end{{{environment}}}"
    assert maths(f"## Note\n\nSo\n{formula}\n", "a.md") == [formula]


@pytest.mark.parametrize(("opener", "closer"), [("\\[", "\\]"), (r"\begin{equation}", r"\end{equation}")])
def test_a_line_of_a_formula_starts_no_heading_or_list(opener, closer):
    (formula,) = maths(f"## Note\n\n{opener}\ny\n=\na\n- b\n{closer}\n", "a.md")
    assert "y\n=\na\n- b" in formula


@given(st.lists(st.sampled_from([*"$$ a1()[]{}^_<>|,.-'&\\", *r"\left \right \sum sum frac \text{ \{".split()])))
def test_any_text_is_blamed_within_itself(pieces):
    assert all(blamed for _, blamed, _ in flaws(f"${''.join(pieces)}$"))
