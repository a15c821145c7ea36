"""A run of the target, with what it takes to draw inputs for it and to try goals on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from legality.arith import ieee
from legality.arith.formats import Float, Format, Int
from legality.checker.witness import Setting
from legality.program import Constant, Pointer, Scalar, scalars
from legality.program.provenance import host_pointers
from legality.prover.goals import Goal, Refines
from legality.search.samples import Hints, Samples
from legality.spec.objects import base_of
from legality.spec.preconditions import Bindings, is_about_memory
from legality.spec.runs import TargetRun
from legality.terms import build as t
from legality.terms.fact import Fact
from legality.terms.term import TRUE, Term
from legality.wave.loops.plans import Planner
from legality.wave.trace import Note
from legality.wave.values import Lanes


def _formats(types: Sequence[Scalar]) -> tuple[Format, ...]:
    return tuple(Int(type.bits) if isinstance(type, Pointer) else type for type in types)


class SampledRun:
    def __init__(self, run: TargetRun, source_planner: Planner, setting: Setting | None = None) -> None:
        """Without a `setting`, it serves only to look for counterexamples."""
        self.run, self.source_planner, self.setting = run, source_planner, setting
        self._crowds: dict[Lanes, Samples] = {}

    @cached_property
    def is_exact(self) -> bool:
        """Whether it stands for each run just as it is, so that it serves both for proofs and for searches."""
        has_undef = self.run.pair.source.has_undef or self.run.pair.target.has_undef
        return bool(self.setting) and not has_undef and not self.run.trace.has_cuts

    @cached_property
    def hints(self) -> Hints:
        pair, trace = self.run.pair, self.run.trace
        formats = {f"%{each.name}": _formats(scalars(each.type)) for each in pair.parameters}
        ties: dict[str, str] = {}
        elements = {
            scalar.bits: scalar
            for each in pair.source.body.instructions
            if each.op == "atomicrmw"
            for scalar in _formats(scalars(each.type))
        }
        loaded = {x for each in pair.source.body.instructions if each.op == "load" for x in scalars(each.type)}
        for event in (*trace.events, *trace.imagined):
            shape = _formats(event.types if event.addresses else scalars(event.instruction.type))
            alike = (x for x in (event, *trace.events) if x.is_atomic and pair.target_objects.may_alias(x, event))
            atomic = next(alike, None) if event.addresses else None
            if atomic and len(shape) == 1 and isinstance(shape[0], Int):  # the bits of the source's type
                element = elements.get(event.width) or next(
                    (x for x in elements.values() if x.bits < event.width), shape[0]
                )
                shape = (element,) * (event.width // element.bits)
            elif event.op == "load" and len(loaded) == 1 and isinstance(only := min(loaded, key=str), Float):
                shape = (only,) * (event.width // only.bits) or shape  # A target may load floats as integers.
            for term in {event.read[-1]} if event.addresses else {value.bits for value in (event.results or [()])[-1]}:
                if term.op == "var" and sum(format.bits for format in shape) == term.width:
                    formats.setdefault(term.param.family, shape)
                    if atomic:
                        ties[term.param.family] = f"at {base_of(atomic.addresses[-1])} {term.width}"
        patterns: dict[int, list[int]] = defaultdict(list)
        for each in (*pair.source.body.instructions, *pair.target.body.instructions):
            for operand in each.operands if not each.op.startswith(("amdgcn.", "gep")) else ():
                if isinstance(operand, Constant):
                    for scalar, bits in zip(scalars(operand.type), operand.elements):
                        if isinstance(bits, int) and bits not in patterns[scalar.bits]:
                            patterns[scalar.bits].append(bits)
        numbers = list(dict.fromkeys(number for condition in pair.conditions for number in condition.constants))
        hosted = host_pointers(pair.source.function)
        flat = frozenset(f"&{each.name}" for each in pair.parameters if each.type == Pointer() and each not in hosted)
        lanes, size = None if self.run.config.keys else pair.options.lanes, pair.groups.usual_size
        return Hints(formats, ties, numbers, patterns, self.run.masks, lanes, pair.width, flat, elements, size)

    @cached_property
    def facts_on_arguments(self) -> list[Fact]:
        named = [c for c in self.run.pair.conditions if not is_about_memory(c) and "operand" not in c.names]
        return list(Bindings(self.run.pair, self.run.launch).facts(named))

    @cached_property
    def plain(self) -> Samples:
        return Samples(32, "tame", self.hints, self.facts_on_arguments)

    @cached_property
    def _is_real(self) -> Term:
        trace = self.run.trace
        given = [t.implies(note.guard, note.condition) for note in trace.path_conditions]
        return t.all_([self.run.scope, t.not_(trace.bound_exceeded), *given])

    def seems_true(self, goals: Iterable[Goal], undefined: Sequence[Note], assumed: Term = TRUE) -> bool:
        """On a few plain inputs: to guess which events go together, and to spare the prover hopeless work."""
        valid = None
        for goal in (each for each in goals if each.term is not TRUE):
            if valid is None:
                defined = (t.not_(t.and_(note.guard, note.condition)) for note in undefined)
                valid = self.plain.holds(t.all_([self._is_real, assumed, *defined]))
            if not self._holds(goal, self.plain)[valid].all():
                return False
        return True

    def seems_true_in_a_crowd(self, goals: Iterable[Goal], guards: Lanes) -> bool:
        """With the branches forced that lead to these guards. Else few samples have two lanes pass a rare test."""
        if guards not in self._crowds:
            self._crowds[guards] = samples = Samples(32, "tame", self.hints, self.facts_on_arguments)
            tests = list(guards)
            for test in tests:
                if test.op == "and":
                    tests += test.args
                elif (atom := test.args[0] if test.op == "not" else test).op != "var" and atom.value is None:
                    samples.force(atom, atom is test)
        samples = self._crowds[guards]
        return all(self._holds(goal, samples)[samples.holds(self._is_real)].all() for goal in goals)

    def _holds(self, goal: Goal, samples: Samples) -> NDArray[np.bool_]:
        holds, content = samples.holds(goal.term), goal.content
        if isinstance(content, Refines) and content.fold and "reassoc" in content.fold.relaxations:
            format = content.type
            if isinstance(format, Float):  # another tree may round otherwise
                a, b = (ieee.decode(format, samples[term]) for term in (content.source, content.target))
                slack = 2.0 ** (6 - format.precision)
                return holds | np.isclose(a, b, rtol=slack, atol=4 * slack, equal_nan=True)
        return holds
