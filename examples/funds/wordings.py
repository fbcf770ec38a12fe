"""The house style of the commentaries."""

from examples.writing import ByDirection

RETURN: ByDirection = {
    "up": (
        "the {name} rose {move} in {month}",
        "the {name} gained {move} in {month}",
        "in {month}, the {name} rose by {move}",
        "the {name} returned {gain} in {month}",
    ),
    "down": (
        "the {name} fell {move} in {month}",
        "the {name} lost {move} in {month}",
        "in {month}, the {name} fell by {move}",
        "the {name} returned {gain} in {month}",
    ),
    "level": ("the {name} was flat in {month}, returning {gain}",),
}
BENCHMARK: ByDirection = {
    "up": (
        "it outperformed the {benchmark}, which returned {index}",
        "it finished {lead} percentage points ahead of the {benchmark}, which returned {index}",
        "that was ahead of the {benchmark}, which returned {index}",
        "the {benchmark} returned {index}, so the fund outperformed by {lead} percentage points",
    ),
    "down": (
        "it underperformed the {benchmark}, which returned {index}",
        "it finished {lead} percentage points behind the {benchmark}, which returned {index}",
        "that was behind the {benchmark}, which returned {index}",
        "the {benchmark} returned {index}, so the fund underperformed by {lead} percentage points",
    ),
}
SIZE: ByDirection = {
    "up": (
        "net assets grew to {size} from {old_size} a month earlier",
        "net assets ended the month at {size}, up from {old_size}",
        "net assets increased from {old_size} to {size}",
    ),
    "down": (
        "net assets shrank to {size} from {old_size} a month earlier",
        "net assets ended the month at {size}, down from {old_size}",
        "net assets decreased from {old_size} to {size}",
    ),
}
SIZE_ALONE = ("net assets ended the month at {size}", "net assets stood at {size}")
SECTOR = (
    "the largest sector was {sector}, at {sector_weight} of the portfolio",
    "the fund's biggest sector exposure was {sector}, at {sector_weight}",
    "we held {sector_weight} of the portfolio in {sector}, our largest sector",
)
CASH: ByDirection = {
    "up": (
        "cash rose to {cash} from {old_cash} the month before",
        "we raised cash from {old_cash} to {cash}",
        "the cash weighting was {cash}, up from {old_cash} a month earlier",
    ),
    "down": (
        "cash fell to {cash} from {old_cash} the month before",
        "we reduced cash from {old_cash} to {cash}",
        "the cash weighting was {cash}, down from {old_cash} a month earlier",
    ),
    "level": ("cash was unchanged at {cash}", "we kept cash at {cash}"),
}
CASH_ALONE = ("cash stood at {cash}", "the cash weighting was {cash}")
NEW_POSITIONS = (
    "we opened {count} new position{s} during the month",
    "we added {count} new position{s}",
    "{count} new position{s} {was} added to the portfolio",
)
HOLDINGS = (
    "the largest holdings at the end of the month were {all}",
    "the fund's top holdings were {all}",
    "{first} was the largest holding, at {first_weight}, followed by {others}",
)
DISCLAIMER = (
    "Past performance is not a guide to future returns. The value of investments can go down as "
    "well as up, and you may get back less than you invested. This commentary is not investment "
    "advice."
)

# Stale claims: true of one fund, one month or one year, and recorded in no field.
MANAGER = (
    "lead manager Imogen Thackeray continues to favour dependable dividend payers",
    "Imogen Thackeray, who manages the fund, met several company boards during the month",
)
EVENT = (
    "markets were shaken by the Valdoria port strike",
    "the Valdoria port strike dominated trading for much of the month",
)
HOUSE_VIEW = "our central case for 2024 remains a soft landing"
