"""Describes the lines that a solution is written for, from the ways in which it takes them apart."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from playgrade.compare.inference.expressions import (
    CLOCK,
    DATE_FIELDS,
    any_letter,
    date_format,
    either,
    literal,
    optional,
    tamed,
    unwrapped,
    whole_numbers,
)
from playgrade.compare.inference.ranges import limits_of, part_range
from playgrade.compare.inference.uses import ORDERINGS, Uses

UNKNOWN_WORD = "cat"
MAX_CHOICES = 30
_SENTENCE = re.compile(r"(?i)\b(sentence|text|phrase|message|string|line|paragraph|words|something|anything|input)\b")
_WORD = re.compile(r"(?i)\b(word|name)\b")
_CHARACTER = re.compile(r"(?i)\b(letter|character)\b")
_DIGIT_TESTS = ("isdigit", "isdecimal", "isnumeric")
_SEARCHES = ("find", "rfind", "index", "rindex", "count", "replace")


class Form(NamedTuple):
    pattern: str
    description: str


@dataclass(frozen=True)
class Context:
    """What is known of a piece from outside it."""

    prompt: str
    takes: Callable[[str], bool] = lambda _: True  # whether the solution gets through a line without raising
    ignores_case: bool = False
    is_part: bool = False


def form_of(uses: Uses, context: Context) -> Form:
    """Return the form of a line, or of a part of one."""
    context = replace(context, ignores_case=context.ignores_case or uses.ignores_case)
    forms = [Form(date_format(each), f"a date or time, as {each}") for each in uses.texts("date")]
    patterns = (tamed(each) for each in uses.texts("pattern") if not _is_class(each))
    forms += [Form(each, "text that the solution's regular expression matches") for each in patterns if each]
    splits = [_split(uses, step, context) for step in uses.steps("split ")]
    forms = forms or splits
    if number := _number(uses, context):
        forms.append(number)
    if not forms:
        return _text(uses, context)
    words = [literal(each) for each in uses.texts("equals") if each]
    described = " or ".join(dict.fromkeys(form.description for form in forms))
    return Form(either([*(form.pattern for form in forms), *words]), described)


def spellings(text: str, *, ignores_case: bool) -> list[str]:
    return list(dict.fromkeys([text, text.lower(), text.capitalize(), text.upper()])) if ignores_case else [text]


def completed(choices: list[str]) -> list[str]:
    """Add the last of the four signs of arithmetic, which is often left to an `else`."""
    return list("+-*/") if len(choices) == 3 and set(choices) < set("+-*/") else choices


def is_free_text(uses: Uses) -> bool:
    """Whether the solution looks inside the text, and does not only compare the whole of it."""
    looks = ("letters", "startswith", "endswith", "holds", "pattern", "date", "isupper", "islower", *_SEARCHES)
    return uses.has(*looks) or bool(set(uses.steps()) - {"length"})


def _is_class(pattern: str) -> bool:
    """Whether an expression only looks for one kind of character."""
    return re.fullmatch(r"(\[[^\]]*\]|\\[dwsDWS])\+?", pattern) is not None


def _split(uses: Uses, step: str, context: Context) -> Form:
    separator, parts = step.removeprefix("split "), uses.within(step)
    inner = replace(context, is_part=True, takes=lambda _: True)
    lengths = [int(each) for each in parts.within("length").numbers("equals") if each > 1]
    indexes = parts.numbers("index")
    counts = parts.numbers("count") or lengths or ([max(indexes) + 1] if indexes and max(indexes) > 0 else [])
    joint, named = literal(separator), "spaces" if separator == " " else f'"{separator}"'
    places = [each for each in parts.steps() if each != "length"]
    final = parts.within("-1", *(str(count - 1) for count in counts))
    if separator != " " and -1 in indexes and not final.is_number:
        last = form_of(final, inner)
        ending = either([unwrapped(last.pattern), *[UNKNOWN_WORD] * bool(final.texts("equals"))])
        pattern = f"([a-z]{{2,6}}{joint}){{1,2}}({unwrapped(ending)})"
        return Form(pattern, f"a word or two, each before {named}, then {last.description}")
    if not counts or (len(places) > counts[-1] + 1 and not parts.has("count") and not lengths and len(indexes) > 3):
        each = parts.within(*places)
        if separator == " " and not each.is_number and not each.steps("split "):
            return _text(Uses(each.all | uses.all), context, is_split=True)
        item = form_of(each, inner)
        return Form(f"{item.pattern}({joint}{item.pattern}){{1,5}}", f"2 to 6 of {item.description}, between {named}")
    count = min(counts[-1], 12)
    pieces = [parts.within(str(at), *["-1"] * (at == count - 1)) for at in range(count)]
    if separator == ":" and count in (2, 3) and all(piece.is_number for piece in pieces):
        return Form(CLOCK + ":[0-5][0-9]" * (count - 2), "a time on the 24-hour clock")
    is_date = count == 3 and any(use.argument in (31, 32) for use in parts.all)
    year = Form(whole_numbers(*DATE_FIELDS["Y"]), "a year")
    forms = [
        year if is_date and piece.is_number and max(limits_of(piece), default=0) <= 1 else form_of(piece, inner)
        for piece in pieces
    ]
    patterns = [form.pattern for form in forms]
    if separator == " " and "," in uses.texts(*_SEARCHES) and count > 1 and not patterns[-2].endswith(","):
        patterns[-2] += ","
    return Form(joint.join(patterns), f"{count} parts between {named} ({'; '.join(f.description for f in forms)})")


def _number(uses: Uses, context: Context) -> Form | None:
    """Return the form of a number with any signs around it, such as a currency or a unit."""
    before, after = _affixes(uses)
    number = uses
    if not uses.is_number:
        slices = [step for step in uses.steps("slice ") if uses.within(step).is_number]
        if not slices and not uses.letters.is_number:
            return None
        if len(slices) != 1 or not re.fullmatch(r"slice (\d:|0:-\d)", slices[0]):
            return _digits(uses, slices)
        number, signs = uses.within(slices[0]), uses.letters.texts("equals")
        cases = [each for sign in signs for each in spellings(sign, ignores_case=uses.letters.ignores_case)]
        before, after = (before or cases or ["$"], after) if slices[0][-1] == ":" else (before, after or cases or ["%"])
    if (base := max(number.numbers("int"), default=10)) != 10:
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[: base or 10]
        return Form(f"[{digits[1:]}][{digits}]{{0,5}}", f"a number in base {base}")
    least, greatest = part_range(number)
    is_money = number.has("float") and any(map(_is_currency, before))
    pattern = whole_numbers(least, greatest) + r"\.[0-9]{2}" * is_money
    described = f"{'an amount' if is_money else 'a whole number'} from {least} to {greatest}"
    if number.has("divisor") and not is_money and max(limits_of(number), default=0) <= 1:
        # Awkward quotients fall between a handout's cases, where right programs round differently.
        pattern, described = "([0-9]|10|100)", "a whole number from 0 to 10, or 100"
    for signs, where in ((before, "after"), (after, "before")):
        if signs:
            sign = either(
                literal(each) for sign in signs for each in spellings(sign, ignores_case=context.ignores_case)
            )
            pattern = sign + pattern if where == "after" else pattern + sign
            described += f" {where} " + " or ".join(f'"{each}"' for each in signs)
    return Form(pattern, described)


def is_bare_number(uses: Uses) -> bool:
    has_signs = any(_affixes(uses)) or uses.steps("split ") or uses.has("pattern", "date")
    return uses.is_number and not has_signs and max(uses.numbers("int"), default=10) == 10


def _digits(uses: Uses, slices: list[str]) -> Form | None:
    """Return the form of a number that is read digit by digit. Text that only holds some digits has none."""
    if uses.letters.has(*_DIGIT_TESTS, "isalpha"):
        return None
    ends = [int(end) for step in slices if (end := step.rpartition(":")[2]).isdigit()]
    lengths = [int(each) for each in uses.within("length").numbers("equals") if 0 < each < 40]
    if uses.letters.texts("equals") == ["0", "1"]:
        return Form("1[01]{0,7}", "binary digits")
    if lengths or len(ends) > 1:
        return Form(either(f"[1-9][0-9]{{{each - 1}}}" for each in lengths or [max(ends)]), "a row of digits")
    return Form("[1-9][0-9]{0,5}", "a whole number of up to 6 digits")


def _affixes(uses: Uses) -> tuple[list[str], list[str]]:
    def signs(*names: str) -> list[str]:
        found = (each.strip() if "strip" in names[0] else each for each in uses.texts(*names))
        return [each for each in found if each.strip(" +-.") and not each.isdigit()]

    anywhere = [*signs("strip"), *signs("replace")]
    before = [*signs("lstrip"), *signs("removeprefix", "startswith"), *filter(_is_currency, anywhere)]
    after = [*signs("rstrip"), *signs("removesuffix", "endswith"), *(each for each in anywhere if each not in before)]
    # A comma that is taken out of an amount separates its thousands.
    return list(dict.fromkeys(before)), list(dict.fromkeys(each for each in after if each != "," or not before))


def _is_currency(text: str) -> bool:
    return any(unicodedata.category(letter) == "Sc" for letter in text)


def _text(uses: Uses, context: Context, *, is_split: bool = False) -> Form:
    """Return the form of text that is not taken apart at separators."""

    def any_of(texts: list[str]) -> list[str]:
        cased = (spellings(text, ignores_case=context.ignores_case) for text in texts[:MAX_CHOICES] if text)
        return [literal(each) for some in cased for each in (some if len(texts) < 4 else [some[0], some[-1]])]

    choices, starts, ends = uses.texts("equals"), uses.texts("startswith"), uses.texts("endswith")
    if any(choices) and not is_free_text(uses) and not is_split:
        choices = completed(choices)
        return Form(either(any_of(choices)), "one of " + ", ".join(f'"{each}"' for each in choices[:MAX_CHOICES]))
    if starts and not is_split:
        word = either([*(each + "[a-z]{1,4}" * (len(each) == 1) for each in any_of(starts)), "[a-z]{2,6}"])
        pattern = f"{word}([a-z]{{1,4}})?" + optional(f" {word}")
        return Form(pattern, "a word or two, which may start with " + " or ".join(f'"{each}"' for each in starts))
    if ends and not is_split:
        marks = {each[0] for each in ends if each and not each[0].isalnum()}
        end = either([*any_of(ends), *(literal(mark + UNKNOWN_WORD) for mark in sorted(marks))])
        return Form(f"[a-z]{{2,6}}({end.strip('()') if end[0] == '(' else end}){{0,2}}", "a word and its ending")
    held = [
        literal(each) for each in uses.texts(*_SEARCHES) if each.strip() and not (len(each) == 1 and each.isalnum())
    ]
    held += [each for each in map(tamed, uses.texts("holds")) if each and not _is_class(each)]
    if words := [each for each in held if each.isalpha()][:3]:
        word = either(each for text in words for each in spellings(text, ignores_case=context.ignores_case))
        marked = [f"{word}[,.?]"] * any(r"\b" in each for each in uses.texts("holds"))
        held = [*(each for each in held if each not in words), word, f"[a-z]{{0,2}}{word}[a-z]{{0,2}}", *marked]
    return _words(uses, context, [*held, *any_of(choices), *any_of([*starts, *ends])], is_split=is_split)


def _words(uses: Uses, context: Context, held: list[str], *, is_split: bool) -> Form:
    """Return words made of the kinds of character that the solution has thought about."""
    letters, prompt, takes = uses.letters, context.prompt, context.takes
    tests = Uses(uses.all | letters.all)
    named = "".join(
        [*letters.texts("equals", *ORDERINGS), *(each for each in uses.texts(*_SEARCHES) if len(each) == 1)]
    )
    classes = "".join(filter(_is_class, uses.texts("pattern", "holds")))
    if named.strip() and not takes("quiz") and not takes("QUIZ") and takes(named[0]):
        return Form(f"[{any_letter(named)}]{{1,6}}", f'up to 6 of the characters "{"".join(sorted(set(named)))}"')
    if _CHARACTER.search(prompt) and not _SENTENCE.search(prompt) and not is_split and not uses.has("letters"):
        return Form("[A-Za-z]" if context.ignores_case else "[a-z]", "a letter")
    asks_sentence = bool(_SENTENCE.search(prompt)) or not any(map(str.isalpha, prompt))
    sorts = tests.has("isalpha", "isalnum", "isspace", *_DIGIT_TESTS) or bool(classes)
    filters = bool(named.strip()) and not _WORD.search(prompt)
    lengths = [int(each) for each in limits_of(uses.within("length")) if 1 < each < 60]
    has_spaces = is_split or " " in named or (not context.is_part and not lengths and (asks_sentence or filters))
    has_spaces = has_spaces and takes("a b") and not (_WORD.search(prompt) and not is_split and " " not in named)
    tells_case = tests.has("isupper", "islower") or any(map(str.isupper, named)) or "A-Z" in classes
    has_capitals = context.ignores_case or letters.ignores_case or tells_case or (asks_sentence and not letters.all)
    if tells_case and not (has_spaces or sorts or lengths or len(set(named)) > 2):
        return Form("[a-z]{2,6}([A-Z][a-z]{2,5}){0,3}", "small letters, with capitals among them")
    has_capitals |= bool(lengths) and sorts
    has_digits = (sorts or (filters and has_spaces) or any(map(str.isdigit, named))) and takes("a1")
    marks = "".join(sorted({each for each in named if not each.isalnum() and each != " "}))[:8]
    marks = marks or ".,!" * ((sorts or (filters and has_spaces)) and takes("a."))
    alphabet = ("A-Z" if has_capitals and takes("Ab") else "") + "a-z"
    kinds = [name for name, has in (("capitals", "A" in alphabet), ("digits", has_digits), ("marks", marks)) if has]
    including = f", with {' and '.join(kinds)}" * bool(kinds) + ", and what the solution looks for" * bool(held)
    longest = max(lengths, default=6) + 2
    words = [
        f"[{alphabet}]{{{1 if lengths or letters.all else 2},{longest}}}" + "[0-9]{0,3}" * bool(has_digits and lengths)
    ]
    if marks and has_spaces:
        words = [f"[{alphabet}]{{1,{longest}}}[{any_letter(marks)}]?", *["[a-z]{0,4}[0-9]{1,3}"] * has_digits]
    elif has_digits or marks:
        words.append(f"[{alphabet}{'0-9' * has_digits}{any_letter(marks)}]{{1,{longest}}}")
    if marks and not any(map(str.isalnum, named)) and named.strip():
        words.append(f"[{any_letter(marks)}]{{1,{longest}}}")
    word = either([*words, *held])
    if has_spaces or (held and not context.is_part and not lengths and takes("a b")):
        least = int(is_split)
        return Form(f"{word}( {word}){{{least},4}}", f"{least + 1} to 5 words{including}")
    return Form(word, f"one word{including}")
