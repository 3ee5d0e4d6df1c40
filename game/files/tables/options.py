"""How a table may be read. This is apart from the reader, whose libraries are slow to import."""

from engine.limits import InputError
from engine.parameters import Parameter

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".npy")
PARAMETERS = (
    Parameter(
        "as",
        "What the cells are: payouts or losses. A loss is 1 minus a payout.",
        "payouts",
        words=("payouts", "losses"),
    ),
    Parameter(
        "rescale",
        "yes squeezes a table that leaves 0 to 1 into that range.",
        "no",
        words=("no", "yes"),
    ),
    Parameter(
        "header",
        "Whether its first row names the columns: yes, no or auto.",
        "auto",
        words=("auto", "yes", "no"),
    ),
    Parameter(
        "sheet",
        "A workbook's sheet. auto is the first with numbers.",
        "auto",
        (1, 1000),
        ("auto",),
        whole=True,
    ),
)


class NeedsSetting(InputError):
    """A table that one of these settings would let in. A window offers them as buttons."""

    def __init__(self, cause: str, *settings: str) -> None:
        super().__init__(
            f"{cause} Or add {' or '.join(f':{each}' for each in settings)} to its name."
        )
        self.cause, self.settings = cause, settings
