"""Scores that three real model judges gave to 838 labelled drafts, as rows for `ek.measure`.

judge_scores.csv is a tally, with no text, of the results published with LLMBar: Zeng, Yu, Gao, Meng, Goyal and Chen,
"Evaluating Large Language Models at Evaluating Instruction Following", ICLR 2024 (github.com/princeton-nlp/LLMBar at
900616b, MIT licence). Its authors labelled one good and one bad output for each of 419 instructions. Each judge scored
each output alone, from 0 to 9, at temperature 0, in 2023.
"""

import csv
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from euleragent_kit.analysis.passing import names_from
from euleragent_kit.base.errors import KitError

CREDIT = (
    "Scores and labels: LLMBar (Zeng, Yu, Gao, Meng, Goyal and Chen, ICLR 2024; MIT licence). "
    "These are 2023 models, and three quarters of the pairs of drafts were chosen to mislead a judge."
)
JUDGES = {
    "gpt35": "gpt-3.5-turbo-0613",
    "gpt4": "GPT-4",
    "gpt4_prepared": "GPT-4, after writing its own criteria and reference answer",
}
SUBSETS = "all", "natural", "adversarial"  # 419, 100 and 319 pairs
SCORES = range(10)


@cache
def tally() -> tuple[dict[str, str], ...]:
    """The file's rows: `set`, `label`, each judge's score, and `count`."""
    with Path(__file__).with_name("judge_scores.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


def rows(
    judge: str | Mapping[str, str] = "gpt4",
    threshold: int | Mapping[str, int] = 8,
    subset: str = "all",
    routes: tuple[str, str] | Mapping[str, tuple[str, str]] = ("finalize", "revise"),
) -> list[dict[str, Any]]:
    """The verdicts of a judge that takes the first of `routes` for a score of `threshold` or more, else the second.

    The column is named `evaluate`. For other nodes, give a dict, such as {"first": "gpt4", "second": "gpt35"};
    `threshold` and `routes` may then be dicts by node too. A reply that was no score from 0 to 9 is a failure: None.
    """
    judges = dict(judge) if isinstance(judge, Mapping) else {"evaluate": judge}
    names_from("judge", list(judges.values()), JUDGES, "the judges")
    names_from("subset", [subset], SUBSETS, "the subsets")
    verdict_of = {node: _verdicts(_for(node, threshold), _for(node, routes)) for node in judges}
    counts: Counter[tuple[str | None, ...]] = Counter()
    for row in tally():
        if subset in ("all", row["set"]):
            verdicts = [verdict_of[node].get(row[name]) for node, name in judges.items()]
            counts[row["label"], *verdicts] += int(row["count"])
    titles = "label", *judges, "count"
    return [dict(zip(titles, (*cells, counts[cells]), strict=True)) for cells in sorted(counts, key=str)]


def _for(node: str, option: Any) -> Any:
    return option.get(node) if isinstance(option, Mapping) else option


def _verdicts(threshold: Any, routes: Any) -> dict[str, str]:
    if threshold not in SCORES:
        raise KitError(f"Each judge needs a threshold that is a whole number from 0 to 9, not {threshold!r}.")
    if not isinstance(routes, tuple | list) or len(routes) != 2:
        raise KitError(f'Each judge needs two routes, the pass first, such as ("finalize", "revise"), not {routes!r}.')
    return {str(score): routes[0] if score >= threshold else routes[1] for score in SCORES}
