import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from curate.engine.files import storage
from curate.model.errors import CurateError


@pytest.fixture
def file(write):
    write({"a.md": "old"})
    return Path("a.md")


def assert_refused(file, reason):
    before = set(Path().iterdir())
    with pytest.raises(CurateError, match=reason):
        storage.write(file, b"new")
    assert (Path("a.md").read_text(), set(Path().iterdir())) == ("old", before)


@pytest.fixture
def foreign(file):
    """Only root can give a file away, but anyone can give it to another of their groups."""
    groups = set(os.getgroups()) - {file.stat().st_gid}
    if os.getuid() and not groups:
        pytest.skip("this user has one group")
    owner = (os.getuid(), min(groups)) if os.getuid() else (1234, 1235)
    os.chown(file, *owner)
    return owner


def test_the_owner_is_kept(file, foreign):
    os.utime(file, (0, 0))
    storage.write(file, b"new")
    status = file.stat()
    assert ((status.st_uid, status.st_gid), file.read_text(), status.st_mtime > 0) == (foreign, "new", True)


def test_an_owner_that_cannot_be_kept_is_refused(file, foreign, monkeypatch):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr(os, "chown", refuse)
    assert_refused(file, "would lose its owner")


def test_a_hard_link_is_not_parted(file):
    Path("b.md").hardlink_to(file)
    assert_refused(file, "hard link")
    assert file.samefile("b.md")


def test_a_pipe_is_not_replaced(file):
    os.mkfifo("pipe")
    assert_refused(Path("pipe"), "not a regular file")


def writing(before_replacing):
    script = "import os, pathlib; from curate.engine.files import storage; "
    script += f"storage.write(pathlib.Path('a.md'), b'new', lambda: {before_replacing})"
    return subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def names():
    return {path.name for path in Path().iterdir()}


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGHUP])
def test_a_write_is_finished_before_a_signal_ends_the_run(file, sent):
    with writing(f"os.kill(os.getpid(), {sent.value})") as run:
        assert (run.wait(), names(), file.read_text()) == (-sent, {"a.md"}, "new")


def test_the_next_write_in_the_folder_removes_what_a_killed_one_left(file, write):
    write({".a.md.123.tmp": "of another program"})
    with writing("os.kill(os.getpid(), 9)") as run:
        assert (run.wait(), len(names()), file.read_text()) == (-9, 3, "old")
    storage.write(Path("b.md"), b"new")
    assert names() == {"a.md", "b.md", ".a.md.123.tmp"}


def test_a_write_under_way_is_left_alone(file):
    with writing("input('ready')") as run:
        run.stdout.read(5)
        storage.write(Path("b.md"), b"new")
        run.communicate(b"\n")
    assert (run.returncode, file.read_text()) == (0, "new")
