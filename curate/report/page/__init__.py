"""The dashboard: one HTML file that works offline."""

from curate.report.page.document import render

__all__ = ["render"]
