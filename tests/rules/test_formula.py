import pytest

from notes import judged, statuses


@pytest.mark.parametrize(
    ("term", "wrong", "right"),
    [
        ("Tiles", "12 × 13 = 146 tiles", "12 × 13 = 156 tiles"),
        ("Share", "18 / 48 = 35.7%", "18 / 48 = 37.5%"),
        ("Hands", r"$\frac{200!}{198! \cdot 2} = 19800$", r"$\frac{200!}{198! \cdot 2} = 19900$"),
        ("What is 6 × 7?", "48", "42"),
        ("Slope", r"$\frac{d}{dx} \ln(2x) = \frac{2}{x}$", r"$\frac{d}{dx} \ln(2x) = \frac{1}{x}$"),
        ("Slope", "If g(t) = t^3, then g'(t) = 3t.", "If g(t) = t^3, then g'(t) = 3t^2."),
        ("Derivative of cos(x)", "sin x", "-sin x"),
        ("Area", r"$\int \sin x \, dx = \cos x + C$", r"$\int \sin x \, dx = -\cos x + C$"),
        ("Area", r"$\int_0^2 x^2 dx = 4$", r"$\int_0^2 x^2 dx = \frac{8}{3}$"),
        ("Product rule", "$(uv)' = u'v - uv'$", "$(uv)' = u'v + uv'$"),
        ("Expansion", "$y = (t - 3)(t + 1) = t^2 + 2t - 3$", "$y = (t - 3)(t + 1) = t^2 - 2t - 3$"),
        ("Series", r"$\sum_{k=1}^n k = \frac{n(n-1)}{2}$", r"$\sum_{k=1}^n k = \frac{n(n+1)}{2}$"),
        ("Union", "$P(C ∪ D) = P(C) + P(D) + P(C ∩ D)$", "$P(C ∪ D) = P(C) + P(D) - P(C ∩ D)$"),
        ("Inversion", "P(H|D) = P(D|H) P(D) / P(H)", "P(H|D) = P(D|H) P(H) / P(D)"),
        ("Matrices", "$(MN)^T = M^T N^T$", "$(MN)^T = N^T M^T$"),
        ("Metrics", "Specificity = TN / (TN + FN)", "Specificity = TN / (TN + FP)"),
        ("Markov's inequality", r"$P(Y \ge c) \ge E[Y] / c$", r"$P(Y \ge c) \le E[Y] / c$"),
        ("Distances", r"Chebyshev: $d(x, y) = \max(|x + y|)$", r"Chebyshev: $d(x, y) = \max(|x - y|)$"),
        (
            "Counts",
            "Recall that the variance of a binomial is $np(1+p)$.",
            "Recall that the variance of a binomial is $np(1-p)$.",
        ),
        ("False positive rate", "FPR = FP / (FP + TP)", "FPR = FP / (FP + TN)"),
        ("Heron's formula", "A = sqrt(s(s - a)(s - b)(c - s))", "A = sqrt(s(s - a)(s - b)(s - c))"),
        ("GRU", r"$h_t = z_t h_t + (1 - z_t) \tilde h_t$", r"$h_t = z_t h_{t-1} + (1 - z_t) \tilde h_t$"),
        ("Value", "Let $g(t) = t^2 + t$. Then $g(3) = 9$.", "Let $g(t) = t^2 + t$. Then $g(3) = 12$."),
        ("Value", "Let $g(t) = t^2 + t$. Then $g'(3) = 6$.", "Let $g(t) = t^2 + t$. Then $g'(3) = 7$."),
        ("Value", "With $a = 6$ and $b = 4$, $c = a b^2 = 144$.", "With $a = 6$ and $b = 4$, $c = a b^2 = 96$."),
        ("Root", r"$\sqrt{7} \approx 2.25$", r"$\sqrt{7} \approx 2.65$"),
        ("Limits", r"$\int_0^3 2t dt = [2t^2]_0^3$", r"$\int_0^3 2t dt = [t^2]_0^3$"),
        ("Unrolling", "$s = c(c u + v) + w = c^2 u + v + w$", "$s = c(c u + v) + w = c^2 u + c v + w$"),
        ("Squares", r"$1 + 4 + \dots + n^2 = n(n+1)(2n-1)/6$", r"$1 + 4 + \dots + n^2 = n(n+1)(2n+1)/6$"),
        ("Series", r"$\ln(1+t) = t + t^2/2 + t^3/3 + \dots$", r"$\ln(1+t) = t - t^2/2 + t^3/3 - \dots$"),
        (
            "Links",
            r"$\frac{dy}{dt} = \frac{dy}{du} \frac{du}{dv} \frac{du}{dt}$",
            r"$\frac{dy}{dt} = \frac{dy}{du} \frac{du}{dv} \frac{dv}{dt}$",
        ),
        ("Binary classification", "$y = (t - 2)(t + 1) = t^2 + t - 2$", "$y = (t - 2)(t + 1) = t^2 - t - 2$"),
        ("Softplus", r"value = $\log(1 - e^z)$", r"value = $\log(1 + e^z)$"),
    ],
)
def test_a_mistake_and_its_correction(term, wrong, right):
    assert "wrong" in statuses(term, wrong)
    assert statuses(term, right) - {"unchecked", "defined"} == {"verified"}


@pytest.mark.parametrize(
    ("term", "body"),
    [
        ("Rounding", "2/3 = 0.67, 10/3 = 3.3 and 22/7 ≈ 3"),
        ("Units", "3 * 20 = 1 hour, and 4 * 1024 = 4 KB"),
        ("Decimal comma", "0,5 * 4 = 2"),
        ("In words", "half of 10 + 2 = 7"),
        ("Running total", "2 + 3 = 5 * 2 = 10"),
        ("Binary", "101 + 11 = 1000"),
        ("Clock", "9 + 5 = 2, as we count modulo twelve"),
        ("Shapes", "pooling halves 8x8x3 = 4x4x3"),
        ("Equation", "Solve $(x + 1)(x + 2) = x^2 + 3x + 4$."),
        ("Stationary point", "For f(x) = x^2 - 2x, set f'(x) = 0."),
        ("Growth", r"$\frac{dy}{dt} = 3y$"),
        ("Two functions", r"$f(x) = 1/x \rightarrow f'(x) = -1/x^2 \\ f(x) = e^x \rightarrow f'(x) = e^x$"),
        ("Odd function", "$f(-x) + f(x) + 1 = f(x) - f(x) + 1$"),
        ("Independence", "$P(A, B | C) = P(A | C) P(B | C)$"),
        ("Complex", "$(z + i)^2 = z^2 + 2iz - 1$"),
        ("Trap", "A common mistake is $(a + b)^2 = a^2 + b^2$."),
        ("Update", "`count = count + 1`"),
        ("Sigmoid", "A steeper variant is $f(x) = 1 / (1 + e^{-2x})$."),
        ("Gradient descent", r"$w = w - 0.05 \nabla L(w)$"),
        ("Euclidean distance", r"$d = \|x_i - x_j\|$"),
        ("Intervals", r"$x \in [0, 1)$ and $y \in ]0, 1[$ and $|\psi\rangle$"),
        ("Macros", r"$\mynorm{x} = \R$"),
        ("Escapes", r"the mean \(or _average_\) costs $5 to $9"),
    ],
)
def test_look_alikes_are_left_alone(term, body):
    assert not statuses(term, body) & {"wrong", "malformed"}


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (r"$x_1_2 = 3$", "invalid-latex"),
        (r"$\frac{a} $", "invalid-latex"),
        (r"$\left( a + b$", "invalid-latex"),
        (r"$y = sqrt{2}$", "lost-backslash"),
        (r"$w_ij$", "lost-braces"),
        (r"$E[X)$", "unbalanced"),
        (r"take $y = \log x, for any $x > 0$", "unclosed"),
    ],
)
def test_flaws_of_form(body, kind):
    assert [checked.kind for checked in judged("Note", body) if checked.status == "malformed"] == [kind]


@pytest.mark.parametrize(
    ("term", "body", "advice", "expected"),
    [
        ("Precision", "tp / (tp + fn)", "this is recall, not precision", "tp / (tp + FP)"),
        ("Sigmoid derivative", "y / (1 - y)", "`/` should be `*` before `1 - y`", "y * (1 - y)"),
        ("Xavier bound", r"$a = \frac{6}{\sqrt{m + n}}$", "the `6` belongs under the root", r"\sqrt{\frac{6}{m + n}}"),
    ],
)
def test_a_finding_explains_itself_in_the_notes_notation(term, body, advice, expected):
    (checked,) = judged(term, body)
    assert (checked.advice, checked.expected) == (advice, expected)
    assert checked.counterexample.startswith("at ")


def test_a_stub_after_an_unclosed_formula_is_still_found(check):
    findings = check("## Sum\n$$a+b\n\n## Dropout\ntbd\n")
    assert [(each["rule"], each["line"]) for each in findings] == [("formula/unclosed", 2), ("stub/placeholder", 5)]


def test_entries_shows_each_verdict_with_its_reason(write, curate):
    write({"a.md": "## Recall\nTP / (TP + FN)\n## Other\n$y = \\mystery{x}$\n"})
    shown = curate("entries", "--formulas").out
    assert "verified   TP / (TP + FN)  it matches recall" in shown
    assert "defined    y = \\mystery{x}  it is a definition" in shown


PACK = """
subject = "brewing"
[[concept]]
name = "brew ratio"
variables = { w = { role = "water" }, c = { role = "coffee" } }
formula = [{ left = ["r"], forms = ["w / c"] }]
"""


def test_a_users_pack(check):
    files = {"curate.toml": 'packs = ["brew.toml"]', "brew.toml": PACK}
    assert check({**files, "a.md": "## Brew ratio\nwater = r * coffee\n"}) == []
    (finding,) = check({**files, "a.md": "## Brew ratio\nr = water * coffee\n"})
    assert finding["expected"] == "water / coffee"


def test_a_broken_pack_is_named(write, curate):
    write({"curate.toml": 'packs = ["brew.toml"]', "brew.toml": PACK.replace("w / c", "w / t"), "a.md": "## A\nb\n"})
    result = curate("check")
    assert result.code == 2
    assert "brew.toml: brew ratio: 't' is not among its variables" in result.err


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (r"$\|u - v\|^2 = u^T u + 2 u^T v + v^T v$", r"$\|u - v\|^2 = u^T u - 2 u^T v + v^T v$"),
        (r"$\nabla_u u^T B u = (B - B^T) u$", r"$\nabla_u u^T B u = (B + B^T) u$"),
        (r"$T = \sum_{j=1}^m c(u_i)$", r"$T = \sum_{j=1}^m c(u_j)$"),
        (r"$T = c_1 u_1 + c_1 u_2 + \dots + c_n u_n$", r"$T = c_1 u_1 + c_2 u_2 + \dots + c_n u_n$"),
    ],
)
def test_a_slip_is_found_where_the_correction_cannot_be_proved(wrong, right):
    assert statuses("Working", wrong) == {"wrong"}
    assert statuses("Working", right) <= {"unchecked", "defined"}


@pytest.mark.parametrize(
    ("term", "body"),
    [
        ("Divided through", "$0 = 2 B^T B u - 2 B^T v = B^T B u - B^T v$"),
        ("Later values", "Take $a = 2$ and $b = 5$. After one update, $c = a + b = 9$."),
        ("Rounded series", r"$\tan t = t + 0.33 t^3 + 0.13 t^5 + \dots$"),
        ("Tanh", "| Property | Value |\n|---|---|\n| Mirror image | $-\\tanh(x)$ |"),
        ("Kalman gain", r"$K = \Sigma_t H^T (H \Sigma_t H^T + R)^{-1}$"),
        ("Skew forms", r"$q = u^T B^T u = -u^T B u$"),
        ("Idempotent", r"$M = (I - H)^T (I - H) = I - H$"),
        ("Free index", r"$r_i = \sum_{j=1}^m u_i$"),
        ("Pieces", "$g(t) = t^2$ for negative t. Also $g(3) = 1$."),
        ("Far series", r"$\frac{1}{t - 1} = 1/t + 1/t^2 + 1/t^3 + \dots$"),
        ("Chebyshev's inequality", r"$P(|Y - m| < k \sigma) \ge 1 - 1/k^2$"),
        ("Spacing", r"$s = c ~ e^c + e^c = e^c (c + 1)$"),
    ],
)
def test_what_only_looks_like_a_slip(term, body):
    assert "wrong" not in statuses(term, body)


def test_a_cell_is_labelled_by_its_row_and_column():
    table = "| Name | Formula | Derivative |\n|---|---|---|\n| Softplus | $\\ln(1 + e^x)$ | $1 / (1 {} e^{{-x}})$ |"
    assert "wrong" in statuses("Overview", table.format("-"))
    assert statuses("Overview", table.format("+")) == {"verified"}


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (r"$M = \sum_{r=r}^{q} c_r$", "index"),
        (r"$\bar c = \frac{1}{q} \sum_{k=1}^q c_q$", "index"),
        (r"$\sum_{i=1}^q (c - \bar{c})^2$", "index"),
        (r"$\sum_k w_{jk} = s_k$", "index"),
        (r"$q_i = \frac{e^{c_k}}{\sum_k e^{c_k}}$", "index"),
        (r"$R_i = a_i + b_j$, where each $b_i$ is a bonus.", "index"),
        (r"$Q = u_1^2 + u_2^2 + u_3^3$", "pattern"),
        (r"$c_1 u + c_2 u_2 + \dots + c_n u^n$", "pattern"),
        (
            r"$\begin{pmatrix} c_{11} & c_{12} & c_{13} \\ c_{21} & c_{22} & c_{23} \\ "
            r"c_{31} & c_{22} & c_{33} \end{pmatrix}$",
            "pattern",
        ),
        (r"$20 \times 10 = 2000$", "arithmetic"),
        (r"$\begin{pmatrix} 1 + 2 \\ 3 - 5 \end{pmatrix} = \begin{pmatrix} 3 \\ 2 \end{pmatrix}$", "arithmetic"),
        (r"$\newcommand{\sq}[1]{(#1)^2}$ So $y = \sq{t + 1} = t^2 + 3t + 1$.", "step"),
        ("Let $g(t) = t^4$.\n\n## Later\n\n" + "Words go by. " * 60 + "Then $g'(t) = 3t^3$.", "calculus"),
    ],
)
def test_what_the_page_itself_shows(body, kind):
    assert [checked.kind for checked in judged("Working", body) if checked.status == "wrong"] == [kind]


@pytest.mark.parametrize(
    ("term", "body"),
    [
        ("Cycles", "$(2345) = (25)(24)(23)$"),
        ("Rounding", r"$\lfloor \frac{p}{2} \rfloor + \lceil \frac{p}{2} \rceil = p$"),
        ("Share", "7/9 = 78%"),
        ("Hypothesis", r"$H_1: \pi = 0.3$"),
        ("Closure", r"$S \subseteq \Theta^{q}(S) = \Theta^{q}(\Theta^{q}(S))$"),
        ("Empty", r"$\sum_{} u = \log()$"),
        ("Interval", r"$5 \pm 0.5 = (4.5, 5.5)$"),
        ("Bytes", "1101 + 1011 = 11000"),
        ("Geometric distribution", r"$P(X = k) = \pi (1 - \pi)^{k - 1}$"),
        ("Gamma distribution", r"$E[X] = \alpha \beta$"),
        ("Compound interest", "$A = P(1 + r)^T$"),
        ("Equations of motion", "$s = s_0 + v t$"),
        ("Substitution", r"$z = \frac{dq}{dy} \frac{dy}{dt} = q \frac{dq}{dy}$"),
        ("Steps", r"$u^{t+1} = u^t R = u^1 R^t$"),
        ("Groups", r"$\sum_{i=1}^g \sum_{j=1}^m \bar{c}_i^2$"),
        ("Fonts", r"$\hat{r} = \mathbf{r} / r$"),
        ("Conjugate", r"$y = \frac{1}{t} \cdot \frac{t + 1}{t + 1} = \frac{t + 1}{t^2 + t}$"),
    ],
)
def test_types_and_conventions_are_no_mistakes(term, body):
    assert "wrong" not in statuses(term, body)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("Specificity = TN / (TN + FN), and it does not count the positives.", "wrong"),
        ("It is not true that Specificity = TN / (TN + FN).", "unchecked"),
        ("Specificity = TN / (TN + FN) is a common mistake.", "unchecked"),
    ],
)
def test_only_its_own_clause_denies_a_formula(body, status):
    assert statuses("Metrics", body) - {"defined"} <= {status}
    assert ("wrong" in statuses("Metrics", body)) == (status == "wrong")


def test_known_names_keep_their_roles():
    assert statuses("Kinetic energy", r"$K = \frac{1}{2} v m^2$") == {"wrong"}
    assert statuses("Kinetic energy", r"$K = \frac{1}{2} \xi \zeta^2$") == {"verified"}


def test_a_correction_keeps_the_authors_text():
    (checked,) = judged("Working", r"$\frac{d}{dt} \left( t^3 + t \right) = \dfrac{6 t^{2}}{2}\,-\,1$")
    assert checked.expected == r"\dfrac{6 t^{2}}{2}\,+\,1"
    assert checked.counterexample == "at t = 2 this gives 11; the derivative is 13"


def test_where_either_side_may_be_wrong_no_correction_is_given():
    (checked,) = judged("Working", "$y = (t - 3)(t + 1) + 4t = t^2 - 2t - 3 - 4t$")
    assert (checked.status, checked.expected, checked.fix) == ("wrong", "", None)


def test_a_display_may_hold_blank_lines():
    assert statuses("Working", "$$\\begin{aligned}\n\n2 + 2 &= 4 \\\\\n\n&= 8 / 2\n\n\\end{aligned}$$") == {"verified"}


def test_a_sum_of_angles_is_given_in_degrees(check):
    (finding,) = check({"a.md": "## Bearing\n\n$20° + 15° = 45°$\n"}, "--select", "formula")
    assert "is 35°" in finding["message"]
