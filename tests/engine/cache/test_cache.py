"""The cache and the workers may change how long a run takes, and nothing else."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from curate import api
from curate.analysis.pairs import conflicts
from curate.analysis.spelling import recorded
from curate.engine.cache import database as cache
from curate.engine.run import comparing, judging, workers
from curate.model.vocabulary import Vocabulary
from curate.report.page import texts

pytestmark = pytest.mark.slow

TERMS = ["Recall", "Softplus", "Stride", "Strides", "Epoch", "PCA", "Principal component analysis", "Tide", "Ore"]
BODIES = [
    "tbd",
    "TP / (TP + FN)",
    "TP / (TP - FN)",
    "$\\log(1 - e^x)$",
    "How far the filter moves across the input image at each step.",
    "How far the filter moves across the input image at each single step.",
    "We recieve [the data](data.bin) and a [[Tide]] table.",
    "It finds the directions of greatest variance in the data.",
    "See stride.",
    "Volunteers are wanted for this page.",
    "ask Sam <!-- curate: ignore stub -->",
    "The tide rises twice a day.",
    "The tide rises three times a day.",
]
PARTS = ["bolt", "plate", "lamp", "rail", "ring", "cover", "hatch", "winch", "chain", "valve", "strut", "cleat"]
NAMES = ["a.md", "b.md", "c/a.md", "c/d.md"]
SETTINGS = [
    'placeholders = ["ask Sam"]',
    'exclude = ["c/"]',
    'schema = { required = ["tags"] }',
    'words = ["recieve"]',
    "",
]
CONFIG = 'word-lists = ["words.list"]\npacks = ["pack.toml"]\n'
PACKS = [
    'subject = "sea"\nconcept = []\n',
    'subject = "sea"\n[[concept]]\nname = "tide"\nfacts = ["The tide rises twice a day."]\n',
]
CHECK = ("check", "--format", "json")


def note(chance, entries=4):
    return "".join(
        f"## {chance.choice(TERMS)}\n\n{chance.choice(BODIES)}\n\n" for _ in range(chance.randrange(entries))
    )


def change(chance, write):
    first, second = map(Path, chance.sample(NAMES, 2))
    chance.choice(
        [
            *[lambda: write({first: note(chance, 6)})] * 4,
            lambda: first.unlink(missing_ok=True),
            lambda: first.exists() and first.replace(second),
            lambda: write({"curate.toml": CONFIG + chance.choice(SETTINGS)}),
            lambda: write({"words.list": chance.choice(["", "recieve"])}),
            lambda: write({"pack.toml": chance.choice(PACKS)}),
            lambda: Path("data.bin").unlink() if Path("data.bin").exists() else write({"data.bin": ""}),
        ]
    )()


@pytest.fixture
def collection(write, tmp_path, monkeypatch):
    def make(seed):
        chance = random.Random(seed)
        write({"curate.toml": CONFIG, "words.list": "", "pack.toml": PACKS[0]})
        write({name: note(chance, 9) for name in NAMES})
        return chance

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    Path(".cache").mkdir()
    return make


def start(*arguments, **environment):
    command = [sys.executable, "-m", "curate", *CHECK, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | environment)


@pytest.mark.parametrize("seed", range(3))
def test_warm_equals_cold_whatever_changes(seed, collection, write, curate):
    chance = collection(seed)
    for _ in range(25):
        change(chance, write)
        paths = [name for name in chance.choices(NAMES, k=chance.random() < 0.2) if Path(name).exists()]
        cold = curate(*CHECK, *paths, "--no-cache")
        assert cold.code < 2 or cold.json["summary"]["entries"] == 0, cold.err
        assert curate(*CHECK, *paths) == curate(*CHECK, *paths) == cold


def about(name, findings):
    return [
        each | {"fingerprint": ""}
        for each in findings
        if name in (each["path"], *(other["path"] for other in each["related"] if "right" not in other["label"]))
    ]


@pytest.mark.parametrize("seed", range(12))
def test_one_file_gets_the_findings_that_the_whole_run_gives_it(seed, collection, check):
    collection(seed)
    whole = check({}, info=True)
    for name in (name for name in NAMES if Path(name).read_text()):
        assert about(name, check({}, name, info=True)) == about(name, whole)


@pytest.mark.parametrize("seed", range(4))
def test_so_does_one_that_shares_little_with_most_files(seed, check):
    """Such a file is checked with only its neighbours loaded, and a pattern may reach further than they do."""
    chance = random.Random(seed)
    terms = [f"{first} {last}" for first in ("Bow", "Stern", "Deck", "Mast", "Keel") for last in PARTS]
    bodies = ["A fitting that the yard supplies.", "One of the ship's lesser parts.", *BODIES[4:6], BODIES[9]]
    files = {
        f"{at}.md": "".join(f"## {term}\n\n{chance.choice(bodies)}\n\n" for term in chance.sample(terms, size))
        for at, size in enumerate([7, 5, *[1] * 30])
    }
    whole = check({**files, "curate.toml": ""}, info=True)
    assert any(each["rule"] == "stub/house" for each in whole)
    for name in list(files)[:8]:
        assert about(name, check({}, name, info=True)) == about(name, whole)


def test_workers_change_nothing(collection, write, curate, monkeypatch):
    collection(1)
    write({"bad.md": "a\0b", "half.json": '[{"term": "A \\ud800", "definition": "tbd"}]'})
    alone = curate(*CHECK, "--no-cache", "--jobs", "1")
    monkeypatch.setattr(workers, "_WORTH_SHARING", 0)
    monkeypatch.setattr(workers, "_BATCH", 1)
    monkeypatch.setattr(comparing, "_WORTH_SHARING", 2)
    monkeypatch.setattr(comparing, "_BATCH", 1)
    assert alone.code == 2
    assert curate(*CHECK, "--jobs", "3") == curate(*CHECK) == alone


TIDES = {f"{count}.md": f"## Spring tide\n\nIt recurs every {count} days.\n" for count in (14, 28)}


def test_pairs_are_compared_in_the_workers(write, curate, monkeypatch):
    real, parent = conflicts.contradiction, os.getpid()
    write(TIDES)
    monkeypatch.setattr(conflicts, "contradiction", lambda *said: real(*said) if os.getpid() != parent else None)
    assert "conflict/statement" not in curate(*CHECK, "--no-cache", "--jobs", "2").out
    monkeypatch.setattr(comparing, "_WORTH_SHARING", 1)
    assert ("conflict/statement" in curate(*CHECK, "--no-cache", "--jobs", "2").out) == (sys.platform == "linux")


def test_a_pair_is_compared_again_only_when_one_of_its_files_changes(collection, write, curate, monkeypatch):
    write(TIDES)
    assert "conflict/statement" in curate(*CHECK).out
    monkeypatch.setattr(conflicts, "contradiction", lambda *_: None)
    write({"ore.md": "Ore:: Rock that holds a metal.\n"})
    assert "conflict/statement" in curate(*CHECK).out
    write({"14.md": TIDES["14.md"] + "\n"})
    assert "conflict/statement" not in curate(*CHECK).out


def test_the_words_of_the_collection_follow_every_edit(collection, write):
    chance, reading = collection(4), api.load()
    for _ in range(30):
        change(chance, write)
        unsaved = {chance.choice(NAMES): note(chance, 6).encode()}
        reading = reading.edited(unsaved, rescan=chance.random() < 0.5)
        parts = [each.vocabulary for each in reading.analyses.values()]
        assert reading.analyses.vocabulary == Vocabulary().changed(parts, [])
        assert api.load().analyses.vocabulary == api.load(cache=False).analyses.vocabulary


def test_runs_at_once_with_any_hash_seed_agree(collection, curate):
    collection(2)
    runs = [start(PYTHONHASHSEED=str(seed)) for seed in range(3)]
    assert {run.communicate()[0] for run in runs} == {curate(*CHECK, "--no-cache").out} == {curate(*CHECK).out}


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"junk" * 500, lambda data: data[: len(data) // 2], lambda data: data.replace(b"holder", b"HOLDER")],
)
def test_a_damaged_cache_gives_the_right_result(damage, collection, write, curate):
    collection(3)
    write({"a.md": "## Ore\n\ntbd\n"})
    right = curate(*CHECK)
    file = Path(".cache/curate/results.db")
    file.write_bytes(damage(file.read_bytes()))
    assert curate(*CHECK) == curate(*CHECK) == right


def cached():
    file = Path(".cache/curate/results.db")
    return file.read_bytes()


@pytest.mark.parametrize("config", [{}, {"curate.toml": ""}])
@pytest.mark.parametrize("remove", [Path.unlink, lambda file: file.write_text("## Ore\n\nRock.\n")])
def test_a_deleted_note_leaves_the_cache_however_it_came_in(config, remove, write, curate, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    secret = "## Zanzibar\n\ntbd\n\n## Plans\n\n" + "We sail to Zanzibar. " * 2000
    write({**config, "notes/a.md": "## Tea\n\ntbd\n", "notes/b.md": secret})
    for folder, *paths in ([".", "."], [".", "notes"], [".", "notes/a.md", "notes/b.md"], ["notes"], ["notes", "b.md"]):
        os.chdir(tmp_path / folder)
        assert curate("check", *paths).code == 1
    os.chdir(tmp_path)
    before = cached()
    remove(Path("notes/b.md"))
    curate("check", "notes")
    assert (b"Zanzibar" in before, b"zanzibar" in cached().lower(), len(cached()) < len(before)) == (True, False, True)


@pytest.mark.parametrize(
    "change",
    [
        {"curate.toml": 'exclude = ["secret.md"]'},
        {"curate.toml": 'exclude = ["own/"]'},
        {"curate.toml": 'include = ["a.md"]'},
        {".gitignore": "own/"},
        {"own/secret.md": "version https://git-lfs.github.com/spec/v1"},
    ],
)
def test_a_note_that_is_no_longer_read_leaves_the_cache(change, collection, write, curate):
    write({"curate.toml": "", "a.md": "## Tea\n\ntbd\n", "own/secret.md": "## Zanzibar\n\ntbd\n"})
    curate("check")
    assert b"Zanzibar" in cached()
    write(change)
    curate("check")
    assert b"zanzibar" not in cached().lower()


def test_a_note_outside_the_paths_stays_in_the_cache(collection, write, curate):
    write({"a.md": "## Tea\n\ntbd\n", "b.md": "## Zanzibar\n\ntbd\n"})
    curate("check")
    curate("check", "a.md")
    assert b"Zanzibar" in cached()


@pytest.mark.parametrize("lock", ["EXCLUSIVE", "IMMEDIATE"])
def test_a_locked_cache_is_waited_for_once_and_named(lock, collection, write, curate, monkeypatch):
    def connect(*arguments, timeout=5, real=sqlite3.connect, **options):
        waits.append(timeout)
        return real(*arguments, timeout=0, **options)

    collection(3)
    curate(*CHECK)
    write({"a.md": "## Zanzibar\n\ntbd\n"})
    right, waits = curate(*CHECK, "--no-cache"), []
    with closing(sqlite3.connect(".cache/curate/results.db")) as other:
        other.execute(f"BEGIN {lock}")
        monkeypatch.setattr(sqlite3, "connect", connect)
        result = curate(*CHECK)
    assert (result.out, result.err.count("locked the cache"), sum(waits)) == (right.out, 1, 1)
    assert (curate(*CHECK), b"Zanzibar" in cached()) == (right, True)


def test_calls_from_two_folders_both_stay_warm(collection, curate, monkeypatch, tmp_path):
    def from_both():
        return [(os.chdir(tmp_path / folder), curate(*CHECK)) for folder in (".", "c")]

    collection(1)
    cold = from_both()
    monkeypatch.setattr(workers, "analysed", None)
    assert from_both() == cold


@pytest.mark.parametrize("cause", ["deleted", "old", "full"])
def test_another_collection_is_forgotten_in_time(cause, write, curate, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    write({"one/a.md": "## Zanzibar\n\ntbd\n", "two/a.md": "## Tea\n\ntbd\n", f".cache/curate/{'0f' * 16}.db": ""})
    curate("check", "one")
    curate("check", "two")
    assert b"Zanzibar" in cached()
    later = cache._today() + {"deleted": 1, "old": cache.MOST_DAYS + 1, "full": 0}[cause]
    monkeypatch.setattr(cache, "_today", lambda: later)
    if cause == "deleted":
        Path("one/a.md").unlink()
    elif cause == "full":
        monkeypatch.setattr(cache, "MOST_BYTES", 1000)
    curate("check", "two")
    assert b"Zanzibar" not in cached()


def test_a_cache_that_cannot_be_written_gives_the_right_result(collection, write, curate):
    collection(4)
    write({".cache/curate": "a file, where the folder should be"})
    assert curate(*CHECK) == curate(*CHECK, "--no-cache")


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers through /proc")
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_an_interrupt_leaves_no_worker_behind(sent, code, collection, write):
    chance = collection(5)
    write({f"{number}.md": note(chance, 3000) for number in range(20)})
    run, children = start("--jobs", "2"), []
    while len(children) < 2:
        assert run.poll() is None
        time.sleep(0.01)
        children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
    run.send_signal(sent)
    # The workers share the pipe, so it closes only when all of them have ended.
    assert (run.communicate(timeout=60)[0], run.returncode) == ("", code)


def test_a_warm_report_equals_a_cold_one(collection, write, curate):
    chance = collection(1)
    for _ in range(6):
        write({chance.choice(NAMES): note(chance, 9)})
        pages = []
        for arguments in ([], [], ["--no-cache"]):
            assert curate("report", *arguments).code == 0
            pages.append(Path("reports/index.html").read_text("utf-8"))
        assert len(set(pages)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere spelling has no process of its own")
@pytest.mark.parametrize("dies", [False, True])
def test_spelling_in_another_process_changes_nothing(dies, collection, write, curate, monkeypatch):
    parent = os.getpid()

    def recording(words, real=recorded.recorded):
        if os.getpid() != parent:
            Path(".forked").touch()
            if dies:
                os._exit(9)
        return real(words)

    collection(2)
    write({"e.md": "## Lock\n\nThe gates recieve the boat.\n"})
    alone = curate(*CHECK, "--no-cache", "--jobs", "1")
    monkeypatch.setattr(judging, "_WORTH_A_CORE", 0)
    monkeypatch.setattr(recorded, "_RECORDS", {})
    monkeypatch.setattr(recorded, "recorded", recording)
    assert curate(*CHECK, "--no-cache", "--jobs", "2") == alone
    assert "recieve" in alone.out and Path(".forked").exists()


def test_a_report_drawn_on_two_cores_is_the_same(collection, curate, monkeypatch):
    collection(3)
    monkeypatch.setattr(texts, "_WORTH_A_CORE", 1)
    pages = set()
    for jobs in "12":
        assert curate("report", "--no-cache", "--jobs", jobs).code == 0
        pages.add(Path("reports/index.html").read_text("utf-8"))
    assert len(pages) == 1
