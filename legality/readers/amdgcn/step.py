"""One statement, as one lane sees it: its operands, its modifiers, and the registers that it reads and writes."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from legality.arith.formats import F16, F32, F64, Float, ones
from legality.errors import InputError, Unsupported
from legality.program import Denormals
from legality.readers.amdgcn import values
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.halves import Halves
from legality.readers.amdgcn.registers import BIT, SCC, Registers, is_per_lane, named
from legality.readers.amdgcn.syntax import Statement, number
from legality.readers.amdgcn.values import BALLOT, IN_EVERY_LANE, Site, Uniformity, apply, name_of
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const

FLOATS = {16: F16, 32: F32, 64: F64}
_INLINE_FLOAT = re.compile(r"-?(0\.5|[124]\.0)|0\.15915494(309189532)?")
_INLINE_INTEGERS = range(-16, 65)


@dataclass
class Context:
    """What all the steps of one pass over a function share."""

    abi: Abi
    halves: Halves = field(default_factory=Halves)
    uniformity: Uniformity = field(default_factory=Uniformity)
    written_when_off: set[str] = field(default_factory=set)
    """The VGPRs that lanes which are off have written so far."""


class Mask(NamedTuple):
    word: Term
    bit: Term
    """This lane's."""


class Step:
    """A meaning takes the operands in turn, and the modifiers by name. Any that it leaves are refused."""

    def __init__(
        self,
        context: Context,
        statement: Statement,
        registers: Registers,
        site: Site | None = None,
        loops: tuple[int, ...] = (),
    ) -> None:
        """A lane that is turned off has no `site`."""
        self.context, self.abi, self.halves, self.statement = context, context.abi, context.halves, statement
        self._registers, self._loops, self.site = registers, loops, site
        self.operands, self.modifiers = list(statement.operands), dict(statement.modifiers)
        self.encoding = statement.encoding
        self.is_whole_wave = bool(site) and statement.lanes == "all"
        self.is_enabled = statement.lanes != ("inactive" if site else "active")
        """Whether a vector instruction runs in this lane."""
        self.written: Registers = {}
        self.exec: Term | None = None
        """This lane's new bit of EXEC, if that is written."""
        self.effects: list[Term] = []
        self.ignores_exec = False
        """Whether it could do harm with no lane on."""
        self.is_volatile: Callable[[str, bool], bool] = lambda _scope, _is_unmarked: False

    def run(self) -> "Step":
        try:
            meaning, parts = _meaning_of(self.statement.opcode)
            meaning(self, *parts)
            for word in (*self.operands, *self.modifiers, *filter(None, [self.encoding])):
                raise Unsupported(f"`{word[:40]}` is not modelled on `{self.statement.text.split()[0]}`")
            if self.statement.saved and (self.exec or not self.written.keys().isdisjoint(named(self.statement.saved))):
                raise Unsupported("a change of EXEC, or of its copy, in whole-wave mode is not modelled")
        except (Unsupported, InputError) as error:
            raise type(error)(error.cause, line=self.statement.line) from None
        if partner := self.statement.partner:  # Both halves read before either writes.
            partner = replace(partner, lanes=self.statement.lanes)
            self.written |= Step(self.context, partner, self._registers, self.site, self._loops).run().written
        return self

    def take(self) -> str:
        if not self.operands:
            raise InputError(f"`{self.statement.text}` lacks an operand")
        return self.operands.pop(0)

    def flag(self, name: str) -> bool:
        return self.modifiers.get(name) == "" and not self.modifiers.pop(name)

    def setting(self, name: str, default: int = 0) -> int:
        return number(self.modifiers.pop(name)) if name in self.modifiers else default

    def held(self, name: str) -> Term:
        if name not in self._registers:
            return self.abi.initial(name)
        return self._registers[name] or values.unknown(1 if name == SCC or name.endswith(BIT) else 32)

    def get(self, name: str) -> Term:
        if name.startswith("exec"):
            return t.extract(self.exec_mask().word, 32 * self._is_high_half(name), 32)
        if not (self.is_whole_wave and is_per_lane(name)):
            return values.own(self.held(name))
        if (held := self.held(name)).op == IN_EVERY_LANE:
            return held.args[0]
        return self.pinned("bitcast", 32, self._with_junk_elsewhere(name))

    def _with_junk_elsewhere(self, name: str) -> Term:
        if name in self.context.written_when_off and self.site:
            raise Unsupported(f"the lanes that are on and the others wrote {name} apart, which is not modelled")
        return values.only_own(self.held(name))

    def _is_high_half(self, name: str) -> bool:
        if name == "exec_hi" and self.abi.wave_size == 32:
            raise self._other_wave_size()
        return name == "exec_hi"

    def _other_wave_size(self) -> InputError | Unsupported:
        if self.abi.is_kernel or self.abi.processor.generation == 9:
            return Unsupported("a mask of another size than the wave's is not modelled")
        other = 96 - self.abi.wave_size
        cure = f"give the source `+wavefrontsize{other}` with --mattr, if it was compiled so"
        return InputError(f"this is code for waves of {other}, and the source runs in waves of {96 - other}: {cure}")

    def across_lanes(self, operand: str) -> Term:
        """A VGPR, for an instruction that may read it in a lane that is off."""
        (name,) = self.registers(operand, 32, per_lane=True)
        held = self.held(name)
        return held.args[0] if held.op == IN_EVERY_LANE else self._with_junk_elsewhere(name)

    def registers(self, operand: str, width: int, *, per_lane: bool | None = None) -> tuple[str, ...]:
        names = named(operand)
        if 32 * len(names) != width or per_lane not in (None, is_per_lane(names[0])):
            raise Unsupported(f"the operand `{operand[:40]}` is not modelled here")
        return names

    def words(self, operand: str, width: int, *, per_lane: bool | None = None) -> list[Term]:
        return [self.get(name) for name in self.registers(operand, width, per_lane=per_lane)]

    def whole(self, words: list[Term]) -> Term:
        return self.halves.joined(*words) if len(words) == 2 else t.concat(words)

    def read(self, operand: str, width: int, format: Float | None = None) -> Term:
        """A register or a constant, of 32 or 64 bits. `format` is that of a float operand."""
        if named(operand):
            return self.whole(self.words(operand, width))
        if _INLINE_FLOAT.fullmatch(operand) and (operand, width) != ("0.15915494", 64):
            return const(width, (format or FLOATS[width]).round(Fraction(operand)))
        if operand in ("src_shared_base", "src_private_base") and width == 64:
            return self.abi.aperture(operand.split("_")[1])
        value = number(operand)
        if format == F64 and 0 <= value <= ones(32) and value not in _INLINE_INTEGERS:
            return const(64, value << 32)
        # Whether a literal is extended with its sign to 64 bits depends on the opcode.
        if not (-16 <= value < 1 << 31 if width == 64 else -1 << 31 <= value < 1 << 32):
            raise Unsupported(f"the constant {operand} is not modelled in {width} bits")
        return const(width, value)

    def scalar(self, width: int, format: Float | None = None) -> Term:
        """The next operand, which is the same in every lane."""
        if named(operand := self.take()):
            self.registers(operand, width, per_lane=False)
        return self.read(operand, width, format)

    def set(self, name: str, value: Term) -> None:
        if name[0] in "va" and self.statement.lanes != "active" and self.site:
            self.context.written_when_off.add(name)
        if is_per_lane(name) and not self.is_enabled:  # Other lanes write it.
            value = values.own(self.held(name))
        elif self.is_whole_wave and (is_per_lane(name) or name.endswith(BIT)):
            value = values.in_every_lane(value)
        self.written[name] = values.known(value)

    def write(self, operand: str, value: Term, *, per_lane: bool) -> None:
        if operand == "null" and not per_lane:
            return
        names = self.registers(operand, value.width, per_lane=per_lane)
        if names[0].startswith(("exec", "ttmp")):
            raise Unsupported(f"this write to `{operand}` is not modelled")
        words = (
            self.halves.split(value)
            if len(names) == 2
            else [t.extract(value, x, 32) for x in range(0, value.width, 32)]
        )
        for name, word in zip(names, words):
            self.set(name, word)
        for name in (x for x in names if x[0] == "s"):
            parts = self.abi.mask_around(name)
            mask = t.concat([dict(zip(names, words)).get(part) or self.get(part) for part in parts])
            self.written[parts[0] + BIT] = values.known(values.lane_bit(mask))

    def exec_mask(self) -> Mask:
        if self.statement.lanes == "inactive":
            raise Unsupported("a read of EXEC while the inactive lanes run is not modelled")
        if self.statement.lanes == "all":
            return Mask(const(self.abi.wave_size, -1), TRUE)
        return self.ballot(TRUE)

    def ballot(self, bit: Term) -> Mask:
        """What a vector instruction makes of one bit for each lane."""
        if self.statement.lanes == "inactive":
            raise Unsupported("a mask that the inactive lanes write is not modelled")
        word = (
            const(self.abi.wave_size, 0) if bit is FALSE and self.site else self.pinned(BALLOT, self.abi.wave_size, bit)
        )
        return Mask(word, bit if self.is_enabled else FALSE)

    def _mask_registers(self, operand: str) -> tuple[str, ...]:
        if 32 * len(named(operand)) == 96 - self.abi.wave_size:
            raise self._other_wave_size()
        return self.registers(operand, self.abi.wave_size, per_lane=False)

    def mask(self, operand: str) -> Mask:
        if not named(operand):
            word = self.read(operand, self.abi.wave_size)
            return Mask(word, values.lane_bit(word, self._site_here() if self.is_whole_wave else None))
        if (first := self._mask_registers(operand)[0]) == "exec_lo":
            return self.exec_mask()
        word = self.read(operand, self.abi.wave_size)
        bit = self.held(first + BIT) if first[0] == "s" else values.lane_bit(word)
        if self.is_whole_wave:
            return Mask(word, bit.args[0] if bit.op == IN_EVERY_LANE else values.lane_bit(word, self._site_here()))
        return Mask(word, values.own(bit))

    def write_mask(self, operand: str, mask: Mask) -> None:
        first = "" if operand == "null" else self._mask_registers(operand)[0]
        if first == "exec_lo":
            self.exec = mask.bit
            return
        self.write(operand, mask.word, per_lane=False)
        if first.startswith("s"):
            self.set(first + BIT, mask.bit)

    def is_ballot_here(self, word: Term) -> bool:
        """Then it has no bit set for a lane that is off."""
        return name_of(word) == BALLOT and word.param.site == self.site and not self.is_whole_wave

    def is_uniform(self, value: Term) -> bool:
        return bool(self.site) and not self.is_whole_wave and self.context.uniformity.is_uniform(value, self._loops)

    def is_nonzero(self, word: Term) -> Term:
        """A ballot of a uniform condition needs no other lane."""
        if self.is_ballot_here(word) and self.is_uniform(word.args[0]):
            return word.args[0]
        return t.not_(t.equals(word, 0))

    def _site_here(self) -> Site | None:
        return self.site and self.site._replace(is_whole_wave=self.is_whole_wave)

    def pinned(self, name: str, width: int, *operands: Term, **fields: Any) -> Term:
        """An operation that depends on which lanes run it."""
        return apply(name, width, *operands, site=self._site_here(), **fields) if self.site else values.unknown(width)

    def unspecified(self, width: int) -> Term:
        return values.clobbered(width, str(self.statement.line), self.site) if self.site else values.unknown(width)

    def effect(self, name: str, width: int, *operands: Term, **fields: Any) -> Term:
        if self.statement.lanes != "active":
            raise Unsupported(f"`{self.statement.text.split()[0]}` in whole-wave mode is not modelled")
        if not self.site:
            return values.unknown(width)
        site = self.site._replace(number=2 * self.statement.line + len(self.effects))
        self.effects.append(apply(name, width, *operands, site=site, **fields))
        return self.effects[-1]

    def denormals(self, operand: Float | None, result: Float | None) -> Denormals:
        input, output = (self.abi.modes[each != F32] if each else Denormals() for each in (operand, result))
        return Denormals(input.input, output.output)


Meaning = Callable[..., None]
_MEANINGS: list[tuple[re.Pattern[str], Meaning]] = []


def means(pattern: str) -> Callable[[Meaning], Meaning]:
    """Registers the meaning of the opcodes that match. It gets the step, and then the pattern's groups."""

    def register(meaning: Meaning) -> Meaning:
        _MEANINGS.append((re.compile(pattern), meaning))
        return meaning

    return register


@lru_cache(1024)
def _meaning_of(opcode: str) -> tuple[Meaning, tuple[str, ...]]:
    for pattern, meaning in _MEANINGS:
        if match := pattern.fullmatch(opcode):
            return meaning, match.groups("")
    raise Unsupported(f"the opcode `{opcode[:40]}` is not modelled")
