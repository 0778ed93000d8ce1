"""Times what users call: `python -m benchmarks [SUITE...] [--entries N]`."""

import argparse
import contextlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.client import Client
from benchmarks.notes import FORMATS, SHAPES, cards, files

CURATE = [sys.executable, "-m", "curate"]
API = [sys.executable, "-c", "import curate; curate.check(curate.load())"]


@contextlib.contextmanager
def collection(texts):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, ".cache"))
        for name, text in {"curate.toml": "", **texts}.items():
            Path(name).write_text(text, "utf-8")
        yield


def measure(label, command):
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        sys.exit(f"{label} failed")
    print(f"{label:<36}{time.perf_counter() - started:7.2f} s {usage.ru_maxrss / 1024:6.0f} MB", flush=True)


def commands(count):
    with collection(files(cards(count))):
        measure(f"{count:,}: check, cold", [*CURATE, "check"])
        measure(f"{count:,}: check, warm", [*CURATE, "check"])
        measure(f"{count:,}: API, warm", API)
        measure(f"{count:,}: report, the first", [*CURATE, "report"])
        Path("0.md").write_text(FORMATS["md"](cards(min(count, 100), seed=1)), "utf-8")
        measure(f"{count:,}: check, one edit", [*CURATE, "check", "0.md"])
        for arguments in ("report", "entries", "export --format json", "baseline"):
            measure(f"{count:,}: {arguments}", [*CURATE, *arguments.split()])
        measure(f"{count:,}: check, with that baseline", [*CURATE, "check"])
        with Path("0.md").open("a", encoding="utf-8") as note:
            note.write("## Tide\n\nThe sea will recieve the water of the river.\n")
        measure(f"{count:,}: fix, one typo", [*CURATE, "fix"])


def formats(count):
    for suffix in FORMATS:
        with collection(files(cards(count), suffix=suffix)):
            measure(f"{count:,}: .{suffix}", [*CURATE, "check"])


def shapes(count):
    for name, make in SHAPES.items():
        with collection(make(count)):
            measure(f"{count:,}: {name}", [*CURATE, "check"])


def server(count):
    """Types an entry into a note of 20 kB among the others, and a row into a table of half as many rows."""
    note = FORMATS["md"](cards(100, seed=1))[:20_000].rpartition("## ")[0]
    typed = "It is definately $(a + b)^2 = a^2 + 2ab + b^2$ for all real numbers."
    with collection({**files(cards(count)), "note.md": note}):
        typing(f"{count:,}: server, a note", "note.md", f"{note}## Square of a sum\n\n", typed, "\n")
    first, rest = (FORMATS["tsv"](cards(count // 4, seed)) for seed in (1, 2))
    with collection({"table.tsv": first + rest, "0.md": note}):
        typing(f"{count // 2:,} rows: server, a table", "table.tsv", f"{first}Square of a sum\t", typed, f"\n{rest}")


def typing(label, name, before, typed, after):
    """A key at a time, with another note open. Now and then it pauses, so that a full check starts."""
    subprocess.run([*CURATE, "check"], stdout=subprocess.DEVNULL, check=False)
    started, times = time.perf_counter(), []
    with Client([Path.cwd()]) as editor:
        editor.open(name)
        print(f"{f'{label}, start':<36}{time.perf_counter() - started:7.2f} s", flush=True)
        editor.open("0.md")
        # The time that it takes to start typing.
        time.sleep(4)
        for length in range(1, len(typed) + 1):
            started = time.perf_counter()
            found = editor.type(name, before + typed[:length] + after)
            times.append((time.perf_counter() - started) * 1000)
            time.sleep(0.1 if length % 10 else 0.3 + length / 50)
    if not any("definately" in each["message"] for each in found):
        sys.exit("the server missed the typo")
    high = statistics.quantiles(times, n=20)[-1]
    spread = f"median; {high:.0f} at the 95th percentile, {max(times):.0f} at most"
    print(f"{f'{label}, keystroke':<36}{statistics.median(times):7.0f} ms {spread}", flush=True)


def watch(count):
    """From the saving of a note until the summary names its new stub."""
    with collection(files(cards(count))):
        subprocess.run([*CURATE, "report"], stdout=subprocess.DEVNULL, check=True)
        times, summary = [], Path("reports/summary.md")
        with subprocess.Popen([*CURATE, "report", "--watch"], stdout=subprocess.PIPE, text=True) as process:
            next(line for line in process.stdout if line.startswith("Watching"))
            for number in range(9):
                time.sleep(5)
                started, term = time.perf_counter(), f"Saved term {number}"
                with Path(f"{number}.md").open("a", encoding="utf-8") as note:
                    note.write(f"## {term}\n\ntbd\n\n")
                while term not in summary.read_text("utf-8"):
                    time.sleep(0.01)
                times.append(time.perf_counter() - started)
            process.terminate()
    print(f"{f'{count:,}: watch, a save':<36}{statistics.median(times):7.2f} s median; {max(times):.2f} at most")


def proofread(count):
    """Times `check` with and without a full record, which has a claim on every fiftieth entry."""
    with collection(files(cards(count))):
        record, asking = Path("curate-proofread.jsonl"), [*CURATE, "proofread", "--model", "m"]
        record.write_text('{"model": "m"}')
        measure(f"{count:,}: proofread --requests", [*asking, "--requests", ".in"])
        with Path(".out").open("w") as replies:
            for line in map(json.loads, Path(".in").read_bytes().splitlines()):
                entries = re.findall(r"⟦(\d+)⟧ .*\n(.{9,30})", line["body"]["messages"][-1]["content"])[::50]
                faults = [
                    {"entry": at, "quote": text, "family": "fact", "sure": True, "why": "No."} for at, text in entries
                ]
                body = {"choices": [{"message": {"content": json.dumps({"faults": faults})}}]}
                print(json.dumps({"custom_id": line["custom_id"], "response": {"body": body}}), file=replies)
        measure(f"{count:,}: proofread --responses", [*asking, "--responses", ".out"])
        rows = record.read_bytes()
        runs = {"cold": ["--no-cache"], "warm": [], "all, after an edit": [], "one edit": ["0.md"]}
        for name, arguments in runs.items():
            times = {b"": [], rows: []}
            for data in [*times] * 5:
                record.write_bytes(data)
                if name == "warm":
                    seconds([*CURATE, "check"])
                elif "edit" in name:
                    Path("0.md").write_text(Path("0.md").read_text("utf-8") + "More.\n", "utf-8")
                times[data].append(seconds([*CURATE, "check", *arguments]))
            without, with_record = map(statistics.median, times.values())
            label = f"{count:,}: check, {name}"
            print(f"{label:<36}{without:7.2f} s, and {with_record / without - 1:+.0%} with a record", flush=True)


def seconds(command):
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    return time.perf_counter() - started


SUITES = {suite.__name__: suite for suite in (commands, formats, shapes, server, watch, proofread)}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("suites", nargs="*", default=list(SUITES), help=", ".join(SUITES))
parser.add_argument("--entries", type=int, action="append", help="may repeat (default: 1000 and 10000)")
options = parser.parse_args()
for suite in options.suites:
    for count in options.entries or (1000, 10_000):
        SUITES[suite](count)
