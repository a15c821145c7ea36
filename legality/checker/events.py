"""The obligations that account for every event of both sides, and for the values that they carry."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from legality.checker import states
from legality.checker.groups import Entry, GroupRun, Slot
from legality.checker.obligation import PLACE, SOURCE, VALUE, Obligation, Obligations, refinement
from legality.checker.simulation import Equality, Simulation
from legality.checker.timeline import Timeline
from legality.program import Function, Instruction, scalars
from legality.prover.goals import Goal
from legality.spec.memory_model.races import fields_used, may_race
from legality.spec.objects import Provenance
from legality.spec.promises import SCOPED, misapplied, scopes_hold
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import pointers, promises
from legality.wave.executor import Prepared
from legality.wave.trace import Event, SideCondition
from legality.wave.values import Value, Values, join, regroup, split

END = float("inf")
_TOGETHER = "$target is reached just when $source is"


def _about(group: GroupRun, event: Event, guard: Term, condition: Term, claim: str) -> Obligation:
    return Obligation((event.time, PLACE), Goal(guard, condition), claim, group.first.instruction, event.instruction)


def _uses(simulation: Simulation) -> Counter[Event]:
    """How often the matching names each event of the target."""
    grouped = (event for group in simulation.groups for event in (*group.commits, *group.introduced))
    return Counter([*grouped, *simulation.partners.values()])


def well_formed(simulation: Simulation, _: Timeline) -> Obligations:
    def demand(holds: bool, claim: str, source: Instruction | None, target: Instruction | None = None) -> Obligation:
        return Obligation((), Goal(TRUE, const(1, holds)), claim, source, target)

    yield demand(not simulation.source.path_conditions, "no loop of the source is run as a retry loop", None)
    placed = [(ours, theirs.place.loops, theirs) for ours, theirs in simulation.partners.items()]
    for member, group in simulation.group_of.items():
        placed += ((member, event.place.loops, event) for event in (*group.commits, *group.introduced))
        if member.is_one_read and member.is_atomic and simulation.pair.source.crosses_lanes:
            is_one = [x.is_one_read for x in group.commits] == [True] and len(group.members) == 1
            yield demand(is_one, "the lanes of $source still load together", member.instruction)
        if not group.commits:
            placed.append((member, loops_after(group.after), group.after or member))
        for event in group.commits:
            yield demand(not event.place.is_retry, "$target commits in its last iteration", None, event.instruction)
    for ours, loops, theirs in placed:
        is_nested_alike = simulation.loops_of(ours.place) == loops
        yield demand(is_nested_alike, "$source and $target are in the same loops", ours.instruction, theirs.instruction)
    for member, computed, _ in simulation.equalities:  # type: ignore[assignment]
        is_visible = simulation.is_visible(computed.place, member.place)
        yield demand(is_visible, "$source can see $target", member.instruction, computed.place.instruction)
    environment = simulation.run.environment
    for place, choice, term in simulation.picked:
        is_same = term in environment.choices.get(choice, ()) and simulation.is_visible(environment.places[term], place)
        # A fast-math flag may allow other results, but not just any.
        is_constant = term.value == 0 or (term.value is not None and choice.kind not in ("rewritten", "approximation"))
        yield demand(is_same or is_constant, "$source may make the choice that it is given", place.instruction)


def loops_after(event: Event | None) -> tuple[Event, ...]:
    loops = event.place.loops if event else ()
    return (
        (*loops, event)
        if event and event.op == "loop-enter"
        else loops[:-1]
        if event and event.op == "loop-exit"
        else loops
    )


def side_conditions(name: SideCondition, simulation: Simulation, timeline: Timeline) -> Obligations:
    """What the executor took for granted: in a loop's plan, or of the lanes that meet at an instruction."""
    for note in (each for each in simulation.target.side_conditions if each.obligation == name):
        goal = Goal(note.guard, note.condition)
        yield Obligation((note.place.time, VALUE), goal, f"at $target, {note.cause}", None, note.place.instruction)
    for note in (each for each in simulation.source.side_conditions if each.obligation == name):
        goal = Goal(note.guard, note.condition)
        yield Obligation(timeline.after_all(note.place.time), goal, f"at $source, {note.cause}", note.place.instruction)


def target_ub(simulation: Simulation, _: Timeline) -> Obligations:
    for note in simulation.target.undefined:
        goal, claim = Goal(note.guard, t.not_(note.condition)), f"$target is free of {note.cause}"
        yield Obligation((note.place.time, VALUE), goal, claim, None, note.place.instruction)


def source_covered(simulation: Simulation, timeline: Timeline) -> Obligations:
    for group in (each for each in simulation.groups if not each.has_ghost):
        for slot in group.slots.values():
            yield _about(group, group.commits[-1], slot.runs, slot.covered, "$target runs whenever $source does")
    may_drop = simulation.model.may_drop(simulation.source.events, timeline.moments)
    for event in simulation.source.events:
        if event not in timeline.moments and event not in may_drop and event.op != "fence":
            goal, claim = Goal(t.any_(event.guards), FALSE), f"the target has a {event.kind} like that of $source"
            yield Obligation(timeline.after_all(event.time - 1), goal, claim, event.instruction)


def target_covered(simulation: Simulation, _: Timeline) -> Obligations:
    uses = _uses(simulation)
    may_add = simulation.model.may_add(simulation.target.events, uses)
    for event in simulation.target.events:
        if uses[event] > 1 or (not uses[event] and event not in may_add):
            goal, claim = Goal(t.any_(event.guards), FALSE), f"the source has one {event.kind} like that of $target"
            yield Obligation((event.time, PLACE), goal, claim, None, event.instruction)
    for group in simulation.groups:
        for slot, entry in group.entries():
            yield _about(group, entry.event, entry.guard, slot.runs, "$target runs only when $source does")
        for event, key in product(group.commits if group.merged else (), group.slots):
            is_single = const(1, simulation.at_most_one(tuple(event.guards[lane] for lane in group.lanes_with(key))))
            yield _about(group, event, TRUE, is_single, "just one lane runs $target for the lanes of $source")


def _source_names(simulation: Simulation) -> dict[str, str]:
    """For the result of an event of the target, that of the one instruction that it stands for, in each iteration."""
    pairs = [(x.first, y) for x in simulation.groups for y in x.commits[-1:]] + list(simulation.partners.items())
    found = defaultdict(set)
    for ours, theirs in pairs:
        is_in_step = ours.place.site[1] == theirs.place.site[1]
        found[theirs.instruction.result or ""].add((ours.instruction.result or "") * is_in_step)
    return {name: names.pop() for name, names in found.items() if len(names) == 1}


def address(simulation: Simulation, _: Timeline) -> Obligations:
    for group in simulation.groups:
        yield from addresses_of(group)
    if simulation.pair.source.function.language == simulation.pair.target.function.language == "llvm":
        yield from _provenance(simulation)


def _provenance(simulation: Simulation) -> Obligations:
    """Of each address, and of each pointer that is stored, passed or returned."""
    pair, claim = simulation.pair, "the pointers at $target are based on the objects of $source"
    provenance = Provenance(pair.source_objects, pair.target_objects, _source_names(simulation))
    for group in simulation.groups:
        for event in (*group.commits, *group.introduced):
            fits = all(provenance.of_access(member, event) for member in group.members)
            fits = fits and provenance.of_stored(group.members, event)
            yield _about(group, event, t.any_(event.guards), const(1, fits), claim)
        if (group.has_ghost or not group.commits[-1].written) and not provenance.may_drop(group.members):
            yield Obligation((), Goal(TRUE, FALSE), "the write at $source may go", group.first.instruction)
    for ours, theirs in (each for each in simulation.partners.items() if each[0].op == "call"):
        old, new = ours.instruction, theirs.instruction
        fits = all(provenance.of_values([x], [y]) for x, y in zip(old.operands, new.operands))
        yield Obligation((theirs.time, PLACE), Goal(t.any_(theirs.guards), const(1, fits)), claim, old, new)
    sides = pair.source.function, pair.target.function
    returned = ([x for each in side.instructions() if each.op == "ret" for x in each.operands] for side in sides)
    goal = Goal(t.any_(simulation.target.returning), const(1, provenance.of_values(*returned)))
    yield Obligation((END, PLACE), goal, claim, _last_return(sides[0]), _last_return(sides[1]))


def addresses_of(group: GroupRun) -> Obligations:
    for slot, entry in group.entries():
        is_reached = slot.is_reached(entry, group.first.access.align)
        yield _about(group, entry.event, entry.guard, is_reached, "$target has the address of $source")
    for member in group.members:
        about = partial(Obligation, (group.moments[0].time, PLACE), source=member.instruction)
        for lane in member.lanes:
            is_same = t.eq(member.addresses[lane], group.slot(lane).address)
            yield about(Goal(member.guards[lane], is_same), "the accesses merged with $source have one address")
        if group.merged and member.lanes and member.may_be_private and not is_taken_as_shared(group, member):
            is_shared = t.not_(t.any_(pointers.points_into(slot.address, "private") for slot in group.slots.values()))
            yield about(Goal(t.any_(member.guards), is_shared), "$source, which is merged, is not to private memory")


def is_taken_as_shared(group: GroupRun, member: Event) -> bool:
    """The scope assumes that merged atomics on a generic pointer are not to private memory."""
    if not (group.merged and member.is_atomic and member.may_be_private):
        return False
    is_private = any(pointers.points_into(slot.address, "private") is TRUE for slot in group.slots.values())
    return not is_private and "from-private" not in member.instruction.flags


def read_value(simulation: Simulation, timeline: Timeline) -> Obligations:
    for equality in simulation.equalities:
        member, group = equality.member, simulation.group_of[equality.member]
        when = timeline.settled(group, (group.time, SOURCE, member.time - 0.25))
        sides = member.instruction, equality.computed.place.instruction
        for goal in results_of(group, equality):
            yield Obligation(when, goal, "$target gives what $source returns", *sides, loops=member.place.loops)


def results_of(group: GroupRun, equality: Equality) -> Iterator[Goal]:
    for lane, folds in equality.found.items():
        for fold, whole, value in zip(folds, group.slot(lane).folds, equality.computed.register.lanes[lane]):
            options = {"any_zero": "nsz" in fold.relaxations, "exact": not group.is_arithmetic}
            ours, guard = Value(fold.value, fold.poison), equality.member.guards[lane]
            yield from refinement(guard, fold.type, ours, value, folds=(fold, whole), **options)


def write_value(simulation: Simulation, timeline: Timeline) -> Obligations:
    objects, used = simulation.pair.source_objects, simulation.pair.source.used
    readers = [event for event in simulation.group_of if event.instruction.result in used]
    for group in simulation.groups:
        when, last = timeline.settled(group, (group.time, VALUE)), group.members[-1]
        # The source still holds a NaN that it stores, and may compare that with what it reads back.
        exact = not group.is_arithmetic and any(
            objects.may_see(reader, member) and (simulation.group_of[reader] is not group or reader.place.loops)
            for member in group.members
            for reader in (readers if member.written else ())
        )
        exact |= not group.is_arithmetic and any("defined" in x.instruction.flags for x in simulation.partners)
        target = group.commits[-1].instruction if group.commits else None
        claim = "$target leaves in memory what $source does" if target else "$source, which is gone, changes nothing"
        for goal in effect_of(group, exact=exact):
            yield Obligation(when, goal, claim, last.instruction, target, loops=last.place.loops)


def effect_of(group: GroupRun, *, exact: bool = False) -> Iterator[Goal]:
    for slot in group.slots.values():
        start = tuple(Value(fold.start, fold.root.poison) for fold in slot.folds)
        guards = {start: t.and_(slot.runs, t.not_(slot.covered)) if group.has_ghost else FALSE}
        for entry in (each for each in slot.entries if each.commits is not FALSE):
            left = _left_by(slot, entry, [fold.type.bits for fold in slot.folds])
            guards[left] = t.or_(guards.get(left, FALSE), entry.commits)
        for left, guard in guards.items():
            for fold, value in zip(slot.folds, left):
                options = {"any_zero": "nsz" in fold.relaxations, "exact": exact}
                ours = Value(fold.value, fold.poison)
                yield from refinement(guard, fold.type, ours, value, folds=(fold, fold), **options)


def _left_by(slot: Slot, entry: Entry, sizes: Sequence[int]) -> Values:
    """In the source's bytes. A load leaves what it read."""
    event = entry.event
    if not event.written or event.width < slot.width:
        return tuple(Value(fold.start, fold.root.poison) for fold in slot.folds)
    if event.width == slot.width:
        return regroup(event.written[entry.lane], sizes)
    word = join(event.written[entry.lane])
    return split(Value(slot.part(entry, word.bits), word.poison), sizes)


def frame(simulation: Simulation, _: Timeline) -> Obligations:
    for group in simulation.groups:
        yield from frame_of(group)


def frame_of(group: GroupRun) -> Obligations:
    for slot, entry in group.entries():
        event, lane = entry.event, entry.lane
        if not event.written:
            continue
        sides, when = (group.first.instruction, event.instruction), (event.time, VALUE)
        written, read = join(event.written[lane]).bits, event.read[lane]
        is_clean = t.all_(map(t.implies, (value.poison for value in event.written[lane]), event.poison_read(lane)))
        # An iteration of a retry loop that does not repeat is the last one, which has events of its own.
        is_idle = t.all_([entry.guard, t.not_(entry.commits), event.repeats[lane] if event.repeats else TRUE])
        yield Obligation(when, Goal(is_idle, t.and_(t.eq(written, read), is_clean)), "$target changes nothing", *sides)
        if event.width > slot.width:
            is_kept = t.and_(t.eq(slot.rest(entry, written), slot.rest(entry, read)), is_clean)
            yield Obligation(
                when, Goal(entry.commits, is_kept), "$target keeps the bytes around those of $source", *sides
            )


def footprint(simulation: Simulation, _: Timeline) -> Obligations:
    """An access that the source lacks must be one that it could have made there, and that nobody can observe."""
    blockers = [event for event in simulation.target.events if event.op in ("call", "barrier", "loop-enter")]
    ordered = [x for x in simulation.target.events if x.access.ordering != "plain" and x.in_step]
    pair, has_fences = simulation.pair, simulation.model.fences_bound_loads(simulation.source.events)
    for group in simulation.groups:
        for slot, entry in group.entries():
            event, is_idle = entry.event, t.and_(entry.guard, t.not_(entry.commits))
            writes_idly = t.and_(is_idle, event.succeeds[entry.lane] if event.succeeds else TRUE)
            if event.written:
                is_fixed = any("invariant." in flag for member in group.members for flag in member.instruction.flags)
                is_fixed |= pair.target_objects.may_be_read_only(event)
                is_fixed |= pair.source_objects.may_be_read_only(group.first)
                may_write = slot.writes if is_fixed else slot.may_write
                yield _about(group, event, entry.guard, may_write, "$target writes only where $source may")
                is_atomic = const(1, simulation.model.may_rewrite(group.members, event))
                writes_back = entry.guard if event.width > slot.width else writes_idly
                yield _about(group, event, writes_back, is_atomic, "$target can undo no other thread's write")
            if may_race(pair.target, group.members, group.commits, event):
                is_unseen = _is_unseen(pair.target, slot, entry)
                yield _about(group, event, entry.guard, is_unseen, "$target uses nothing that it may read in a race")
            is_volatile = event.access.volatile or all(member.access.volatile for member in group.members)
            if is_volatile and not (_is_emulated(group) and event.time <= group.time):
                yield _about(group, event, is_idle, FALSE, "$target adds no access to $source, one being volatile")
            first, last = sorted((event.time, group.time))
            is_early = event.time < group.time
            between = (x for x in ordered if (first < x.time < last if is_early else first <= x.time < last))
            for other in (x for x in between if not (is_early and x in group.commits)):
                is_new = other.op == "fence" and not has_fences and not event.written
                if simulation.model.holds_back(other, is_earlier=is_early) and not is_new:
                    claim = f"$target stays on the side of line {other.instruction.line} where $source is"
                    guard = writes_idly if event.written else is_idle
                    yield _about(group, event, guard, t.not_(other.guards[entry.lane]), claim)
            for blocker in (each for each in blockers if first < each.time < last):
                claim = f"no {blocker.kind} lies between $target and the access that stands for $source"
                yield _about(group, event, is_idle, t.not_(t.any_(blocker.guards)), claim)


def _is_unseen(target: Prepared, slot: Slot, entry: Entry) -> Term:
    """Whether the target only freezes what a load gives, or where that is its commit, takes the source's bytes."""
    fields = fields_used(target.function, entry.event.instruction)
    if fields is None or any(width > slot.width for _, width in fields):
        return FALSE
    return t.all_(t.and_(entry.commits, t.equals(slot.shift(entry), low)) for low, _ in fields)


def _is_emulated(group: GroupRun) -> bool:
    """Whether it takes a load and more to do what the source does in one access."""
    last = group.commits[-1] if group.commits else None
    if not last or last.op not in ("cmpxchg", "store"):
        return False
    is_same = last.op == "cmpxchg" and last.width == group.first.width
    return any(x.op == "atomicrmw" or (x.op == "cmpxchg" and not is_same) for x in group.members)


def observable(simulation: Simulation, _: Timeline) -> Obligations:
    pair, source, target = simulation.pair, simulation.source, simulation.target
    any_zero = "nsz" in pair.relaxations()
    for ours, theirs in simulation.partners.items():
        if ours.kind != "loop":
            options = {"exact": _hands_bits_back(ours), "may_skip": simulation.model.may_skip(ours)}
            yield from _partnership(ours, theirs, any_zero=any_zero, **options)
        if ours.op == "call" and ours.types != theirs.types and pair.target.function.language == "llvm":
            claim = "$target has the argument types of $source"
            yield Obligation(
                (theirs.time, PLACE), Goal(t.any_(theirs.guards), FALSE), claim, ours.instruction, theirs.instruction
            )
    sides = _last_return(pair.source.function), _last_return(pair.target.function)
    types = scalars(pair.source.function.returns)
    for lane, (guard, other) in enumerate(zip(source.returning, target.returning)):
        yield Obligation((END, PLACE), Goal(TRUE, t.eq(guard, other)), _TOGETHER, *sides)
        if types and FALSE not in (guard, other):
            for type, a, b in zip(types, source.returned[lane], pair.as_returned(target.returned[lane])):
                for goal in refinement(guard, type, a, b, any_zero=any_zero):
                    yield Obligation((END, VALUE), goal, "$target returns what $source does", *sides, loops=())


def _hands_bits_back(event: Event) -> bool:
    return event.instruction.op == "lanes" or "defined" in event.instruction.flags


def invariant(simulation: Simulation, timeline: Timeline) -> Obligations:
    """At each cut point both sides have the same lanes, with the same values."""
    yield from side_conditions("invariant", simulation, timeline)
    for ours, theirs in simulation.partners.items():
        if ours.kind == "loop" and simulation.pair.width > 1:
            yield from _partnership(ours, theirs, exact=True)
        elif ours.kind == "loop":
            goal = Goal(TRUE, t.eq(ours.guards[0], theirs.guards[0]))
            yield Obligation((theirs.time, PLACE), goal, _TOGETHER, ours.instruction, theirs.instruction)
            yield from (obligation for _, obligation in states.at(simulation, ours, theirs))


def _partnership(
    ours: Event, theirs: Event, *, any_zero: bool = False, exact: bool = False, may_skip: bool = False
) -> Obligations:
    about = partial(Obligation, (theirs.time, PLACE), source=ours.instruction, target=theirs.instruction)
    is_alike = const(1, (ours.op, ours.name) == (theirs.op, theirs.name))
    for a, b in zip(ours.guards, theirs.guards):
        yield about(Goal(b if may_skip else TRUE, t.eq(a, b)), _TOGETHER)
        yield about(Goal(a, is_alike), f"$target is the {ours.kind} of $source")
    for lane in ours.lanes:
        for type, x, y in zip(ours.types, ours.operands[lane], theirs.operands[lane]):
            for goal in refinement(
                (theirs if may_skip else ours).guards[lane], type, x, y, any_zero=any_zero, exact=exact
            ):
                yield about(goal, f"the {ours.kind} at $target gets the values of $source", loops=ours.place.loops)


def _last_return(function: Function) -> Instruction | None:
    return next((each for each in reversed(list(function.instructions())) if each.op == "ret"), None)


def promise(simulation: Simulation, _: Timeline) -> Obligations:
    """A promise that no run models belongs to its instruction, so the target may make only those of its source."""
    pairs = [(x, y) for x, group in simulation.group_of.items() for y in (*group.commits, *group.introduced)]
    names, pairs = _source_names(simulation), [*pairs, *simulation.partners.items()]
    are_scopes_true = scopes_hold(pairs, simulation.target.events, simulation.pair.source_objects)
    for ours, theirs in pairs:
        found = promises.added(ours.instruction, theirs.instruction, names)
        found = [each for each in found if not (are_scopes_true and each.startswith(SCOPED))]
        if ours.kind == "loop":  # A target may say so only if every loop of the source does.
            found = [each for each in found if each != "mustprogress"]
        if theirs.addresses:
            is_own = theirs in simulation.group_of[ours].commits[-1:]
            found += misapplied(ours, theirs, simulation.pair.target.function, is_own=is_own)
        for added in found:
            goal, claim = Goal(t.any_(theirs.guards), FALSE), f"$target keeps `{added}`, which $source does not promise"
            yield Obligation((theirs.time, PLACE), goal, claim, ours.instruction, theirs.instruction)
