"""Records and rigs `random`, however it was imported.

Every draw is a pick from a population, a shuffle or a real number. Left alone, it has the very outcome that
Python would give it, so a program that seeds the generator itself gets the sequence that it expects.
"""

import random
import sys

from .stand_ins.after_import import after_import
from .tracer import pause_tracing
from .values import INTEGERS, PLAIN, PYTHON2, attributes, describe

# Draws past this many in a run are left to the seed: no game needs them, and a simulation must stay fast.
MAX_DRAWS = 3000
MAX_UNREPORTED = 200  # more could make a message too long for the grader
MAX_POPULATION = 1000
MIN_INDEXED_LENGTH = 4
MAX_INDEXED_LISTS = 4

Generator = random.Random
HOOKED = ("seed", "random", "uniform", "getrandbits", "randrange", "randint", "choice", "choices", "sample", "shuffle")
ORIGINAL = {name: getattr(Generator, name) for name in HOOKED if hasattr(Generator, name)}
_seed_shared = super(Generator, random._inst).seed  # all that `random.seed` does with a whole number


class RandomHooks(object):
    """Replaces the functions of `random`. Each `_name` method handles the function of that name."""

    def __init__(self, frames, consult, report):
        self.unreported = []
        self.rigged = {}
        self.max_consulted = 0  # the grader is asked about this many draws, and told of the others
        self.watching_variables = False
        self._frames = frames
        self._consult = consult
        self._report = report
        self._count = 0
        self._seeds = 0
        self._inside = False

    def install(self):
        for name in ORIGINAL:
            setattr(Generator, name, self._hook(name))
            setattr(random, name, getattr(random._inst, name))
        random.SystemRandom = type("SystemRandom", (Generator,), {})
        if not PYTHON2:
            after_import("secrets", self._hook_secrets)

    def _hook_secrets(self, secrets):
        secrets.SystemRandom, secrets.choice = random.SystemRandom, random.choice
        secrets.randbelow, secrets.randbits = random.randrange, random.getrandbits
        self._seeds -= 1  # its own generator took one, which it does not where it is loaded before the run

    def begin(self, seed):
        """Seed the generators for a run."""
        self._seeds = seed * 1000 + 1
        _seed_shared(self._seeds)

    def _hook(self, name):
        original = ORIGINAL[name]
        handler = getattr(self, "_" + name)

        def hook(generator, *args, **kwargs):
            if name == "seed":
                return handler(generator, *args, **kwargs)
            if self._inside or self._count >= MAX_DRAWS or not self._frames.owns(sys._getframe(1)):
                return original(generator, *args, **kwargs)
            self._inside, tracer = True, None
            try:
                # Drawing from an object of the program's own runs its methods, which must be traced.
                if type(generator) is Generator and PLAIN.issuperset(map(id, map(type, args))) and not kwargs:
                    tracer = pause_tracing()
                return handler(generator, *args, **kwargs)
            finally:
                self._inside = False
                if tracer:
                    sys.settrace(tracer)

        hook.__name__ = name
        return hook

    def _decide(self, function, kind, outcome, allows, population):
        """Report a draw, and let the grader change its outcome."""
        draw = dict(population, index=self._count, function=function, kind=kind, outcome=outcome)
        draw["stack"] = self._frames.stack()
        wanted = self.rigged.get(str(self._count))
        self._count += 1
        if self._count <= self.max_consulted:
            wanted = self._consult(draw)
        else:
            self.unreported.append(draw)
        if wanted is not None and allows(wanted):
            draw["outcome"] = wanted
        if len(self.unreported) >= MAX_UNREPORTED:
            draws, self.unreported = self.unreported, []
            self._report(draws=draws)
        return draw["outcome"]

    def _pick(self, function, position, size, population):
        def allows(wanted):
            return isinstance(wanted, INTEGERS) and 0 <= wanted < size

        population["size"] = size
        return self._decide(function, "pick", position, allows, population)

    def _pick_item(self, function, position, items):
        return self._pick(function, position, len(items), _population(items))

    def _pick_number(self, function, value, start, stop, step):
        size = -((start - stop) // step)
        population = {"start": start, "step": step}
        if self.watching_variables and start in (0, 1) and MIN_INDEXED_LENGTH <= size <= MAX_POPULATION:
            population["indexed"] = [
                _population(items)["items"] for items in _lists_near(self._frames.live()[-1], size)
            ]
        return start + step * self._pick(function, (value - start) // step, size, population)

    def _real(self, function, value, low, high):
        def allows(wanted):
            return isinstance(wanted, float) and low <= wanted <= high

        return self._decide(function, "real", value, allows, {"low": low, "high": high})

    def _reordered(self, function, order, items):
        def allows(wanted):
            return isinstance(wanted, list) and sorted(wanted) == sorted(order)

        if len(items) <= MAX_POPULATION:
            order = self._decide(function, "shuffle", order, allows, dict(_population(items), size=len(items)))
        return [items[position] for position in order]

    def _seed(self, generator, a=None, *args, **kwargs):
        if a is None:
            self._seeds += 1
            a = self._seeds
        return ORIGINAL["seed"](generator, a, *args, **kwargs)

    def _random(self, generator):
        return self._real("random", ORIGINAL["random"](generator), 0.0, 1.0)

    def _uniform(self, generator, a, b):
        return self._real("uniform", ORIGINAL["uniform"](generator, a, b), float(min(a, b)), float(max(a, b)))

    def _getrandbits(self, generator, k):
        value = ORIGINAL["getrandbits"](generator, k)
        return value if k > 60 else self._pick_number("getrandbits", value, 0, 2**k, 1)

    def _randint(self, generator, a, b):
        return self._pick_number("randint", ORIGINAL["randint"](generator, a, b), int(a), int(b) + 1, 1)

    def _randrange(self, generator, start, stop=None, step=None):
        value = ORIGINAL["randrange"](generator, start, stop, *(() if step is None else (step,)))
        start, stop = (0, start) if stop is None else (start, stop)
        return self._pick_number("randrange", value, int(start), int(stop), int(step or 1))

    def _choice(self, generator, seq):
        return seq[self._pick_item("choice", ORIGINAL["choice"](generator, _positions(seq)), seq)]

    def _choices(self, generator, population, weights=None, **options):
        positions = ORIGINAL["choices"](generator, _positions(population), weights, **options)
        if len(positions) > MAX_POPULATION:
            return [population[position] for position in positions]
        weights = list(weights) if isinstance(weights, (list, tuple)) else None
        possible = _positions(population) if weights is None else [at for at, each in enumerate(weights) if each]
        items = population if weights is None else [population[at] for at in possible]
        return [items[self._pick_item("choices", _index(possible, at), items)] for at in positions]

    def _sample(self, generator, population, k, **options):
        if options or not isinstance(population, (list, tuple, str, type(_positions("")))):
            if isinstance(population, (set, frozenset)) and sys.version_info < (3, 11) and not options:
                return self._sample(generator, tuple(population), k)
            return ORIGINAL["sample"](generator, population, k, **options)
        order = ORIGINAL["sample"](generator, _positions(population), k)
        if k == len(population) > 1:
            return self._reordered("sample", order, population)
        if len(population) > MAX_POPULATION:
            return [population[position] for position in order]
        left, chosen = list(_positions(population)), []
        for position in order:
            natural = left.index(position) if position in left else position % len(left)
            chosen.append(left.pop(self._pick_item("sample", natural, [population[at] for at in left])))
        return [population[position] for position in chosen]

    def _shuffle(self, generator, x, *args, **kwargs):
        order = list(_positions(x))
        ORIGINAL["shuffle"](generator, order, *args, **kwargs)
        if len(order) > 1:
            for position, item in enumerate(self._reordered("shuffle", order, [x[at] for at in _positions(x)])):
                x[position] = item


def _lists_near(frame, size):
    """The lists that a drawn number may be a position in, nearest first."""
    found = []
    for namespace in (frame.f_locals, frame.f_globals):
        values = [value for name, value in list(namespace.items()) if not str(name).startswith("__")]
        for value in values + [member for owner in values for _, member in attributes(owner)]:
            fits = isinstance(value, (list, tuple)) and abs(len(value) - size) <= 1 and len(value) <= MAX_POPULATION
            if fits and not any(value is other for other in found):
                found.append(value)
    return found[:MAX_INDEXED_LISTS]


def _positions(items):
    return (xrange if PYTHON2 else range)(len(items))  # noqa: F821


def _index(positions, position):
    return positions.index(position) if isinstance(positions, list) else position


def _population(items):
    """Describe what a draw picks from: its items, or a range that stands for them."""
    if isinstance(items, type(_positions(""))):
        return {"start": items[0], "step": items[1] - items[0] if len(items) > 1 else 1}
    if len(items) > MAX_POPULATION or isinstance(items, dict):
        return {"start": 0, "step": 1}
    return {"items": [describe(item, 40, 3) for item in items]}
