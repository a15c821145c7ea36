"""argparse, as every command uses it."""

import argparse
from contextlib import suppress
from typing import Any, NoReturn

import legality
from legality.errors import InputError


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that scripts came to rely on would break with the next option added.
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings)

    def _parse_optional(self, word: str) -> Any:
        # No option here has one dash and a long name, so such a word is a value: -inf, -2**24, -wavefrontsize32.
        is_value = word[:1] == "-" and word[1:2] != "-" and word not in self._option_string_actions
        return None if is_value else super()._parse_optional(word)

    def add_version(self) -> None:
        self.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\n  See `{self.prog} --help`." if self.add_help else message)


class _Version(argparse.Action):
    """Unlike argparse's own, it looks the version up only when asked: that takes longer than a proof."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print(f"legality {legality.__version__}")
        parser.exit()


def positive(text: str) -> int:
    """A count, typed like any other number: `256`, `0x100` or `2**8`."""
    from legality.arith.formats import I64, signed
    from legality.arith.numbers import parse_number

    with suppress(InputError):
        if (number := signed(parse_number(text, I64), 64)) > 0:
            return number
    raise argparse.ArgumentTypeError(f"`{text}` is not a positive whole number")


def path(text: str) -> str:
    if text.startswith("-") and text != "-":
        raise argparse.ArgumentTypeError(f"`{text}` is not an option: options here have two dashes, as in --passes")
    return text
