"""Files that are nothing but cards: sides split by `---`, as Mochi has them."""

import re
from itertools import pairwise

from curate.model.entry import Entry
from curate.model.passage import Passage
from curate.readers.markup import prose, title
from curate.readers.records import entry_fields, with_clozes
from curate.text.terms import is_question

_RULE = re.compile(r"(?ms)^```.*?^```|^(-{3,}) *$")
_METADATA = re.compile(r"(?m)^(\w+): *([^\n]*)")
_HEADING = re.compile(r"(?m)^#{1,6} +\S")


def read(text: str) -> list[Entry]:
    return _split_by_rules(text) if text.count("\n---") > 1 else []


def _card(front: Passage, back: list[Passage], fields: dict[str, str]) -> Entry:
    answer = Passage.joined(back, "\n\n") if back else front.cut(len(front.text), len(front.text))
    return with_clozes(title(front), prose(answer), entry_fields(fields))


def _split_by_rules(text: str) -> list[Entry]:
    rules = [rule.span() for rule in _RULE.finditer(text) if rule[1]]
    blocks = [Passage.of(text, a[1], b[0]).stripped() for a, b in pairwise([(0, 0), *rules, (len(text), 0)])]
    starts = [at for at, block in enumerate(blocks) if re.match(r"(?:\w+:[^\n]*\n)*card_id:", block.text)]
    if starts:
        groups = (blocks[first:last] for first, last in pairwise([*starts, len(blocks)]))
        return [_card(sides[0], sides[1:], dict(_METADATA.findall(data.text))) for data, *sides in groups if sides]
    blocks = [block for block in blocks if block.text]
    asked = [is_question(block.text.partition("\n")[0]) for block in blocks]
    if _HEADING.search(text) or text.startswith("---") or len(blocks) < 3 or re.search(r"(?m)^\W*Q:|::", text):
        return []
    if (
        sum(asked[::2]) > 0.6 * len(asked[::2])
        and not any(asked[1::2])
        and "\n\n" not in "".join(block.text for block in blocks[::2])
    ):
        return [_card(front, blocks[2 * at + 1 : 2 * at + 2], {}) for at, front in enumerate(blocks[::2])]
    ends = [block.text.find("\n") for block in blocks]
    if sum(asked) > 0.6 * len(asked) and min(ends) > 0:
        return [
            _card(block.cut(0, end), [block.cut(end, len(block.text))], {})
            for block, end in zip(blocks, ends, strict=True)
        ]
    return []
