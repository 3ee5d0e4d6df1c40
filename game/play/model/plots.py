"""The names by which demos and exports ask for one of a game's plots."""

BOARD = "board"
PLOTS = {
    "chances": "The chances",
    "confidence": "Mean plus bonus",
    "beliefs": "What the learner believes",
    "regret": "Regret",
    "yardsticks": "Two yardsticks",
    "spread": "Every run",
}
