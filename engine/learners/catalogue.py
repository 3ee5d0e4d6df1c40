"""Every built-in learner, in the order that pickers show them."""

from engine.learners.exp3 import EXP3
from engine.learners.ucb import UCB

LEARNERS = {learner.name: learner for learner in (EXP3, UCB)}
