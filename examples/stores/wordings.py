"""The ways in which area managers write a weekly trading note."""

from examples.writing import ByDirection

OPENING = (
    "{store} took {sales} in the week commencing {week}",
    "sales at {store} were {sales} in the week commencing {week}",
    "in the week of {week}, {store} recorded sales of {sales}",
    "{store}, in the {region} region, posted sales of {sales} for the week of {week}",
    "{store} ({region}) delivered sales of {sales} in the week commencing {week}",
)
TARGET_PHRASE: ByDirection = {
    "up": (
        ", {gap_share} above target",
        ", beating its target of {target}",
        ", {gap} ahead of its {target} target",
    ),
    "down": (
        ", {gap_share} below target",
        ", missing its target of {target}",
        ", {gap} short of its {target} target",
    ),
}
TARGET: ByDirection = {
    "up": (
        "the store beat its target of {target} by {gap_share}",
        "that was {gap} above the target of {target}",
        "it finished {gap_share} ahead of target",
    ),
    "down": (
        "the store missed its target of {target} by {gap_share}",
        "that was {gap} below the target of {target}",
        "it finished {gap_share} behind target",
    ),
}
TREND: ByDirection = {
    "up": (
        "sales rose {change} on the previous week",
        "sales were up {change} week on week",
        "takings increased from {old_sales} the week before",
        "sales grew by {step} compared with the previous week",
        "week on week, sales climbed {change}",
    ),
    "down": (
        "sales fell {change} on the previous week",
        "sales were down {change} week on week",
        "takings decreased from {old_sales} the week before",
        "sales dropped by {step} compared with the previous week",
        "week on week, sales slipped {change}",
    ),
}
FOOTFALL = (
    "footfall was {footfall} and conversion was {conversion}",
    "the store welcomed {footfall} visitors, with a conversion rate of {conversion}",
    "conversion stood at {conversion} on footfall of {footfall}",
)
FOOTFALL_TREND: ByDirection = {
    "up": (
        "footfall rose to {footfall} from {old_footfall}, and conversion was {conversion}",
        "footfall was up at {footfall}, with conversion at {conversion}",
    ),
    "down": (
        "footfall fell to {footfall} from {old_footfall}, and conversion was {conversion}",
        "footfall was down at {footfall}, with conversion at {conversion}",
    ),
    "level": ("footfall was unchanged at {footfall}, with conversion at {conversion}",),
}
CATEGORY = (
    "{category} was the best-selling category",
    "the strongest category was {category}",
    "{category} led the categories",
    "the top category was {category}",
)
COMPLAINTS = (
    "the store received {count} complaint{s}",
    "{count} complaint{s} {was} logged",
    "there {was} {count} customer complaint{s}",
)

# Stale claims: one week's holiday, one store's refit, and causes that no field records.
HOLIDAY = (
    "Easter trading brought families into the store",
    "opening hours were extended ahead of Easter",
)
REFIT = (
    "the refit continues to limit space on the ground floor",
    "part of the shop floor remains closed for the refit",
)
CAUSES: ByDirection = {
    "up": (
        ", helped by warm weather",
        " thanks to a local promotion",
        " as a rival shut its doors",
    ),
    "down": (" because of roadworks nearby", ", hit by heavy rain", " owing to staff shortages"),
}
