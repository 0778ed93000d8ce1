"""Have a language model of your choice read the notes, and record what it finds."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from curate.cli.common import MISUSE, PASSED, add_paths, complain, finish, out_path, progress, scope, show, start
from curate.engine.files.discovery import relative
from curate.engine.files.signs import opening
from curate.engine.result import check
from curate.model.errors import CurateError
from curate.model.wording import counted
from curate.output import terminal
from curate.output.style import Style, printable, shortened

if TYPE_CHECKING:
    from curate.proofread.endpoint import Endpoint
    from curate.proofread.request import Request
    from curate.proofread.run import Run

_BYTES_PER_TOKEN = 3.5
# With nobody to ask, this is how long the replies that are under way may take after an interrupt.
_GRACE_SECONDS = 5
_LONGEST_NAME = 100


def configure(command: argparse.ArgumentParser) -> None:
    add_paths(command)
    command.add_argument("--model", metavar="NAME", help="the model, as its service names it")
    command.add_argument("--base-url", metavar="URL", help="its address (default: OPENAI_BASE_URL)")
    command.add_argument(
        "--write", action="store_true", help="also draft an answer for each stub, and one text for duplicates"
    )
    command.add_argument("--yes", action="store_true", help="do not ask before sending")
    command.add_argument(
        "--force", action="store_true", help="go on with a model that failed the exam; its claims are suggestions"
    )
    command.add_argument("--max-requests", type=positive, metavar="N", help="stop after N passages of about 20 kB")
    command.add_argument("--parallel", type=positive, default=4, metavar="N", help="requests at once (default: 4)")
    files = command.add_mutually_exclusive_group()
    files.add_argument("--requests", type=out_path, metavar="FILE", help="send nothing: write a batch input file")
    files.add_argument("--responses", type=Path, metavar="FILE", help="take the replies from a batch output file")


def positive(text: str) -> int:
    if (number := int(text)) < 1:
        raise ValueError(text)
    return number


def execute(options: argparse.Namespace) -> int:
    if not options.model and not options.responses:
        raise CurateError("name the model with --model")
    if options.write and options.force:
        raise CurateError("--write needs a model that passes the exam, so it does not go with --force")
    # Grammar has no part in this, and its server is another place to which notes would go.
    options.grammar = False
    return (_write_requests if options.requests else _take_responses if options.responses else _ask)(options)


def _begin(options: argparse.Namespace, model: str) -> "Run":
    from curate.proofread.run import Run

    return Run(start(options), printable(shortened(model, _LONGEST_NAME)), options.force, options.write)


def _with_exam(run: "Run", requests: list["Request"]) -> list["Request"]:
    from curate.proofread import exam

    return requests if run.has_passed or not requests else [exam.paper(), *requests]


def _amount(run: "Run", requests: list["Request"]) -> str:
    from curate.proofread.run import entries_in

    asked = [piece for each in requests for piece in each.asked]
    what = f"{counted(entries_in(asked), 'entry')} from {counted(len({piece.note.path for piece in asked}), 'file')}"
    sent = _with_exam(run, requests)
    size = sum(each.size for each in sent)
    how = counted(len(requests), "request") + " and a short exam" * (len(sent) > len(requests))
    return f"{what}, in {how} ({max(1, size // 1000):,} kB, about {round(size / _BYTES_PER_TOKEN, -2):,.0f} tokens)"


def _write_requests(options: argparse.Namespace) -> int:
    from curate.proofread import batch

    file = options.requests
    if os.path.lexists(file) and opening(str(file), len(batch.OPENING)) not in (b"", batch.OPENING):
        raise CurateError(f"{file} exists, and is no batch of curate's; move it, or choose another name")
    run = _begin(options, options.model)
    requests = run.requests[: options.max_requests]
    batch.write(file, _with_exam(run, requests), options.model)
    said = f"Wrote {_amount(run, requests)} to {file}." if requests else f"Nothing is due, so {file} is empty."
    print(printable(f"{said} Nothing was sent."))
    return finish(run.collection)


def _take_responses(options: argparse.Namespace) -> int:
    from curate.proofread import batch, exam

    replies, broken = batch.read(options.responses)
    if not (model := options.model or next((each.completion.model for each in replies if each.completion.model), "")):
        raise CurateError(f"{options.responses} names no model; give it with --model")
    run, exam_id = _begin(options, model), exam.paper().manifest.id
    if sat := next((reply for reply in replies if reply.id == exam_id and not reply.error), None):
        _judge_exam(run, run.examine(sat), options.force)
    elif not run.has_passed:
        problem = f"{run.model} has not passed the exam, and {options.responses} has no reply to it"
        _refuse(run, problem, "if it passed under another name, give that with --model; or add --force", options.force)
    manifests, unknown = batch.manifests(run.requests), 0
    for reply in (each for each in replies if each.id != exam_id):
        if reply.id in manifests:
            run.take(reply, manifests[reply.id])
        else:
            unknown += 1
    if unknown:
        complain("warning", f"passed over {counted(unknown, 'reply')} to other requests, or for text that has changed")
    if broken:
        complain("warning", f"passed over {counted(broken, 'line')} of {options.responses} with no reply")
    return _conclude(run)


def _ask(options: argparse.Namespace) -> int:
    from curate.proofread import exam
    from curate.proofread.endpoint import Endpoint

    endpoint, run = Endpoint(options.base_url, options.model), _begin(options, options.model)
    if requests := run.requests[: options.max_requests]:
        _confirm(f"To send to {run.model} at {endpoint.address}: {_amount(run, requests)}.", options.yes)
        if not run.has_passed:
            progress(f"{run.model} is sitting the exam")
            if (reply := endpoint.ask(exam.paper())).error:
                raise CurateError(reply.error)
            _judge_exam(run, run.examine(reply), options.force)
            run.save()
        _send(run, endpoint, requests, options.parallel)
    return _conclude(run)


def _confirm(plan: str, is_given: bool) -> None:
    print(printable(plan), file=sys.stderr)
    if is_given:
        return
    if not sys.stdin.isatty():
        raise CurateError("nothing was sent, as there is no terminal to ask on; add --yes")
    print("Send? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CurateError("nothing was sent")


def _judge_exam(run: "Run", failings: list[str], force: bool) -> None:
    if failings:
        verdict = f"{run.model} failed the exam: {', and '.join(failings)}"
        _refuse(run, verdict, "choose a more capable model, or add --force", force)


def _refuse(run: "Run", verdict: str, advice: str, force: bool) -> None:
    if not force:
        raise CurateError(f"{verdict}. Nothing was proofread; {advice}")
    run.has_passed = False
    complain("warning", f"{verdict}. Its claims are only suggestions, and no entry counts as proofread")


def _send(run: "Run", endpoint: "Endpoint", requests: list["Request"], at_once: int) -> None:
    from curate.proofread.endpoint import Sending

    sending = Sending(endpoint, requests, at_once)
    try:
        progress(f"Answered 0 of {counted(len(requests), 'request')}\r")
        for done, (request, reply) in enumerate(sending.replies(), 1):
            run.take(reply, request.manifest)
            run.save()
            progress(f"Answered {done:,} of {counted(len(requests), 'request')}")
    except KeyboardInterrupt:
        sending.send_no_more()
        run.save()
        progress(f"Waiting for {counted(sending.under_way, 'reply')} under way; press Ctrl-C again to give them up\n")
        for request, reply in sending.replies(patience=None if sys.stdin.isatty() else _GRACE_SECONDS):
            run.take(reply, request.manifest)
            run.save()
        _conclude(run)
        raise
    progress("\r")


def _conclude(run: "Run") -> int:
    collection, style = run.collection, Style(sys.stdout)
    if run.finish():
        complain("info", f"{relative(collection.record.file)} holds what was read and found; commit it with the notes")
    result = check(collection.edited({}), fail_on="never")
    show(
        terminal.full(
            [each for each in result.shown(False) if each.model], style, scope(result.collection), show_all=True
        )
    )
    tokens = f", for {run.tokens['in']:,} tokens in and {run.tokens['out']:,} out" if run.tokens.total() else ""
    done = (
        f"{run.model} read {counted(run.read, 'entry')}{tokens}."
        if run.read or run.unread
        else "Nothing is new to proofread."
    )
    show([done, *map(printable, _drafted(run)), *terminal.summary(result._replace(failures=[]), style)])
    for trouble in run.troubles():
        complain("warning", trouble)
    if run.unread:
        complain("error", f"{counted(run.unread, 'entry')} not read yet; run again to carry on")
    if run.undrafted:
        complain("error", f"{counted(run.undrafted, 'draft')} not written yet; run again to carry on")
    return finish(collection, MISUSE if run.unread or run.undrafted else PASSED)


def _drafted(run: "Run") -> Iterator[str]:
    for gap in run.drafted.values():
        if gap.row and gap.row.draft and not gap.draft:
            term = shortened(gap.finding.term, 60)
            yield f"{gap.finding.location.name}: no draft for “{term}”: {gap.row.draft.declined}"
    if written := Counter(gap.is_merge for gap in run.drafted.values() if gap.draft):
        what = f"{counted(written[False], 'answer')} and {counted(written[True], 'merged text')}"
        yield f"{run.model} drafted {what}. Accept them with 'curate review', or 'curate fix --proposed'."
