"""Reads llc's AMDGPU assembly. `docs/machine-code.md` says which, and with what meaning."""

import re
from dataclasses import replace

from legality.errors import InputError, Unsupported
from legality.program import VOID, Function, Machine, Module, Problem
from legality.program.form import ASSUMES
from legality.readers.amdgcn import memory, scalar, vector  # noqa: F401
from legality.readers.amdgcn.abi import Abi
from legality.readers.amdgcn.code import Code
from legality.readers.amdgcn.descriptors import Descriptor
from legality.readers.amdgcn.emitting import Emitter
from legality.readers.amdgcn.fences import Fences
from legality.readers.amdgcn.lifting import Lifting, Loops, check_inactive_lanes
from legality.readers.amdgcn.processors import Processor, processor
from legality.readers.amdgcn.syntax import Listing, parse
from legality.readers.amdgcn.waits import Waits

__all__ = ["lifted", "read"]

_UNCHECKED = "the machine code's hazards, encodings and stated resources are right"


def read(text: str, file: str) -> Module:
    """Its functions have only their listings, as machine code has no signature."""
    try:
        target, listings = parse(text)
    except InputError as error:
        raise InputError(error.cause, file, error.line) from None
    triple, name = re.split(r"-(?=gfx|[^-]*$)|$", target.partition(":")[0])[:2]
    triple = triple.rstrip("-")
    functions = {}
    for each in listings.values():
        if not re.fullmatch(r"amdgcn(-\w*(-(amdhsa|unknown)?(-unknown)?)?)?", triple):
            each.refuse("machine code is modelled only for amdhsa, and for a triple with no OS", each.line)
        each.config = None if "amdhsa" in triple else each.config or {}
        machine = Machine("amdgpu", triple, name)
        function = Function(each.name, (), VOID, (), machine=machine, language="amdgcn", file=file, line=each.line)
        functions[each.name] = replace(function, listing=each, unsupported=each.unsupported)
    return Module(file, functions)


def lifted(source: Function, target: Function) -> Function:
    """With the source's signature, and with blocks. Raises `InputError` if it cannot be that source's code."""
    listing, name = target.listing, target.machine.processor
    target = replace(target, listing=None, parameters=source.parameters, returns=source.returns, kind=source.kind)
    target = replace(target, result_extension=source.result_extension)
    if source.language != "llvm" or source.machine.family != "amdgpu":
        raise InputError(
            f"@{source.name} is not AMDGPU IR, so this cannot be its machine code", target.file, target.line
        )
    if target.unsupported or source.unsupported:
        return target
    try:
        if source.machine.processor not in ("", name):
            cause = f"this is code for {name}, but the source is for {source.machine.processor}"
            raise InputError(f"{cause}: compile it with -mcpu={source.machine.processor}", line=target.line)
        if source.machine.triple and ("amdhsa" in source.machine.triple) != ("amdhsa" in target.machine.triple):
            cause = f"this is code for {target.machine.triple}, but the source is for {source.machine.triple}"
            raise InputError(f"{cause}: compile it with -mtriple={source.machine.triple}", line=target.line)
        source = replace(source, machine=replace(source.machine, triple=source.machine.triple or target.machine.triple))
        return _lifted(source, target, listing, processor(name))
    except Unsupported as error:
        return replace(target, unsupported=Problem(error.cause, error.line or target.line))
    except InputError as error:
        raise InputError(error.cause, target.file, error.line) from None


def _wave_size(source: Function, listing: Listing, processor: Processor) -> int:
    """Only a kernel's descriptor states it."""
    if processor.generation == 9 or source.kind != "kernel" or listing.config is not None:
        uses_64 = any("exec" in each.operands or "vcc" in each.operands for each in listing.statements)
        return 64 if processor.generation == 9 else source.machine.wave_size or (64 if uses_64 else 32)
    size = Descriptor(listing, processor, source).wave_size
    if source.machine.wave_size not in (None, size):
        cause = f"this kernel runs in waves of {size}, and its source in waves of {source.machine.wave_size}"
        raise InputError(f"{cause}: pass --mattr +wavefrontsize{size}, if it was compiled so", line=listing.line)
    return size


def _lifted(source: Function, target: Function, listing: Listing, processor: Processor) -> Function:
    abi = Abi(listing, source, processor, _wave_size(source, listing, processor))
    code = Code(listing, abi.wave_size)
    waits, loops = Waits(code, abi), Loops()
    fences = Fences(code, abi, waits, source)
    while True:
        lifting = Lifting(code, abi, waits, fences, loops)
        if lifting.is_stable and not _pair_up(emitter := Emitter(lifting, abi), loops):
            break
    check_inactive_lanes(code, abi)
    assumed = frozenset(ASSUMES + each for each in (_UNCHECKED, *abi.assumptions))
    machine = replace(target.machine, wave_size=abi.wave_size)
    target = replace(
        target, blocks=emitter.blocks, attributes=assumed, machine=machine, invalid=waits.first_early_use()
    )
    emitter.check_loops(target)
    return target


def _pair_up(emitter: Emitter, loops: Loops) -> bool:
    """Where a loop carries two registers both as one number and by themselves, keeps just the number."""
    needed, carried, has_changed = emitter.carried, loops.carried, False
    for header, names, _ in (each for each in needed if len(each.registers) == 2):
        is_split = any(x.header == header and x.registers in (names[:1], names[1:]) for x in needed)
        if is_split and names[0] != names[1] and all(carried[header][name] == (name,) for name in names):
            carried[header] |= dict.fromkeys(names, names)
            has_changed = True
    return has_changed
