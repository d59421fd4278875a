"""Loads a command's code only when it is asked for. Loading is most of a short command's time."""

import gc
import pkgutil
from collections.abc import Mapping
from typing import Any, NamedTuple

import click


class Listed(NamedTuple):
    """A command that is not loaded yet."""

    place: str
    """Where it is in this package, as `module:name`."""
    help: str


class LazyGroup(click.Group):
    """A group that lists its commands without loading them."""

    def __init__(self, *args: Any, listed: Mapping[str, Listed], **options: Any) -> None:
        super().__init__(*args, **options)
        self._listed = listed
        # These stand in for the commands in the group's help, and in shell completion.
        for name, each in listed.items():
            self.add_command(click.Command(name, help=each.help))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name and name in self._listed:
            command = _load(self._listed[name])
        return name, command, rest


def _load(listed: Listed) -> click.Command:
    # What is imported stays until the process ends. Searching it for garbage, while it loads and
    # again at the exit, would add half to the time.
    gc.disable()
    try:
        command: click.Command = pkgutil.resolve_name(f"{__package__}.{listed.place}")
    finally:
        gc.freeze()
        gc.enable()
    command.help = listed.help
    return command
