import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from server.editing import EPOCH

from benchmarks.client import uri

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_neovim_with_the_documented_set_up(write, tmp_path_factory, ending):
    if not (neovim := os.environ.get("CURATE_TESTS_NVIM")):
        pytest.skip("set CURATE_TESTS_NVIM to the path of Neovim 0.11 or later")
    home, manual = tmp_path_factory.mktemp("home"), (HERE.parents[1] / "docs/editors.md").read_text("utf-8")
    (home / "init.lua").write_text(re.search(r"```lua\n(.*?)```", manual, re.DOTALL)[1])
    (home / "curate").write_text(f'#!/bin/sh\nexec "{sys.executable}" -P -m curate "$@"\n')
    (home / "curate").chmod(0o755)
    write({"curate.toml": "", "batch.md": EPOCH.replace("\n", ending), "epoch.md": EPOCH})
    own = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "STATE")}
    environment = {**os.environ, **own, "PATH": f"{home}{os.pathsep}{os.environ['PATH']}"}
    command = [neovim, "--headless", "-n", "-u", home / "init.lua", "-S", HERE / "neovim.lua"]
    result = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    assert result.returncode == 0, result.stderr.decode()
    assert json.loads(Path("seen.json").read_text("utf-8")) == {
        "opened": ["duplicate/exact Epoch"],
        "related": uri("epoch.md"),
        "distinct": [],
        "typed": ["spelling/typo definately", "spelling/typo seperately"],
        "corrected": ["spelling/typo seperately"],
        "added": [],
        "summed": ["formula/arithmetic 5"],
        "hover": "Wrong. `2 + 2` is 4, not 5.",
        "suppressed": [],
        "copied": ["duplicate/exact Batch"],
        "configured": [],
    }
    added = (
        "\n## Batch\n\nThe 👩‍🔬 🙂 set that is definitely used seperately.\n"
        "\n## Sum\n\nIn all 🙂 there are $2 + 2 = 5$ of them.\n\n<!-- curate: ignore formula/arithmetic -->\n"
    )
    assert Path("batch.md").read_bytes().decode() == (EPOCH + added).replace("\n", ending)
