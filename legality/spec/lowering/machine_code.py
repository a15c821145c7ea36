"""What a source asks of AMDGPU machine code that needs no instruction there."""

from dataclasses import replace

from legality.arith.formats import I32
from legality.program import Constant, Function, Instruction
from legality.program.form import SCALAR_LOAD, SMALL_GRID, WAVE_BARRIER
from legality.spec import ids
from legality.spec.forms.hints import not_clobbered
from legality.spec.lowering.promises import never_written
from legality.spec.objects import Objects
from legality.wave.barriers import OWN_GROUP

_UNCHANGING = frozenset({"promise:invariant.load", "promise:amdgpu.noclobber"})
_GROUP_BARRIER = Constant(I32, (OWN_GROUP,))
_OF_A_GROUP = ("amdgcn.s.barrier", "amdgcn.s.barrier.wait")


def as_in_machine_code(source: Function, target: Function) -> tuple[Function, Function]:
    """The barrier of a work-group that fits in one wave is that wave's, which needs no instruction."""
    fits_in_a_wave = ids.Groups(source, (), 1).most <= (target.machine.wave_size or 0)
    signals = (each for each in source.instructions() if each.op == "amdgcn.s.barrier.signal")
    is_own = all(each.operands[0] == _GROUP_BARRIER for each in signals)
    if fits_in_a_wave and is_own:
        source, target = map(_with_wave_barriers, (source, target))
    if all(each.op != WAVE_BARRIER for each in source.instructions()):
        target = target.without(WAVE_BARRIER)
    unclobbered, is_unwritten = not_clobbered(source, Objects(source, source.parameters)), never_written(source)

    def restated(each: Instruction) -> Instruction:
        if each.op in ("amdgcn.workgroup.id.y", "amdgcn.workgroup.id.z") and SMALL_GRID in target.attributes:
            return replace(each, flags=each.flags | {"promise:range(i32 0, 65536)"})
        if not (how := each.access):
            return each
        if how.space == "shared" and how.scope.endswith("-one-as"):
            return replace(each, access=replace(how, scope=f"{how.scope}-only-shared"))
        is_plain_load = each.op == "load" and how.ordering in ("plain", "unordered")
        is_fixed = each.result in unclobbered or each.flags & _UNCHANGING or any(map(is_unwritten, each.operands[:1]))
        # The load before a CAS loop is only a guess, so a stale value does no harm.
        if (is_plain_load and is_fixed) or (each.op in ("atomicrmw", "cmpxchg") and how.ordering != "plain"):
            return replace(each, flags=each.flags | {f"implied:{SCALAR_LOAD}"})
        return each

    return source.mapped(restated), target


def _with_wave_barriers(function: Function) -> Function:
    function = function.without("amdgcn.s.barrier.signal")
    return function.mapped(lambda x: replace(x, op=WAVE_BARRIER, operands=()) if x.op in _OF_A_GROUP else x)
