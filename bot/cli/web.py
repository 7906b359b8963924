"""`spiderbot web`: the table in a browser, with no Discord."""

import argparse

USUAL_PORT = 8104


def add_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "web",
        help="play in a browser; needs no token",
        description="Serve the table to this machine alone. It plays the round that `play` does.",
    )
    parser.add_argument(
        "--port", type=_port, metavar="P", help=f"by default {USUAL_PORT}, or any that is free"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the link")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from bot.cli.local_table import serve_own_table

    ports = (USUAL_PORT, 0) if args.port is None else (args.port,)
    serve_own_table(ports, open_browser=not args.no_browser)
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65_535):
        raise argparse.ArgumentTypeError("a port is a whole number up to 65535")
    return int(text)
