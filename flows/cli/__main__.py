"""`python -m nlg_flows.cli` is the `phrasemill` command."""

from nlg_flows.cli import main

if __name__ == "__main__":
    main()
