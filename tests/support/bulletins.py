"""Model-written corpora of three kinds of real report.

Each kind gives a record, and the ways to put each of its sentences truly. A text takes one way for
each, and adds asides that no field holds.
"""

import datetime
import random

POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
TOWNS = ("Arlen", "Brisco", "Calder Bay", "Dunmore", "Eskdale", "Farrow", "Glenholt", "Iverly")
SERVICES = ("Payments API", "Search", "Dashboard", "Webhooks", "Login", "Storage", "Mail", "Sync")
SERVICES += ("Billing", "Maps", "Chat", "Forms")
MILE = 0.621371


def quake(chance):
    """Its figures are all worked out: other units, a compass point, a clock, bands."""
    magnitude = round(chance.uniform(2, 5.9), 1)
    time = datetime.datetime(2021, 1, 1) + datetime.timedelta(minutes=chance.randrange(10**6))
    return {
        "time": time.isoformat(),
        "magnitude": magnitude,
        "depth_km": round(chance.uniform(4, 60), 1),
        "town": chance.choice(TOWNS),
        "distance_km": round(chance.uniform(5, 120), 1),
        "azimuth_deg": chance.randrange(360),
        "felt": chance.choice([0, chance.randint(20, 900), chance.randint(20, 900)]),
        "status": chance.choice(["reviewed", "automatic"]),
    }


def quake_sentences(row):
    time = datetime.datetime.fromisoformat(row["time"])
    size = "minor" if row["magnitude"] < 4 else "light" if row["magnitude"] < 5 else "moderate"
    where = f"{round(row['distance_km'] * MILE)} miles {POINTS[round(row['azimuth_deg'] / 45) % 8]}"
    clock = f"{time.hour % 12 or 12}:{time:%M} {'a.m.' if time.hour < 12 else 'p.m.'}"
    rest = f"{where} of {row['town']} on {time:%A} at {clock}, the survey office said."
    depth = f"{row['depth_km'] * MILE:.1f} miles"
    checked = "has been reviewed" if row["status"] == "reviewed" else "may be revised"
    return [
        [f"A {size} magnitude {row['magnitude']} quake {v} {rest}" for v in ("struck", "occurred")],
        [f"The quake was {depth} deep.", f"It occurred at a depth of {depth}."],
        *[[f"{row['felt']} people reported feeling it."]] * bool(row["felt"]),
        [f"\n\nThis report {checked}."],
    ]


def outage(chance):
    """Its wording is fixed, and chosen by rules over several fields."""
    return {
        "service": chance.choice(SERVICES),
        "minutes": chance.randint(4, 300),
        "reads": chance.choice(["ok", "down"]),
        "writes": chance.choice(["ok", "down"]),
        "cause": chance.choice(["deploy", "capacity", "vendor"]),
        "data_loss": chance.choice(["yes", "no", "no", "no"]),
    }


def outage_sentences(row):
    state = {
        ("ok", "ok"): "was slow",
        ("ok", "down"): "refused changes",
        ("down", "ok"): "returned errors",
        ("down", "down"): "was unavailable",
    }[row["reads"], row["writes"]]
    causes = {"deploy": "a faulty release", "capacity": "heavy traffic", "vendor": "a supplier"}
    return [
        [f"{row['service']} {state} for {row['minutes']} minutes."],
        [f"{lead} {causes[row['cause']]}." for lead in ("It was caused by", "We traced it to")],
        ["Some data was lost." if row["data_loss"] == "yes" else "No data was lost."],
        ["We apologize for the disruption."],
    ]


ASIDES = {
    quake: ("Shelves rattled in a grocery store.", "Officials are inspecting a bridge."),
    outage: ("Our engineers restarted the hosts.", "A review is planned for Friday."),
}
SENTENCES = {quake: quake_sentences, outage: outage_sentences}


def bulletins(kind, count, seed=0):
    chance, rows = random.Random(seed), []
    for _ in range(count):
        row = kind(chance)
        sentences = [chance.choice(ways) for ways in SENTENCES[kind](row)]
        sentences.insert(-1, chance.choice(["", "", "", *ASIDES[kind]]))
        rows.append(row | {"text": " ".join(filter(None, sentences)).replace(" \n", "\n")})
    return rows


def fire_stories(count):
    """Narratives that seldom state a field, and often a figure that only happens to match one."""
    chance, rows = random.Random(0), []
    things = ("barns", "sheds", "fences", "cars", "trees")
    for _ in range(count):
        row = {"town": chance.choice(TOWNS), "crews": chance.randint(2, 6)}
        row["acres"] = chance.randint(110, 990)
        story = [
            f"{chance.choice(['Wind', 'Heat', 'Lightning'])} drove the flames into a valley.",
            f"The fire destroyed {chance.randint(2, 6)} {chance.choice(things)}.",
            chance.choice(["A road was closed.", "Smoke reached a school.", "A farm was damaged."]),
            *[f"The fire burned {row['acres']} acres."] * (chance.random() < 0.25),
            *[f"A farm was damaged in {row['town']}."] * (chance.random() < 0.03),
            *[f"The fire was in {row['town']}."] * (chance.random() < 0.2),
        ]
        rows.append(row | {"text": " ".join(story)})
    return rows
