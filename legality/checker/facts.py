"""What a proof may assume, and from when."""

from collections.abc import Iterator

from legality.arith.formats import Float
from legality.checker.groups import Entry, GroupRun, Slot
from legality.checker.obligation import READ, When
from legality.checker.simulation import Simulation
from legality.checker.timeline import Timeline
from legality.spec.preconditions import Bindings, is_about_memory
from legality.terms import build as t
from legality.terms.agreement import same_bits
from legality.terms.fact import Fact
from legality.terms.term import FALSE, TRUE, Term
from legality.wave.floating import excluded
from legality.wave.trace import Event

Facts = Iterator[tuple[Fact, When]]


def facts(simulation: Simulation, timeline: Timeline) -> Facts:
    for note in (*simulation.source.undefined, *simulation.source.waived):
        yield Fact(note.guard, t.not_(note.condition)), timeline.of_note(note)
    for note in simulation.target.path_conditions:
        yield Fact(note.guard, note.condition), (note.place.time, READ)
    entries = {simulation.target.events.index(x): x for x in simulation.partners.values() if x.op == "loop-enter"}
    for index, invariant in simulation.matching.invariants if simulation.pair.width == 1 else ():
        if entry := entries.get(index):
            yield Fact(entry.guards[0], invariant), (entry.time, READ)
    for member, group in simulation.group_of.items():
        if member.op == "atomicrmw" and member.relaxations & {"nnan", "ninf"}:
            yield from _left_out(group, member, timeline.of_operands(member))
    if simulation.pair.conditions:
        yield from _preconditions(simulation, timeline)


def _left_out(group: GroupRun, member: Event, ready: When) -> Facts:
    """What `nnan` and `ninf` say of an RMW's operands and of the value read, which helps to prove its result."""
    for lane in member.lanes:
        for type, fold, operand in zip(member.types, group.slot(lane).folds, member.operands[lane]):
            if isinstance(type, Float):
                yield Fact(member.guards[lane], t.not_(excluded(type, member.relaxations, [operand.bits]))), ready
                if member is group.first:
                    is_kept = t.not_(excluded(type, member.relaxations, [fold.start]))
                    yield Fact(_runs(group, lane), is_kept), max(ready, (group.time, READ))


def _runs(group: GroupRun, lane: int) -> Term:
    """Whether the first member runs in the slot of this lane."""
    return t.any_(group.first.guards[other] for other in group.lanes_with(lane))


def _preconditions(simulation: Simulation, timeline: Timeline) -> Facts:
    pair, memory = simulation.pair, simulation.matching.memory
    bindings = Bindings(pair, simulation.run.launch)
    for member in (each for each in simulation.group_of if each.op == "atomicrmw"):
        bindings.since = timeline.of_operands(member)
        bindings.add_operands(member)
    assumes_memory = memory != "launch" and any(map(is_about_memory, pair.conditions))
    for group in (each for each in simulation.groups if assumes_memory and each.first.is_atomic):
        location, ready = pair.source_objects.location(group.first), timeline.of_operands(group.first)
        writers = _earlier_writers(simulation, group) if memory == "found" else []
        for key, slot in group.slots.items():
            for time, guard, value in _readings(simulation, group, key):
                is_own = t.any_(_may_have_left(writer, slot, value) for writer in writers)
                bindings.since = max(ready, (time, READ))
                bindings.add_memory(location, key, t.and_(guard, t.not_(is_own)), group.first.types, value)
    yield from bindings.facts(x for x in pair.conditions if assumes_memory or not is_about_memory(x)).items()


def _readings(simulation: Simulation, group: GroupRun, key: int) -> Iterator[tuple[float, Term, Term]]:
    """Each value that the target is free to read in the source's bytes, with its time and its guard."""
    slot, runs = group.slots[key], _runs(group, key)
    yield group.time, runs, t.concat([fold.start for fold in slot.folds])
    # The check that a retry loop ends reads the location too, just before the loop's first access.
    looping = [entry.event.instruction for entry in slot.entries if entry.event.place.is_retry]
    imagined = [x for x in simulation.target.imagined if any(x.instruction is each for each in looping)]
    for entry in (
        *slot.entries,
        *(Entry(x, lane) for x in imagined for lane in x.lanes if lane in group.lanes_with(key)),
    ):
        event = entry.event
        if event.width >= slot.width and not event.known_read and event.time <= group.time:
            is_here = t.all_([runs, entry.guard, slot.is_reached(entry, group.first.access.align)])
            yield event.time, is_here, slot.part(entry, event.read[entry.lane])


def _earlier_writers(simulation: Simulation, group: GroupRun) -> list[GroupRun | None]:
    """The groups whose writes this one may read. None stands for a write whose value no term here gives."""
    reader, objects = group.first, simulation.pair.source_objects
    writers: list[GroupRun | None] = []
    for other in simulation.groups:
        if any(member.op != "load" and objects.may_alias(member, reader) for member in other.members):
            in_one_loop = set(other.first.place.loops) & set(reader.place.loops)
            by_other_lanes = not other.is_whole and not simulation.at_most_one(
                tuple(map(t.any_, zip(*(x.guards for x in other.members))))
            )
            if in_one_loop or (other.moments[0].time <= group.time and by_other_lanes):
                writers.append(None)
            elif other is not group and other.moments[0].time <= group.time:
                writers.append(other)
    if simulation.pair.options.items:  # nothing else touches memory, so a callee's write is the launch's own
        writers += (None for event in simulation.target.events if event.op == "call")
    return writers


def _may_have_left(writer: GroupRun | None, slot: Slot, value: Term) -> Term:
    if writer is None:
        return TRUE
    is_own = FALSE
    for other in writer.slots.values():
        fold, *more = other.folds
        is_same_place = (other.address, other.width) == (slot.address, slot.width) and not more
        is_known = is_same_place and fold.is_determined
        left = same_bits(fold.type, fold.value, value, any_zero="nsz" in fold.relaxations) if is_known else TRUE
        is_own = t.or_(is_own, t.and_(other.runs, t.or_(fold.poison, left)))
    return is_own
