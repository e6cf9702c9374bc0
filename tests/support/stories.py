"""Invented reviews of an ice cream shop, in which known things happen."""

import datetime
import functools
import random
import tempfile
from pathlib import Path

from program import fire
from projects import write_rows

_folder = tempfile.TemporaryDirectory(prefix="fire-stories-")

GOOD = [
    "The texture is wonderfully creamy.",
    "Great flavor, and not too sweet.",
    "The chunks are generous.",
    "The price is fair for the quality.",
    "My kids love it.",
    "The packaging is convenient.",
    "It tastes delicious straight from the freezer.",
    "Best dessert I have had in years.",
]
BAD = [
    "The texture was icy.",
    "The flavor is bland.",
    "The price is too high.",
    "The packaging was flimsy.",
    "What a waste of money.",
    "I will not buy it again.",
    "Very disappointed.",
    "The chunks were stale.",
]
NEUTRAL = [
    "I bought it at the corner store on Friday.",
    "We had it after dinner.",
    "I picked up two pints this week.",
    "My sister told me about it.",
    "We ate it while watching a film.",
    "I keep one in the freezer.",
]

# Ways to name a thing with no word of opinion.
NAMINGS = [
    "They now use {}.",
    "Why is there {} in it?",
    "I saw {} on the label.",
    "Mine came with {} this time.",
    "It has {} now.",
]
THINGS = ["palm oil", "carob gum", "corn syrup", "dextrose", "soy lecithin", "rice starch"]


class Shop:
    """`texts` may give real reviews by their stars, to use in place of invented ones."""

    def __init__(self, seed=1, texts=None):
        self.texts = texts
        self.random = random.Random(seed)
        self.rows = []

    def stars(self, mean, deviation=0.7):
        return min(5, max(1, round(self.random.gauss(mean, deviation))))

    def review(self, item, month, rating, *said, **columns):
        """`month` counts from January 2023."""
        pick = self.random
        words = [pick.choice(GOOD if pick.random() < (rating - 1) / 4 else BAD) for _ in range(2)]
        words = [*dict.fromkeys(words), pick.choice(NEUTRAL), *said]
        if self.texts:
            words = [pick.choice(self.texts[rating]), *said]
        pick.shuffle(words)
        day = datetime.date(2023 + month // 12, month % 12 + 1, pick.randint(1, 28))
        self.rows.append(
            {
                "user": f"u{len(self.rows)}",
                "item": item,
                "rating": rating,
                "date": day.isoformat(),
                "text": " ".join(words),
                **columns,
            }
        )

    def naming(self, thing, chance):
        return [self.random.choice(NAMINGS).format(thing)] * (self.random.random() < chance)

    def steady(self, item, mean=4.2, months=range(6), each=10, **columns):
        for month in months:
            for _ in range(each):
                self.review(item, month, self.stars(mean), **columns)

    def falling(self, item, thing, before=4.2, after=3.2, start=0, chance=0.5, **columns):
        """Thirty reviews on each side of the month `start` + 3, from which some name `thing`."""
        self.steady(item, before, range(start, start + 3), **columns)
        for month in range(start + 3, start + 6):
            for _ in range(10):
                self.review(item, month, self.stars(after), *self.naming(thing, chance), **columns)

    def shuffle_dates(self):
        dates = [row["date"] for row in self.rows]
        self.random.shuffle(dates)
        for row, date in zip(self.rows, dates, strict=True):
            row["date"] = date


BRAND_STORY = [
    "Bring back the Skor bar!",
    "It is not the same without the Skor pieces.",
    "They took out the Skor bar and put in their own toffee.",
    "I loved this when it had real skor in it.",
    "Where did the Skor bars go?",
]


def replaced_ingredient(shop, item, **columns):
    """98 of its 158 bad reviews name a brand that is gone, and so do a few of its 70 good ones."""
    for number in range(158):
        said = [BRAND_STORY[number % len(BRAND_STORY)]] * (number < 98)
        shop.review(
            item, shop.random.randrange(24), shop.random.choice([1, 1, 2]), *said, **columns
        )
    for number in range(70):
        said = ["The new toffee is as good as the Skor bar was."] * (number < 12)
        shop.review(item, shop.random.randrange(24), shop.random.choice([4, 5]), *said, **columns)


def story_shop():
    shop = Shop()
    for number in range(16):
        brand = ["Alpine", "Borealis"][number % 2]
        shop.steady(f"plain{number}", 4.5 - number % 2 / 2, range(24), 2, brand=brand)
    replaced_ingredient(shop, "toffee", brand="Borealis")

    shop.steady("mocha", 6, range(12), 3, brand="Alpine")
    for month in range(12, 24):
        for _ in range(3):
            said = shop.naming("palm oil", 0.6)
            shop.review("mocha", month, shop.stars(2.3, 1), *said, brand="Alpine")

    for month in range(24):
        for _ in range(5):
            said = ["The lid is flimsy and cracked."] * (month >= 16 and shop.random.random() < 0.6)
            shop.review("mint", month, shop.stars(4.2), *said, brand="Alpine")
    return shop


def fitted(rows):
    folder = Path(tempfile.mkdtemp(dir=_folder.name))
    fire("fit", write_rows(folder / "reviews.csv", rows), "-o", folder / "shop.fire")
    return folder / "shop.fire"


@functools.cache
def story_project():
    return fitted(story_shop().rows)


def planted_changes(seed, changed, steady, chance=0.5, texts=None):
    """Items that move by one star, with a deviation of 0.7, among others that do not. Returns the
    shop and, for each changed item, the month and the thing that came with a fall."""
    shop, truth = Shop(seed, texts), {}
    for number in range(steady):
        shop.steady(
            f"steady{number}", shop.random.uniform(3.2, 4.5), range(number % 12, number % 12 + 6)
        )
    for number in range(changed):
        thing, start = THINGS[number % len(THINGS)], number % 12
        before = shop.random.uniform(3.6, 4.5)
        shop.falling(f"changed{number}", thing, before, before - 1, start, chance)
        truth[f"changed{number}"] = (start + 3, thing)
    return shop, truth


def is_found(changes, item, month, thing):
    """Whether the item changed within a month of the start of `month`, with `thing` first."""
    start = datetime.date(2023 + month // 12, month % 12 + 1, 1)
    return any(
        change["item"] == item
        and abs((datetime.date.fromisoformat(change["date"]) - start).days) <= 31
        and (not thing or thing in change["topics"][:1])
        for change in changes
    )
