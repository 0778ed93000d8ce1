"""Quick fixes, as the protocol has them."""

from collections import defaultdict
from collections.abc import Iterator

from lsprotocol import types

from curate.edit.review.record import recording
from curate.model.errors import CurateError
from curate.server.diagnostics import SOURCE, diagnostic
from curate.server.positions import Positions, touches
from curate.server.remedies import Remedies, Remedy
from curate.server.view import View

RECORD, APPLY = "curate.record", "curate.apply"
# Each fix is tried before it is offered, and a selection may hold hundreds of findings.
_MOST_FINDINGS = 10


def actions(
    view: View, positions: Positions, params: types.CodeActionParams, with_versions: bool
) -> Iterator[types.CodeAction]:
    """The fixes for the findings in the range, then for those that the editor names, which may be all on the line."""
    chosen = types.Range(positions.clamped(params.range.start), positions.clamped(params.range.end))
    asked = [chosen, *(each.range for each in params.context.diagnostics if each.source == SOURCE)]
    places = [(finding, positions.of_location(view.place(finding))) for finding in view.findings]
    places.sort(key=lambda pair: not touches(pair[1], chosen))
    findings = [finding for finding, place in places if any(touches(place, each) for each in asked)]
    remedies, offered = Remedies(view), set()
    for finding in findings[:_MOST_FINDINGS]:
        shown = [diagnostic(view, positions, finding)]
        for remedy in (each for each in remedies.of(finding) if each not in offered):
            offered.add(remedy)
            action = types.CodeAction(remedy.title, types.CodeActionKind.QuickFix, shown, remedy.is_safe or None)
            if remedy.rows:
                arguments = [view.buffer.uri, finding.fingerprint, remedy.title]
                action.command = types.Command(remedy.title, RECORD, arguments=arguments)
            else:
                action.edit = _edit(view, positions, remedy, with_versions)
            yield action


def record(view: View, fingerprint: str, title: str) -> None:
    """Records a decision. It is worked out again, as the notes may have changed since it was offered."""
    findings = (finding for finding in view.findings if finding.fingerprint == fingerprint)
    rows = [each.rows for finding in findings for each in Remedies(view).records(finding) if each.title == title]
    if not rows:
        raise CurateError("nothing was recorded, as the finding has changed")
    recording(view.collection, rows[0]).make()


def _edit(view: View, positions: Positions, remedy: Remedy, with_versions: bool) -> types.WorkspaceEdit:
    edits = defaultdict(list)
    for name, span, text in remedy.changes:
        edits[name].append(types.TextEdit(positions.of_span(name, span), text))
    if not with_versions:
        return types.WorkspaceEdit(changes={view.uri(name): edits[name] for name in edits})
    versions = {name: buffer.version for name, buffer in view.buffers.items()}
    files = {name: types.OptionalVersionedTextDocumentIdentifier(view.uri(name), versions.get(name)) for name in edits}
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(files[name], edits[name]) for name in edits])
