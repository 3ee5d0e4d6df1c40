"""The input for each kind of level."""

from game.campaign.inputs.base import Input
from game.campaign.inputs.cycle import CycleGrid
from game.campaign.inputs.plans import Painting, Stages
from game.campaign.inputs.pulls import Pulls
from game.campaign.inputs.sliders import Sliders
from game.campaign.inputs.taps import Taps

INPUTS: dict[str, type[Input]] = {
    "taps": Taps,
    "cycle": CycleGrid,
    "sliders": Sliders,
    "paint": Painting,
    "plan": Stages,
    "pulls": Pulls,
}
