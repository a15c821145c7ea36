"""The shared variables that only the target has. Only its own work-group reaches them, and they die with it.

So in a run of that whole group their contents are known, as long as a barrier lies between any two accesses whose order
matters. Such accesses are then no events.
"""

from collections import defaultdict
from typing import NamedTuple

from legality.errors import Unsupported
from legality.program import Pointer
from legality.program.form import has_undef
from legality.spec.memory_model.barriers import separating, separating_lanes
from legality.spec.memory_model.orderings import Scope
from legality.spec.pair import Pair
from legality.spec.whole_group import own_variables
from legality.terms import build as t
from legality.terms.operations import COMMUTING
from legality.terms.term import TRUE, Term
from legality.wave import pointers
from legality.wave.environment import Environment
from legality.wave.promises import unmodelled
from legality.wave.trace import Event, Trace
from legality.wave.values import Value, Values, all_poison, choose, join
from legality.wave.wave import Launch

_TRUE_OF_SHARED_MEMORY = ("amdgpu.no.fine.grained.memory", "amdgpu.no.remote.memory")
_SCOPE = Scope("workgroup", one_as=True, only="shared")
_Byte = tuple[str, int]


class _Access(NamedTuple):
    lane: int
    guard: Term
    time: int


class Scratch:
    def __init__(self, pair: Pair, launch: Launch, trace: Trace, environment: Environment) -> None:
        self._pair, self._launch, self._trace, self._environment = pair, launch, trace, environment
        self._variables = own_variables(pair.source.function, pair.target.function)
        self.accesses: set[Event] = set()
        self._contents: dict[_Byte, tuple[Value, int]] = {}
        """The scalar that each byte is part of, and its place in that."""
        self._unordered: dict[_Byte, dict[object, list[_Access]]] = defaultdict(lambda: defaultdict(list))
        """The accesses since the group's last barrier. Those under one key commute."""
        self._barriers = 0

    def takes(self, event: Event) -> bool:
        """Answers an access, if it is to such a variable. Raises `Unsupported` where its answer is not known."""
        found = ((name, offsets) for name in self._variables if (offsets := self._offsets(event, name)))
        if not (place := next(found, None)):
            return False
        self._check(event, place[0])
        self._order(event, *place)
        self.accesses.add(event)
        nothing = tuple(all_poison(type.bits) for type in event.types)
        read, written = [nothing] * len(event.guards), [nothing] * len(event.guards)
        for lane, offset in place[1].items():
            starts = [offset + sum(x.bits for x in event.types[:at]) // 8 for at in range(len(event.types))]
            old = tuple(self._read(place[0], start, type.bits) for start, type in zip(starts, event.types))
            if event.op == "load":  # What an RMW reads depends on the order, so that stays poison.
                read[lane] = old
                continue
            written[lane] = self._stored(event, lane, old)
            for start, before, after in zip(starts, old, written[lane]):
                value = choose(event.guards[lane], after, before)
                self._contents |= {(place[0], start + at): (value, at) for at in range(value.bits.width // 8)}
        event.read, event.written = [join(values).bits for values in read], written * (event.op != "load")
        event.poison = [t.mask([value.poison for value in values]) for values in read]
        return True

    def _offsets(self, event: Event, name: str) -> dict[int, int] | None:
        """By lane, if each is a constant."""
        variable, family = self._variables[name], self._pair.target.function.machine.family
        start = pointers.flat("shared", self._launch.address(variable), family)
        offsets = {}
        for lane in event.lanes if event.addresses[0].width == start.width else ():
            offset = t.sub(t.low_bits(event.addresses[lane], 32), t.low_bits(start, 32)).value
            if offset is None or pointers.points_into(event.addresses[lane], "shared") is not TRUE:
                return None
            if offset + event.width // 8 > (variable.size or 0):
                return None
            offsets[lane] = offset
        return offsets

    def _check(self, event: Event, name: str) -> None:
        is_own = self._pair.target.function.language == "ptx" or self._pair.target_objects.of(event) == {name}
        is_for_group = Scope.of(event).includes(_SCOPE)
        is_known = event.op in ("load", "store") or (event.name in (*COMMUTING, "fadd") and is_for_group)
        promised = [x for x in unmodelled(event.instruction) if not x.startswith(_TRUE_OF_SHARED_MEMORY)]
        has_pointers = any(isinstance(type, Pointer) for type in event.types)
        if not (is_own and is_known) or has_pointers or not all(each.startswith("tbaa") for each in promised):
            raise self._refusal(event, "is not modelled in a variable that only the target has")
        self._trace.assumptions.update([f"the `!tbaa` tags on {name} are right"] * bool(promised))

    def _order(self, event: Event, name: str, offsets: dict[int, int]) -> None:
        events, active, size = self._trace.events, self._launch.active, self._pair.wave_size
        if self._barriers < (barriers := len(separating(events, active, _SCOPE))):
            self._barriers = barriers
            self._unordered.clear()
        waves = {lane - lane % size for lane in offsets}
        met = {
            first: max(separating_lanes(events, active, slice(first, first + size), _SCOPE), default=0)
            for first in waves
        }
        for lane, offset in offsets.items():
            access, first = _Access(lane, event.guards[lane], event.time), lane - lane % size
            key = {"load": "load", "store": access}.get(event.op, (event.name, event.types, offset))
            for byte in range(offset, offset + event.width // 8):
                earlier = self._unordered[name, byte]
                for other in (x for kind, accesses in earlier.items() if kind != key for x in accesses):
                    is_ordered = other.lane == lane or (0 <= other.lane - first < size and other.time < met[first])
                    if not (
                        is_ordered or self._environment.diagrams.is_valid(t.not_(t.and_(other.guard, access.guard)))
                    ):
                        raise self._refusal(event, f"may race, in work-items {other.lane} and {lane}")
                earlier[key].append(access)

    def _read(self, name: str, start: int, bits: int) -> Value:
        """A byte that was never set is poison."""
        parts = [self._contents.get((name, start + at), (all_poison(8), 0)) for at in range(bits // 8)]
        if parts[0][0].bits.width == bits and parts == [(parts[0][0], at) for at in range(bits // 8)]:
            return parts[0][0]
        return join([Value(t.extract(whole.bits, 8 * at, 8), whole.poison) for whole, at in parts])

    def _stored(self, event: Event, lane: int, old: Values) -> Values:
        new = event.writes(lane, join(old).bits, [value.poison for value in old])
        if has_undef(event.instruction):
            return tuple(Value(value.bits, TRUE) for value in new)
        return tuple(map(self._in_any_order, new, old)) if event.name == "fadd" else new

    def _in_any_order(self, total: Value, before: Value) -> Value:
        """The lanes add in any order, as if the sum had `reassoc`. To -0.0 nothing has been added yet."""
        fresh, width = self._environment.fresh, total.bits.width
        if before.bits.value == 1 << width - 1:
            return total
        return Value(t.select(fresh("rewritten", 1), fresh("approximation", width), total.bits), total.poison)

    def _refusal(self, event: Event, cause: str) -> Unsupported:
        return Unsupported(f"the access {cause}", self._pair.target.function.file, event.instruction.line)
