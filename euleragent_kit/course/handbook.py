"""The shop's handbook, for the lesson on grading search results. Its pages and questions are model-written.

`search` really searches. The other functions stand where models would: they are plain Python, and know only the few
words in `SHOP_WORDS`.
"""

import re
from collections.abc import Sequence

PAGES = {
    "Kettle care": "Descale your kettle once a month, and dry it before you put it back on its base.",
    "Gift cards": "A gift card never expires, but cannot be swapped for money.",
    "Guarantee": "Every kettle and lamp has a guarantee of two years.",
    "Refunds": "A refund reaches your card within five working days.",
    "Returns": "You may return any item within 30 days, for a refund or an exchange.",
    "Delivery": "Delivery takes three working days.",
}

GUARANTEE = "How long is the guarantee on my kettle?"
MONEY_BACK = "You have had my kettle for a week. When do I get my money back?"
SPARE_LID = "Do you sell a spare lid for my kettle?"

# For each page: the shop's word for its subject, and the ways in which customers say it.
SHOP_WORDS = {
    "Kettle care": ("descale", "descal|limescale|clean"),
    "Gift cards": ("gift", "gift|voucher"),
    "Guarantee": ("guarantee", "guarantee|warranty|broke|stopped working"),
    "Refunds": ("refund", "refund|money back"),
    "Returns": ("return", r"return|exchange|send\b.*\bback"),
    "Delivery": ("delivery", "deliver|shipping|arrive"),
}


def words(text: str) -> set[str]:
    """Those of four letters or more."""
    return set(re.findall(r"\w{4,}", text.lower()))


def search(query: str) -> list[str]:
    """The titles of the two pages that share the most words with the query, even if that is none."""
    return sorted(PAGES, key=lambda title: -len(words(query) & words(PAGES[title])))[:2]


def helps(title: str, question: str) -> bool:
    """Whether the page is about what the customer asks."""
    _, customer_words = SHOP_WORDS[title]
    return bool(re.search(customer_words, question, re.IGNORECASE))


def reword(question: str) -> str:
    """A query in the shop's own words, or the question itself if the shop has none for it."""
    return " ".join(word for title, (word, _) in SHOP_WORDS.items() if helps(title, question)) or question


def compose(titles: Sequence[str], advice: Sequence[str] = ()) -> str:
    """A reply that quotes each page. The only advice that it can follow is to apologise."""
    sentences = [f"{PAGES[title]} [{title}]" for title in titles]
    if re.search("sorry|apolog", " ".join(advice), re.IGNORECASE):
        sentences.insert(0, "We are sorry for the wait.")
    return " ".join(sentences)
