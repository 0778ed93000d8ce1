"""What the rules may ask of the models of `--deep`. Each text or pair comes with the path of the file that has it."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Inference(NamedTuple):
    """How likely it is that one text entails the next, and that it contradicts it."""

    entails: float
    contradicts: float


class Models(Protocol):
    def vectors(self, texts: Mapping[str, str]) -> dict[str, bytes]:
        """Unit vectors of 16-bit floats."""

    def inferences(self, pairs: Mapping[tuple[str, ...], str]) -> dict[tuple[str, ...], Inference]: ...
