"""Fetch a spaCy model from conda-forge, where they are published as packages (PyPI has none)."""

import asyncio
import tempfile
from pathlib import Path

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

# Models are tied to spaCy's minor version, which pyproject.toml pins.
VERSION = "3.8.0"


def download_spacy_model(name: str, target: Path) -> None:
    """Download a model, check its SHA-256, and move it to `target` whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".download-") as scratch:
        asyncio.run(_extract(name, Path(scratch)))
        (config,) = Path(scratch).glob(f"package/site-packages/{name}/*/config.cfg")
        try:
            config.parent.rename(target)
        except OSError:
            if not target.is_dir():  # otherwise another process finished first
                raise


async def _extract(name: str, scratch: Path) -> None:
    spec = f"spacy-model-{name} =={VERSION}"
    gateway = Gateway(cache_dir=scratch / "index")
    found = await gateway.query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for source in found for record in source]
    if not records:
        raise LookupError(f"conda-forge has no package {spec}")
    record = max(records, key=lambda record: record.build_number)
    await download_and_extract(Client.default_client(), record.url, scratch / "package", record.sha256)
