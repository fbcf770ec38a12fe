"""Fetch published models. This is the only use of the network that a user doesn't configure."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

from nlg_core.tag.stanza_files import PROCESSORS

CHANNEL = "conda-forge"


def download_spacy_model(name: str, version: str, target: Path) -> None:
    """Download a model from conda-forge (PyPI has none), check its hash, and move it in whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".download-") as scratch:
        extract = _extract(f"spacy-model-{name} =={version}", Path(scratch))
        with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already has an event loop
            thread.submit(asyncio.run, extract).result()
        (config,) = Path(scratch).glob(f"package/site-packages/{name}/*/config.cfg")
        try:
            config.parent.rename(target)
        except OSError:
            if not (target / config.name).is_file():  # otherwise another process finished first
                raise


def download_stanza_models(folder: Path) -> None:
    """Download Stanza's English models, which Stanza checks against its index."""
    import stanza

    stanza.download("en", str(folder), processors=",".join(PROCESSORS), logging_level="WARN")


async def _extract(spec: str, scratch: Path) -> None:
    gateway = Gateway(cache_dir=scratch / "index")
    found = await gateway.query([CHANNEL], ["noarch"], [spec], recursive=False)
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"conda-forge has no package {spec}")
    record = max(records, key=lambda record: record.build_number)
    await download_and_extract(
        Client.default_client(), record.url, scratch / "package", record.sha256
    )
