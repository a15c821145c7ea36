"""Ties the names in preconditions to the values of a run."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from legality.arith.formats import Format, Int
from legality.errors import InputError
from legality.program import Pointer, Scalar, scalars
from legality.readers.precondition import Condition
from legality.solvers import Solver
from legality.spec.pair import Pair, UnknownName
from legality.spec.runs import listed_masks
from legality.terms import build as t
from legality.terms.diagram import Diagrams
from legality.terms.fact import Fact
from legality.terms.term import FALSE, TRUE, Term, var
from legality.wave.environment import Environment
from legality.wave.executor import execute
from legality.wave.loops.plans import Cut, following
from legality.wave.trace import Event, Trace
from legality.wave.values import Value, any_poison, join, split
from legality.wave.wave import ExecutionConfig, Launch, OutOfTime


class Binding(NamedTuple):
    """One value that a name stands for."""

    lane: int
    """-1 for a value of the whole wave."""
    guard: Term
    format: Format
    term: Term
    since: tuple[float, ...] = ()
    """In a proof, the point from which a precondition may be assumed of it."""


def is_about_memory(condition: Condition) -> bool:
    return any(name.partition(":")[0] == "mem" for name in condition.names)


class Bindings:
    def __init__(self, pair: Pair, launch: Launch) -> None:
        self._pair, self._launch = pair, launch
        self._values: dict[str, list[Binding]] = defaultdict(list)
        self.since: tuple[float, ...] = ()
        """That of the bindings that are added next."""

    def _add(self, name: str, lane: int, guard: Term, types: Sequence[Scalar], terms: Iterable[Term]) -> None:
        for type, term in zip(types, terms):
            format = Int(term.width) if isinstance(type, Pointer) else type
            self._values[name].append(Binding(lane, guard, format, term, () if name[0] == "%" else self.since))

    def add_operands(self, event: Event) -> None:
        if event.op == "atomicrmw":
            for lane in event.lanes:
                guard = t.and_(event.guards[lane], t.not_(any_poison(event.operands[lane])))
                self._add("operand", lane, guard, event.types, (v.bits for v in event.operands[lane]))

    def add_memory(self, base: str | None, lane: int, guard: Term, types: Sequence[Scalar], found: Term) -> None:
        parts = split(Value(found), [type.bits for type in types])
        self._add(f"mem:{base}", lane, guard, types, (part.bits for part in parts))

    def add_run(self, events: Iterable[Event]) -> None:
        """Of a symbolic run of the source on its own."""
        for event in (each for each in events if each.is_atomic):
            self.add_operands(event)
            location = self._pair.source_objects.location(event)
            for lane in event.lanes:
                self.add_memory(location, lane, event.guards[lane], event.types, event.read[lane])

    @property
    def locations(self) -> list[str]:
        return [name.removeprefix("mem:") for name in self._values if name.startswith("mem:")]

    def of(self, name: str) -> list[Binding]:
        if name == "mem":
            return [binding for place in self.locations for binding in self._values[f"mem:{place}"]]
        if name.startswith("mem:"):
            return self._values.get(f"mem:{self._location(name[4:])}", [])
        if name == "operand" and all(each.name != name for each in self._pair.parameters):
            return self._values.get(name, [])
        parameter = self._pair.parameter_named(name)
        if (key := f"%{parameter.name}") not in self._values:
            register = self._launch.arguments[self._pair.parameters.index(parameter)]
            for lane, guard in [(-1, TRUE)] if register.uniform else enumerate(self._launch.active):
                if guard is not FALSE:
                    self._add(key, lane, guard, scalars(parameter.type), (v.bits for v in register.lanes[lane]))
        return self._values[key]

    def _location(self, name: str) -> str:
        parameters = [each.name for each in self._pair.parameters]
        is_global = name.startswith("@") or (f"@{name}" in self._pair.globals and name not in parameters)
        return "@" + name.removeprefix("@") if is_global else self._pair.parameter_named(name.removeprefix("%")).name

    def check_names(self) -> None:
        function = f"@{self._pair.source.function.name}"
        for name in {name: None for condition in self._pair.conditions for name in condition.names}:
            if name == "mem" and len(self.locations) > 1:
                examples = " or ".join(f"mem('{place}')" for place in self.locations)
                raise InputError(f"{function} has atomics on several locations: for `mem`, write {examples}")
            if not self.of(name):
                shown, lacking = (f"mem('{name[4:]}')", "there") if name.startswith("mem:") else (name, "at all")
                raise UnknownName(f"the precondition names `{shown}`, but {function} has no atomicrmw {lacking}")
        for name in sorted(name for condition in self._pair.conditions for name in condition.floats):
            if self._pair.source.function.language == "ptx" and isinstance(self.of(name)[0].format, Int):
                cause = f"the precondition treats `{name}` as a float, but {function} only uses it as an integer"
                raise InputError(f"{cause}: give a parameter's type with --signature, or write `bits(...)`")

    def facts(self, conditions: Iterable[Condition]) -> dict[Fact, tuple[float, ...]]:
        """Each condition, of every combination of its names' values within one lane; and since when it holds."""
        facts: dict[Fact, tuple[float, ...]] = {}
        for condition in conditions:
            results: dict[tuple[tuple[Format, Term], ...], Term] = {}
            for values in self._combinations([self.of(name) for name in condition.names]):
                if (key := tuple((value.format, value.term) for value in values)) not in results:
                    results[key] = condition.holds(dict(zip(condition.names, key)))
                fact = Fact(t.all_(value.guard for value in values), results[key])
                since = max((value.since for value in values), default=())
                facts[fact] = min(since, facts.get(fact, since))
        return facts

    @staticmethod
    def _combinations(columns: list[list[Binding]]) -> Iterable[tuple[Binding, ...]]:
        by_lane: list[dict[int, list[Binding]]] = [defaultdict(list) for _ in columns]
        for table, column in zip(by_lane, columns):
            for binding in column:
                table[binding.lane].append(binding)
        for lane in sorted({lane for table in by_lane for lane in table} - {-1}) or [-1]:
            yield from product(*[table[-1] + (table[lane] if lane >= 0 else []) for table in by_lane])


class Preconditions:
    def __init__(self, pair: Pair, solver: Solver) -> None:
        self._pair, self._solver = pair, solver

    @cached_property
    def _launch(self) -> Launch:
        lanes = (var("active", 1, lane, "active") for lane in range(self._pair.width))
        return self._pair.launch(
            tuple(lanes) if self._pair.source.crosses_lanes else (TRUE,), var, self._solver.deadline
        )

    def check(self) -> None:
        """Raises `InputError` unless they name things that exist, and some launch satisfies them."""
        pair, solver, active = self._pair, self._solver, self._launch.active
        options, is_wave = pair.options, pair.source.crosses_lanes
        trace = self._run(ExecutionConfig())
        bindings = Bindings(pair, self._launch)
        bindings.add_run(trace.events)
        bindings.check_names()
        is_met = [t.implies(*fact) for fact in bindings.facts(pair.conditions)]
        is_met += (t.not_(t.and_(note.guard, note.condition)) for note in trace.waived)
        is_met += (t.not_(t.and_(*lane)) for lane in zip(active, self._launch.infeasible))
        if is_wave and (masks := listed_masks(pair)):
            is_met.append(t.any_(t.equals(t.mask(active), mask) for mask in masks))
        elif is_wave:
            is_met.append(t.equals(t.count(active, 8), options.lanes) if options.lanes else t.any_(active))
        apply = t.all_(t.any_(fact.guard for fact in bindings.facts([condition])) for condition in pair.conditions)
        atomics = t.any_(guard for event in trace.events if event.is_atomic for guard in event.guards)
        status = solver.check([*is_met, t.or_(apply, atomics)]).status
        if status == "unsat":
            left_out = " and is not left out by nnan or ninf" if trace.waived else ""
            launch = f" with {options.lanes} active lanes" if is_wave and options.lanes else ""
            texts = " and ".join(f"`{text}`" for text in options.assume)
            raise InputError(f"no input of @{pair.source.function.name}{launch} satisfies {texts}{left_out}")
        if status == "unknown":
            raise OutOfTime

    def _run(self, config: ExecutionConfig) -> Trace:
        return execute(self._pair.source, self._launch, Environment("alone", Diagrams()), self._pair.configs(config)[0])

    @cached_property
    def are_preserved(self) -> bool:
        """Whether every write of the source that an atomic may see provably leaves a value that satisfies them."""
        pair, trace = self._pair, self._run(ExecutionConfig(planner=following({}, Cut())))
        conditions = [condition for condition in pair.conditions if is_about_memory(condition)]
        # One that ties memory to a lane's own values would have to hold for the next lane's too.
        if any(len(condition.names) > 1 for condition in conditions):
            return False
        objects, atomics = pair.source_objects, [event for event in trace.events if event.is_atomic]
        kinds = {(objects.of(x), objects.location(x), x.types, x.access.align * 8 >= x.width): x for x in atomics}
        for write in (event for event in trace.events if event.written):
            seen_by = [kind for kind, atomic in kinds.items() if objects.may_alias(write, atomic)]
            if seen_by and not (write.is_atomic and len(seen_by) == 1 and seen_by[0][-1]):
                return False
            if seen_by and write.relaxations & {"reassoc", "nsz"}:  # the target may leave what no term here says
                return False
        for event in atomics:  # each from what is known of that access alone, as a later one may rule its value out
            before, after = Bindings(pair, self._launch), Bindings(pair, self._launch)
            before.add_run([event])
            for lane in event.lanes if event.written else ():
                left = join(event.written[lane]).bits
                after.add_memory(objects.location(event), lane, event.guards[lane], event.types, left)
            assumed = [t.implies(*fact) for fact in before.facts(pair.conditions)]
            kept = t.all_(t.implies(*fact) for fact in after.facts(conditions))
            for lane in event.lanes if event.written else ():  # For poison, the target may leave anything.
                kept = t.and_(kept, t.not_(t.and_(event.guards[lane], any_poison(event.written[lane]))))
            if self._solver.check([*assumed, t.not_(kept)], seconds=2).status != "unsat":
                return False
        return True
