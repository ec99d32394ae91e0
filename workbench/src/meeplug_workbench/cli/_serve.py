"""`meeplug serve`."""

import re
from pathlib import Path

import click

from ._output import plugins_muted, printable
from ._selection import offered, offers_option

_URL = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?")


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port; 0 takes any free one.",
)
@click.option(
    "--saves",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: Path(click.get_app_dir("meeplug"), "games"),
    metavar="FOLDER",
    help="Where each game is saved after every action. The default is in your settings folder.",
)
@offers_option
@click.option("--host", metavar="ADDRESS", help="Let other computers in; 0.0.0.0 is every address.")
@click.option("--public-url", metavar="URL", help="The address of your reverse proxy or tunnel.")
@click.option("--renew", is_flag=True, help="Void the host's own link, and print a new one.")
def command(
    port: int,
    saves: Path,
    offers: tuple[str, ...],
    host: str | None,
    public_url: str | None,
    renew: bool,
) -> None:
    """Play in the browser. With --host or --public-url, friends can join by their links."""
    from .. import _web  # not for `meeplug --help`, which imports every command

    if public_url is not None and not _URL.fullmatch(public_url):
        raise click.UsageError("--public-url is an address such as https://example.org/table/")
    with plugins_muted():
        paths = offered(offers)
    shared = host is not None or public_url is not None
    with _web.listening(port, host or "127.0.0.1") as listener:
        base = f"{public_url.rstrip('/')}/" if public_url else _web.address_of(listener)
        links = _web.links_in(saves, base)
        token = links.host_token(renew=renew) if shared or renew else ""
        app = _web.application(saves, base, shared=shared, offers=paths)
        click.echo(f"The table is at {links.address(token) if shared else base}")
        if shared:
            click.echo(
                "That link is yours alone. Start a game, and press Invite for your friends'."
            )
        if public_url:
            click.echo(f"Have your proxy forward to {_web.address_of(listener)}")
        click.echo(f"Games are saved in {printable(str(saves))}. Ctrl-C stops the server.")
        _web.run(app, listener)
