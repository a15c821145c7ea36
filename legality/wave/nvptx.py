"""NVIDIA's warp instructions, as `llvm.nvvm` intrinsics.

From sm_70 a warp's lanes need not run together. Lockstep still covers every schedule if the mask of each `.sync` names
only lanes that arrive with it or that never ran the function. That is a side condition, which the proof must discharge.
If `activemask` splits the lanes into groups, each is covered as a separate warp, since a proof holds for every set of
active lanes.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from legality.arith.formats import I1, I32, Float
from legality.program import Access, Pointer, Space, Struct, scalars
from legality.program.form import FRAGMENT
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const, var, variables
from legality.wave import barriers, memory, pointers
from legality.wave.collective import ballot, reduce_lanes
from legality.wave.keys import KEY
from legality.wave.trace import Computed, Event, Meeting
from legality.wave.values import Lanes, Register, Value, Values, all_same, any_poison, choose_all
from legality.wave.wave import Wave, means


def _synchronised(wave: Wave, mask: Register, meaning: Callable[[int, Lanes], Values], *, alike: bool) -> Register:
    """Calls `meaning` with each lane and the lanes in its member mask. `alike` says that it ignores the lane."""
    if wave.width != 32:
        raise wave.unsupported(f"a warp of {wave.width} lanes")
    named = [t.bits_of(bits) for bits in mask.bits]
    left_out = [t.or_(values[0].poison, t.not_(named[lane][lane])) for lane, values in enumerate(mask.lanes)]
    wave.undefined_if(left_out, "a lane is not in its own member mask")
    exited = [FALSE if "activemask" in wave.history else t.not_(active) for active in wave.launch.active]
    members: dict[Term, Lanes] = {}
    complete: dict[Term, Term] = {}
    for own, bits in zip(mask.bits, named):
        if own not in members:
            present = [t.and_(guard, t.eq(own, other)) for guard, other in zip(wave.guards, mask.bits)]
            members[own] = tuple(map(t.and_, bits, wave.guards))
            complete[own] = t.all_(map(t.implies, bits, map(t.or_, present, exited)))
    wave.require([complete[own] for own in mask.bits], "a member mask names just the lanes that arrive together")
    if _may_spin(wave.trace.events):
        wave.require([FALSE] * wave.width, "no lane that this waits for spins on a lock")
    for barrier in (x for x in wave.trace.events if x.op == "barrier" and x.name != "warp"):
        everyone = t.all_(map(t.implies, wave.launch.active, barrier.guards))
        wave.require([t.implies(t.any_(barrier.guards), everyone)] * 32, "no lane waits at an earlier barrier instead")
    if "activemask" not in wave.history:
        if wave.config.may_split and not wave.environment.concrete:
            wave.require([FALSE] * wave.width, "`activemask` in the target names all the lanes that this waits for")
        wave.trace.assumptions.add("lanes that do not run the function have exited")
    if wave.config.keys and "split" not in wave.history:
        wave.require([FALSE] * wave.width, "lanes of different keys meet only at the `match.any`")
    wave.history.add("synchronised")
    wave.trace.meetings.append(Meeting(wave.op, wave.place, wave.guards, mask.bits))
    if alike and all_same(mask.bits):
        return Register.same(meaning(0, members[mask.bits[0]]), 32)
    return Register([meaning(lane, members[own]) for lane, own in enumerate(mask.bits)])


def _may_spin(events: Sequence[Event]) -> bool:
    """Whether a loop so far may go on for as long as another thread wants. That thread could be waiting for it."""
    for step in (each for each in events if each.op == "loop-next"):
        inside = [each for each in events if step.place.loops[-1] in each.place.loops]
        if any(x.is_atomic or x.access.volatile or x.op == "call" for x in inside):
            is_plain = (
                x for x in inside if x.op == "load" and not (x.is_atomic or x.access.volatile or x.may_be_private)
            )
            given = {term for x in inside for term in (*x.read, *(v.bits for values in x.results for v in values))}
            state = variables(*step.guards, *(value.bits for values in step.operands for value in values))
            if not given.difference(*(x.read for x in is_plain)).isdisjoint(state):
                return True
    return False


@means("nvvm.activemask", signature="i32:", kind="lanes")
def _active_mask(wave: Wave) -> Register:
    if (wave.loops or wave.history & {"activemask", "synchronised"}) and not wave.environment.concrete:
        wave.require([FALSE] * wave.width, "lanes stay together up to this activemask")
    wave.history.add("activemask")
    paths = _paths_since_meeting(wave) if wave.environment.concrete else []
    wave.trace.meetings.append(Meeting(wave.op, wave.place, wave.guards))
    have_parted = len({path for path, guard in zip(paths, wave.guards) if guard is TRUE}) > 1
    if have_parted and wave.choose("apart", 1, ()) is TRUE:
        peers = ([t.and_(x, const(1, path == own)) for x, path in zip(wave.guards, paths)] for own in paths)
        return Register.of([t.resize(t.mask(each), 32) for each in peers])
    return Register.same((Value(t.resize(t.mask(wave.guards), 32)),), wave.width)


def _paths_since_meeting(wave: Wave) -> list[Lanes]:
    """Which instructions each lane ran. From sm_70, nothing but a `.sync` or a barrier joins lanes that have parted."""
    trace = wave.trace
    if not trace.meetings or re.fullmatch(r"sm_[1-6]\d", wave.function.machine.processor):
        return []
    since = max(trace.meetings[-1].place.time, *(x.time for x in trace.events if x.op == "barrier"), 0)
    steps: list[Computed | Event] = [*trace.registers, *trace.events]
    return list(zip(*(each.guards for each in steps if each.place.time > since)))


@means("ptx.uni", signature="void:i1", kind="lanes")
def _uniform(wave: Wave, predicate: Register) -> None:
    """`.uni` promises that all active lanes have the same predicate."""
    (first,) = wave.first_lane(predicate)
    wave.undefined_if([t.ne(bits, first.bits) for bits in predicate.bits], "lanes disagree on the predicate of `.uni`")


@means("nvvm.bar.warp.sync", signature="void:i32", kind="lanes")
def _meet(wave: Wave, mask: Register) -> None:
    _synchronised(wave, mask, lambda _lane, _members: (), alike=True)
    barriers.record(wave, "warp", (mask,), Access("acq_rel", "wave"))


@means(*[f"nvvm.shfl.sync.{mode}" for mode in ("up", "down", "bfly", "idx")], signature="_:i32,T,i32,i32", kind="lanes")
def _shuffle(wave: Wave, mask: Register, source: Register, offset: Register, control: Register) -> Register:
    mode, type = wave.op.rpartition(".")[2], wave.instruction.operands[1].type
    if wave.instruction.type not in (type, Struct((type, I1))):
        raise wave.unsupported(f"{wave.op} giving {wave.instruction.type}")

    def meaning(lane: int, members: Lanes) -> Values:
        (amount,), (packed,), own = offset.lanes[lane], control.lanes[lane], const(8, lane)
        b, clamp, segment = (
            t.resize(t.extract(x.bits, low, 5), 8) for x, low in ((amount, 0), (packed, 0), (packed, 8))
        )
        start = t.and_(own, segment)
        limit = t.or_(start, t.and_(clamp, t.not_(segment)))
        index = t.or_(start, t.and_(b, t.not_(segment)))
        other = {"up": t.sub(own, b), "down": t.add(own, b), "bfly": t.xor(own, b), "idx": index}[mode]
        valid, poison = (
            t.not_(t.slt(other, limit) if mode == "up" else t.slt(limit, other)),
            any_poison((amount, packed)),
        )

        def read(k: int) -> Values:
            values = source.lanes[k]
            return values if members[k] is TRUE else choose_all(members[k], values, wave.stale(values, k))

        if mode == "idx" and clamp.value == 31 and segment.value == 0:
            valid = TRUE
        values = wave.gather(Value(t.select(valid, other, own), poison), read)
        return values if wave.instruction.type == type else (*values, Value(valid, poison))

    is_broadcast = mode == "idx" and offset.uniform and control.uniform and control.bits[0].value == 31
    return _synchronised(wave, mask, meaning, alike=is_broadcast)


@means(FRAGMENT, signature="T:T,i32,i32", kind="lanes")
def _fragment(wave: Wave, rows: Register, matrix: Register, matrices: Register) -> Register:
    """Eight lanes give the addresses of a matrix's rows, and each lane has a word of the row for its quad."""
    type, first = wave.instruction.type, 8 * wave.constant(matrix)

    def meaning(lane: int, _: Lanes) -> Values:
        ((row, poison),), step = rows.lanes[first + lane // 4], const(64, 4 * (lane % 4))
        word = pointers.offset(type, row, step) if isinstance(type, Pointer) else t.add(row, step)
        return (Value(word, t.or_(poison, pointers.misaligned(row, 16))),)

    result = _synchronised(wave, Register.same((Value(const(32, -1)),), wave.width), meaning, alike=False)
    wave.undefined_if((t.not_(t.all_(wave.launch.active)),) * 32, "a matrix is moved by part of a warp")
    used = [t.low_bits(row, 32) for row in rows.bits[: 8 * wave.constant(matrices)]]
    if len(used) < 32 and wave.function.machine.processor in ("", "sm_75"):
        wave.require([FALSE] * 32, "the addresses that are not used are valid, as sm_75 needs")
    if wave.instruction.variant == "store" and not first:
        wave.require(
            [t.all_(t.not_(t.equals(t.sub(*two), 0)) for two in combinations(used, 2))] * 32, "the rows differ"
        )
    return result


@means("nvvm.vote.ballot.sync", signature="i32:i32,i1", kind="lanes")
def _ballot(wave: Wave, mask: Register, votes: Register) -> Register:
    return _synchronised(wave, mask, lambda _, members: (ballot(members, votes, 32),), alike=True)


@means(*[f"nvvm.vote.{mode}.sync" for mode in ("all", "any", "uni")], signature="i1:i32,i1", kind="lanes")
def _vote(wave: Wave, mask: Register, votes: Register) -> Register:
    def meaning(_: int, members: Lanes) -> Values:
        ayes, poison = ballot(members, votes, 32)
        every, none = t.eq(ayes, t.mask(members)), t.equals(ayes, 0)
        return (Value({"all": every, "any": t.not_(none), "uni": t.or_(every, none)}[wave.op.split(".")[2]], poison),)

    return _synchronised(wave, mask, meaning, alike=True)


@means("nvvm.match.any.sync", "nvvm.match.all.sync", signature="_:i32,I", kind="lanes")
def _match(wave: Wave, mask: Register, source: Register) -> Register:
    wants_all = ".all." in wave.op
    if wave.instruction.type not in (I32, Struct((I32, I1)) if wants_all else I32):
        raise wave.unsupported(f"{wave.op} giving {wave.instruction.type}")

    def meaning(lane: int, members: Lanes) -> Values:
        own = source.lanes[lane][0].bits
        peers, poison = ballot(members, Register([(Value(t.eq(own, v.bits), v.poison),) for (v,) in source.lanes]), 32)
        if not wants_all:
            return (Value(peers, poison),)
        agree = t.eq(peers, t.mask(members))
        results = Value(t.select(agree, peers, const(32, 0)), poison), Value(agree, poison)
        return results[: len(scalars(wave.instruction.type))]

    if not wave.config.keys or wants_all:
        return _synchronised(wave, mask, meaning, alike=source.uniform)
    # With one key, a branch on it looks uniform. So no branch may lie between the lanes that are named and these.
    is_whole = mask.bits[0].value is not None and wave.guards == wave.launch.active
    names_all = mask.uniform and (is_whole or ("activemask" in wave.history and mask.bits[0] is t.mask(wave.guards)))
    is_first = not ("synchronised" in wave.history or wave.iterations)
    if names_all and is_first and set(source.bits) == {var(KEY, source.bits[0].width)}:
        wave.history.add("split")
    peers = _synchronised(wave, mask, meaning, alike=True)
    wave.history.add("activemask")  # The lanes of other keys have not exited.
    return peers


_REDUCTIONS = ("add", "min", "max", "umin", "umax", "and", "or", "xor")


@means(*[f"nvvm.redux.sync.{name}" for name in _REDUCTIONS], signature="i32:i32,i32", kind="lanes")
def _reduce(wave: Wave, source: Register, mask: Register) -> Register:
    operation = wave.op.rpartition(".")[2]
    return _synchronised(wave, mask, lambda _, members: (reduce_lanes(wave, operation, source, members),), alike=True)


_BY_LANE: dict[str, Callable[[int], int]] = {
    "laneid": lambda lane: lane,
    "lanemask.eq": lambda lane: 1 << lane,
    "lanemask.lt": lambda lane: (1 << lane) - 1,
    "lanemask.le": lambda lane: (2 << lane) - 1,
    "lanemask.ge": lambda lane: -1 << lane,
    "lanemask.gt": lambda lane: -2 << lane,
}
_REGISTER = "nvvm.read.ptx.sreg."


@means(*[_REGISTER + name for name in _BY_LANE], signature="i32:", kind="lanes")
def _lane_register(wave: Wave) -> Register:
    return Register.of([const(32, _BY_LANE[wave.op.removeprefix(_REGISTER)](lane)) for lane in range(wave.width)])


@means(_REGISTER + "warpsize", signature="i32:")
def _warp_size(wave: Wave) -> Register:
    return Register.same((Value(const(32, 32)),), wave.width)


_SPACES: dict[str, Space] = {"global": "global", "shared": "shared", "local": "private"}


@means(*[f"nvvm.isspacep.{name}" for name in _SPACES], signature="i1:_")
def _is_in_space(wave: Wave, pointer: Register) -> Register:
    space = _SPACES[wave.op.rpartition(".")[2]]
    return wave.elementwise(lambda address: pointers.points_into(t.resize(address, 64), space), pointer)


_ATOMICS = {name: name for name in ("add", "and", "or", "xor", "min", "max")} | {
    "exch": "xchg",
    "inc": "uinc_wrap",
    "dec": "udec_wrap",
}
_SCOPES = {"cta": "workgroup", "sys": "system"}


def _scoped(wave: Wave, pointer: Register, scope: str) -> tuple[Access, Lanes]:
    type = wave.instruction.operands[0].type
    space = type.space if isinstance(type, Pointer) else "generic"
    access = Access("monotonic", scope, space, scalars(wave.instruction.type)[0].bits // 8, failure="monotonic")
    return access, memory.addresses_of(wave, access, pointer)


@means(
    *[f"nvvm.atomic.{name}.gen.{kind}.{scope}" for name in _ATOMICS for kind in "if" for scope in _SCOPES],
    signature="T:P,T",
    kind="effect",
)
def _scoped_atomic(wave: Wave, pointer: Register, operand: Register) -> Register:
    """These intrinsics mean what the PTX instruction does. The reader sets how they flush subnormals."""
    name, _, _, scope = wave.op.split(".")[2:]
    type = wave.instruction.type
    operation = "fadd" if isinstance(type, Float) and name == "add" else _ATOMICS[name]
    return memory.modify(wave, *_scoped(wave, pointer, _SCOPES[scope]), operation, type, operand)


@means(*[f"nvvm.atomic.cas.gen.i.{scope}" for scope in _SCOPES], signature="I:P,I,I", kind="effect")
def _scoped_compare_exchange(wave: Wave, pointer: Register, expected: Register, new: Register) -> Register:
    place = _scoped(wave, pointer, _SCOPES[wave.op.rpartition(".")[2]])
    return Register(
        [values[:1] for values in memory.compare_exchange(wave, *place, wave.instruction.type, expected, new).lanes]
    )


@means("nvvm.atomic.load.add", signature="F:P,F", kind="effect")
def _old_atomic_add(wave: Wave, pointer: Register, operand: Register) -> Register:
    """LLVM reads this as `atomicrmw fadd seq_cst`."""
    access, addresses = _scoped(wave, pointer, "system")
    return memory.modify(wave, replace(access, ordering="seq_cst"), addresses, "fadd", wave.instruction.type, operand)
