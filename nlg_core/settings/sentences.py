"""The `[sentences]` table of the project file."""

from pydantic import Field

from nlg_core.settings.base import Settings


class FitnessWeights(Settings):
    """The weights of the five parts of the evolutionary search's fitness."""

    chunk: float = Field(default=75, ge=0)
    construction: float = Field(default=10, ge=0)
    junction: float = Field(default=10, ge=0)
    head: float = Field(default=5, ge=0)
    lexical: float = Field(default=2, ge=0)


class EvolveSettings(Settings):
    """The `[sentences.evolve]` table. The defaults are the paper's."""

    population: int = Field(default=1000, ge=20, le=100_000)
    generations: int = Field(default=100, ge=1, le=100_000)
    damping: float = Field(default=0.4, ge=0, le=1)
    restarts: float = Field(default=0.25, ge=0, le=0.4)
    blank_variety: float = Field(default=0.08, ge=0, le=0.5)
    construction_variety: float = Field(default=0.15, ge=0, le=0.5)
    weights: FitnessWeights = FitnessWeights()


class BeamSettings(Settings):
    """The `[sentences.beam]` table."""

    width: int = Field(default=1000, ge=10, le=6000)


class SentenceSettings(Settings):
    """How a sentence bank is learned and searched."""

    clusters: int | None = Field(default=None, ge=1)
    vectors: str | None = None
    forbid: tuple[str, ...] = ()
    evolve: EvolveSettings = EvolveSettings()
    beam: BeamSettings = BeamSettings()
