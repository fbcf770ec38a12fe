"""`phrasemill sentence`."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from nlg_core.errors import InputError
from nlg_flows.cli.options import HERE, BankOption, DirectOption, ProjectOption, SeedOption, pairs
from nlg_flows.cli.routing import wants_flow, write_here


def command(
    words: Annotated[
        list[str] | None, Argument(metavar="WORD...", help="Words or phrases; run/VB fixes a tag.")
    ] = None,
    project: ProjectOption = HERE,
    batch: Annotated[str | None, Option(metavar="FILE", help="JSON Lines of requests.")] = None,
    from_text: Annotated[
        str | None, Option(metavar="TEXT", help="Take the words from this sentence.")
    ] = None,
    out: Annotated[str | None, Option(metavar="FILE", help=".jsonl, .csv or .parquet.")] = None,
    direct: DirectOption = False,
    search: Annotated[Literal["beam", "evolve"] | None, Option(help="By default beam.")] = None,
    top: Annotated[int, Option(min=1, metavar="N", help="Sentences for each request.")] = 1,
    seed: SeedOption = 0,
    trace: Annotated[bool, Option("--trace", help="Give the chunks, sources and scores.")] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Draw evolve's fitness by generation.")
    ] = None,
    ordered: Annotated[bool, Option("--ordered", help="Keep the words in order.")] = False,
    at: Annotated[
        list[str] | None, Option(metavar="INDEX=WORD", help="Put a word at a token, from 0.")
    ] = None,
    tokens: Annotated[
        str | None, Option(metavar="MIN-MAX", help="By default 3-20, and 8-20 for evolve.")
    ] = None,
    forbid: Annotated[list[str] | None, Option(metavar="WORD", help="Leave a word out.")] = None,
    no_inflect: Annotated[bool, Option("--no-inflect", help="Keep the words as given.")] = False,
    bank: BankOption = None,
) -> None:
    """Write a sentence from keywords, or a batch of them."""
    from nlg_core.runs.sentences import open_sentence_run, plot_search
    from nlg_core.sentences.writer import SentenceOptions
    from nlg_core.settings.project import Project
    from nlg_flows.server import prefect_api

    given = {"words": words, "from_text": from_text, "ordered": ordered, "forbid": forbid}
    limits = {"at": pairs("--at", at), "tokens": tokens and _range(tokens)}
    request: dict[str, object] = {key: value for key, value in (given | limits).items() if value}
    request |= {"inflect": False} if no_inflect else {}
    if batch and (request or plot):
        raise InputError(
            "With --batch, words and constraints go in the file, and there's no --plot."
        )
    if not (batch or request):
        raise InputError("Give some words, --from-text or --batch: `phrasemill sentence cat sit`.")
    if plot and search == "beam":
        raise InputError("--plot draws generations, which only --search evolve has.")

    loaded = Project.load(project)
    search = search or ("evolve" if plot else "beam")
    options = SentenceOptions(search=search, top=top, seed=seed, trace=trace)
    if direct or not batch or not wants_flow(loaded):
        requests = batch or [request]
        with open_sentence_run(loaded, requests, out, options, base=HERE, version=bank) as run:
            if direct or not run.needs_several_shards():
                write_here(run)
                if plot:
                    plot_search(loaded, run.manifest["bank"], request, options, plot)
                return
    with prefect_api():
        from nlg_flows.sentence import sentence

        sentence(str(loaded.root), str(batch), out, bank, search, top, seed, trace, str(Path.cwd()))


def _range(text: str) -> list[int]:
    if not (match := re.fullmatch(r"(\d+)(?:\s*[-,]\s*(\d+))?", text)):
        raise InputError(f"--tokens takes a count or a range such as 8-20, not '{text}'.")
    return [int(match[1]), int(match[2] or match[1])]
