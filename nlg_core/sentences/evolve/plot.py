"""A chart of fitness by generation."""

from pathlib import Path

from matplotlib.figure import Figure

from nlg_core.errors import InputError
from nlg_core.sentences.arrays import Array


def plot_history(history: Array, title: str, path: Path) -> None:
    """Draw the elite's best and mean fitness. The file's ending chooses the format."""
    figure = Figure(figsize=(7, 4), dpi=150, layout="constrained")
    axes = figure.subplots()
    axes.plot(history[:, 0], label="Best")
    axes.plot(history[:, 1], label="Mean of the elite")
    axes.set(xlabel="Generation", ylabel="Fitness", xlim=(0, len(history) - 1))
    axes.set_title(title, fontsize=10, wrap=True, parse_math=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(path)
    except OSError as error:
        raise InputError(f"Can't write the plot to {path}: {error.strerror}.") from error
