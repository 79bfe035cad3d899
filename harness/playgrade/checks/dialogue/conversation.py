"""One run of a dialogue: types its steps, and answers by rule what lies between them."""

import re
from dataclasses import dataclass

from playgrade.checks.comparing import matches
from playgrade.checks.scripted_draws import ScriptedDraws
from playgrade.play.program import Program
from playgrade.play.questions.answering import entries_at, is_yes_or_no, routine_answer, says_yes_or_no
from playgrade.play.questions.pauses import expected_of, is_pause, is_unused
from playgrade.play.questions.reading import read_question
from playgrade.play.verdicts import review
from playgrade.rubric.model import Answer, Check, Step
from playgrade.run.turn import Turn
from playgrade.text.pattern_words import like
from playgrade.verdict import Decided

MAX_ANSWERS_IN_A_ROW = 100  # past this, the program is refusing what a rule types


@dataclass(frozen=True)
class Typed:
    """A line that a step or a rule of the rubric's own typed."""

    index: int  # among all the lines of the run
    by: Step | Answer


class Conversation:
    """With `literally`, it trusts keys over labels, and takes no question for a name or a "ready?"."""

    def __init__(self, check: Check, program: Program, *, literally: bool = False) -> None:
        self.program = program
        self.typed: list[Typed] = []
        self.interpreted = False  # whether playing literally would have typed something else
        self._literally = literally
        self._answers = check.answers
        self._draws = ScriptedDraws(check.random)
        self._doubt = ""
        self.reply_start = 0
        reads_files = check.oracle or any(step.wrote for step in check.dialogue or ())
        self.session = program.start(
            rig=self._draws if check.random else None, observe=["files"] if reads_files else []
        )
        self._answer_by_rule()

    @property
    def reply(self) -> str:
        return "".join(turn.reply for turn in self.session.turns[self.reply_start :])

    @property
    def said(self) -> str:
        return "".join(turn.said for turn in self.session.turns[self.reply_start :])

    @property
    def last_line(self) -> str | None:
        """What the latest step typed."""
        return self.session.turns[self.reply_start].typed

    @property
    def doubt(self) -> str:
        """Why a failure may be the grader's misunderstanding."""
        return self._doubt or self._draws.doubt or self.stray_question

    @property
    def pauses(self) -> str:
        """The prompts of the pauses that the reply runs on through."""
        passed = self.session.turns[self.reply_start : -1]
        pauses = (turn for turn in passed if is_pause(self.program, turn))
        return "\n".join(turn.reply.removeprefix(turn.said) for turn in pauses)

    @property
    def stray_question(self) -> str:
        """A sentence, if a number went to a question that takes any text, and one that wants a number is left over."""
        *answered, last = self.session.turns
        is_new = all(turn.prompt != last.prompt for turn in answered)
        if not (is_new and expected_of(self.program, last).is_number):
            return ""
        for typed in self.typed:
            turn = answered[typed.index]
            use = expected_of(self.program, turn)
            takes_any_text = not (use.is_number or use.is_tested or use.is_parsed)
            if takes_any_text and re.fullmatch(r"-?[0-9.]+", self.session.typed[typed.index]):
                return f"The rubric has no answer for the question {read_question(turn).text[:80]!r}."
        return ""

    def take(self, step: Step) -> None:
        line = self._line_for(step)
        self.reply_start = len(self.session.turns)
        self._type(line, step)
        self._answer_by_rule()

    def end_input(self) -> None:
        """End the input. A program that has stopped reading by itself keeps its last reply."""
        if not self.session.ending:
            self.reply_start = len(self.session.turns)
            self.session.end_input()

    def _type(self, line: str, by: Step | Answer) -> None:
        self.typed.append(Typed(len(self.session.typed), by))
        self.session.send(line)

    def _line_for(self, step: Step | Answer) -> str:
        asked = read_question(self.session.last).text[:80]
        if step.choose is None or (self._literally and step.send is not None):
            line = str(step.send)
            if not self._doubt and not says_yes_or_no(line) and is_yes_or_no(self.program, self.session.last):
                self._doubt = f"The rubric has no answer for the question {asked!r}."
            return line
        keys = keys_for(step.choose, self.program, self.session.turns)
        if len(keys) == 1:
            self.interpreted |= step.send is not None and keys[0] != str(step.send)
            return keys[0]
        trouble = f"At {asked!r}, {'more than one' if keys else 'no'} menu entry says something {like(step.choose)}."
        if step.send is None:
            raise Decided(review(trouble, self.session))
        self._doubt = self._doubt or trouble
        return str(step.send)

    def _answer_by_rule(self) -> None:
        for _ in range(MAX_ANSWERS_IN_A_ROW):
            if not (self.session.prompt and self._apply_a_rule()):
                return
        raise Decided(review("The program keeps asking a question that the rubric answers by rule.", self.session))

    def _apply_a_rule(self) -> bool:
        turn = self.session.last
        for rule in self._answers:
            if isinstance(rule, Answer):
                if matches(f"(?i){rule.prompt}", read_question(turn).text):
                    self._type(self._line_for(rule), rule)
                    return True
            elif (line := routine_answer(rule, self.program, turn)) is not None:
                # An answer that is stored and never used may still be one that the steps give.
                is_guess = rule != "pause" or (is_unused(self.program, turn) and not read_question(turn).is_pause)
                if is_guess and self._literally:
                    continue
                self.interpreted |= is_guess
                self.session.send(line)
                return True
        return False


def keys_for(pattern: str, program: Program, turns: list[Turn]) -> list[str]:
    """One key for each entry whose label matches. A menu that was shown once still holds when it is asked again."""
    asked = turns[-1]
    known = expected_of(program, asked).matches
    for turn in reversed(turns):
        if turn.prompt and asked.prompt and turn.prompt.site == asked.prompt.site:
            entries = entries_at(program, turn)
            by_label: dict[str, str] = {}
            for key in sorted(entries, key=lambda key: key not in known):
                if matches(f"(?i){pattern}", entries[key]):
                    by_label.setdefault(entries[key].lower(), key)
            if by_label or len(entries) > 1:
                return list(by_label.values())
    return []
