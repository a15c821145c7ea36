"""Runs all the waves of a kernel's work-group as one, so that a proof can follow values from wave to wave."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from legality.errors import Unsupported
from legality.program import Function, Global, Instruction, Pointer
from legality.program.form import ASSUMES
from legality.spec.ids import BITS, Groups
from legality.spec.objects import Objects
from legality.spec.options import Options
from legality.spec.variables import scratch_variables
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave.executor import Prepared
from legality.wave.values import Lanes
from legality.wave.wave import Input

LAST = "group's last item, bit "
"""Where the kernel states no size, these inputs give it."""
_DYNAMIC_BYTES = 32 << 10
"""How much dynamic shared memory a target may use. Every GPU has that much."""
_HAS_ROOM = f"{ASSUMES}the launch gives the target the dynamic shared memory that it uses"
_ARE_ITS_OWN = f"{ASSUMES}no pointer of the source leads into the shared variables that only the target names"


class WholeGroup(Groups):
    """Lane n is work-item n. A group of no stated shape is taken to have one dimension."""

    def __init__(
        self, source: Prepared, target: Prepared, ops: Iterable[str], options: Options, wave_size: int
    ) -> None:
        """Raises `Unsupported` where the waves could tell that they do not run in step."""
        super().__init__(source.function, ops, wave_size)
        self.waves = ceil(self.most / wave_size)
        self.width = self.waves * wave_size
        self.assumptions = ["work-groups have one dimension"] * (not self.shape)
        self.assumptions += ["addresses stay within their objects"] * (source.function.language == "ptx")
        self._least = wave_size if options.full_warps else 1
        needs = {
            "a kernel": source.function.kind == "kernel",
            "whole work-groups": self.are_whole and not options.lanes and (options.items or 0) % self.usual_size == 0,
            "a required work-group size": self.shape or options.items or source.function.machine.family == "nvptx",
            "a source with only plain and relaxed accesses": all(
                source.kind(each) == "local" or _is_relaxed(each) for each in source.body.instructions
            ),
            "atomics of a work-group's scope or wider": all(map(_is_for_group, source.body.instructions)),
            "a target with no `activemask`": all(each.op != "nvvm.activemask" for each in target.body.instructions),
            "IR or PTX": target.function.language in ("llvm", "ptx"),
        }
        for need in (name for name, is_met in needs.items() if not is_met):
            raise Unsupported(f"following values through the target's own shared memory needs {need}")

    def active(self, input: Input) -> Lanes:
        last = self._last(input)

        def is_active(lane: int) -> Term:
            result = TRUE
            for place, bit in enumerate(last):
                result = (t.and_ if lane >> place & 1 else t.or_)(bit, result)
            return result

        return tuple(is_active(lane) if lane < self.most else FALSE for lane in range(self.width))

    def _last(self, input: Input) -> list[Term]:
        """The bits of the last work-item's number. Each is an input, so that the diagrams relate lanes and size."""
        if self.shape:
            return list(t.bits_of(const(BITS, self.most - 1)))
        places = range((self.most - 1).bit_length())
        return [TRUE if 1 << place < self._least else input(f"{LAST}{place}", 1, -1) for place in places]

    def numbering(self, input: Input) -> Input:
        def derived(name: str, width: int, lane: int) -> Term:
            if name == "group-size.x":
                return t.add(t.resize(t.concat([*self._last(input), FALSE]), width), const(width, 1))
            if name.startswith(("item.", "group-size.")):
                return const(width, lane if name == "item.x" else name.startswith("group-size."))
            return input(name, width, lane)

        return super().numbering(input) if self.shape else derived

    def _number(self, input: Input, lane: int) -> Term:
        return const(BITS, lane)

    def _is_numbered(self) -> bool:
        return True


def _is_relaxed(each: Instruction) -> bool:
    is_access = each.op in ("load", "store", "atomicrmw", "cmpxchg")
    orderings = {each.access.ordering, each.access.failure} if each.access and not each.access.volatile else {""}
    return is_access and orderings <= {"plain", "unordered", "monotonic"}


def _is_for_group(each: Instruction) -> bool:
    """Only then may another wave make it."""
    how = each.access
    return not how or how.ordering == "plain" or how.scope.startswith(("workgroup", "cluster", "device", "system"))


def own_variables(source: Function, target: Function) -> dict[str, Global]:
    """The shared ones that only the target can reach, each with the size that it may use. All dynamic arrays start at
    one address, where a pointer argument may lead too."""
    shared = {f"@{x.name}": x for side in (source, target) for x in side.globals() if x.type.space == "shared"}
    is_passed = any(isinstance(x.type, Pointer) and x.type.space == "shared" for x in source.parameters)
    is_alone = sum(each.storage.linkage == "imported" for each in shared.values()) == 1 and not is_passed

    if any(value is None for each in source.globals() for *_, value in each.storage.initializer):
        return {}  # That may be the address of one.

    def size(each: Global) -> int:
        if each.is_dynamic:
            return _DYNAMIC_BYTES * is_alone
        return each.storage.size * (
            not each.is_placed or (each.storage.linkage == "replaceable" and each.address is None)
        )

    named = ((name, shared[name]) for name in sorted(scratch_variables(source, target)))
    return {name: replace(each, size=size(each)) for name, each in named if size(each)}


def with_own_sizes(source: Function, target: Function) -> Function:
    """The target, with those sizes as the bounds of its `inbounds` steps."""
    own, objects = own_variables(source, target), Objects(target, source.parameters)
    variables = {f"@{each.name}": each for each in target.globals()}

    def bounded(each: Instruction) -> Instruction:
        is_open = each.op == "gep" and "inbounds" in each.flags and len(each.operands) % 2
        name, *others = (is_open and objects.of_values(each.operands[:1])) or [""]
        if others or name not in own:
            return each
        flags = each.flags | {f"object-size({own[name].size})"}
        return replace(each, operands=(*each.operands, variables[name]), flags=flags)

    assumed = {_ARE_ITS_OWN, *[_HAS_ROOM] * any(each.is_dynamic for each in own.values())}
    return replace(target.mapped(bounded), attributes=target.attributes | assumed)
