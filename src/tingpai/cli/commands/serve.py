"""`tingpai serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from tingpai.cli.output import print_line
from tingpai.errors import TingpaiError

EXAMPLES = (
    "tingpai serve",
    "tingpai serve --lan",
    "tingpai serve --port 9000 --no-browser --rules club.toml",
)


def command(
    port: Annotated[
        int | None,
        Option(
            "--port", metavar="N", min=0, max=65535, help="Default: 8144, or any if that is taken."
        ),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    lan: Annotated[
        bool, Option("--lan", help="Let phones on the local network in, if they hold a key.")
    ] = False,
    address: Annotated[
        str | None,
        Option("--address", metavar="IP", help="With --lan: listen on this address alone."),
    ] = None,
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
    """Open the web app: play, keep score, analyse, review and practise.

    Without --lan it runs on this computer alone, and needs no network. Ctrl-C stops it, and loses
    no game.
    """
    import threading
    import webbrowser

    from tingpai.records.saved import data_folder
    from tingpai.rules.loading import load_rules
    from tingpai.web import serving
    from tingpai.web.access import link_to
    from tingpai.web.app import create_app
    from tingpai.web.keys import GUEST, HOST

    if address and not lan:
        raise TingpaiError("--address needs --lan")
    given = [load_rules(name) for name in rules or ()]
    host = address or (serving.EVERY_ADDRESS if lan else serving.LOOPBACK)
    shown = serving.lan_host() if host == serving.EVERY_ADDRESS else host
    with serving.listen(host, port) as listener:
        own = base = f"http://{shown}:{listener.getsockname()[1]}/"
        app = create_app(data or data_folder(), given, base if lan else None)
        if lan:
            own = link_to(base, app.state.keys, HOST)
            _show_links(link_to(base, app.state.keys, GUEST), own)
        else:
            print_line("tingpai is at {address} (Ctrl-C stops it)", address=own)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
        serving.serve(app, listener)


def _show_links(for_guests: str, own: str) -> None:
    import segno

    print_line("For guests, to score and analyse hands: {link}", link=for_guests)
    segno.make_qr(for_guests).terminal(compact=True, border=2)
    print_line("For you alone, since it opens all your games: {link}", link=own)
    print_line(
        "Sheets and tables show their own links. This is plain HTTP, for a network that you trust."
    )
