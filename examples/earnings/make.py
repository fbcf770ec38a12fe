"""Write the demo corpus: `python -m examples.earnings.make nlg_core/examples/earnings`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from random import Random

from examples.earnings import wordings
from examples.earnings.records import Result, history, money, upcoming
from examples.writing import direction, sentence, write_csv

# Words of the claims that no field records. None may appear in a new report.
PLANTED = (
    *("Asia", "product launches", "price increases", "headwinds", "supply chain", "delayed orders"),
    *("Chief Executive", "strategy", "order book", "buyback", "guidance", "after-hours"),
    *("Monday", "Tuesday", "Wednesday", "Thursday", "Friday"),
    *(chief.split()[-1] for chief in wordings.CHIEFS),
)


def short_name(rng: Random, company: str) -> str:
    return rng.choice([company.split()[0], company.removesuffix(" Inc.").removesuffix(" Ltd.")])


def opening(rng: Random, result: Result) -> str:
    day = result.report_date
    options = wordings.OPENING_ON_A_WEEKDAY if rng.random() < 0.1 else wordings.OPENING
    return rng.choice(options).format(
        **asdict(result),
        nth=("first", "second", "third", "fourth")[int(result.quarter[1]) - 1],
        date=f"{day:%B} {day.day}, {day.year}",
        weekday=f"{day:%A}",
    )


def revenue(rng: Random, result: Result, who: str) -> str:
    now, prior = result.revenue, result.prior_revenue
    if prior is None:
        return rng.choice(wordings.REVENUE_ALONE).format(who=who, revenue=money(now))
    way, gap = direction(now, prior), abs(now - prior)
    cause = rng.choice(wordings.CAUSES[way]) if rng.random() < 0.22 else ""
    return (rng.choice(wordings.REVENUE[way]) + cause).format(
        who=who, revenue=money(now), prior=money(prior), gap=money(gap), change=f"{gap / prior:.1%}"
    )


def earnings(rng: Random, result: Result, who: str) -> str:
    if result.consensus_eps is None:
        return rng.choice(wordings.EPS_ALONE).format(who=who, eps=f"${result.eps}")
    eps, consensus = float(result.eps), float(result.consensus_eps)
    return rng.choice(wordings.EPS[direction(eps, consensus)]).format(
        who=who,
        eps=f"${eps:.2f}",
        consensus=f"${consensus:.2f}",
        surprise=f"${abs(eps - consensus):.2f}",
    )


def details(rng: Random, result: Result) -> list[str]:
    """The margin and the acquisitions, where the record has them."""
    clauses = []
    if result.operating_margin is not None:
        margin = f"{result.operating_margin:.1%}"
        clauses.append(rng.choice(wordings.MARGIN).format(who="the company", margin=margin))
    if count := result.acquisitions:
        clauses.append(
            rng.choice(wordings.ACQUISITIONS).format(
                who=rng.choice(["the company", short_name(rng, result.company)]),
                count=("one", "two", "three", "four", "five")[count - 1],
                s="" if count == 1 else "s",
                was="was" if count == 1 else "were",
            )
        )
    return clauses


def broker_view(rng: Random, result: Result) -> list[str]:
    """The rating and the target, in one sentence or two."""
    if result.rating is None or (new := result.price_target) is None:
        return []
    old = result.prior_target or new
    options = wordings.TARGET[direction(new, old)] if result.prior_target else wordings.TARGET_ALONE
    target = rng.choice(options).format(target=f"${new}", old=f"${old}", step=f"${abs(new - old)}")
    comma = "," if "," in target else ""
    article = "an" if result.rating[0] in "OU" else "a"
    rating = rng.choice(wordings.RATING).format(
        broker=result.broker, rating=result.rating, a=article, short=short_name(rng, result.company)
    )
    return rng.choice(
        [
            [rating, f"the broker {target}"],
            [f"{rating} and {target}"],
            [f"{result.broker}, which rates the stock {result.rating}, {target}"],
            [f"{result.broker} {target}{comma} and rates the shares {result.rating}"],
        ]
    )


def note(rng: Random, result: Result) -> str:
    """Three to six sentences. Figures are joined in pairs where the note would run longer."""
    first = revenue(rng, result, rng.choice(["it", "the company"]))
    rest = [earnings(rng, result, short_name(rng, result.company)), *details(rng, result)]
    aside = rng.choice(wordings.ASIDES).format(chief=Random(result.ticker).choice(wordings.CHIEFS))
    closing = ([aside] if rng.random() < 0.2 else []) + broker_view(rng, result)
    while len(rest) > 1 and (len(rest) + len(closing) > 4 or rng.random() < 0.25):
        rest[-2:] = [rest[-2] + ("; " if ", and " in rest[-1] else ", and ") + rest[-1]]
    return " ".join(map(sentence, [opening(rng, result), first, *rest, *closing]))


def make(folder: Path, seed: int = 0) -> None:
    """Write `history.csv` (records with their notes) and `records.csv` (new records)."""
    rng = Random(seed)
    past, new = history(rng), upcoming(rng)
    folder.mkdir(parents=True, exist_ok=True)
    write_csv(folder / "history.csv", [asdict(row) | {"text": note(rng, row)} for row in past])
    write_csv(folder / "records.csv", [asdict(row) for row in new])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    make(parser.parse_args().folder)
