"""Programs to compare, and classes of them that are made without running anything."""

import random
from textwrap import indent

from playgrade.similarity.comparison import Comparison, Options
from review.classes import publish

SHOP = '''\
"""A shop."""
import random

STOCK = {"rope": 4, "lamp": 9}


def haggle(price: int, mood: int) -> int:
    offer: int = int(input("What will you pay? "))
    tries = 0
    while offer < price - mood and tries < 3:
        print(f"Only {offer}? You will recieve nothing for that.")
        tries += 1
        offer = int(input("Again: "))
    if tries == 3:
        return -1
    return max(offer, price // 2)


def visit(purse, bag):
    # the keeper is grumpy on odd days
    mood = random.randint(0, 2)
    for thing in sorted(STOCK):
        if input(f"Buy the {thing}? ").lower().startswith("y"):
            paid = haggle(STOCK[thing], mood)
            if paid < 0 or paid > purse:
                print("No sale.")
                continue
            purse -= paid
            bag.append(thing)
    return purse


def main():
    purse, bag = 20, []
    days_travelled = 1
    while purse > 3 and len(bag) < 4:
        purse = visit(purse, bag)
        days_travelled += 1
        if days_travelled % 3 == 0:
            purse += random.choice([1, 2, 5])
    print("You carry", ", ".join(bag), "after", days_travelled)
'''

# Other names, words, comments, layout and order, and the same program.
DISGUISED_SHOP = """\
from random import *
import random
GOODS = {'axe': 6,
         'map': 2}
def run():
  (gold, pack) = (30, [])
  d = 1
  while (gold > 3 and len(pack) < 4):   # keep going
    gold = market(gold, pack); d = d + 1
    if d % 3 == 0: gold += random.choice([1, 2, 5])
  print('Pack: ', ' and '.join(pack), 'day', d)
def market(gold, pack):
  '''One trip.'''
  sum = random.randint(0, 2)
  for g in sorted(GOODS):
    if input('Want a ' + g + '?').lower().startswith('j'):
      cost = bargain(GOODS[g],
                     sum)
      if cost < 0 or cost > gold:
        print('Too bad')
        continue
      gold = gold - cost
      pack.append(g)
  return gold
def bargain(p, m):
  bid = int(input('Bid: '))
  n = 0
  while bid < p - m and n < 3:
    print('I recieve ' + str(bid) + ' and laugh')
    n += 1
    bid = int(input('Bid: '))
  if n == 3:
    return -1
  return max(bid, p // 2)
"""


def independent(seed, functions=4):
    """A program of random arithmetic, which shares next to nothing with that of another seed."""
    chance = random.Random(seed)

    def term():
        return (
            f"{chance.choice('abc')} {chance.choice('+-*/%')} {chance.choice(['a', 'b', 'abs(c)', '2', 'min(a, b)'])}"
        )

    def step():
        assignment = f"{chance.choice('abc')} = {term()}\n"
        return chance.choice([assignment, f"if {term()} > c:\n    {assignment}", f"while {term()}:\n    {assignment}"])

    bodies = ("".join(step() for _ in range(6)) for _ in range(functions))
    return "".join(f"def part{number}(a, b, c):\n{indent(body, '    ')}" for number, body in enumerate(bodies))


def others(count):
    return {f"other{number}": independent(number) for number in range(count)}


def class_of(folder, programs, **options):
    """`programs` has a text, or a hand-in's files, for each id."""
    files = {id: each if isinstance(each, dict) else {"tip.py": each} for id, each in programs.items()}
    return publish(folder, list(programs), files=files, **options)


def pairs_in(folder, **options):
    comparison = Comparison(folder, Options(**options))
    ids = [program.result.id for program in comparison.programs]
    return {(ids[a], ids[b]): score for a, b, score in comparison.pairs}
