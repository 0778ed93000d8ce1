"""Notes for the dashboard's tests, and ways to look at a page."""

EPOCH = "## Epoch\n\nOne full pass over every example that the model learns from.\n\n"
NOTES = {
    "curves.md": "# Curves\n\n## Softplus\n\nlog(1 - e^x)\n\n## Swish\ntbd\n## Mish\n\nTODO\n",
    "loops.md": f"# Loops\n\n{EPOCH}## Step\n\nOne update of the weights, made from one [[Minibatch]] of examples.\n",
}
DERIVATION = r"""## Completing the square

Start with the **square** of a sum, as in `expand`:

$$
\begin{align}
(a + b)^2 &= (a + b)(a + b) \\
&= a^2 + ab + ba + b^2 \\
&= a^2 - 2ab + b^2
\end{align}
$$

## Half

It is $\frac{1}{2} = 0.5$ of one.

## Glide ratio

For a wing, $G = \frac{d}{h}$.
"""


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def open_all(page):
    page.evaluate("document.querySelectorAll('details.row').forEach(reveal)")
