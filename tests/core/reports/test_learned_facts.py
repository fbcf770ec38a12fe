"""Each kind of fact is learned from a small model-written corpus, and not from its shuffled texts.

The functions that write a corpus also give the answers for new records.
"""

import calendar
import csv
import random
import re
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from corpora import build_project, made_up_name

import nlg_core

ORDINALS = "- first second third fourth fifth sixth seventh eighth ninth tenth eleventh".split()  # noqa: SIM905
SERIES = 'period = "month"'
PEERS = 'period = "month"\nentity = "region"'


def month(number):
    return f"{2001 + number // 12}-{number % 12 + 1:02}"


def name_of(number):
    return calendar.month_name[number % 12 + 1]


def weekly(chance):
    """A lag of a year and a run. Only the table has the first year."""
    prices, rows, way = [], [], 1
    for week in range(190):
        way *= -1 if chance.random() < 0.3 or week % 8 == 0 else 1
        prices.append((prices[-1] if prices else 3000) + way * chance.randint(3, 90))
        day = date(2020, 1, 6) + timedelta(weeks=week)
        rows.append({"day": str(day), "price": f"{prices[-1] / 1000:.3f}"})
        if week > 52:
            run = next(n for n in range(1, 20) if (prices[-n - 1] - prices[-n - 2]) * way < 0)
            year = prices[-1] - prices[-53]
            rows[-1]["text"] = (
                f"Diesel {'rose' if way > 0 else 'fell'} to ${rows[-1]['price']}."
                + f" It was the {ORDINALS[run]} such week in a row." * (run > 1)
                + f" Drivers paid ${abs(year) / 1000:.3f} {'more' if year > 0 else 'less'}"
                + " than a year ago."
            )
    return rows


def monthly(chance):
    """Records, the last higher month, and a fiscal year."""
    values, rows = [], []
    for now in range(168):
        values.append(1000 + 12 * now + chance.randint(0, 150))
        ago = next((n for n, x in enumerate(values[-2::-1], 1) if x >= values[-1]), 0)
        text = f"Exports were {values[-1]:,} tonnes in {name_of(now)}."
        text += " That is a record." * (not ago and now >= 12)
        text += f" They were the highest since {name_of(now - ago)}." * (1 < ago < 12)
        text += f" The month counts towards fiscal {2001 + (now + 6) // 12}."
        rows.append({"month": month(now), "exports": values[-1], "text": text})
    return rows


def turns(chance):
    """The first move in so long, the last higher or lower month, and a moving average."""
    values, rows, way, moved = [4000], [], 1, {}
    for now in range(168):
        way *= -1 if chance.random() < 0.3 else 1
        values.append(values[-1] + 4 * way * chance.randint(2, 25))
        text = f"Output was {values[-1]:,} tonnes."
        if (ago := now - moved.get(way, now)) >= 4:
            text += f" That was the first {'rise' if way > 0 else 'fall'} in {ago} months."
        earlier = enumerate(values[-2:0:-1], 1)
        if (ago := next((n for n, x in earlier if way * x >= way * values[-1]), 0)) >= 6:
            end, then = "highest" if way > 0 else "lowest", now - ago
            text += f" It was the {end} reading since {name_of(then)} {month(then)[:4]}."
        if now > 3:
            text += f" The four-month average was {sum(values[-4:]) // 4:,}."
        moved[way] = now
        rows.append({"month": month(now), "output": values[-1], "text": text})
    return rows


def prices(chance):
    """One word compares with either of two periods, and "but" joins opposite moves."""
    values, rows = [], []
    for now in range(132):
        values.append(chance.choice([x for x in range(500, 900) if x not in values[-12:]]))
        rows.append({"month": month(now), "price": values[-1]})
        if now >= 12:
            gaps = [values[-1] - values[-1 - back] for back in (1, 12)]
            a, b = (f"${abs(gap)} {'more' if gap > 0 else 'less'} than" for gap in gaps)
            joint = "and" if gaps[0] * gaps[1] > 0 else "but"
            rows[-1]["text"] = f"Steel cost ${values[-1]}, {a} last month {joint} {b} a year ago."
    return rows


def regions(chance):
    rows = []
    for now in range(22):
        names = ("Arden", "Brill", "Corve", "Dene", "Esk")
        sales = dict(zip(names, chance.sample(range(200, 900), 5), strict=True))
        for region, own in sales.items():
            rank = sum(other >= own for other in sales.values())
            share = 100 * own / sum(sales.values())
            text = f"{region} sold {own} cars, or {share:.1f}% of the total. "
            text += (
                f"It was the {ORDINALS[rank]} largest region."
                if rank > 1
                else "No region sold more."
            )
            rows.append({"region": region, "month": month(now), "sales": own, "text": text})
    return rows


def matches(chance):
    rows = []
    for _ in range(110):
        home, away = made_up_name(chance), made_up_name(chance)
        a, b = chance.randint(0, 5), chance.randint(0, 5)
        text = f"{home} beat {away} {a}-{b}." if a > b else f"{away} beat {home} {b}-{a}."
        text = f"{home} drew with {away} {a}-{b}." if a == b else text
        rows.append(
            {"home_team": home, "away_team": away, "home_goals": a, "away_goals": b, "text": text}
        )
    return rows


def named(chance, count):
    return chance.sample(sorted({made_up_name(chance) for _ in range(30)}), count)


def portfolios(chance):
    rows = []
    for _ in range(90):
        size = chance.randint(5, 9)
        values, gains = chance.sample(range(100, 900), size), chance.sample(range(-89, 90, 2), size)
        shares = [
            {"name": name, "value": value, "gain": gain / 10}
            for name, value, gain in zip(named(chance, size), values, gains, strict=True)
        ]
        by_value = sorted(shares, key=lambda share: -share["value"])
        best = sorted(shares, key=lambda share: -share["gain"])
        text = (
            f"The largest holding was {by_value[0]['name']},"
            f" at {100 * max(values) / sum(values):.1f}% of the fund."
            f" The smallest holding was {by_value[-1]['name']}, worth ${min(values)}."
            f" The top performers were {best[0]['name']}, {best[1]['name']} and {best[2]['name']}."
            f" In all, {sum(gain > 0 for gain in gains)} of {size} holdings gained."
        )
        rows.append({"shares": shares, "text": text})
    return rows


def leagues(chance):
    rows = []
    for _ in range(80):
        points = sorted(chance.sample(range(20, 90), 8), reverse=True)
        table = [{"name": n, "points": p} for n, p in zip(named(chance, 8), points, strict=True)]
        above, own, below = table[(at := chance.randint(0, 5)) : at + 3]
        text = f"{own['name']} have {own['points']} points."
        text += f" The next club up is {above['name']}. The next club down is {below['name']}."
        rows.append({"club": own["name"], "table": table, "text": text})
    return rows


def appeals(chance):
    """Exact arithmetic, a hedge, a majority and a zone with summer time."""
    rows = []
    for _ in range(130):
        donors, raised = (
            chance.randint(3, 14),
            chance.randint(20, 90) * 1000 + chance.randint(1, 999),
        )
        packs, size, helpers = (
            chance.randint(11, 60),
            chance.randint(6, 48),
            2 * chance.randint(50, 400) + 1,
        )
        local = chance.randint(helpers // 5, helpers * 4 // 5)
        when = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(minutes=15 * chance.randint(0, 35000))
        there, lead = when.astimezone(ZoneInfo("America/Chicago")), made_up_name(chance)
        text = (
            f"{lead} and {donors - 1} others gave. The appeal raised over ${raised // 1000},000."
            f" It shipped {packs * size:,} meals. The appeal had {helpers} helpers."
            f" A {'majority' if 2 * local > helpers else 'minority'} of them, {local}, were local."
            f" It closed at {there:%-I:%M %p %Z on %B %-d}."
        )
        row = {"lead": lead, "donors": donors, "raised": raised, "packs": packs, "pack_size": size}
        row |= {"helpers": helpers, "local_helpers": local, "closed": f"{when:%Y-%m-%dT%H:%M:%SZ}"}
        rows.append(row | {"text": text})
    return rows


CORPORA = {
    weekly: 'records = "table.csv"\non = ["day"]\nperiod = "day"',
    monthly: SERIES,
    turns: SERIES,
    prices: f'records = "table.csv"\non = ["month"]\n{SERIES}',
    regions: PEERS,
    matches: "",
    portfolios: "",
    leagues: "",
    appeals: "",
}
NEW = 20


def without_text(row):
    return {name: value for name, value in row.items() if name != "text"}


def save_table(folder, rows):
    with (folder / "table.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(without_text(rows[0])))
        writer.writeheader()
        writer.writerows(map(without_text, rows))


def build(folder, rows, settings):
    if "records" in settings:
        save_table(folder, rows)
        key = next(iter(rows[0]))
        rows = [{key: row[key], "text": row["text"]} for row in rows if "text" in row]
    return build_project(folder, rows, settings)


@pytest.fixture(scope="module")
def projects(tmp_path_factory):
    built = {}

    def project(corpus):
        if corpus not in built:
            rows = corpus(random.Random(0))
            folder = build(tmp_path_factory.mktemp(corpus.__name__), rows[:-NEW], CORPORA[corpus])
            built[corpus] = folder, rows
        return built[corpus]

    return project


def sentences(text):
    """Without their subjects, which may be names or pronouns."""
    found = re.split(r"(?<=\.) ", text)
    return sorted(
        re.sub(r"^(It|They|That|The appeal|Exports|Arden|Brill|Corve|Dene|Esk) ", "", s)
        for s in found
    )


@pytest.mark.parametrize("corpus", CORPORA)
def test_new_records_get_what_their_writers_would_say(projects, corpus):
    folder, rows = projects(corpus)
    with nlg_core.Mill(folder) as mill:
        reports = list(mill.reports(map(without_text, rows[-NEW:])))
    assert [sentences(r.text) for r in reports] == [sentences(row["text"]) for row in rows[-NEW:]]


@pytest.mark.parametrize("corpus", CORPORA)
def test_texts_of_other_records_teach_no_fact(tmp_path, corpus):
    rows = corpus(random.Random(0))
    written = [row for row in rows if "text" in row]
    texts = random.Random(1).sample([row["text"] for row in written], len(written))
    for row, text in zip(written, texts, strict=True):
        row["text"] = text
    with nlg_core.Mill(build(tmp_path, rows, CORPORA[corpus])) as mill:
        usable = mill.sql("SELECT text, conditions FROM templates WHERE reason IS NULL")
    assert not [row for row in usable if re.search(r"\w\(|zone|hedge", str(list(row.values())))]


def test_a_run_reads_the_table_afresh_and_says_what_it_cannot_compare(projects):
    folder, rows = projects(weekly)
    with nlg_core.Mill(folder) as mill:
        report = mill.report(without_text(rows[-1]))
    assert report.status != "ok" and "no earlier value of price" in report.reason
    save_table(folder, rows)
    with nlg_core.Mill(folder) as mill:
        report = mill.report(without_text(rows[-1]), trace=True)
    save_table(folder, rows[:-NEW])
    assert (report.status, sentences(report.text)) == ("ok", sentences(rows[-1]["text"]))
    assert "difference(price, year_ago(price))" in [span["field"] for span in report.trace["spans"]]


def test_a_row_without_a_year_of_history_says_the_rest_and_why(projects):
    folder, _ = projects(prices)
    with nlg_core.Mill(folder) as mill:
        rows = [{"month": "2020-01", "price": 600}, {"month": "2020-02", "price": 650}]
        first, second = mill.reports(rows)
    assert (first.status, first.text) == ("partial", "Steel cost $600.")
    assert (second.status, second.text) == ("partial", "Steel cost $650, $50 more than last month.")
    assert "no value of price a year ago" in second.reason


def test_a_large_batch_is_written_as_a_small_one_is(projects, monkeypatch):
    for corpus in (weekly, monthly, regions, appeals):
        folder, rows = projects(corpus)
        with nlg_core.Mill(folder) as mill, monkeypatch.context() as patch:
            by_row = list(mill.reports(map(without_text, rows)))
            patch.setattr("nlg_core.reports.write.writer.BULK_ROWS", 1)
            assert list(mill.reports(map(without_text, rows))) == by_row


@pytest.mark.parametrize(
    ("change", "has", "lacks"),
    [
        ({"raised": 49_999}, "over $49,000", "$50,000"),
        ({"raised": 40_000}, "raised $40,000", "over"),
        ({"donors": 1}, "meals", "other"),
        ({"helpers": 400, "local_helpers": 200}, "400", "ority"),
    ],
)
def test_figures_at_an_edge_stay_true(projects, change, has, lacks):
    folder, rows = projects(appeals)
    with nlg_core.Mill(folder) as mill:
        text = mill.report(without_text(rows[-1]) | change).text
    assert has in text and lacks not in text


def survey(chance, count):
    """Varied prose, with figures and remarks that no field has."""
    values, rows = [55.0], []
    for now in range(count):
        step = chance.choice([-1, 1]) * chance.randint(3, 30) / 10
        values.append(round(values[-1] + step + (55 - values[-1]) / 60, 1))
        new, old, up = f"{values[-1]:.1f}", f"{values[-2]:.1f}", values[-1] > values[-2]
        verb = chance.choice(
            ["rose", "climbed", "increased"] if up else ["fell", "slipped", "declined"]
        )
        this, last = name_of(now), name_of(now - 1)
        text = chance.choice(
            [
                f"The index {verb} to {new} in {this} from {old} in {last}.",
                f"The index {verb} from {old} in {last} to {new} in {this}.",
                f"In {this}, the index {verb} to {new}, compared with {old} in {last}.",
                f"The index stood at {new} in {this},"
                f" {'up' if up else 'down'} from {old} in {last}.",
                f"After a reading of {old} in {last}, the index {verb} to {new} in {this}.",
            ]
        )
        text += chance.choice(
            [
                "",
                f" Some {chance.randint(20, 60)}% of firms reported delays.",
                f" Orders from {made_up_name(chance)} were weak.",
                f" The survey had {chance.randint(200, 400)} replies.",
            ]
        )
        rows.append({"month": month(now), "index": new, "text": text})
    return rows


def test_sixty_varied_texts_give_the_figure_its_direction_and_last_month(tmp_path):
    rows = survey(random.Random(0), 72)
    with nlg_core.Mill(build_project(tmp_path, rows[:60], SERIES)) as mill:
        reports = list(mill.reports(map(without_text, rows[60:])))
    for now, report in enumerate(reports, 60):
        new, old, text = rows[now]["index"], rows[now - 1]["index"], report.text
        assert f"{old} in {name_of(now - 1)}" in text and new in text and name_of(now) in text
        ways = (
            "rose|climbed|increased|up" if float(new) > float(old) else "fell|slipped|declined|down"
        )
        assert re.search(ways, text) and not re.search("firms|Orders|replies", text)


def test_no_slot_or_rule_uses_an_unrelated_column_and_a_name_need_not_tell(tmp_path):
    chance, rows = random.Random(0), []
    for _ in range(100):
        noise = {
            f"{made_up_name(random.Random(n)).lower()}_{chr(97 + n % 26)}": chance.randint(0, 9)
            for n in range(150)
        }
        sales, aim = chance.sample(range(4000, 9000), 2)
        text = f"The shop took £{sales:,}, which was £{abs(sales - aim):,}"
        text += f" {'above' if sales > aim else 'below'} plan."
        text += f" The manager hired {chance.randint(2, 9)} people." + chance.choice(
            ["", " It rained."]
        )
        rows.append(noise | {"sales": sales, "bar": aim, "text": text})
    with nlg_core.Mill(build_project(tmp_path, rows[:-NEW])) as mill:
        usable = str(mill.sql("SELECT text, conditions FROM templates WHERE reason IS NULL"))
        texts = [report.text for report in mill.reports(map(without_text, rows[-NEW:]))]
    assert not [name for name in noise if name in usable]
    assert texts == [row["text"].partition(" The manager")[0] for row in rows[-NEW:]]


def test_no_unit_is_said_but_the_one_that_a_field_holds(tmp_path):
    chance, rows = random.Random(0), []
    for _ in range(60):
        firm, load, bill = made_up_name(chance), chance.randint(20, 900), chance.randint(100, 999)
        row = {"firm": firm, "load": load, "unit": "kg", "bill": bill, "currency": "USD"}
        rows.append(row | {"text": f"{firm} sent {load} kilograms. The bill was ${bill}."})
    new = without_text(rows[0])
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        same, euros, pounds = mill.reports([new, new | {"currency": "EUR"}, new | {"unit": "lb"}])
    assert (same.text, same.status) == (rows[0]["text"], "ok")
    assert "kilograms" in euros.text and "$" not in euros.text and euros.status == "partial"
    assert "$" in pounds.text and "kilograms" not in pounds.text


def test_a_figure_in_the_wording_keeps_to_the_range_that_it_was_written_for(tmp_path):
    chance, rows = random.Random(0), []
    for _ in range(90):
        firm, staff = made_up_name(chance), chance.randint(10, 39)
        desks = ("17", "5", "80")[staff // 10 - 1]
        text = f"{firm} has {staff} staff and gets {desks} badges."
        rows.append({"firm": firm, "staff": staff, "text": text})
    with nlg_core.Mill(build_project(tmp_path, rows)) as mill:
        few, some, many = mill.reports({"firm": "Acme", "staff": n} for n in (4, 15, 60))
    assert "17 badges" in some.text and "badges" not in few.text + many.text
