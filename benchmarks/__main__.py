"""Every benchmark, for the figures in docs/performance.md. It takes three hours on two cores."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import kg
from kg.files.shipped import shipped


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="a folder of VENUEYEAR.jsonl.gz, iclr2025 among them"
    )
    parser.add_argument(
        "--torch-python", help="an interpreter with torch and transformers, for BERT"
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        sample = kg.build(shipped("data/sample.txt"), Path(folder, "sample.kg")).path
        conference = kg.build(
            arguments.corpora / "iclr2025.jsonl.gz", Path(folder, "iclr2025.kg")
        ).path
        grown = Path(folder, "scale")
        bert = ["--torch-python", arguments.torch_python] if arguments.torch_python else []
        for name, *words in (
            ("speed", arguments.corpora, *bert),
            ("questions", conference),
            ("search", conference),
            ("survey", conference),
            ("page", sample, conference),
            ("neo4j_load", conference),
            ("scale", arguments.corpora, grown),
            ("growth", grown / "field.kg"),
            ("tenfold", grown / "field.kg"),
            ("field", grown / "small.kg", grown / "field.kg"),
        ):
            print(f"\n{name}", flush=True)
            subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *words], check=True)


if __name__ == "__main__":
    main()
