"""Runs the benchmarks, and writes their tables into docs/performance.md.

make bench                       # everything: hours, with nothing else running
make bench ARGS="server engine"  # some sections
make bench ARGS=--quick          # small sizes, printed and not written
"""

import argparse
import os
import re
from pathlib import Path

from bench.sections import SECTIONS, measure

DOCUMENT = Path(__file__).resolve().parents[1] / "docs" / "performance.md"


def write(section: str, text: str) -> None:
    """Replace the table that follows the section's marker."""
    marker = f"<!-- bench: {section} -->\n"
    document = DOCUMENT.read_text("utf-8")
    DOCUMENT.write_text(re.sub(rf"{marker}(\|.*\n)*", lambda _: marker + text, document), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--quick", action="store_true")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count(), help="how many may run at once, of those that can"
    )
    arguments, failed = parser.parse_args(), []
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    for section, text, minutes in measure(
        arguments.sections or list(SECTIONS), arguments.quick, arguments.jobs
    ):
        print(f"{section} {'took' if text else 'FAILED after'} {minutes:.1f} minutes", flush=True)
        if not text:
            failed.append(section)
        elif not arguments.quick:
            write(section, text)
    if failed:
        raise SystemExit(f"These sections failed, and their tables are as they were: {', '.join(failed)}")


if __name__ == "__main__":
    main()
