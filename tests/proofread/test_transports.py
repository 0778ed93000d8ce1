"""Reaching a model: the contract, the exam, what is sent and where, and what a failure costs."""

import io
import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from models import EXAM_MISTAKES, RECORD, answered, completion, fault, is_exam, requests_in, write_replies

pytestmark = pytest.mark.slow

NOTES = {"a.md": "## Capital of Australia?\n\nSydney, which lies inland.\n"}
SYDNEY = fault("Sydney", "Canberra")
# Each fills a request.
PAGES = {f"{name}.md": f"## Page {name}\n\n" + f"The {name} mill stood by the river.\n" * 400 for name in "abcd"}
ASK = ("proofread", "--model", "m", "--yes")
KEY = "sk-not-a-real-key"


def read(curate):
    return curate("check", "--format", "json").json["summary"]["proofread"]


def test_the_exam_comes_first_and_only_once(service, write, curate, check):
    write(NOTES)
    service.faults = [SYDNEY]
    result = curate(*ASK)
    assert (result.code, list(map(is_exam, service.asked)), len(check({}))) == (0, [True, False], 1)
    assert f"To send to m at {service.address}: 1 entry from 1 file, in 1 request and a short exam (" in result.err
    assert ("Nothing is new" in curate("proofread", "--model", "m").out, len(service.asked)) == (True, 2)
    write({"b.md": "## Moon\n\nIt goes round the Earth.\n"})
    assert (curate(*ASK).code, len(service.asked), "Sydney" in service.asked[-1]) == (0, 3, False)


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        (list(map(fault, EXAM_MISTAKES[:3])), "found 3 of 5"),
        ([fault(quote, sure=False) for quote in EXAM_MISTAKES], "found 0 of 5"),
        (list(map(fault, [*EXAM_MISTAKES, "9 + 5 = 2"])), "1 correct entry"),
        (list(map(fault, [*EXAM_MISTAKES, "The Moon is cheese"])), "invented quote"),
    ],
)
def test_a_model_that_fails_the_exam_sees_no_note(faults, reason, service, write, curate):
    write(NOTES)
    service.exam_faults = faults
    result = curate(*ASK)
    assert (result.code, reason in result.err, service.notes_sent, RECORD.exists()) == (2, True, [], False)


def test_a_forced_model_only_suggests_and_a_better_one_reads_again(service, write, curate, check):
    write(NOTES)
    service.exam_faults, service.faults = [], [SYDNEY]
    assert curate(*ASK, "--force").code == 0
    curate("fix", "--proposed")
    assert ([each["severity"] for each in check({}, info=True)], read(curate)) == (["info"], 0)
    curate(*ASK, "--force")
    assert len(service.notes_sent) == 1
    assert curate(*ASK).code == 2
    service.exam_faults = None
    curate("proofread", "--model", "better", "--yes")
    assert [(each["severity"], each["model"]) for each in check({}, info=True)] == [("warning", "better")]


@pytest.mark.parametrize(
    ("typed", "is_sent"), [(None, False), ("", False), ("\n", False), ("n\n", False), ("y\n", True)]
)
def test_nothing_is_sent_without_a_yes(typed, is_sent, service, write, curate, monkeypatch):
    write(NOTES)
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed or "y\n" * (typed is None)))
    monkeypatch.setattr(sys.stdin, "isatty", lambda: typed is not None)
    assert (curate("proofread", "--model", "m").code, bool(service.asked)) == (0 if is_sent else 2, is_sent)


def test_only_the_paths_are_sent_and_no_comment(service, write, curate):
    mode = "## Mode\n\nThe most common value in a sample of data values."
    write(
        {
            "curate.toml": 'exclude = ["public/draft.md"]',
            "public/a.md": f"# Averages <!-- secret -->\n\n{mode} %% secret %%\n\n"
            "## Mean\n\n<!--\n## Secret\n-->\nThe sum over the count.\n",
            "public/b.org": "* Range\nThe spread. @@comment:secret@@\n# secret\n",
            "public/c.md": "## Sum\n\n[//]: # (secret)\n\n$$\na + b % secret\n$$\n",
            "public/draft.md": f"{mode} A secret.",
            "secret/secret.md": f"{mode} A secret of Sam's.\n\n## Mean\n\nA secret.\n",
        }
    )
    assert curate(*ASK, "public").code == 0
    (sent,) = service.notes_sent
    assert "most common" in sent and "secret" not in sent.lower() + RECORD.read_text()


def test_no_other_command_talks_to_a_model(service, write, curate):
    write(NOTES)
    for command in ("check", "report", "fix --proposed", "baseline", "proofread --model m --requests in.jsonl"):
        assert curate(*command.split()).code == 0
    assert not service.asked


def test_a_file_cannot_give_the_address_or_the_key(service, write, curate, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    write({**NOTES, ".env": f"OPENAI_BASE_URL={service.address}\nOPENAI_API_KEY={KEY}\n"})
    assert "set OPENAI_BASE_URL" in curate(*ASK).err
    write({"curate.toml": f'[proofread]\nbase-url = "{service.address}"\n'})
    assert (curate(*ASK).code, service.asked) == (2, [])
    Path("curate.toml").unlink()
    assert (curate(*ASK, "--base-url", service.address).code, KEY in str(service.keys)) == (0, False)


@pytest.mark.parametrize(
    "reply", [(401, {"error": {"message": f"Bad key {KEY}"}}), (200, completion({"faults": [SYDNEY | {"why": KEY}]}))]
)
def test_the_key_is_sent_and_never_shown_or_written(reply, service, write, curate, monkeypatch, tmp_path_factory):
    write(NOTES)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    service.respond = lambda text, _: None if is_exam(text) else reply
    result = curate(*ASK)
    assert set(service.keys) == {f"Bearer {KEY}"}
    assert "***" in result.out + result.err and KEY not in result.out + result.err + RECORD.read_text()


def test_a_password_in_the_address_is_not_shown(service, write, curate):
    write(NOTES)
    result = curate("proofread", "--model", "m", "--base-url", service.address.replace("//", f"//me:{KEY}@"))
    assert service.address in result.err and KEY not in result.err


@pytest.mark.parametrize(
    ("failure", "message"),
    [((429, {"error": {"message": "Slow down"}}), "answered 429 (Slow down)"), ((None, None), "did not answer")],
)
def test_a_limit_or_a_dead_connection_loses_nothing(failure, message, service, write, curate):
    write(PAGES)
    service.respond = lambda text, _: failure if "⟦1⟧ Page c" in text else None
    result = curate(*ASK, "--parallel", "1")
    assert (result.code, message in result.err, read(curate), "⟦1⟧ Page d" in str(service.asked)) == (2, True, 2, False)
    service.respond, service.asked = lambda *_: None, []
    assert (curate(*ASK).code, len(service.asked), read(curate)) == (0, 2, 4)


@pytest.mark.parametrize(
    "failure", [(400, {"error": {"message": "Too long"}}), (200, b"<html>"), (200, completion("Hm."))]
)
def test_one_bad_request_does_not_stop_the_rest(failure, service, write, curate):
    write(PAGES)
    service.respond = lambda text, _: failure if "⟦1⟧ Page a" in text else None
    assert (curate(*ASK, "--parallel", "1").code, read(curate)) == (2, 3)


def test_a_service_with_no_json_mode_is_asked_without_it(service, write, curate):
    write(NOTES)
    service.respond = lambda _, body: "response_format" in body and (400, {"error": "bad 'response_format'"})
    assert (curate(*ASK).code, len(service.asked), read(curate)) == (0, 3, 1)


def test_a_run_can_be_capped(service, write, curate):
    write(PAGES)
    result = curate(*ASK, "--max-requests", "3")
    assert (result.code, "1 entry not read yet" in result.err, len(service.notes_sent)) == (2, True, 3)


def test_requests_run_at_once(service, write, curate):
    write(PAGES)
    together = threading.Barrier(4, timeout=20)
    service.respond = lambda text, _: None if is_exam(text) or together.wait() >= 0 else ()
    assert (curate(*ASK).code, read(curate), together.broken) == (0, 4, False)


@pytest.mark.parametrize(("ending", "code", "kept"), [(signal.SIGINT, 130, 2), (signal.SIGKILL, -9, 1)])
def test_an_interrupt_keeps_what_was_paid_for(ending, code, kept, service, write, curate):
    write(PAGES)
    is_asked, may_answer = threading.Event(), threading.Event()

    def respond(text, _):
        if "⟦1⟧ Page b" in text:
            is_asked.set()
            may_answer.wait(60)

    service.respond = respond
    command = [sys.executable, "-m", "curate", *ASK, "--parallel", "1"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as run:
        assert is_asked.wait(60)
        run.send_signal(ending)
        for line in run.stderr:
            if line.startswith("Waiting for 1 reply"):
                may_answer.set()
    may_answer.set()
    assert (run.returncode, read(curate), len(service.notes_sent)) == (code, kept, 2)


def test_batch_files_need_no_extra_and_are_no_notes(write, curate, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    write(NOTES)
    assert "extra 'proofread'" in curate(*ASK).err
    assert curate("proofread", "--model", "m", "--requests", "in.jsonl").code == 0
    for line in map(json.loads, Path("in.jsonl").read_text().splitlines()):
        assert (line["method"], line["url"], line["body"]["model"]) == ("POST", "/v1/chat/completions", "m")
    write_replies("out.jsonl", {key: answered(text) for key, text in requests_in("in.jsonl").items()})
    assert (RECORD.exists(), curate("proofread", "--responses", "out.jsonl").code) == (False, 0)
    summary = curate("check", "--format", "json").json["summary"]
    assert (summary["files"], summary["proofread"]) == (1, 1)


@pytest.fixture
def replies(write, curate):
    """The lines of a batch's output: the exam's, and one for each page."""
    write(PAGES)
    curate("proofread", "--model", "m", "--requests", "in.jsonl")
    write_replies("out.jsonl", {key: answered(text) for key, text in requests_in("in.jsonl").items()})
    return Path("out.jsonl").read_text().splitlines(keepends=True)


def take(curate, lines, *options):
    Path("out.jsonl").write_text("".join(lines))
    return curate("proofread", "--model", "m", "--responses", "out.jsonl", *options)


def test_replies_may_come_in_any_order_in_parts_and_on_another_machine(replies, curate, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("elsewhere")))
    assert (take(curate, replies[2::-1]).code, read(curate)) == (2, 2)
    assert (take(curate, replies[3:]).code, read(curate)) == (0, 4)


def test_a_failed_or_broken_line_costs_only_itself(replies, curate):
    failed = json.loads(replies[1]) | {"response": None, "error": {"code": "batch_expired", "message": "Expired"}}
    result = take(curate, [replies[0], f"{json.dumps(failed)}\n", *replies[2:4], replies[4][:50]])
    assert (result.code, "1 request failed: Expired" in result.err, "1 line" in result.err, read(curate)) == (
        2,
        True,
        True,
        2,
    )


def test_a_batch_without_its_exam_is_taken_only_by_force(replies, curate):
    assert (take(curate, replies[1:]).code, RECORD.exists()) == (2, False)
    assert (take(curate, replies[1:], "--force").code, read(curate)) == (0, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--requests in.jsonl", "--model"),
        ("--model m --requests a.md", "no batch of curate's"),
        ("--model m --responses a.md", "not a batch output file"),
        ("--model m --responses in.jsonl", "not a batch output file"),
        ("--model m --responses gone.jsonl", "no such file"),
        ("--model m --base-url localhost:11434", "must be a URL"),
        ("--model m --max-requests 0", "--max-requests"),
    ],
)
def test_misuse_is_named(arguments, message, replies, curate):
    result = curate("proofread", *arguments.split())
    assert (result.code, message in result.err, Path("a.md").read_text()) == (2, True, PAGES["a.md"])


def test_a_forced_model_does_not_replace_a_better_reading(write, curate, check):
    write(NOTES)
    curate("proofread", "--model", "m", "--requests", "in.jsonl")
    for model, faults, exam_faults in (("good", [SYDNEY], None), ("weak", [fault("inland")], [])):
        texts = requests_in("in.jsonl").items()
        write_replies("out.jsonl", {key: answered(text, faults, None, exam_faults) for key, text in texts})
        curate("proofread", "--model", model, "--responses", "out.jsonl", "--force")
    assert [(each["severity"], each["model"]) for each in check({}, info=True)] == [("warning", "good")]
