"""The transport against a real Ollama, serving a model that is far too small to proofread."""

import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from models import RECORD

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# A small context, so that a page is cut, and a short reply, so that it is quick.
MODELFILE = """FROM {folder}
TEMPLATE "<|im_start|>system
{{{{ .System }}}}<|im_end|>
<|im_start|>user
{{{{ .Prompt }}}}<|im_end|>
<|im_start|>assistant
"
PARAMETER num_ctx 2048
PARAMETER num_predict 120
PARAMETER seed 1
"""


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    if not (program := os.environ.get("CURATE_TESTS_OLLAMA")):
        pytest.skip("set CURATE_TESTS_OLLAMA to the ollama program; the model is a download of 270 MB")
    hub, home = pytest.importorskip("huggingface_hub"), tmp_path_factory.mktemp("ollama")
    folder = hub.snapshot_download(MODEL, local_dir=home / "model", allow_patterns=["*.json", "model.safetensors"])
    (home / "Modelfile").write_text(MODELFILE.format(folder=folder))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{free.getsockname()[1]}"
    variables = os.environ | {"OLLAMA_HOST": host, "HOME": str(home), "OLLAMA_NO_CLOUD": "1", "NO_PROXY": "127.0.0.1"}
    with subprocess.Popen(
        [program, "serve"], env=variables, stdout=subprocess.DEVNULL, stderr=subprocess.STDOUT
    ) as server:
        try:
            _wait_for(host)
            subprocess.run([program, "create", "small", "-f", home / "Modelfile"], env=variables, check=True)
            yield f"http://{host}/v1"
        finally:
            server.terminate()


def _wait_for(host):
    for _ in range(300):
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"http://{host}").close()
        except OSError:
            time.sleep(0.2)
    return pytest.fail("ollama did not start")


@pytest.fixture
def ask(ollama, write, curate, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", ollama)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    write({"a.md": "## Mills\n\n" + "".join(f"Mill {at} stood on the river.\n" for at in range(300))})
    return lambda *options: curate("proofread", "--yes", *options)


def test_a_small_model_fails_the_exam(ask):
    result = ask("--model", "small")
    assert (result.code, "small failed the exam" in result.err, RECORD.exists()) == (2, True, False)


def test_a_prompt_that_ollama_cuts_is_not_taken_as_read(ask):
    result = ask("--model", "small", "--force")
    assert (result.code, "1 request reached the model only in part" in result.err) == (2, True), result.err
    assert list(Path().iterdir()) == [Path("a.md")]


def test_a_model_that_is_not_there_is_named(ask):
    assert "answered 404 (model 'other' not found)" in ask("--model", "other").err
