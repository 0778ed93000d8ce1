import shlex
import shutil
import subprocess
import sys

import pytest


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("curate che", "check"),
        ("curate check --fail", "--fail-on"),
        ("curate check --fail-on w", "warning"),
        ("curate check les", "lesson.md"),
        ("curate completion z", "zsh"),
    ],
)
def test_bash_completes(line, expected, write, curate):
    write({"completion.bash": curate("completion", "bash").out, "lesson.md": ""})
    script = f"""
        source completion.bash
        COMP_LINE={shlex.quote(line)} COMP_POINT={len(line)} COMP_WORDS=({line}) COMP_CWORD={line.count(" ")}
        $(complete -p curate | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash", "--norc", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [expected]


@pytest.mark.parametrize("shell", ["zsh", "fish", "tcsh", "powershell"])
def test_other_shells_get_a_script(shell, curate):
    result = curate("completion", shell)
    assert result.code == 0
    assert "min-correctness" in result.out


def test_other_commands_do_not_import_the_library():
    program = "import sys; from curate.cli.main import parser; parser(); print('shtab' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
