"""How a markets desk puts each idea. `{who}` is a short name, "the company" or "it"."""

from examples.writing import ByDirection

OPENING = (
    "{company} ({ticker}) reported {nth}-quarter {year} results on {date}",
    "{company} ({ticker}) released its results for the {nth} quarter of {year} on {date}",
    "on {date}, {company} ({ticker}) published its {quarter} {year} results",
    "{company} ({ticker}) announced results for {quarter} {year} on {date}",
    "{company}, which trades as {ticker}, posted its {nth}-quarter {year} results on {date}",
    "{quarter} {year} results from {company} ({ticker}) came out on {date}",
)
OPENING_ON_A_WEEKDAY = (
    "{company} ({ticker}) reported {nth}-quarter {year} results on {weekday}",
    "{company} ({ticker}) announced results for {quarter} {year} on {weekday}",
)
REVENUE: ByDirection = {
    "up": (
        "revenue rose {change} to {revenue}",
        "revenue rose to {revenue} from {prior} a year earlier",
        "revenue grew {change} year on year to {revenue}",
        "{who} posted revenue of {revenue}, up {change} from {prior} a year earlier",
        "sales climbed {change} to {revenue}, from {prior} a year ago",
        "{who} reported revenue of {revenue}, up from {prior} a year earlier",
        "quarterly revenue increased by {gap} to {revenue}",
    ),
    "down": (
        "revenue fell {change} to {revenue}",
        "revenue fell to {revenue} from {prior} a year earlier",
        "revenue declined {change} year on year to {revenue}",
        "{who} posted revenue of {revenue}, down {change} from {prior} a year earlier",
        "sales dropped {change} to {revenue}, from {prior} a year ago",
        "{who} reported revenue of {revenue}, down from {prior} a year earlier",
        "quarterly revenue decreased by {gap} to {revenue}",
    ),
    "level": (
        "revenue was unchanged at {revenue}",
        "revenue was flat year on year at {revenue}",
        "{who} posted revenue of {revenue}, unchanged from a year earlier",
        "sales held steady at {revenue}",
        "quarterly revenue was unchanged from a year earlier at {revenue}",
    ),
}
REVENUE_ALONE = (
    "revenue was {revenue}",
    "{who} posted revenue of {revenue}",
    "quarterly revenue came to {revenue}",
    "sales totaled {revenue}",
    "{who} reported revenue of {revenue}",
)
EPS: ByDirection = {
    "up": (
        "earnings of {eps} a share beat the consensus of {consensus}",
        "{who} earned {eps} a share, ahead of the {consensus} that analysts expected",
        "earnings per share came in at {eps}, beating estimates by {surprise}",
        "EPS of {eps} topped the consensus estimate of {consensus}",
        "{who} beat expectations with earnings of {eps} a share, against a forecast of {consensus}",
        "earnings per share were {eps}, above the {consensus} consensus",
    ),
    "down": (
        "earnings of {eps} a share missed the consensus of {consensus}",
        "{who} earned {eps} a share, short of the {consensus} that analysts expected",
        "earnings per share came in at {eps}, missing estimates by {surprise}",
        "EPS of {eps} trailed the consensus estimate of {consensus}",
        "{who} missed expectations with earnings of {eps} a share, against a forecast of "
        "{consensus}",
        "earnings per share were {eps}, below the {consensus} consensus",
    ),
    "level": (
        "earnings of {eps} a share matched the consensus",
        "{who} earned {eps} a share, in line with what analysts expected",
        "earnings per share came in at {eps}, matching estimates",
        "EPS of {eps} was in line with the consensus estimate",
        "{who} met expectations with earnings of {eps} a share",
    ),
}
EPS_ALONE = (
    "earnings were {eps} a share",
    "{who} earned {eps} a share",
    "earnings per share came in at {eps}",
    "EPS was {eps}",
    "earnings per share were {eps}",
)
MARGIN = (
    "the operating margin was {margin}",
    "the operating margin came in at {margin}",
    "{who} recorded an operating margin of {margin}",
    "the operating margin for the quarter stood at {margin}",
    "operating profit was {margin} of revenue",
)
ACQUISITIONS = (
    "{who} completed {count} acquisition{s} during the quarter",
    "{who} closed {count} acquisition{s} in the period",
    "{count} acquisition{s} {was} completed in the quarter",
    "{who} also made {count} acquisition{s}",
    "the quarter included {count} acquisition{s}",
)
RATING = (
    "{broker} rates the stock {rating}",
    "{broker} has {a} {rating} rating on the shares",
    "{broker} rates {short} {rating}",
    "{broker} has {a} {rating} rating on {short}",
    "{broker} carries {a} {rating} recommendation on the stock",
)
# These follow the broker as subject.
TARGET: ByDirection = {
    "up": (
        "raised its price target to {target} from {old}",
        "lifted its target price from {old} to {target}",
        "raised its price target by {step} to {target}",
        "increased its target to {target} from {old}",
        "set a price target of {target}, up from {old}",
    ),
    "down": (
        "cut its price target to {target} from {old}",
        "lowered its target price from {old} to {target}",
        "cut its price target by {step} to {target}",
        "reduced its target to {target} from {old}",
        "set a price target of {target}, down from {old}",
    ),
    "level": (
        "kept its price target at {target}",
        "left its target price unchanged at {target}",
        "maintained its {target} price target",
        "reiterated its target of {target}",
        "kept its {target} target",
    ),
}
TARGET_ALONE = ("has a price target of {target}", "puts its target price at {target}")

# No field records what follows. The causes go with a direction, yet no direction implies one.
CAUSES: ByDirection = {
    "up": (
        ", helped by strong demand in Asia",
        ", helped by strong demand in Asia",
        ", driven by new product launches",
        " on the back of price increases",
    ),
    "down": (
        ", hurt by currency headwinds",
        " amid supply chain disruption",
        " as customers delayed orders",
    ),
    "level": (" despite currency headwinds",),
}
ASIDES = (
    "Chief Executive {chief} said the results showed that the strategy was working",
    "Chief Executive {chief} told analysts that the order book remained healthy",
    "the board also approved a share buyback",
    "management reaffirmed its full-year guidance",
    "the shares were volatile in after-hours trading",
)
CHIEFS = ("Maren Okafor", "Tobias Lindgren", "Priya Raman", "Dominic Achterberg", "Celia Marchetti")
