"""The scenarios whose runs rest on something that the model makes up or leaves out. None is a counterexample."""

from typing import TYPE_CHECKING

from legality.program import Global, Pointer
from legality.replaying.concrete import ConcreteRun, Layout, is_on_stack
from legality.replaying.promises import may_break_a_promise
from legality.spec.memory_model.barriers import is_of_group
from legality.spec.variables import not_comparable
from legality.terms.term import TRUE
from legality.wave import pointers
from legality.wave.executor import Prepared
from legality.wave.trace import Event

if TYPE_CHECKING:
    from legality.replaying.replay import Replay


def is_in_doubt(replay: "Replay") -> bool:
    pair, source, target, layout = replay.pair, replay.source, replay.target, replay.layout
    return (
        not (source.is_modelled() and (target.is_modelled() or target.deadlock()))
        or _reads_a_constant(replay)
        or may_break_a_promise(pair, replay.scenario, layout, source)
        or _lacks_part_of_a_group(replay)
        or _may_misjudge_its_waves(replay)
        or _is_apart_on_one_side(replay)
        or _uses_a_global_of_one_side(replay)
        or _is_undefined_by_another_lanes_poison(replay)
        or _reads_an_argument_in_two_ways(replay)
        or _returns_from_a_last_call(replay)
        or _rests_on_a_made_up_address(replay)
        or target.stores_past_a_write()
        or _made_up(pair.source, source, layout) != _made_up(pair.target, target, layout)
    )


def _touched(replay: "Replay") -> set[str | None]:
    """The objects that either side accesses."""
    return {replay.layout.base(access.address) for run in (replay.source, replay.target) for access in run.accesses}


def _reads_a_constant(replay: "Replay") -> bool:
    return not _touched(replay).isdisjoint(name for name, variable in replay.pair.globals.items() if variable.constant)


def _group_barriers(run: ConcreteRun) -> list[Event]:
    return [event for *_, trace in run.waves for event in trace.events if is_of_group(event)]


def _lacks_part_of_a_group(replay: "Replay") -> bool:
    """After a barrier, a kernel may rely on what work-items that the scenario leaves out have written."""
    pair, count, runs = replay.pair, len(replay.scenario.lanes), (replay.source, replay.target)
    has_barrier, is_kernel = [bool(_group_barriers(run)) for run in runs], pair.source.function.kind == "kernel"
    is_whole = count % pair.groups.usual_size == 0 and not (pair.has_full_warps and count % pair.wave_size)
    if count == pair.options.items or is_whole:
        return False
    if pair.scratch and (is_kernel or any(has_barrier)):
        is_a_small_group = not (any(has_barrier) or pair.groups.shape) and replay.scenario.lanes[-1] < count
        return not is_a_small_group
    if not any(has_barrier):
        return False
    if not has_barrier[0] and any(pointers.window_of(x.address) == "shared" for x in replay.target.accesses):
        return True
    reads = [{x.address for x in run.accesses if x.event and x.event.op == "load"} for run in runs]
    return bool(pair.options.items) or (is_kernel and reads[0] != reads[1])


def _may_misjudge_its_waves(replay: "Replay") -> bool:
    """A run has one shared memory and one barrier for all its waves, and stops at the first that spins."""
    pair, runs = replay.pair, (replay.source, replay.target)
    if replay.scenario.lanes[-1] < replay.scenario.wave_size:
        return False
    kinds = {x.operands[lane] for run in runs for x in _group_barriers(run) for lane in x.lanes}
    if len(kinds) > 1 or any(len(operands) > 1 for operands in kinds):
        return True
    shared = [x for run in runs for x in run.accesses if x.event and pointers.window_of(x.address) == "shared"]
    is_staged = any(x.event and not x.event.is_atomic for x in shared) or (shared and pair.scratch)
    return bool(is_staged and (replay.scenario.lanes[-1] >= pair.groups.usual_size or replay.target.endless()))


def _is_apart_on_one_side(replay: "Replay") -> bool:
    """The source's lanes could be apart at an `activemask` too, which its threads leave out."""
    is_apart = any(key.endswith(":apart") for key in replay.target.choices)
    return is_apart and any(each.op == "nvvm.activemask" for each in replay.pair.source.body.instructions)


def _uses_a_global_of_one_side(replay: "Replay") -> bool:
    """A pass may rename or split an internal global, or remove one that its module only loads or only stores."""
    return not _touched(replay).isdisjoint(not_comparable(replay.pair.source.function, replay.pair.target.function))


def _is_undefined_by_another_lanes_poison(replay: "Replay") -> bool:
    """Other threads are taken to store no poison. Else no RMW of an `add nsw` could become a CAS loop."""
    source_stores_poison = any(value.poison is TRUE for x in replay.source.accesses for value in x.written)
    return source_stores_poison and bool(replay.target.undefined()) and replay.target.passes_poison_between_lanes()


def _reads_an_argument_in_two_ways(replay: "Replay") -> bool:
    """A scenario's words of a `byref` argument are not tied to its memory."""
    by_reference = {each.name for each in replay.pair.parameters if each.byref}
    ops = (each.op for side in (replay.pair.source, replay.pair.target) for each in side.body.instructions)
    return bool(by_reference & _touched(replay)) and "launch.argument" in ops


def _returns_from_a_last_call(replay: "Replay") -> bool:
    """The source ends at a call before `unreachable`, so the target's call of that function may not return."""

    def callees(side: Prepared, run: ConcreteRun, *, are_last: bool) -> set[str]:
        calls = (x for *_, trace in run.waves for x in trace.events if x.op == "call" and x.lanes)
        return {
            x.name for x in calls if x.instruction.op == "call" and (id(x.instruction) in side.last_calls) == are_last
        }

    last = callees(replay.pair.source, replay.source, are_last=True)
    return bool(last & callees(replay.pair.target, replay.target, are_last=False))


def _rests_on_a_made_up_address(replay: "Replay") -> bool:
    """A global may have a stated place. A 32-bit generic pointer loses its window as an integer or in memory."""
    pair, accesses = replay.pair, (*replay.source.accesses, *replay.target.accesses)
    instructions = [each for side in (pair.source, pair.target) for each in side.body.instructions]
    numbered = (x for each in instructions if each.op in ("ptrtoint", "ptrtoaddr") for x in each.operands)
    if pair.target.function.language == "llvm" and any(isinstance(x, Global) and x.is_placed for x in numbered):
        return True
    is_remade = any(each.type == Pointer("generic", 32) and each.op in ("inttoptr", "load") for each in instructions)
    return is_remade and any(pointers.window_of(access.address) for access in accesses)


def _made_up(side: Prepared, run: ConcreteRun, layout: Layout) -> tuple[object, ...]:
    """What a run takes from the model's own inventions: where allocas lie, and what the launch's tables hold.

    A compiler may know better, so a counterexample needs both sides to take the same.
    """
    events = [event for *_, trace in run.waves for event in trace.events]
    passed = [event.operands[lane] for event in events if event.op == "call" for lane in event.lanes]
    stored = [access.written for access in run.accesses if not is_on_stack(access.address)]
    shown = (value.bits.value or 0 for values in (*passed, *stored, *run.returned().values()) for value in values)
    slots = [(event.instruction.result, event.operands[0]) for event in events if event.op == "alloca"]
    tables = {
        (access.address, access.width, access.event.instruction.flags, access.event.instruction.result in side.used)
        for access in run.accesses
        if access.event and access.event.access.space == "constant" and layout.base(access.address) is None
    }
    addresses = list(filter(is_on_stack, shown))
    return slots if addresses else [], addresses if len(slots) > 1 else [], tables
