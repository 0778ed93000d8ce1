"""Writes `index.html`, `summary.md` and `report.json`."""

import re
from collections import Counter
from pathlib import Path

import jinja2

from curate.engine.result import Result
from curate.engine.scores import percent
from curate.model.errors import CurateError
from curate.model.finding import SEVERITIES
from curate.output import data


def write(result: Result, folder: Path) -> Path:
    """Returns the page's path."""
    files = {
        name: result.collection.faults.score(result.collection.analyses[name].notes) for name in result.collection.files
    }
    worst_first = sorted(files.items(), key=lambda pair: (pair[1].completeness or 0) + (pair[1].correctness or 0))
    values = {
        "scores": result.scores,
        "files": [pair for pair in worst_first if pair[1].entries],
        "findings": sorted(result.findings, key=lambda finding: SEVERITIES.index(finding.severity)),
        "counts": Counter(finding.severity for finding in result.findings),
    }
    pages = {name: _templates().get_template(f"{name}.jinja").render(values) for name in ("index.html", "summary.md")}
    by_file = [{"path": name, **data.scores(scores)} for name, scores in files.items()]
    pages["report.json"] = data.dumps({**data.check(result), "files": by_file}) + "\n"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in pages.items():
            (folder / name).write_text(text, "utf-8", newline="\n")
    except OSError as error:
        raise CurateError(f"cannot write {error.filename}: {str(error.strerror).lower()}") from error
    return folder / "index.html"


def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("curate.report"),
        autoescape=jinja2.select_autoescape(["html.jinja"]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(percent=percent, markdown=_as_markdown_text)
    return environment


def _as_markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~#!@:]", r"\\\g<0>", " ".join(text.split()))
