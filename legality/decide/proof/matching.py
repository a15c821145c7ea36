"""Runs the source beside a run of the target, and has each of its accesses find what the target's found.

That picks one behaviour of the source for each behaviour of the target: the witness. Which accesses go together is
guessed from sample inputs. A guess only decides what is claimed, so a wrong one can cost a proof but not give one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from legality.arith.formats import Float
from legality.decide.pair import base_of
from legality.decide.preconditions import Bindings, Fact, is_about_memory, is_atomic
from legality.decide.proof.claims import Case, Claim, Fold
from legality.decide.proof.freedoms import some_choice
from legality.decide.proof.groups import Group, keeps_memory
from legality.decide.proof.guessing import Guesser
from legality.decide.stage import Stage
from legality.program import scalars
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const, variables
from legality.wave.executor import execute
from legality.wave.floating import excluded
from legality.wave.trace import Choice, Event, Note, Trace, World
from legality.wave.values import Register, Value, Values, join

_LONGEST_GROUP = 12


@dataclass(frozen=True)
class Witness:
    order: tuple[int, ...]
    """Of the lanes, wherever the target has merged their accesses."""
    free_choices: bool = False
    """The source may make any of its small choices. Otherwise it makes the target's, or the usual one."""
    assumes_memory: bool = True

    def __str__(self) -> str:
        lanes = list(self.order)
        if len(lanes) == 1:
            return "each source access happens at the target's last"
        named = {"ascending": sorted(lanes), "descending": sorted(lanes, reverse=True)}
        return next((f"{name} lanes" for name, order in named.items() if order == lanes), f"lanes in the order {lanes}")


class Matching(World):
    """`vouch`, if given, says whether a claim can be proved. The source then gets the target's own term for a result
    that is proved to agree, so that whatever both sides do with it afterwards is the same term."""

    def __init__(
        self, stage: Stage, witness: Witness, vouch: "Callable[[Matching, Claim], bool] | None" = None
    ) -> None:
        super().__init__("source", stage.diagrams)
        self.stage, self.witness, self.pair, self._vouch = stage, witness, stage.pair, vouch
        self.case = Case(given=[Fact(*fact) for fact in stage.trace.given])
        self.bindings = Bindings(self.pair, stage.launch)
        self._prior = Bindings(self.pair, stage.launch)
        self.groups: list[Group] = []
        self.partners: dict[Event, list[Event]] = {}
        """For each event of the source, the target's that stand for it."""
        self.source = Trace()
        self.vouched: list[Claim] = []
        self.made_choices = False
        self._position = {event: index for index, event in enumerate(stage.trace.events)}
        self._unmatched = {event: None for event in stage.trace.events if event.op != "fence"}
        self._times: Counter[Choice] = Counter()
        self._guesser = Guesser(stage)
        self._free: list[Term] = []
        execute(self.pair.source, stage.launch, self, self.pair.styles(stage.style)[0], self.source)
        self._finish()

    def facts(self) -> list[Fact]:
        """What may be assumed so far: the preconditions, and that the source is defined."""
        conditions = [c for c in self.pair.conditions if self.witness.assumes_memory or not is_about_memory(c)]
        ruled_out = (*self.source.undefined, *self.source.waived)
        return [*self.bindings.facts(conditions), *(Fact(note.guard, t.not_(note.condition)) for note in ruled_out)]

    def _prior_facts(self) -> list[Fact]:
        """Those that do not rest on what a retry loop found in the end, which presumes that it ends."""
        alone = self.stage.source_alone
        for event in alone.events:
            self._prior.add_operands(event)
        conditions = [c for c in self.pair.conditions if self.witness.assumes_memory or not is_about_memory(c)]
        facts = [
            *self._prior.facts(conditions),
            *(Fact(n.guard, t.not_(n.condition)) for n in alone.undefined + alone.waived),
        ]
        return [fact for fact in facts if not any(x.name.startswith("alone.") for x in variables(*fact))]

    def choose(self, choice: Choice, line: int) -> Term:
        self._times[choice] += 1
        self.made_choices |= choice.kind not in ("nan-payload", "stays-signalling")
        if choice.kind == "stays-signalling" and self.witness.free_choices:
            return TRUE
        if choice.width == 1 and self.witness.free_choices:
            self._free.append(super().choose(choice, line))
            return self._free[-1]
        if same := self.stage.world.choices.get(choice):
            return same[min(self._times[choice], len(same)) - 1]
        if choice.kind == "nan-payload":
            return super().choose(choice, line)
        return const(choice.width, choice.kind == "stays-signalling")

    def seems_true(self, case: Case) -> bool:
        return self._guesser.seems_true(case, self.source.undefined)

    def access(self, event: Event) -> None:
        base = base_of(event.addresses[-1])
        self.bindings.add_operands(event)
        earlier = next((g for g in reversed(self.groups) if g.can_take(event) and self._is_at(g, event)), None)
        group = None if earlier and not self._seems_done(earlier) else self._new_group(event, base)
        group = group or earlier or Group(event, [], False, self)
        if not group.sources:
            self._assume_of_memory(group, event, base)
            self.groups.append(group)
        found = group.take(event, self.witness.order, self.case)
        self._match(event, group.targets)
        self._leave_out(event, group)
        values = {lane: tuple(fold.value for fold in folds) for lane, folds in found.items()}
        if (
            self._vouch
            and event.instruction.result in self.pair.source.used
            and any(f[0].before for f in found.values())
        ):
            values = self._targets_own(event, group, found) or values
        filler = (Value(const(event.width, 0)),)
        joined = [join(values.get(lane) or next(iter(values.values()), filler)) for lane in range(len(event.guards))]
        event.spoiled = [value.poison for value in joined]
        self.settle(event, [value.bits for value in joined])

    def _leave_out(self, event: Event, group: Group) -> None:
        """Under `nnan` or `ninf`, the RMW meets none in its operands or in memory. That helps to prove its result."""
        for lane in event.lanes if event.op == "atomicrmw" and event.leave & {"nnan", "ninf"} else ():
            slot = group.slot(lane)
            for type, fold, operand in zip(event.types, slot.folds, event.operands[lane]):
                met = [(event.guards[lane], operand.bits), *[(slot.runs, fold.start)] * (group.sources[0] is event)]
                for guard, value in met if isinstance(type, Float) else ():
                    assert isinstance(type, Float)
                    self.source.waived.append(Note(guard, excluded(type, event.leave, [value]), "", 0))

    def _is_at(self, group: Group, event: Event) -> bool:
        if group.sources[0].addresses == event.addresses:
            return True
        if base_of(group.sources[0].addresses[-1]) != base_of(event.addresses[-1]):
            return False
        case = Case()
        for lane in event.lanes:
            case.claim(TRUE, t.eq(group.slot(lane).address, event.addresses[lane]), "")
        return self.seems_true(case)

    def _seems_done(self, group: Group) -> bool:
        case = Case()
        group.claim_effect(case)
        return not group.targets or self.seems_true(case)

    def _candidates(self, event: Event, base: str | None) -> Iterator[Event]:
        """The target's accesses that are to this place, and only in lanes that make this access."""
        for other in self._unmatched:
            fits = other.addresses and other.width >= event.width and base_of(other.addresses[-1]) == base
            if fits and other.addresses[0].width == event.addresses[0].width:
                case = Case()
                for lane in other.lanes:
                    near = t.ult(
                        t.sub(event.addresses[lane], other.addresses[lane]), const(other.addresses[0].width, 16)
                    )
                    case.claim(
                        other.guards[lane],
                        t.and_(t.any_(event.guards) if self._merges(event, [other]) else event.guards[lane], near),
                        "",
                    )
                if self.seems_true(case):
                    yield other

    def _merges(self, event: Event, targets: Sequence[Event]) -> bool:
        one_lane = all(self.lone(other.guards) for other in targets)
        return one_lane and len(event.guards) > 1 and event.guards != targets[0].guards

    def _new_group(self, event: Event, base: str | None) -> Group | None:
        first = next(iter(self._unmatched), None)
        if first and _outline(first) == _outline(event) and bool(first.stored) == (event.op != "load"):
            return Group(event, [first], False, self)
        best: tuple[tuple[bool, ...], list[Event]] | None = None
        targets: list[Event] = []
        for other, following in pairwise(chain(islice(self._candidates(event, base), _LONGEST_GROUP), [None])):
            assert other
            targets.append(other)
            if following and other.op == "cmpxchg" and following.instruction is other.instruction:
                continue  # the rounds of a retry loop go together
            trial, shape, effect = Group(event, targets, self._merges(event, targets), self), Case(), Case()
            trial.take(event, self.witness.order, shape)
            trial.claim_shape(shape)
            trial.claim_effect(effect)
            slot = next(reversed(trial.slots.values()), None)
            covers = not slot or self.diagrams.is_valid(t.implies(slot.runs, trial.covered(slot)))
            score = (
                self.seems_true(shape),
                self.seems_true(effect),
                covers,
                bool(other.stored) == (event.op != "load"),
            )
            if best is None or score > best[0]:
                best = score, list(targets)
            if all(score):
                break
        return best and Group(event, best[1], self._merges(event, best[1]), self)

    def _assume_of_memory(self, group: Group, event: Event, base: str | None) -> None:
        """A precondition holds of what the target finds, unless the function itself may have left that there."""
        if not is_atomic(event) or not any(map(is_about_memory, self.pair.conditions)):
            return
        if self.pair.options.items and any(earlier.op == "call" for earlier in self.source.events):
            return
        imagined = [each for each in self.stage.trace.imagined if base_of(each.addresses[-1]) == base]
        earlier = [x for x in self.groups if x.writes and base_of(x.sources[0].addresses[-1]) in (base, None)]
        for key, slot in group.slots.items():
            own = [other for x in earlier for lane, other in x.slots.items() if lane == key or -1 in (lane, key)]
            found = t.concat([fold.start for fold in slot.folds])
            readings = [(self.bindings, t.any_(event.guards) if key < 0 else event.guards[key], found)]
            for guard, value in slot.readings(group.align, imagined, key):
                readings += [(self._prior, guard, value), *[(self.bindings, guard, value)] * (value is not found)]
            for bindings, guard, value in readings:
                is_own = t.any_(other.may_have_left(slot, value) for other in own)
                bindings.add_memory(base, key, t.and_(guard, t.not_(is_own)), event.types, value)

    def _targets_own(self, event: Event, group: Group, found: dict[int, list[Fold]]) -> dict[int, Values] | None:
        """The target's register that holds this access's result, if the prover vouches for one."""
        assert self._vouch
        sizes = [type.bits for type in event.types]
        start = min((self._position[other] for other in group.targets), default=len(self._position))
        lanes = [lane for lane in self.witness.order if lane in found]
        probes = [*lanes[:3], *lanes[3:][-1:]]
        chosen: tuple[object, Register] | None = None

        def case_for(register: Register, lanes: Sequence[int]) -> Case:
            case = Case()
            for lane in lanes:
                for fold, value in zip(found[lane], register.lanes[lane]):
                    cause = f"what line {event.instruction.line} gives lane {lane}"
                    case.agree(event.guards[lane], fold.type, fold.value, value, cause, "nsz" in fold.leave, fold)
            return case

        for position, instruction, guards, register in self.stage.trace.registers:
            fits = position > start and [value.bits.width for value in register.lanes[0]] == sizes
            if fits and instruction.result in self.pair.target.used and (not chosen or chosen[0] == guards):
                case = case_for(register, probes)
                if self.seems_true(case) and all(self._vouch(self, claim) for claim in case.claims):
                    chosen = guards, register
        # Proved now, and not with the other claims: facts from here on will rest on these values being the source's.
        claims = case_for(chosen[1], list(found)).claims if chosen else []
        if not chosen or not all(self._vouch(self, claim) for claim in claims):
            return None
        self.vouched += claims
        return {lane: chosen[1].lanes[lane] for lane in found}

    def observe(self, event: Event, sizes: Sequence[int], uniform: Sequence[bool] = ()) -> None:
        def is_like(other: Event) -> bool:
            shapes = [[value.bits.width for value in each.operands[0]] for each in (event, other)]
            gives = [value.bits.width for value in (other.results or [()])[0]] == list(sizes)
            return (other.op, other.name) == (event.op, event.name) and shapes[0] == shapes[1] and gives

        def runs_with(other: Event) -> Case:
            case = Case()
            for a, b in zip(event.guards, other.guards):
                case.claim(TRUE, t.eq(a, b), f"both sides reach line {event.instruction.line} in the same lanes")
            return case

        alike = list(islice(filter(is_like, self._unmatched), _LONGEST_GROUP))
        other = next((each for each in alike if self.seems_true(runs_with(each))), alike[0] if alike else None)
        if other is None:
            what = f"the target has a {event.op} like that of line {event.instruction.line}"
            self.case.claim(t.any_(event.guards), FALSE, what)
            return super().observe(event, sizes, uniform)
        self.case.claims += runs_with(other).claims
        for lane in event.lanes:
            for type, ours, theirs in zip(event.types, event.operands[lane], other.operands[lane]):
                cause = f"an operand at line {event.instruction.line}"
                self.case.agree(event.guards[lane], type, ours, theirs, cause, "nsz" in self.pair.leave())
        event.results = other.results
        self._match(event, [other])

    def _match(self, event: Event, targets: list[Event]) -> None:
        """Claims that no lane does this and an earlier event, if the target has them the other way round."""
        start = min((self._position[other] for other in targets), default=len(self._position))
        for earlier, others in self.partners.items():
            if others and others is not targets and self._position[others[-1]] > start and not _commute(earlier, event):
                for a, b in zip(earlier.guards, event.guards):
                    lines = f"lines {earlier.instruction.line} and {event.instruction.line}"
                    self.case.claim(a, t.not_(b), f"{lines} of the source keep their order")
        self.partners[event] = targets
        for other in targets:
            self._unmatched.pop(other, None)

    def _finish(self) -> None:
        case, target = self.case, self.stage.trace
        for group in self.groups:
            group.claim_shape(case)
            group.claim_effect(case)
        matched = [other for others in self.partners.values() for other in others if other.addresses]
        for event in self._unmatched:
            cause = f"the {event.op} at line {event.instruction.line} has no effect that the source lacks"
            twins = [
                x
                for x in matched
                if (x.addresses, x.width) == (event.addresses, event.width) and not event.access.volatile
            ]
            for lane in event.lanes:
                harmless = keeps_memory(event, lane) if event.stored else TRUE
                case.claim(event.guards[lane], t.and_(harmless, t.any_(twin.guards[lane] for twin in twins)), cause)
        self._claim_returns()
        for note in target.undefined:
            case.claim(note.guard, t.not_(note.condition), f"the target is free of {note.cause} at line {note.line}")
        for trace in (self.source, target):
            case.claims += [Claim(n.guard, n.condition, f"{n.cause} (line {n.line})", True) for n in trace.premises]
            case.claim(trace.cut_short, FALSE, "every loop was followed to its end")
        case.facts = self.facts()
        case.prior = self._prior_facts() if case.given else case.facts
        case.claims = some_choice(case.claims, self._free)

    def _claim_returns(self) -> None:
        source, target, types = self.source, self.stage.trace, scalars(self.pair.source.function.returns)
        for lane, (ours, theirs) in enumerate(zip(source.returning, target.returning)):
            self.case.claim(TRUE, t.eq(ours, theirs), "both sides return in the same lanes")
            if types and FALSE not in (ours, theirs):
                shown = self.pair.as_returned(target.returned[lane])
                for type, a, b in zip(types, source.returned[lane], shown):
                    self.case.agree(ours, type, a, b, f"what lane {lane} returns", "nsz" in self.pair.leave())


def _outline(event: Event) -> tuple[object, ...]:
    operands = [event.operands[lane] for lane in event.lanes]
    return event.op, event.name, event.width, event.guards, event.addresses, operands


def _commute(a: Event, b: Event) -> bool:
    if not (a.addresses and b.addresses) or (a.access.volatile and b.access.volatile):
        return False
    orderings = {a.access.ordering, b.access.ordering}
    if a.op == b.op == "load" and orderings == {"plain"}:
        return True
    bases = [{base_of(address) for address in event.addresses} for event in (a, b)]
    apart = not bases[0] & bases[1] and None not in bases[0] | bases[1]
    return apart and orderings <= {"plain", "unordered", "monotonic"}
