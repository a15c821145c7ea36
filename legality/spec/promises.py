"""Promises that the executor does not model. A target must plainly keep those that it adds, and show no breach
of the others. The proof checks that each access, fence or call promises no more than the one that it stands for."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

from legality.errors import Unsupported
from legality.program import Access, Function, Global, Instruction, Local, Operand, Pointer, provenance, scalars
from legality.program.form import LOOSE_ASSEMBLY, SLEEPS
from legality.program.nest import Loop
from legality.spec.objects import SLOT, WITHIN, Objects, are_known
from legality.wave.executor import Prepared
from legality.wave.promises import LIFETIME, SETTING, is_modelled, known_of, stated, unmodelled
from legality.wave.trace import Event
from legality.wave.wave import known_name

_Effects = set[tuple[str, str]]
"""Each a place and `read` or `write`."""
_PLACES, _BOTH = ("argmem", "inaccessiblemem", "errnomem", "other", "target_mem0", "target_mem1"), ("read", "write")
_USES = {"readonly": {"read"}, "writeonly": {"write"}, "readnone": set(), "captures": {*_BOTH}, "nofree": {*_BOTH}}
"""What each attribute of a pointer parameter lets the body do with it."""
_UNUSED = "amdgpu-no-"
_UP_TO_CALLEES = ("nounwind", "nofree", "nocallback", "norecurse", "willreturn", "mustprogress")
"""Only a call breaks one of these, or for the last two also a loop."""
_IN_IMPLICIT_ARGUMENTS = (
    "hostcall-ptr",
    "heap-ptr",
    "multigrid-sync-arg",
    "default-queue",
    "completion-action",
    "queue-ptr",
)
_TO_IMPLICIT_ARGUMENTS = ("amdgcn.implicitarg.ptr", "amdgcn.kernarg.segment.ptr")
_ABOUT_BYTES = ("invariant.", "alias.scope", "noalias(", "tbaa", "amdgpu.noclobber")
_OF_ANY_OPERANDS = re.compile(r"mark |!|fpmath|amdgpu-|.*-fp-math|uniform-work-group-size|speculatable|memory\(|nosync")
"""The promises that stay true of an operation wherever it is, and whatever it is given."""
_FENCE_OR_BARRIER = re.compile(r"fence|spirv\.barrier|amdgcn\.s\.barrier|nvvm\.(mem)?bar")
_BARRIER = re.compile(r"barrier|nvvm\.bar")
CASTS_A_SLOT = "\0casts a slot"
"""Of a function that casts a private pointer, even if that alloca has since been put in registers."""
SCOPED = ("alias.scope(", "noalias(")
_OF_THE_RUNTIME = ("nvvm-reflect-", "amdhsa_code_object_version")
_ASKS_THE_RUNTIME = re.compile(r"call|launch\.|nvvm\.reflect|amdgcn\..*\.ptr$|amdgcn\.(implicitarg|kernarg|queue)")
"""Only these can tell the settings above."""
_CONVERGENT = frozenset({"setting:convergent", "callee:convergent", "site:convergent"})
_OPT_IN = "mark --opt-in "
_POSSIBLE = "possible"
"""A breach that cannot be ruled out, as against one that an instruction shows."""


def check_promises(source: Prepared, target: Prepared) -> None:
    """Raises `Unsupported` for the first promise or setting of the target that its source does not cover."""
    function = target.function
    before, after = _Body(source), _Body(target)
    made = set(of_function(source.function))
    for promise in of_function(function):
        attribute = split(promise)[1]
        if promise not in made and not _is_implied(promise, made):
            if after.breaches(promise):
                raise Unsupported(alone(attribute), function.file, function.line)
        elif after.breaches(promise) - {_POSSIBLE} or _needs_a_new_input(promise, before, after):
            raise Unsupported(f"the target may break its promise of `{attribute}`", function.file, function.line)
    for each in target.body.instructions:
        for promise in unmodelled(each):
            if not _is_covered(promise, each, source, target):
                raise Unsupported(alone(split(promise)[1]), function.file, each.line)
    if _sleeping_loops(source) > _sleeping_loops(target) and _has_a_loop_that_must_progress(target):
        raise Unsupported("a `mustprogress` loop may have lost its only side effect", function.file, function.line)
    defined = {each.variant for each in source.body.instructions if "defined" in each.flags}
    for each in (x for x in target.body.instructions if "defined" in x.flags and x.variant not in defined):
        if any(x.op == "call" and x.variant == each.variant for x in source.body.instructions):
            raise Unsupported(f"only the target defines @{each.variant}", function.file, each.line)
    if source.function.language == function.language:
        _check_settings(source, target)


def _needs_a_new_input(promise: str, before: "_Body", after: "_Body") -> bool:
    return promise.startswith(_UNUSED) and bool(after.breaches(promise)) and not before.breaches(promise)


def misapplied(ours: Event, theirs: Event, target: Function, *, is_own: bool) -> list[str]:
    """The promises that say more of a target's access than of its source's, since it is of another size or kind.
    `is_own` is false for an access that the target adds."""
    is_wider, found = theirs.width > ours.width, []
    # A load may race, or meet padding, where it is not the source's own.
    if "noundef" in theirs.instruction.flags and (is_wider or not is_own or ours.is_atomic > theirs.is_atomic):
        found.append("noundef")
    if is_wider and theirs.access.space != "constant":
        found += [each for each in unmodelled(theirs.instruction) if each.startswith(_ABOUT_BYTES)]
    if theirs.op != "store" and ours.op == "store":
        found += filter(_may_forbid_reading, of_function(target))
    is_another_kind = theirs.is_atomic or theirs.access.volatile > ours.access.volatile or theirs.op != ours.op
    if is_wider or (is_another_kind and not ours.is_atomic) or (theirs.written and not ours.written):
        found += [each for each in of_function(target) if split(each)[1].startswith("initializes")]
    return found


def _may_forbid_reading(promise: str) -> bool:
    """Where it lets the function write."""
    effects = _allowed(promise) if promise.startswith("memory(") else set()
    return split(promise)[1] == "writeonly" or any((place, "read") not in effects for place, _ in effects)


def may_read_poison(function: Function, objects: Objects, read: Event) -> bool:
    """Whether a promise that its bytes are only written, or are written first, may make a read give poison."""
    roots = objects.of(read)
    for promise in of_function(function):
        index, attribute = split(promise)
        if index is not None and attribute.startswith(("initializes", "writeonly")):
            may_escape = f"promise:{index}:captures(none)" not in function.attributes
            parameter = function.parameters[index]
            if roots & objects.of_values([Local(parameter.name, parameter.type)]) or (
                may_escape and not are_known(roots)
            ):
                return True
        elif attribute.startswith("memory("):
            places = {"argmem" if root[0] == "%" else "other" for root in roots if not root.startswith(SLOT)}
            if any({x for at, x in _allowed(promise) if at == place} == {"write"} for place in places):
                return True
    return False


def scopes_hold(pairs: Sequence[tuple[Event, Event]], target: Sequence[Event], objects: Objects) -> bool:
    """Whether the target's alias scopes keep apart only accesses that are in different objects of the source."""

    def named(event: Event, prefix: str) -> set[str]:
        return set(stated(event.instruction.flags, prefix))

    def are_apart(a: Event, b: Event) -> bool:
        variables = named(a, WITHIN), named(b, WITHIN)
        is_packed = all(variables) and variables[0] != variables[1]
        return bool(a.addresses and b.addresses) and (is_packed or objects.are_surely_apart(a, b))

    if any(x.width > ours.width for ours, x in pairs):
        return False
    if any(named(x, "scope:") or named(x, "outside:") for x in target if x.op == "fence"):
        return False
    scoped = [(ours, named(theirs, "scope:")) for ours, theirs in pairs if named(theirs, "scope:")]
    return all(are_apart(a, b) for a, scopes in scoped for b, theirs in pairs if scopes & named(theirs, "outside:"))


def with_opt_ins_on_accesses(function: Function, names: Iterable[str]) -> Function:
    """An attribute that `--opt-in` names speaks of each access. A target that adds one can then still be refuted."""
    marks = {f'promise:mark "{name}"': f"promise:{_OPT_IN}{name}" for name in names}
    moved = {mark: flag for mark, flag in marks.items() if mark in function.attributes}
    if not moved:
        return function
    function = function.mapped(lambda x: replace(x, flags=x.flags.union(moved.values())) if x.access else x)
    return replace(function, attributes=function.attributes.difference(moved))


def is_plainly_broken(prepared: Prepared) -> bool:
    """Whether some instruction of the function goes against one of the function's own promises."""
    body = _Body(prepared)
    return any(body.breaches(promise) - {_POSSIBLE} for promise in of_function(prepared.function))


def unproved(prepared: Prepared) -> list[str]:
    """The function's own promises that its body may break."""
    return list(filter(_Body(prepared).breaches, of_function(prepared.function)))


def alone(promise: str) -> str:
    text = re.sub(r"\(#\w+\)", "(...)", promise.removeprefix("mark "))
    return f"`{text}` is promised by the target alone, and could not be proved"


def needs_convergent(prepared: Prepared) -> bool:
    calls = (each.flags & _CONVERGENT for each in prepared.body.instructions)
    return prepared.crosses_lanes or any(calls) or any(_BARRIER.search(x.op) for x in prepared.body.instructions)


def _check_calls(source: Prepared, target: Prepared) -> None:
    """The same bits in other types may go in other registers, and a declaration may name another function."""

    def interface(call: Instruction) -> object:
        types = (call.type, *(operand.type for operand in call.operands))
        return (
            types,
            stated(call.flags, "fixed-arguments:"),
            stated(call.flags, "caller-mode:"),
            "defined" in call.flags,
        )

    convergent = {x.variant for x in source.body.instructions if x.op == "call" and x.flags & _CONVERGENT}
    for each in (x for x in target.body.instructions if x.op == "call" and x.variant in convergent):
        if not each.flags & _CONVERGENT and "defined" not in each.flags:
            raise Unsupported("the target's call has dropped `convergent`", target.function.file, each.line)
    if LOOSE_ASSEMBLY in target.function.attributes - source.function.attributes:
        cause = "only the target has inline assembly that meets other lanes and is not `convergent`"
        raise Unsupported(cause, target.function.file, target.function.line)
    known = defaultdict(list)
    for each in (x for x in source.body.instructions if x.op == "call"):
        known[each.variant].append(interface(each))
    for each in (x for x in target.body.instructions if x.op == "call" and x.variant in known):
        if interface(each) not in known[each.variant]:
            cause = f"the sides call @{each.variant} with other types or denormal modes, or only one defines it"
            raise Unsupported(cause, target.function.file, each.line)


def _check_settings(source: Prepared, target: Prepared) -> None:
    function = target.function
    if source.function.kind != function.kind:
        cause = f"the source is a {source.function.kind}, and the target a {function.kind}"
        raise Unsupported(cause, function.file, function.line)
    ops = [each.op for side in (source, target) for each in side.body.instructions]
    for setting in stated(source.function.attributes ^ function.attributes, SETTING):
        if setting.startswith(_OF_THE_RUNTIME) and not any(map(_ASKS_THE_RUNTIME.match, ops)):
            continue
        raise Unsupported(
            f"the sides differ in `{split(setting)[1]}`, which is not modelled", function.file, function.line
        )
    if "convergent" in source.function.attributes - function.attributes and needs_convergent(target):
        raise Unsupported("the target needs `convergent`, and has dropped it", function.file, function.line)
    _check_calls(source, target)
    known = defaultdict(list)
    for each in source.body.instructions:
        known[_place(source, each)].append({*stated(each.flags, SETTING)})
    for each in target.body.instructions:
        own = {*stated(each.flags, SETTING)}
        others = known[_place(target, each)] or ([] if each.op == "call" else [set()])
        if others and own not in others:
            cause = f"the sides differ in `{split(min(own ^ others[0]))[1]}`, which is not modelled"
            raise Unsupported(cause, function.file, each.line)


def _place(prepared: Prepared, instruction: Instruction) -> str:
    """The same for any two instructions of which one may stand for the other."""
    is_event = prepared.kind(instruction) == "effect" and instruction.op != "call"
    return "event" if is_event else f"{known_name(instruction.op) or instruction.op} {instruction.variant}"


def _is_covered(promise: str, instruction: Instruction, source: Prepared, target: Prepared) -> bool:
    is_event = target.kind(instruction) == "effect"
    is_pure = not (is_event or instruction.op in SLEEPS or _meets_its_warp(instruction.op))
    if promise.startswith(_OPT_IN) or (promise.startswith(("memory(", "nosync")) and is_pure):
        return True
    if promise == "mustprogress" and instruction.op != "call":
        return _must_progress(source)
    if promise.startswith((*LIFETIME, *SCOPED)) and is_event:
        return True  # The proof knows which alloca is which, and which accesses are apart.
    if promise == "noreturn" and instruction.op not in ("call", "trap"):
        return False
    if instruction.operands and not (is_event or instruction.op == "ret" or _OF_ANY_OPERANDS.match(promise)):
        return False
    place = _place(target, instruction)
    alike = [each for each in source.body.instructions if _place(source, each) == place]
    have_it = [promise in known_of(each) for each in alike]
    # A proof pairs each event with the source's. It does not say which other instruction stands for which.
    return any(have_it) and (is_event or all(have_it))


def _meets_its_warp(op: str) -> bool:
    """LLVM declares these to read and write inaccessible memory, which keeps them in order."""
    return op.startswith("nvvm.") and (".sync" in op or "activemask" in op)


def _loops(loop: Loop) -> Iterator[Loop]:
    for member in loop.members:
        if isinstance(member, Loop):
            yield member
            yield from _loops(member)


def _sleeping_loops(prepared: Prepared) -> int:
    """How many have a sleep, and no atomic or `volatile` access."""
    return sum(
        any(each.op in SLEEPS for each in loop.instructions)
        and not any(x.access and (x.access.volatile or x.access.ordering != "plain") for x in loop.instructions)
        for loop in _loops(prepared.body)
    )


def _has_a_loop_that_must_progress(prepared: Prepared) -> bool:
    marked = (each.flags for loop in _loops(prepared.body) for each in loop.instructions)
    return any("promise:mustprogress" in flags | prepared.function.attributes for flags in marked)


def _must_progress(prepared: Prepared) -> bool:
    """Whether every loop is promised to. LLVM reads a loop's metadata only if all its latches have it."""
    if {"mustprogress", "willreturn"} & {*stated(prepared.function.attributes)}:
        return True
    return all(
        "promise:mustprogress" in each.flags
        for loop in _loops(prepared.body)
        for each in loop.instructions
        if loop.header.label in each.labels and each.op != "phi"
    )


def of_function(function: Function) -> list[str]:
    """Its promises that are not modelled. The alignment of a pointer is."""
    integers = [(index, x.align) for index, x in enumerate(function.parameters) if not isinstance(x.type, Pointer)]
    aligned = [f"{index}:align({align})" for index, align in integers if align > 1]
    return [promise for promise in stated(function.attributes) if not is_modelled(promise)] + aligned


def split(promise: str) -> tuple[int | None, str]:
    """The parameter or argument that it is about, and the attribute."""
    index, _, attribute = promise.partition(":")
    return (int(index), attribute) if index.isdecimal() else (None, promise)


def _allowed(promise: str) -> _Effects:
    """By `memory(...)`."""
    parts = [part.rpartition(": ") for part in promise.removeprefix("memory(").removesuffix(")").split(", ")]
    given = {place: access for place, _, access in parts}
    access = {x: given.get(x) or given.get(x.rstrip("01")) or given.get("", "none") for x in _PLACES}
    return {(place, how) for place in _PLACES for how in _BOTH if how in access[place]}


def _is_implied(promise: str, made: set[str]) -> bool:
    if promise.startswith("memory("):
        return any(each.startswith("memory(") and _allowed(each) <= _allowed(promise) for each in made)
    if size := re.fullmatch(r"(\d+:dereferenceable)(_or_null)?\((\d+)\)", promise):
        stronger = (re.fullmatch(rf"{size[1]}(?:{size[2] or ''})?\((\d+)\)", each) for each in made)
        return any(each and int(each[1]) >= int(size[3]) for each in stronger)
    return promise == "mustprogress" and "willreturn" in made


def _keeps(call: Instruction, promise: str) -> bool:
    made = {*stated(call.flags), *stated(call.flags, "callee:")}
    stronger = {"mustprogress": "willreturn", "norecurse": "nocallback"}
    return promise in made or stronger.get(promise) in made or (promise == "nofree" and "pure" in call.flags)


def _may_recurse(function: Function) -> bool:
    """Through the functions that its module defines."""
    seen, pending = set[str](), [function]
    while pending:
        for name in {each.variant for each in pending.pop().instructions() if "defined" in each.flags} - seen:
            if name == function.name or name not in function.callees or function.callees[name].unsupported:
                return True
            seen.add(name)
            pending.append(function.callees[name])
    return False


def _does(access: Instruction) -> tuple[str, ...]:
    return {"load": ("read",), "store": ("write",)}.get(access.op, _BOTH)


def _synchronises(access: Access) -> bool:
    return access.volatile or not {access.ordering, access.failure} <= {"plain", "unordered", "monotonic"}


class _Body:
    def __init__(self, prepared: Prepared) -> None:
        self._prepared, self._function = prepared, prepared.function
        effects = [each for each in prepared.body.instructions if prepared.kind(each) == "effect"]
        self._accesses = [each for each in effects if each.op in provenance.ACCESSES]
        self._opaque = [each for each in effects if each.op not in (*provenance.ACCESSES, "alloca")]
        self._opaque += (each for each in prepared.body.instructions if each.op == "nvvm.bar.warp.sync")
        self._ops = {each.op for each in prepared.body.instructions}
        self._calls = [each for each in effects if each.op == "call"]
        self._cast_pointers = [each.operands[0] for each in prepared.body.instructions if each.op == "addrspacecast"]
        self._volatile = {each.op for each in self._accesses if each.access and each.access.volatile}
        self._synchronises_without_access = any(map(_FENCE_OR_BARRIER.match, self._ops))
        tables = (each.result for each in prepared.body.instructions if each.op in _TO_IMPLICIT_ARGUMENTS)
        self._reads_implicit_arguments = not prepared.used.isdisjoint(tables)
        """Other than the sizes at their start, which `forms.tables` has turned into values."""
        self._uses = cache(self._uses_of)

    def breaches(self, promise: str) -> set[str]:
        index, attribute = split(promise)
        name = attribute.partition("(")[0]
        if index is not None and name in _USES:
            return self._uses(index) - _USES[name]
        returns = (each for each in self._prepared.body.instructions if each.op == "ret")
        if name == "noreturn":
            return {_POSSIBLE for _ in returns}
        if name == "returned" and index is not None:
            parameter = self._function.parameters[index]
            return {_POSSIBLE for each in returns if each.operands != (Local(parameter.name, parameter.type),)}
        if name == "memory":
            allowed = _allowed(promise)
            done = {how for each in self._accesses if not self._is_own(each.operands[0]) for how in _does(each)}
            done |= {"write"} if self._synchronises_without_access else set()
            shown = done - {how for _, how in allowed}
            named = (each for each in self._accesses if self._is_variable(each.operands[0]))
            shown |= {how for each in named for how in _does(each) if ("other", how) not in allowed}
            if self._volatile and not any(place == "inaccessiblemem" for place, _ in allowed):
                shown.add("volatile")
            return set() if self._effects <= allowed else {_POSSIBLE} | shown
        if name == "nosync":
            accesses = (each.access for each in self._accesses if each.access)
            if self._synchronises_without_access or any(map(_synchronises, accesses)):
                return {"sync"}
            return {_POSSIBLE} if self._opaque or self._prepared.crosses_lanes else set()
        if index is None and (name in _UP_TO_CALLEES or name.startswith(_UNUSED)):
            return self._own_breaches(name) | {_POSSIBLE for call in self._calls if not _keeps(call, name)}
        return {_POSSIBLE}

    def _own_breaches(self, name: str) -> set[str]:
        if name in ("willreturn", "mustprogress", "norecurse") and _may_recurse(self._function):
            return {_POSSIBLE}  # The callee's promise would rest on this one.
        if name in ("willreturn", "mustprogress"):
            if name == "willreturn" and "store" in self._volatile:
                return {"volatile"}
            may_stop = not self._ops.isdisjoint(("trap", "debugtrap"))
            has_loops = any(_loops(self._prepared.body)) and not (name == "willreturn" and self._can_only_return)
            return {_POSSIBLE} if has_loops or (may_stop and name == "willreturn") else set()
        unused = name.removeprefix(_UNUSED)
        if self._function.kind == "kernel" and unused in ("workitem-id-x", "workgroup-id-x"):
            return set()  # A kernel always gets these, so LLVM gives the attributes even to one that reads them.
        if unused in _IN_IMPLICIT_ARGUMENTS and self._reads_implicit_arguments:
            return {_POSSIBLE}
        cast_from = {x.space for each in self._cast_pointers for x in scalars(each.type) if isinstance(x, Pointer)}
        cast_from |= {"private"} if CASTS_A_SLOT in self._function.attributes else set()
        if unused == "wwm":
            return {op for op in self._ops if "wwm" in op or "set.inactive" in op or "strict.wqm" in op}
        if unused == "flat-scratch-init" and "private" in cast_from:
            return {_POSSIBLE}
        # Before gfx9, a trap and the bounds of shared and private memory come through these pointers.
        asks = cast_from & {"shared", "private"} or self._ops & {
            "trap",
            "debugtrap",
            "amdgcn.is.shared",
            "amdgcn.is.private",
        }
        is_old = not re.match(r"gfx[91]", self._function.machine.processor)
        if asks and is_old and unused in ("queue-ptr", "implicitarg-ptr"):
            return {_POSSIBLE}
        return {"amdgcn." + unused.replace("-", ".")} & self._ops

    def _uses_of(self, index: int) -> set[str]:
        """`read`, `write`, and a possible breach for whatever is not an access through the parameter."""
        derived, uses = provenance.made_from(self._function, [self._function.parameters[index].name]), set[str]()
        for each in self._prepared.body.instructions:
            for place, operand in enumerate(each.operands):
                if isinstance(operand, Local) and operand.name in derived and each.result not in derived:
                    is_address = each.op in provenance.ACCESSES and place == 0
                    uses.update(_does(each) if is_address and each.access and not each.access.volatile else [_POSSIBLE])
        return uses

    @property
    def _can_only_return(self) -> bool:
        """It must make progress, and has no other way to."""
        only_reads = all(x.op == "load" and x.access and x.access.ordering == "plain" for x in self._accesses)
        is_idle = only_reads and not (self._opaque or self._volatile or self._prepared.crosses_lanes)
        return is_idle and self._ops.isdisjoint(SLEEPS) and "promise:mustprogress" in self._function.attributes

    @cached_property
    def _slots(self) -> set[str | None]:
        return {each.result for each in self._function.instructions() if each.op == "alloca"}

    @cached_property
    def _is_own(self) -> Callable[[Operand], bool]:
        return provenance.made_only_from(self._function, lambda x: isinstance(x, Local) and x.name in self._slots)

    @cached_property
    def _is_variable(self) -> Callable[[Operand], bool]:
        def is_variable(root: Operand) -> bool:
            return isinstance(root, Global) and not root.read_only and root.type.space != "constant"

        return provenance.made_only_from(self._function, is_variable)

    @cached_property
    def _effects(self) -> _Effects:
        if any("pure" not in each.flags for each in self._opaque):
            return {(place, how) for place in _PLACES for how in _BOTH if self._calls or "target" not in place}
        function = self._function
        handed = self._slots | {each.name for each in function.parameters}
        is_handed = provenance.made_only_from(function, lambda x: isinstance(x, Local) and x.name in handed)
        is_global = provenance.made_only_from(function, lambda x: isinstance(x, Global))
        meets = any(map(_meets_its_warp, self._ops))
        effects: _Effects = {("inaccessiblemem", how) for how in _BOTH if meets}
        for each in self._accesses:
            assert each.access
            address, places = each.operands[0], ["inaccessiblemem"] * each.access.volatile
            if not (self._is_own(address) or (each.op == "load" and each.access.space == "constant")):
                places += ["argmem"] * (not is_global(address)) + ["other", "errnomem"] * (not is_handed(address))
            is_quiet = not each.access.volatile and each.access.ordering in ("plain", "unordered")
            effects |= {(place, how) for place in places for how in (_does(each) if is_quiet else _BOTH)}
        return effects
