"""Every benchmark, for the figures in docs/performance.md. It takes about an hour on two cores."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kg
from kg.files import shipped


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="a folder of VENUEYEAR.jsonl.gz, iclr2025 among them"
    )
    parser.add_argument(
        "--torch-python", required=True, help="an interpreter with torch and transformers"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sample = kg.build(shipped("data/sample.txt"), Path(folder, "sample.kg")).path
        conference = kg.build(
            arguments.corpora / "iclr2025.jsonl.gz", Path(folder, "iclr2025.kg")
        ).path
        for name, *words in (
            ("speed", arguments.corpora, "--torch-python", arguments.torch_python),
            ("questions", conference),
            ("page", sample, conference),
            ("neo4j_load", conference),
            ("scale", arguments.corpora, Path(folder, "scale")),
        ):
            print(f"\n{name}", flush=True)
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *words], check=True)


if __name__ == "__main__":
    main()
