"""Every built-in adversary, in the order that pickers show them."""

from engine.adversaries.oblivious import BERNOULLI, CONSTANT, SWITCH
from engine.adversaries.person import PERSON
from engine.adversaries.reactive import KILLER
from engine.adversaries.trapdoor import TRAPDOOR

ADVERSARIES = {
    adversary.name: adversary
    for adversary in (PERSON, KILLER, TRAPDOOR, SWITCH, BERNOULLI, CONSTANT)
}
