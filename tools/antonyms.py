"""Writes `curate/text/data/antonyms.txt` from WordNet's database: `python tools/antonyms.py /usr/share/wordnet`."""

import re
import sys
from pathlib import Path

TARGET = Path(__file__).parents[1] / "curate/text/data/antonyms.txt"


def pairs(lines):
    """A line is `offset file type count word id ... count pointer offset type from-to ... | gloss`."""
    rows = [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]
    words = {row[0]: [re.sub(r"\(\w+\)", "", word) for word in row[4 : 4 + 2 * int(row[3], 16) : 2]] for row in rows}
    for row in rows:
        for at in (at for at, field in enumerate(row) if field == "!"):
            offset, _, ends = row[at + 1 : at + 4]
            yield words[row[0]][int(ends[:2], 16) - 1], words[offset][int(ends[2:], 16) - 1]


def main(folder):
    files = [Path(folder, f"data.{part}").read_text().splitlines() for part in ("adj", "adv", "verb", "noun")]
    notice = [f"# {line.strip().partition(' ')[2]}".strip() for line in files[0] if line.startswith(" ")]
    found = {" ".join(sorted(pair)) for lines in files for pair in pairs(lines)}
    plain = sorted(pair for pair in found if re.fullmatch("[a-z]{2,} [a-z]{2,}", pair))
    TARGET.write_text("\n".join(["# The one-word antonyms of WordNet 3.0.", "#", *notice, *plain, ""]))


if __name__ == "__main__":
    main(sys.argv[1])
