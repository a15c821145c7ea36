"""Barriers, and the intrinsics that are fences. Every spelling of a work-group barrier becomes the same events: an
arrival and a wait. Their operands are the barrier's number and, if not all take part, how many work-items do."""

from legality.arith.formats import I32
from legality.program import Access
from legality.program.form import WAVE_BARRIER
from legality.terms.term import const
from legality.wave.trace import Event
from legality.wave.values import Register, Value
from legality.wave.wave import Wave, means

ARRIVE, WAIT = "arrive", "wait"
OWN_GROUP = 0xFFFF_FFFF
"""The number of the work-group's barrier on gfx12."""

_NVVM = {
    # Whether the lanes of a warp must come together, and the operands.
    **dict.fromkeys(["barrier0"], (True, "")),
    **dict.fromkeys(["barrier.n", "bar.sync", "barrier.cta.sync.aligned.all"], (True, "i32")),
    **dict.fromkeys(
        ["barrier", "barrier.cta.sync.aligned.count", "barrier.cta.arrive.aligned.count"], (True, "i32,i32")
    ),
    **dict.fromkeys(["barrier.sync", "barrier.cta.sync.all"], (False, "i32")),
    **dict.fromkeys(["barrier.sync.cnt", "barrier.cta.sync.count", "barrier.cta.arrive.count"], (False, "i32,i32")),
}
_FENCES = {"membar.cta": "workgroup", "membar.gl": "device", "membar.sys": "system", "fence.sc.cluster": "cluster"}


def record(wave: Wave, name: str, operands: tuple[Register, ...], access: Access | None = None) -> None:
    lanes = [tuple(each.lanes[lane][0] for each in operands) or (Value(const(32, 0)),) for lane in range(wave.width)]
    event = Event("barrier", wave.place, wave.observed, lanes, (I32,) * len(lanes[0]), name, access or Access())
    wave.environment.observe(wave.record(event), ())


@means("amdgcn.s.barrier", "spirv.barrier", signature="void:", kind="effect")
def _align(wave: Wave) -> None:
    """It orders no memory by itself. It links the fences around it."""
    record(wave, ARRIVE, ())
    record(wave, WAIT, ())


@means("amdgcn.s.barrier.signal", signature="void:i32", kind="effect")
def _signal(wave: Wave, number: Register) -> None:
    _half(wave, ARRIVE, number)


@means("amdgcn.s.barrier.wait", signature="void:i16", kind="effect")
def _wait(wave: Wave, number: Register) -> None:
    _half(wave, WAIT, number)


def _half(wave: Wave, name: str, number: Register) -> None:
    if number.bits[0] is const(number.bits[0].width, OWN_GROUP):
        record(wave, name, ())
    else:
        wave.announce("call", f"llvm.{wave.op}", [number])


@means(WAVE_BARRIER, signature="void:", kind="effect")
def _hold_scheduler(wave: Wave) -> None:
    record(wave, "wave", ())


def _nvvm_barrier(wave: Wave, *operands: Register) -> None:
    prefix = "" if _NVVM[wave.op.removeprefix("nvvm.")][0] else "unaligned "
    record(wave, prefix + ARRIVE, operands, Access("release", "workgroup"))
    if ".arrive" not in wave.op:
        record(wave, prefix + WAIT, operands, Access("acquire", "workgroup"))


for _name, (_, _operands) in _NVVM.items():
    means(f"nvvm.{_name}", signature=f"void:{_operands}", kind="effect")(_nvvm_barrier)


@means(*[f"nvvm.{name}" for name in _FENCES], signature="void:", kind="effect")
def _nvvm_fence(wave: Wave) -> None:
    access = Access("seq_cst", _FENCES[wave.op.removeprefix("nvvm.")])
    wave.record(Event("fence", wave.place, wave.observed, (), access=access))
