"""One definition to a `Function`: its signature, its blocks, and the numbers of what it leaves unnamed."""

import re
from dataclasses import astuple, dataclass, field, replace
from itertools import pairwise
from typing import Literal

from legality.arith.formats import F32, F64
from legality.errors import InputError, Unsupported
from legality.program import VOID, Block, Function, Instruction, Parameter, Pointer, Problem, scalars
from legality.program.form import MERGEABLE, SLEEP
from legality.readers.llvm import assembly, attributes, byval, metadata, processors, scopes
from legality.readers.llvm.assembly import ASM
from legality.readers.llvm.calls import NO_EFFECT
from legality.readers.llvm.expansions import expanded
from legality.readers.llvm.fingerprint import Fingerprint, describe, stated
from legality.readers.llvm.instructions import lower
from legality.readers.llvm.metadata import Attachments
from legality.readers.llvm.objects import with_objects
from legality.readers.llvm.operands import Scope
from legality.readers.llvm.outline import TERMINATORS, Outline, Statement, group_end, shorten, unquote, words_of
from legality.readers.llvm.symbols import Header, Symbols
from legality.readers.llvm.syntax import Words, parse
from legality.readers.verify import verify

_KINDS: dict[str, Literal["function", "kernel", "pixel-shader"]] = {
    "amdgpu_kernel": "kernel",
    "ptx_kernel": "kernel",
    "spir_kernel": "kernel",
    "amdgpu_ps": "pixel-shader",
}
_ORDINARY_CONVENTIONS, _INTERNAL_CONVENTIONS = ("ccc", "ptx_device", "spir_func"), ("fastcc", "coldcc")
"""A pass may change one to another, along with every call. A call that is left behind is refused."""
_IDLE_ASSEMBLY = re.compile(r'call void asm sideeffect "(nanosleep\.u32 \d+;)?" , "(~\{memory\})?" \( \)( #\d+)?$')
_EXTENSIONS: dict[str, Literal["zero", "sign"]] = {"zeroext": "zero", "signext": "sign"}


@dataclass
class _Entry:
    """A statement, and its instruction unless that is unsupported."""

    statement: Statement
    attachments: Attachments
    result: str | None
    instruction: Instruction | None = None
    remarks: list[object] = field(default_factory=list)


class FunctionReader:
    """Carries on past what is unsupported, so as to find what is malformed and to finish the fingerprint."""

    def __init__(self, symbols: Symbols, name: str, file: str) -> None:
        self.symbols, self.name, self.file = symbols, name, file
        self.statement = symbols.outline.headers[name]
        """The one being read."""
        self._lines: dict[str, int] = {}
        """Where each unsupported construct first is."""
        self.names: dict[str, None] = {}
        """Of parameters, blocks and results, which share one name space and one numbering."""
        self.next_number = 0
        self.numbering: Literal["sure", "in doubt", "guessed"] = "sure"
        self.blocks: dict[str, list[_Entry]] = {}
        self.by_value: dict[int, tuple[int, int]] = {}

    def as_written(self) -> Function:
        first = self.statement
        function = Function(self.name[1:], (), VOID, (), file=self.file, line=first.line)
        try:
            function = self._read(function)
        except InputError as error:
            cause = f"{error.cause}, in `{shorten(self.statement.text)}`"
            raise InputError(cause, self.file, self.statement.line) from None
        if not function.unsupported:
            verify(function)
        return function

    def read(self) -> Function:
        if (function := self.as_written()).unsupported:
            return function
        try:
            return with_objects(scopes.with_scopes(byval.with_copies(expanded(function), self.by_value)))
        except Unsupported as error:
            return replace(function, unsupported=Problem(error.cause, error.line or function.line))

    def _read(self, function: Function) -> Function:
        first, header = self.statement, None
        try:
            header = self.symbols.header(self.name)
            scope = Scope(self.symbols, header.attributes, lower)
        except Unsupported as error:
            self._note(error.cause)
            return replace(function, machine=self.symbols.machine, unsupported=self.problem)
        own = header.attributes.get('"target-cpu"', ""), header.attributes.get('"target-features"', "")
        modes = scope.environment.denormals(F32, F32), scope.environment.denormals(F64, F64)
        function = replace(function, machine=processors.machine(self.symbols.machine, *own), modes=modes)
        if self.symbols.types.is_big_endian:
            function = replace(function, machine=replace(function.machine, is_big_endian=True))
        names = [self._define(name and unquote(name[1:])) for type, _, name in header.parameters if type.kind != "..."]
        result_flags = None
        try:
            function = self._signature(function, header, names)
            flags = attributes.value_flags(header.result_words)
            result_flags = frozenset(flag for flag in flags if not flag.startswith("setting:"))
            more = flags - result_flags | attributes.function_flags(header.attributes) | self.symbols.settings
            more |= metadata.of_symbol(self.symbols.outline, header.attachments)
            if not processors.has_clusters(function.machine):
                more = {flag for flag in more if not flag.startswith("setting:amdgpu-cluster-dims")}
            function = replace(function, attributes=function.attributes | more)
        except Unsupported as error:
            self._note(error.cause)
        if self.symbols.types.unsupported:
            self._note(self.symbols.types.unsupported)

        self._body(scope, function, result_flags)
        fingerprint = Fingerprint(self.symbols, [*self.names, *(str(each.result) for each in scope.hoisted)])
        self.statement = first
        self._add_signature(fingerprint, function, header, scope, read=result_flags is not None)
        self._add_body(fingerprint, scope, header.personality if self.problem else "")
        blocks = [
            Block(
                label, (*(() if index else scope.hoisted), *(each.instruction for each in entries if each.instruction))
            )
            for index, (label, entries) in enumerate(self.blocks.items())
        ]
        digest = "" if self.numbering == "guessed" else fingerprint.digest()
        return replace(function, blocks=tuple(blocks), unsupported=self.problem, fingerprint=digest)

    def _note(self, cause: str) -> None:
        self._lines.setdefault(cause, self.statement.line)

    @property
    def problem(self) -> Problem | None:
        found = [Problem(*each) for each in self._lines.items()]
        return replace(found[0], later=tuple(found[1:])) if found else None

    def _define(self, name: str | None) -> str:
        if name is None:
            name = str(self.next_number)
            if self.numbering == "in doubt":
                self.numbering = "guessed"
        if name in self.names:
            hint = " (unnamed parameters, blocks and results take the next number)" if name.isdigit() else ""
            raise InputError(f"%{name} is defined twice{hint}")
        if name.isascii() and name.isdigit() and len(name) < 20:
            self.next_number = max(self.next_number, int(name) + 1)
        self.names[name] = None
        return name

    def _signature(self, function: Function, header: Header, names: list[str]) -> Function:
        kind = _KINDS.get(header.convention, "function")
        names_only = (
            x.strip('"') for x, value in header.attributes.items() if value != "false" and x != '"convergent"'
        )
        found = {name for name in names_only if not name.startswith(("promise:", "setting:"))}
        is_internal = not {"internal", "private"}.isdisjoint(self.statement.words)
        ordinary = _ORDINARY_CONVENTIONS + _INTERNAL_CONVENTIONS * (
            is_internal and self.name not in self.symbols.address_taken
        )
        native = {"amdgpu": "amdgpu_", "nvptx": "ptx_", "spirv": "spir_"}.get(self.symbols.machine.family, "")
        if header.convention not in ordinary and (kind == "function" or not header.convention.startswith(native)):
            found.add(f"setting:{header.convention}")
        if not {"weak_odr", "linkonce_odr", "available_externally"}.isdisjoint(self.statement.words):
            found.add(MERGEABLE)
        if len(names) != len(header.parameters):
            raise Unsupported("a variable number of arguments is not modelled")
        parameters = []
        for index, (name, (written, words, _)) in enumerate(zip(names, header.parameters)):
            by_value = [word for word in words if word.startswith("byval") and kind == "kernel"]
            flags = attributes.value_flags((word for word in words if word not in by_value), index)
            aligned = {flag for flag in flags if flag.startswith(f"promise:{index}:align(")}
            found |= flags - aligned
            if by_value or any(word.startswith("byref") for word in words):  # Its alignment says where it lies.
                found |= {flag.replace("promise:", "setting:") for flag in aligned}
            if kind == "kernel":
                found.discard(f"setting:{index}:inreg")  # It only asks for the argument to be preloaded.
            align = max((attributes.alignment(flag.rpartition(":")[2]) for flag in aligned), default=1)
            extension = next((_EXTENSIONS[word] for word in words if word in _EXTENSIONS), None)
            if (type := self.symbols.types.type(written)) == VOID:
                raise InputError("a parameter cannot have type void")
            is_uniform, byref = kind == "kernel" or "inreg" in words, self._pointee(words, align if aligned else None)
            if by_value and byref:
                self.by_value[index] = byref
            parameters.append(Parameter(name, type, is_uniform, align, extension, byref))
        returns = self.symbols.types.type(header.returns)
        found |= self.symbols.types.passing(header.returns, [written for written, _, _ in header.parameters])
        if self.symbols.machine.family == "spirv":  # Its generic pointers are not in address space 0.
            found.add("null_pointer_is_valid")
        extension = next(filter(None, map(_EXTENSIONS.get, header.result_words)), None)
        function = replace(function, parameters=tuple(parameters), returns=returns, result_extension=extension)
        return replace(function, kind=kind, attributes=frozenset(found))

    def _pointee(self, words: Words, align: int | None) -> tuple[int, int] | None:
        for name, written in map(attributes.split, words):
            if name in ("byref", "byval"):
                shape = self.symbols.types.shape(parse(("type", *words_of(written))).children[0])
                return shape.size, align or shape.align
        return None

    def _body(self, scope: Scope, function: Function, result_flags: frozenset[str] | None) -> None:
        block: list[_Entry] | None = None
        label = ""
        for statement in self.symbols.outline.bodies[self.name]:
            words = statement.words
            if _has_no_effect(words, self.symbols.outline):
                continue
            is_label = words[0][-1] == ":"
            if is_label and block is not None:
                break
            self.statement = statement
            if block is None:
                label = self._define(unquote(words[0][:-1]) if is_label else None)
                block = self.blocks[label] = []
            if is_label:
                continue
            block.append(entry := self._instruction(scope, statement))
            if entry.instruction and entry.instruction.op == "ret" and result_flags is not None:
                returned = entry.instruction.operands[0].type if entry.instruction.operands else VOID
                if returned != function.returns:
                    raise InputError(f"{self.name} returns {function.returns}, not {returned}")
                entry.instruction = replace(entry.instruction, flags=entry.instruction.flags | result_flags)
            if entry.statement.words[0] in TERMINATORS:
                block = None
        if not self.blocks:
            raise InputError(f"{self.name} has an empty body")
        if block is not None:
            if not block or block[-1].instruction:
                raise InputError(f"block %{label} ends with no terminator, such as `br` or `ret`")
            # What ends the block is unsupported, and may be a terminator.
            self.numbering = "guessed"

    def _instruction(self, scope: Scope, statement: Statement) -> _Entry:
        words, name = statement.words, None
        if words[1:2] == ("=",):
            if words[0][0] != "%" or len(words) < 3:
                raise InputError("expected `%name = ` and an instruction")
            words, name = words[2:], unquote(words[0][1:])
        is_tail = words[0] in ("tail", "musttail")
        if words[0] in ("tail", "musttail", "notail") and len(words) > 1:
            words = words[1:]
        words, attachments = metadata.detach(words)
        if not words:
            raise InputError("expected an instruction")
        entry = _Entry(Statement(words, statement.line), attachments, name)
        scope.remarks, already_hoisted = entry.remarks, len(scope.hoisted)
        try:
            marker, machine = _marker(scope, words), self.symbols.machine
            is_assembly = words[0] == "call" and "asm" in words and not marker
            call, text = assembly.as_intrinsic(words, machine.family) if is_assembly else (words, "")
            instruction = marker or lower(scope, parse(call))
            if instruction.op.startswith(ASM) and not text:
                raise Unsupported(f"`llvm.{instruction.op}` is not modelled")
            instruction = replace(instruction, variant=text) if text else instruction
            if attachments:
                instruction = metadata.attach(
                    self.symbols.outline, scope.definitions, machine, instruction, attachments
                )
        except Unsupported as error:
            self._note(error.cause)
            entry.remarks[:] = [is_tail]
            del scope.hoisted[already_hoisted:]
            if name is not None:
                self._define(name)
            elif self.numbering == "sure":
                self.numbering = "in doubt"
            return entry

        if "addrspace(101)" in _spaces(words):
            instruction = replace(instruction, flags=instruction.flags | {byval.IN_PARAMETERS})
        if is_tail and (_has_pointers(instruction) or instruction.op in ("call", ASM)):
            instruction = replace(instruction, flags=instruction.flags | {"tail"})
        if instruction.type != VOID:
            name = self._define(name)
        elif name is not None:
            raise InputError(f"%{name} names an instruction that gives no value")
        text = shorten(statement.text.partition(", !dbg ")[0])
        entry.instruction = replace(instruction, result=name, line=statement.line, text=text)
        for index in range(already_hoisted, len(scope.hoisted)):
            scope.hoisted[index] = replace(scope.hoisted[index], line=statement.line, text=text)
        return entry

    def _add_signature(self, into: Fingerprint, function: Function, header: Header, scope: Scope, read: bool) -> None:
        into.add(stated(header.attributes), header.convention, self.symbols.machine.family)
        into.add_attachments(header.attachments)
        into.add_module()
        into.add(vars(scope.environment), self.symbols.types.unsupported, self.symbols.types.is_big_endian)
        if read:
            into.add(describe(function.returns))
            into.add([(describe(each.type), *astuple(each)[2:]) for each in function.parameters])
            into.add(sorted(each for each in function.attributes if each.startswith(("promise:", "setting:"))))
            into.add(sorted(map(attributes.split, header.result_words)), _spaces(self.statement.words))
        else:
            words = self.statement.words
            at = next(at for at, word in enumerate(words) if word[0] == "@")
            named = {name for _, _, name in header.parameters} - self.symbols.outline.entities.keys()
            kept = [word for word in words[at + 1 : group_end(words, at + 1)] if word not in named]
            into.add_words(Statement((*words[:at], *kept), self.statement.line))

    def _add_body(self, into: Fingerprint, scope: Scope, personality: str) -> None:
        for instruction in scope.hoisted:
            into.add_instruction(instruction)
        for entries in self.blocks.values():
            into.add("block")
            for entry in entries:
                self.statement = entry.statement
                if entry.instruction:
                    into.add_instruction(entry.instruction)
                    into.add(entry.remarks, _spaces(entry.statement.words))
                else:
                    into.add_words(entry.statement)
                    into.add(entry.result is None, entry.remarks)
                into.add_attachments(entry.attachments)
        every = [entry for entries in self.blocks.values() for entry in entries]
        if self.problem or any(x.instruction and _may_look_further(x.instruction) for x in every):
            routine = Statement(tuple(filter(None, [personality])), 0)
            into.add_surroundings([routine, *(entry.statement for entry in every)])


def _may_look_further(each: Instruction) -> bool:
    """Whether it is assembly, or may ask where its pointers lie."""
    is_intrinsic = "." in each.op and not each.op.startswith(("lifetime.", "memcpy.", "memmove.", "memset."))
    return each.op == ASM or ((is_intrinsic or each.op in ("icmp", "ptrtoint", "ptrtoaddr")) and _has_pointers(each))


def _has_pointers(each: Instruction) -> bool:
    return any(isinstance(scalar, Pointer) for operand in each.operands for scalar in scalars(operand.type))


def _is_plain_call(words: Words, outline: Outline) -> bool:
    """With no calling convention, operand bundle or `noreturn`, which would matter even if the callee did nothing."""
    groups = (outline.entities[word].words for word in words if word[0] == "#" and word in outline.entities)
    is_marked = any("noreturn" in each for each in (words, *groups)) or (")", "[") in pairwise(words)
    return ("call", "void") in (words[:2], words[1:3]) and not is_marked


def _has_no_effect(words: Words, outline: Outline) -> bool:
    if words[0].startswith("#dbg_"):
        return group_end(words, 1) == len(words)
    if "call" in words[:2]:
        callee = next((word for word, after in pairwise(words) if word[0] == "@" and after == "("), "")
        return bool(NO_EFFECT.match(callee)) and _is_plain_call(words, outline)
    return words[0] == "uselistorder"


def _marker(scope: Scope, words: Words) -> Instruction | None:
    """What a call stands for that declares a scope, or is assembly that only passes time."""
    is_idle = "asm" in words and scope.symbols.machine.family == "nvptx" and _IDLE_ASSEMBLY.match(" ".join(words))
    scope.remarks += [scope.definitions.word(word) for word in words if is_idle and word[0] == "#"]
    marker = Instruction(SLEEP) if is_idle else scopes.declaration(scope.definitions, words)
    return marker if marker and _is_plain_call(words, scope.symbols.outline) else None


def _spaces(words: Words) -> list[str]:
    """Several address spaces may map to one `Space`."""
    spaces = ("".join(word.split()) for word in words if word.startswith("addrspace"))
    return [space for space in spaces if space != "addrspace(0)"]
