"""The toolkit for writing players. Everything named here is public and stays; see docs/players.md."""

from playgrade.analysis.call_graph import CallGraph
from playgrade.analysis.remarks import remarks
from playgrade.analysis.scopes import Scope
from playgrade.play.contrast import clauses, common_parts, lines_unique_to, numbers, shape, without_common
from playgrade.play.games.bad_input import stopped_by
from playgrade.play.games.chance import has_unseen_chance
from playgrade.play.games.choice_game import ChoiceGame
from playgrade.play.games.columns import Column
from playgrade.play.games.endings import judge_end, judge_result
from playgrade.play.games.game import Game
from playgrade.play.games.masks import read_masks
from playgrade.play.games.no_game import why_no_game
from playgrade.play.games.reply import Reply
from playgrade.play.games.secret import find_secrets
from playgrade.play.games.turn_taking import find_game
from playgrade.play.games.vocabulary import Vocabulary
from playgrade.play.games.winner import Announcement, Claim, Result, read_winner
from playgrade.play.games.words import GAME_WORDS
from playgrade.play.lexicon import Lexicon
from playgrade.play.program import Program, once_per_program
from playgrade.play.questions.answers import JUNK, NAME, known_answers, likely_answers, would_leave
from playgrade.play.questions.identity import question_key, same_question
from playgrade.play.questions.pauses import is_pause
from playgrade.play.questions.reading import Question, read_question
from playgrade.play.search.exploring import Exploration, explore
from playgrade.play.search.routes import find_routes
from playgrade.play.search.shrinking import shrink
from playgrade.play.variables import numbers_held, values_held
from playgrade.play.verdicts import blocked, broke, failed, partial, passed, review, worst
from playgrade.run.draws import Draw, Rig, rig_values
from playgrade.run.records import Call, Ending, Prompt
from playgrade.run.session import Session
from playgrade.run.turn import Turn
from playgrade.run.values import Instance
from playgrade.scratch_project import Project
from playgrade.source import Frame, Source
from playgrade.verdict import Decided, SourceLine, Verdict

__all__ = [
    "GAME_WORDS",
    "JUNK",
    "NAME",
    "Announcement",
    "Call",
    "CallGraph",
    "ChoiceGame",
    "Claim",
    "Column",
    "Decided",
    "Draw",
    "Ending",
    "Exploration",
    "Frame",
    "Game",
    "Instance",
    "Lexicon",
    "Program",
    "Project",
    "Prompt",
    "Question",
    "Reply",
    "Result",
    "Rig",
    "Scope",
    "Session",
    "Source",
    "SourceLine",
    "Turn",
    "Verdict",
    "Vocabulary",
    "blocked",
    "broke",
    "clauses",
    "common_parts",
    "explore",
    "failed",
    "find_game",
    "find_routes",
    "find_secrets",
    "has_unseen_chance",
    "is_pause",
    "judge_end",
    "judge_result",
    "known_answers",
    "likely_answers",
    "lines_unique_to",
    "numbers",
    "numbers_held",
    "once_per_program",
    "partial",
    "passed",
    "question_key",
    "read_masks",
    "read_question",
    "read_winner",
    "remarks",
    "review",
    "rig_values",
    "same_question",
    "shape",
    "shrink",
    "stopped_by",
    "values_held",
    "why_no_game",
    "without_common",
    "worst",
    "would_leave",
]
