"""A source and its target, checked to be comparable, and the inputs that they share."""

import difflib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from legality import readers
from legality.errors import InputError, Unsupported
from legality.program import Function, Global, Instruction, Parameter, Pointer, scalars, size_of
from legality.program.form import ASSUMES, CONDITIONAL, MAY_ALIAS
from legality.program.provenance import ACCESSES
from legality.program.recovery import with_float_exchanges
from legality.readers import precondition
from legality.spec import callees, declared, forms, ids, lowering
from legality.spec.objects import Objects, with_objects_of_steps
from legality.spec.options import Options
from legality.spec.promises import check_promises, with_opt_ins_on_accesses
from legality.spec.signatures import as_returned
from legality.spec.variables import (
    check_merges,
    scratch_variables,
    shared_globals,
    with_constants_folded,
    with_overruns_marked,
)
from legality.spec.whole_group import WholeGroup, with_own_sizes
from legality.terms import build as t
from legality.terms.term import TRUE, Term
from legality.wave import pointers
from legality.wave.executor import Prepared
from legality.wave.promises import stated as stated_promises
from legality.wave.values import Lanes, Register, Value, Values, split
from legality.wave.wave import ExecutionConfig, Input, Launch


class UnknownName(InputError):
    """A precondition names something that this function lacks."""


class Pair:
    def __init__(self, source: Function, target: Function, options: Options, form: forms.Form | None = None) -> None:
        target = readers.lifted(source, target)
        self.options, self._asked, self._given = options, options, (source, target)
        if source.machine.is_big_endian != target.machine.is_big_endian:
            raise Unsupported("the sides have different byte orders", target.file, target.line)
        for each in (x for x in source.instructions() if CONDITIONAL in x.flags):
            raise Unsupported("a store-conditional is modelled only in a target", source.file, each.line)
        if options.signature or (options.signature is not None and source.language == "ptx"):
            source = declared.with_signature(source, target, options.signature)
        if options.may_alias:
            source, target = (replace(side, attributes=side.attributes | {MAY_ALIAS}) for side in (source, target))
        source, target = lowering.restate(*forms.normalised(source, target))
        self.normal = source, target
        """What a search for a `form` looks at."""
        source, target = form.apply(source, target) if form else self.normal
        self.is_whole_group = bool(form and form.whole_group)
        target = with_own_sizes(source, target) if self.is_whole_group else target
        if source.language == target.language:
            shared_globals(source, target, but_internal=True)  # Folding would hide what other modules can see.
            source, target = with_overruns_marked(with_constants_folded(source)), with_constants_folded(target)
        source, target = (with_opt_ins_on_accesses(side, options.opt_in) for side in (source, target))
        if source.language == "llvm" and any(Objects(x, source.parameters).mixes_objects for x in (source, target)):
            check_merges(source, target)
            source, target = [with_objects_of_steps(side, source.parameters) for side in (source, target)]
        self.source, self.target = Prepared(with_float_exchanges(source)), Prepared(target)
        self.source_objects, self.target_objects = (Objects(x, source.parameters) for x in (source, target))
        self.globals = shared_globals(source, target)
        """By name, with the `@`."""
        check_promises(self.source, self.target)
        self.conditions = [condition for text in options.assume for condition in precondition.parse(text)]
        self.lockstep = self.source.crosses_lanes or self.target.crosses_lanes or self.is_whole_group
        self.assumptions = lowering.assumptions(source, target) | {*forms.assumptions(*self.normal)}
        self.assumptions.update(stated_promises(source.attributes | target.attributes, ASSUMES))
        if any(each.endswith("-fp-math") for each in stated_promises(target.attributes)):
            self.assumptions.add("the function's fast-math attributes change no instruction's result")
        flags = {flag for each in target.instructions() for flag in each.flags}
        if any(flag.startswith("promise:fpmath") for flag in flags):
            self.assumptions.add("`!fpmath` changes no result")
        if flags & {"contract", "reassoc"}:
            self.assumptions.add(
                "`contract` and `reassoc` join only operations that both have the flag, in one function"
            )
        if any(name.partition(":")[0] == "mem" for each in self.conditions for name in each.names):
            self.assumptions.update(_reach_of_mem(source))
        if source.machine.family != "other" and _has_narrow_pointers(source):
            self.assumptions.add("a 32-bit generic pointer that comes from outside leads into global memory")
        stated = source.machine.wave_size or target.machine.wave_size or options.wave_size
        if (self.lockstep or _may_tell_its_wave(source)) and target.machine.wave_size not in (None, stated):
            cause = f"the target runs in waves of {target.machine.wave_size}, and the source in waves of {stated}"
            raise Unsupported(cause, target.file, target.line)
        self.wave_size = stated or (32 if "nvptx" in (source.machine.family, target.machine.family) else 64)
        if self.lockstep and not stated and self.wave_size == 64:
            if any(each.op.startswith("amdgcn.ballot") and size_of(each.type) == 32 for each in target.instructions()):
                cause = 'the wave size is not stated: name a "target-cpu", or pass --wave-size 32 or 64'
                raise InputError(cause, target.file, target.line)
            self.assumptions.add("no processor is named, so a wave has 64 lanes, as LLVM takes it")
        if self.lockstep and options.wave_size not in (None, self.wave_size):
            self.assumptions.add(f"waves of {self.wave_size}, as the files say, and not of {options.wave_size}")
        if (options.lanes or 0) > self.wave_size:
            raise InputError(
                f"@{source.name} runs in waves of {self.wave_size}, which cannot have {options.lanes} lanes"
            )
        self._may_split = any(each.op == "nvvm.activemask" for each in self.target.body.instructions)
        self.width = self.wave_size if self.lockstep else 1
        """The lanes in a proof. Without cross-lane operations, one thread against interference stands for all."""
        self.groups = self.groups_of(None)
        if self.is_whole_group:  # Such a proof holds of any launch of whole groups.
            self.groups = WholeGroup(self.source, self.target, self._ops(), options, self.wave_size)
            self.width, self.options = self.groups.width, replace(options, items=None, full_warps=False)
            self.assumptions.update(self.groups.assumptions)
        is_open = self.lockstep and not (options.lanes or options.items or self.is_whole_group)
        self.is_full = is_open and (options.full_warps or self.groups.fills_its_waves)
        """Whether every lane enters the function, which `options.lanes` then says."""
        if self.is_full:
            self.options = replace(options, lanes=self.wave_size, full_warps=False)
        if self._may_split and (self.options.lanes or options.items):
            self.assumptions.add("all the active lanes reach `activemask` together")
        if (self.options.items or 0) > self.groups.usual_size and self.groups.usual_size % self.width:
            cause = f"a group of @{source.name} ends within a wave, so --items can be at most its size"
            raise InputError(f"{cause}, {self.groups.usual_size}", source.file, source.line)

    def groups_of(self, shape: ids.Shape | None) -> ids.Groups:
        return ids.Groups(self.source.function, self._ops(), self.width, shape)

    def _ops(self) -> Iterator[str]:
        return (each.op for side in (self.source, self.target) for each in side.body.instructions)

    def in_form(self, form: forms.Form) -> "Pair":
        return Pair(*self._given, replace(self._asked, allow=self.options.allow), form)

    def under(self, **changes: Any) -> "Pair":
        """With other options."""
        return Pair(*self._given, replace(self._asked, **changes))

    def allowing(self, relaxations: Sequence[str]) -> "Pair":
        pair = copy(self)
        pair.options = replace(self.options, allow=frozenset(relaxations))
        return pair

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.source.function.parameters

    @cached_property
    def scratch(self) -> set[str]:
        """The shared variables that only the target has."""
        return scratch_variables(*self.normal)

    @property
    def has_full_warps(self) -> bool:
        """By the user's word."""
        return self._asked.full_warps

    @property
    def may_assume_one_dimension(self) -> bool:
        """CUDA code takes its lane from its id as a matter of course. The AMDGPU back end may not."""
        return bool(self.options.items) or self.source.function.machine.family != "amdgpu"

    def relaxations(self, instruction: Instruction | None = None) -> frozenset[str]:
        """The relaxations of a source instruction, or of the function as a whole."""
        marks = self.source.function.attributes | (instruction.metadata if instruction else frozenset())
        granted = [names for mark, names in self.options.opt_in.items() if mark in marks]
        granted += [frozenset({"lockstep"})] * (self.target.function.language == "amdgcn")  # Its waves do run in step.
        return self.options.allow.union(*granted)

    def configs(self, config: ExecutionConfig) -> tuple[ExecutionConfig, ExecutionConfig]:
        """For the source and for the target."""
        config = replace(config, embedded=self.options.profile == "embedded")
        return replace(config, relaxations=self.relaxations, undef_is_poison=False, may_split=self._may_split), config

    def parameter_named(self, name: str) -> Parameter:
        names = {f"arg{index}": each for index, each in enumerate(self.parameters)}
        names |= {each.name: each for each in self.parameters}
        if name not in names:
            known = [*(each for each in names if each.isidentifier()), "mem", "operand"]
            hint = next((f"did you mean `{near}`?" for near in difflib.get_close_matches(name, known, 1)), None)
            cause = f"the precondition names `{name}`, which @{self.source.function.name} lacks"
            raise UnknownName(f"{cause}: {hint or 'it has ' + ', '.join(known)}")
        return names[name]

    def as_returned(self, values: Values) -> Values:
        return as_returned(self.source.function, self.target.function, values)

    def launch(self, active: Lanes, input: Input, deadline: float, shape: ids.Shape | None = None) -> Launch:
        """Among the inputs, arguments are `%name` and addresses `&name`. `shape` is for a source that states none."""
        width, groups = len(active), self.groups_of(shape) if shape else self.groups
        infeasible, input = groups.infeasible(input, width), groups.numbering(input)
        sizes, known = {each.name: size_of(each.type) for each in self.parameters}, dict[tuple[str, Term], Values]()

        def pointer(name: str, type: Pointer, align: int, lane: int) -> Term:
            return pointers.aligned(pointers.to_register(type, input(f"&{name}", max(type.bits, 64), lane)), align)

        def argument(parameter: Parameter, lane: int) -> Values:
            if isinstance(parameter.type, Pointer):
                return (Value(pointer(parameter.name, parameter.type, parameter.align, lane)),)
            bits = input(f"%{parameter.name}", sizes[parameter.name], lane)
            if (key := (parameter.name, bits)) not in known:
                types = scalars(parameter.type)
                parts = zip(types, split(Value(bits), [scalar.bits for scalar in types]))
                known[key] = tuple(Value(pointers.to_register(scalar, part.bits)) for scalar, part in parts)
            return known[key]

        def address(variable: Global) -> Term:
            variable = self.globals.get(f"@{variable.name}", variable)
            return pointer(f"@{variable.name}", variable.type, variable.align, -1)

        arguments = [
            Register.same(argument(each, -1), width)
            if each.uniform
            else Register([argument(each, lane) for lane in range(width)])
            for each in self.parameters
        ]
        in_global = (each for each in self.globals.values() if each.type.space in ("generic", "global"))
        misplaced = t.any_(t.not_(pointers.points_into(address(each), "global")) for each in in_global)
        in_shared = (each for each in self.globals.values() if each.type.space == "shared")
        misplaced = t.any_([misplaced, *(t.extract(address(each), 31, 1) for each in in_shared)])  # far from its end
        infeasible = tuple(t.or_(each, misplaced) for each in infeasible)
        is_shader = self.source.function.kind == "pixel-shader"
        live = tuple(t.not_(input("helper", 1, lane)) if is_shader else TRUE for lane in range(width))
        types = [each.type for each in self.parameters]
        waves = width // self.wave_size if self.is_whole_group else 1
        return Launch(active, live, arguments, types, input, address, deadline, infeasible, waves)


def _reach_of_mem(source: Function) -> Iterator[str]:
    """Where a precondition on memory says more than its words suggest."""
    atomics = (
        each
        for each in source.instructions()
        if each.op in ACCESSES and each.access and each.access.ordering != "plain"
    )
    if len({each.operands[0] for each in atomics}) > 1:
        yield "`mem` is each location of its object that an atomic reads"
    if any("defined" in each.flags for each in source.instructions()):
        yield "what a callee stores meets the precondition on `mem` too"


def _has_narrow_pointers(function: Function) -> bool:
    """A generic one of 32 bits has no room for the window that it points into."""
    types = (*(each.type for each in function.parameters), *(each.type for each in function.instructions()))
    return any(Pointer("generic", 32) in scalars(type) for type in types)


def _may_tell_its_wave(function: Function) -> bool:
    return any(x.op == "call" or (x.access and x.access.scope.startswith("wave")) for x in function.instructions())


def runnable(source: Function, target: Function, options: Options) -> Pair:
    """The pair with the module's own functions inlined, if they can be. A concrete run stops at a call of one."""
    with suppress(Unsupported):
        if callees.may_inline(source, target):
            return Pair(*callees.inlined(source, target, options.opt_in), options)
    return Pair(source, target, options)
