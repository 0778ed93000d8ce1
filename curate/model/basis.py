"""The kinds of evidence that a problem can rest on. How far each is trusted is measured, and no rule decides it."""

from enum import Enum


class Basis(Enum):
    """Each value completes the sentence "The finding rests on ..."."""

    TEXT = "the text itself"
    MARKUP = "how a formula is typed"
    BARE_FORMULA = "how a formula with no delimiters is typed"
    DEMAND = "what your own config asks for"
    COMMENT = "a comment that hides a heading"

    # What was taken for an entry.
    MARKED_ENTRY = "a card, a row or a term that its author marked as one"
    QUESTION = "a question on a page"
    INFERRED_ENTRY = "a line that looks like a term"
    PHRASE = "a line or a title that is longer than most terms"
    SECTION = "a heading of a page"
    DIVIDER = "a heading that runs straight on into the next, as a divider or an item of a plan may"
    LABEL = "a name that any page or card may use, such as `Examples`"
    PAGE = "a page with no headings"
    TITLE = "a title in front matter, with nothing under it"

    # What stands in place of an answer.
    MARKER = "words that promise an answer, such as `tbd` or `TODO`"
    STRAY_MARK = "a lone letter, dots, question marks or keyboard mash"
    DASH = "a dash, which may mean that there is none"
    BLANK_ITEM = "question marks in place of an item of a list"
    TASK = "an outliner's task"
    STANDING_REQUEST = "a request for an answer that stands under several terms"
    FILLER = "one sentence that answers most of a file, or many terms with each put in"
    SHARED_ANSWER = "one short answer that stands under several terms"
    BROKEN_SENTENCE = "a last word that cannot end a sentence"
    LOOSE_END = "a last comma or preposition, or a last paragraph that is only begun"
    OPEN_PROMISE = "a colon, or a lead-in, with nothing after it"

    # Where two entries on one subject stand.
    SYNONYMS = "two terms that a pack takes for one"
    ONE_LIST = "two entries under one heading, or in one deck"
    ONE_FILE = "two entries under different headings of a file"
    TWO_FILES = "entries in two files"
    TWO_FOLDERS = "entries in two folders, which may be two courses"
    TWO_PAGES = "two pages of one folder that are named alike"
    TWO_EXPORTS = "one set of notes in two formats or exports"

    # How two statements differ.
    ONE_WORD = "one sentence twice, but for a figure, a name, an opposite or a denial"
    ONE_FIGURE = "the only figure that each gives in some unit"
    KNOWN_ANSWER = "a known formula, which only one of the entries has"

    # How a formula is wrong.
    WORKED_SUM = "a sum of figures, and the figure that is given as its result"
    NAMED_SLIP = "a counterexample to a formula that a card or a definition names"
    LIKELY_SLIP = "one slip from a known formula that the page names"
    MISMATCH = "a difference from a known formula, which no one slip explains"

    # Words.
    KNOWN_TYPO = "a misspelling that is on record"
    RARE_WORD = "an unknown word that is one slip from a likely one"
    OWN_WORD = "an unknown word that the notes use three times or more"
    SMALL_WORD = "a small word, such as `the`"

    # What a model said.
    MODEL_PROVED = "a model's claim, which the formula engine confirms"
    MODEL_SURE = "a claim that a model is sure of"
    MODEL_UNSURE = "a claim that a model is not sure of, or that the formula engine disputes"

    @property
    def slug(self) -> str:
        return self.name.lower().replace("_", "-")
