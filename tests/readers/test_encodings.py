from pathlib import Path

import pytest


@pytest.mark.parametrize(("word", "encoding"), [("кошка", "windows-1251"), ("ねこ", "Shift_JIS"), ("猫咪", "gbk")])
def test_a_guessed_encoding_is_named_and_the_config_can_give_another(word, encoding, write, curate):
    text = f"Term,Definition\ncat,{word}\nPost,We recieve it every day.\n"
    write({"deck.csv": text.encode(encoding)})
    for _ in ("cold", "warm"):
        assert "deck.csv is not UTF-8, and was read as" in curate("entries").err
    write({"curate.toml": f'encodings = {{ "*.csv" = "{encoding}" }}'})
    result = curate("entries", "--format", "json")
    assert (result.json["entries"][0]["body"], result.err) == (word, "")
    curate("fix")
    assert Path("deck.csv").read_bytes() == text.replace("recieve", "receive").encode(encoding)


def test_one_stray_byte_is_named(write, curate):
    write({"a.md": "## Größe\n\nIts size.\n".encode() + b"It\x92s a number.\n"})
    assert "a.md is not UTF-8" in curate("check").err


def test_an_unknown_encoding_is_refused(write, curate):
    write({"curate.toml": 'encodings = { "*" = "cp9999" }', "a.md": "## Tea\n\nLeaves in water.\n"})
    result = curate("check")
    assert (result.code, "unknown encoding 'cp9999'" in result.err) == (2, True)
