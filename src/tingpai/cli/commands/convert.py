"""`tingpai convert`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Annotated

from typer import Option

from tingpai.cli import options
from tingpai.cli.output import print_line
from tingpai.cli.overwriting import check_apart
from tingpai.errors import TingpaiError
from tingpai.messages import Message, message_of, plural

EXAMPLES = (
    "tingpai convert data.txt logs/ -o games.jsonl.gz",
    "tingpai convert games.jsonl --to ijcai -o data.txt",
    "tingpai convert data.txt --hand 7 --to botzone -o match.json",
)


def command(
    files: options.RecordFiles,
    to: Annotated[
        str, Option("--to", metavar="FORMAT", help="native, ijcai or botzone.")
    ] = "native",
    output: Annotated[
        str,
        Option(
            "--out",
            "-o",
            metavar="FILE",
            help="The file to write, compressed if it ends in .gz; - for standard output.",
        ),
    ] = "-",
    hand: Annotated[
        int | None, Option("--hand", metavar="N", help="Only the Nth hand, counting from 1.")
    ] = None,
    rules: options.RecordRulesOption = None,
) -> None:
    """Write recorded hands as native records, IJCAI text or Botzone logs.

    A bad hand, or one that the format cannot hold, is reported with its file, line and cause. The
    rest are written, and the status is 2.
    """
    from tingpai.cli.hands import HandFiles
    from tingpai.records.drafts import RecordError
    from tingpai.records.writing import writer_for

    hand_text = writer_for(to.lower())
    found = HandFiles(files, rules, False, hand)
    check_apart([output], files, rules)

    def texts() -> Iterator[str]:
        for _, entry in found:
            try:
                yield hand_text(entry.record)
            except TingpaiError as error:
                found.report(RecordError(message_of(error), entry.line, entry.file))

    converted = texts()
    count = 0
    # With nothing to write, an earlier file of that name is left as it is.
    if first := next(converted, None):
        with _opened(output) as write:
            for text in chain([first], converted):
                write(text)
                count += 1
        if output != "-":
            wrote = plural(
                "Wrote {count:,} hand to {file}",
                "Wrote {count:,} hands to {file}",
                count,
                file=output,
            )
            if found.failures:
                wrote = Message(
                    "{wrote}; {failures:,} left out", wrote=wrote, failures=found.failures
                )
            print_line(wrote)
    found.exit_if_any_failed()


@contextmanager
def _opened(output: str) -> Iterator[Callable[[str], object]]:
    from tingpai.records.writing import text_output

    if output == "-":
        # Records are UTF-8, whatever the console is.
        yield lambda text: sys.stdout.buffer.write(text.encode())
    else:
        with text_output(output) as write:
            yield write
