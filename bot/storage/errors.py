"""Faults of the database. Each message tells the host the cause and what to do."""

from bot.host.settings import program


class StorageError(Exception):
    """A fault that the host can mend. The message is one sentence, and holds no password."""


class BusyError(StorageError):
    """The database stayed locked for longer than a player can wait."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The database {name} is locked or overloaded: close any other program that is "
            "writing to it, or wait for it to finish."
        )


class FullError(StorageError):
    """There is no room to write."""

    def __init__(self, name: str) -> None:
        super().__init__(f"Writes fail, as there is no room left for {name}: free some disk space.")


class ReadOnlyError(StorageError):
    """The bot may not write."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} cannot be written to: let the bot's user write to it (and to its folder, if "
            "it is a file), or choose another place."
        )


class CorruptError(StorageError):
    """The data is damaged, or the file is no database at all."""

    def __init__(self, name: str, command: str = "") -> None:
        command = command or f"{program()} restore FILE"
        super().__init__(
            f"{name} is damaged or is not a database: put a sound backup in place with `{command}`."
        )


class LostError(StorageError):
    """The file that the bot had open is no longer the one at its path."""

    def __init__(self, name: str, command: str = "") -> None:
        command = command or f"{program()} restore FILE"
        super().__init__(
            f"The database {name} was deleted or replaced while in use, so nothing can be saved: "
            f"put it back or run `{command}`, and play goes on."
        )


class NewerError(StorageError):
    """A later release has migrated the database."""

    def __init__(self, name: str) -> None:
        super().__init__(
            f"The database {name} is from a newer release of Spiderbot: upgrade, or restore a "
            "backup that this release made."
        )


class DisconnectedError(StorageError):
    """The server is out of reach. A transaction that this cuts may or may not be committed."""

    def __init__(self, name: str, cause: str = "") -> None:
        super().__init__(
            f"The database {name} does not answer{f' ({cause})' if cause else ''}: check that the "
            "server is running and that the URL has its address."
        )
