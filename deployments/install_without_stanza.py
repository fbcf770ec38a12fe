"""Install Phrasemill into the running Python with all that it needs but Stanza, and so no PyTorch.

    python deployments/install_without_stanza.py [EXTRA...]

pip can't leave a dependency out, so this installs the others and then Phrasemill alone.
"""

import argparse
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("extras", nargs="*", metavar="EXTRA", help="dask, sql or both")
    needed = [name for name in project["dependencies"] if not name.startswith("stanza")]
    for extra in parser.parse_args().extras:
        if extra not in ("dask", "sql"):
            parser.error(f"there is no extra named '{extra}'")
        needed += project["optional-dependencies"][extra]
    for arguments in (["--constraint", ROOT / "constraints.txt", *needed], ["--no-deps", ROOT]):
        if code := subprocess.call([sys.executable, "-m", "pip", "install", *arguments]):
            sys.exit(code)


if __name__ == "__main__":
    main()
