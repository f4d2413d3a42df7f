"""`tingpai serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli.output import print_line

EXAMPLES = ("tingpai serve", "tingpai serve --port 9000 --no-browser --rules club.toml")


def command(
    port: Annotated[
        int | None,
        Option(
            "--port", metavar="N", min=0, max=65535, help="Default: 8144, or any if that is taken."
        ),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    rules: Annotated[
        list[str] | None,
        Option("--rules", "-r", metavar="FILE", help="House rules to offer. May be repeated."),
    ] = None,
    data: Annotated[
        Path | None,
        Option(
            "--data", metavar="FOLDER", help="Where games are kept (default: your data folder)."
        ),
    ] = None,
) -> None:
    """Open the web app: play, analyse, review and practise.

    It runs on this computer alone, and needs no network. Ctrl-C stops it, and loses no game.
    """
    import threading
    import webbrowser

    from tingpai.records.saved import data_folder
    from tingpai.rules.loading import load_rules
    from tingpai.web.app import create_app
    from tingpai.web.serving import serve

    def announce(address: str) -> None:
        print_line("tingpai is at {address} (Ctrl-C stops it)", address=address)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    app = create_app(data or data_folder(), [load_rules(name) for name in rules or ()])
    serve(app, port, announce)
