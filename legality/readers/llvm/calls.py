"""Calls, and intrinsics as operations."""

import re
from dataclasses import replace

from legality.arith.formats import F32, F64, Float, Int, ones
from legality.errors import InputError, Unsupported
from legality.program import Constant, Denormals, Instruction, Operand, Pointer, Type, Vector
from legality.program.form import BUFFER_SCOPE, REPLACEABLE
from legality.readers.llvm import attributes, buffers, metadata, values
from legality.readers.llvm.assembly import ASM
from legality.readers.llvm.operands import Scope, flags
from legality.readers.llvm.outline import OPCODES, symbol, unquote
from legality.readers.llvm.symbols import Header
from legality.readers.llvm.syntax import CASTS, FAST_MATH, FLOAT_BINARY, Value, Words, Written

Argument = tuple[Written, Words, Value]

NO_EFFECT = re.compile(r'@"?llvm\.(dbg\.(value|declare|assign|label|addr)|donothing)"?$')
_LIFETIME = re.compile(r"(lifetime\.(?:start|end))(\.p\d\w*)?")
_TRUE_OF_A_MARKER = re.compile(r"promise:(\d:(noundef|nonnull|captures.*|immarg)|nosync|memory.*)")
_BUFFER_ACCESS = re.compile(r"amdgcn\.(raw|struct)(\.ptr)?\.buffer\.(load|store|atomic)\b")
_PTX_ATOMIC = re.compile(r"nvvm\.atomic\.\w+\.gen\.")
_TRUE_OF_INTRINSICS = {f"promise:{name}" for name in ("nounwind", "nofree", "nocallback", "norecurse", "mustprogress")}
_POINTEE = re.compile(r"elementtype\(i(8|16|32|64)\)")
_CONSTRAINED = "experimental.constrained."
_OWN_OPERATIONS = {"gep", "mad", "launch", "lane", "lanes", "machine", "get", "set", "buffer", "ptx", "spirv"}
# These only move a float or look at its bits, so they flush nothing.
_MOVES = re.compile(
    r"""fabs|copysign|is\.fpclass|nvvm\.shfl|amdgcn\.(class|read(first)?lane|writelane|(update|mov)\.dpp|permlane
    |set\.inactive|strict\.|wwm|(soft)?wqm|ds\.(b?permute|swizzle)|.*buffer\.(load|store|atomic\.(cmp)?swap))""",
    re.VERBOSE,
)


def call(
    scope: Scope, before: Words, written: Written, callee: Value, arguments: tuple[Argument, ...] | None, after: Words
) -> Instruction:
    if not isinstance(callee, str) or callee[0] != "@":
        raise Unsupported("an indirect call is not modelled")
    name, arguments = symbol(callee), arguments or ()
    returns = written.parts[0] if written.kind == "function" else written
    convention, before_result = attributes.before_result(before)
    math = tuple(word for word in before_result if word in FAST_MATH or word == "fast")
    found = attributes.value_flags(word for word in before_result if word not in math)
    pointees = [word for _, words, _ in arguments for word in words if _POINTEE.fullmatch(word) and "@llvm.a" in name]
    for index, (_, words, _) in enumerate(arguments):
        if any(word.startswith("byref") for word in words):
            raise Unsupported("a `byref` argument is not modelled")
        found |= attributes.value_flags((word for word in words if word not in pointees), index)
    stated = attributes.of_function(after, scope.symbols.outline)
    found |= attributes.function_flags(stated) | (fast := flags(math, FAST_MATH))

    op = re.sub(rf"^({_CONSTRAINED})?trunc\b", r"\1ftrunc", name.removeprefix("@llvm."))  # `trunc` is the cast
    if op == name or op.startswith("amdgcn.wave.reduce") or ".atomic." in op:
        found |= {f"promise:{flag}" for flag in fast}  # of what these compute, the flags are not modelled
    if op != name:
        if convention not in ("ccc", "spir_func"):
            raise Unsupported(f"an intrinsic that is called with `{convention}` is not modelled")
        scope.remarks.append(sorted(found))  # Of an intrinsic that is not modelled, any may be false.
        found -= _TRUE_OF_INTRINSICS | ({"promise:willreturn"} if op not in ("trap", "debugtrap", ASM) else set())
    if name.startswith(("@llvm.ftrunc", f"@llvm.{_CONSTRAINED}ftrunc")):
        raise Unsupported(f"`{name[1:]}` is not modelled")
    is_named = arguments and str(arguments[-1][2]).startswith("%")
    if (
        (marker := _LIFETIME.fullmatch(op))
        and arguments
        and all(is_named and _TRUE_OF_A_MARKER.fullmatch(x) for x in found)
    ):
        return Instruction(marker[1], operands=_operands(scope, arguments[-1:]))
    is_wrap = op.startswith("nvvm.internal.addrspace.wrap.") and len(arguments) == 1 and returns.number == 101
    if is_wrap and all(flag.startswith("promise:align(") for flag in found):
        type, operands = scope.types.type(returns), _operands(scope, arguments)
        return Instruction("bitcast", None, type, operands, flags=frozenset(found))
    if op == name:
        fixed = written.number - 1 if written.kind == "function" and written.number else None
        instruction = _function(scope, name, convention, returns, arguments, stated)
        if fixed is not None and instruction.flags & {"defined", "variadic"} == {"defined"}:
            raise Unsupported(f"a call whose types are not those of {name} is not modelled")
        found |= scope.types.passing(returns, [each[0] for each in arguments])
        found |= set() if fixed is None else {f"fixed-arguments:{fixed}"}
    elif op.startswith(_CONSTRAINED):
        instruction = _constrained(scope, op.removeprefix(_CONSTRAINED).split(".")[0], returns, arguments)
    else:
        instruction = _intrinsic(scope, op, returns, arguments)
        instruction = replace(instruction, variant=pointees[0][13:-1]) if pointees else instruction
    found |= {"site:convergent"} if op == ASM and "convergent" in stated else set()
    return replace(instruction, flags=instruction.flags | found)


def _operands(scope: Scope, arguments: tuple[Argument, ...]) -> tuple[Operand, ...]:
    return tuple(scope.operand((written, value)) for written, _, value in arguments)


def _function(
    scope: Scope,
    name: str,
    convention: str,
    returns: Written,
    arguments: tuple[Argument, ...],
    stated: attributes.Attributes,
) -> Instruction:
    outline = scope.symbols.outline
    if name in outline.entities:
        raise Unsupported(f"a call through {name}, which is not a function, is not modelled")
    if name not in outline.headers:
        raise InputError(f"{name} is not declared")
    header, type, operands = scope.symbols.header(name), scope.types.type(returns), _operands(scope, arguments)
    fixed = [scope.types.type(written) for written, _, _ in header.parameters if written.kind != "..."]
    given = [operand.type for operand in (operands if len(fixed) == len(header.parameters) else operands[: len(fixed)])]
    if given != fixed or type != scope.types.type(header.returns):
        if name in outline.bodies:
            raise Unsupported(f"a call whose types are not those of {name} is not modelled")
        # The function itself may have the call's types. What the declaration says then does not apply.
        header = Header(convention, [], returns, (), {}, {})
    if convention != header.convention:
        raise Unsupported(f"a call whose calling convention is not that of {name} is not modelled")

    found = attributes.value_flags(header.result_words)
    for index, (_, words, _) in enumerate(header.parameters):
        found |= attributes.value_flags(words, index)
    of_callee = attributes.function_flags(header.attributes) | metadata.of_symbol(outline, header.attachments)
    if name in outline.bodies:
        # Its own verdict answers for what it promises.
        found |= {"defined", *(f"callee:{flag.removeprefix('promise:')}" for flag in of_callee)}
        found |= {"callee:convergent"} if "convergent" in header.attributes else set()
    else:
        found |= of_callee | ({f"setting:{convention}"} - {"setting:ccc"})
        found |= {"setting:convergent"} if "convergent" in header.attributes else set()
    if any(":byref" in flag for flag in found):
        raise Unsupported("a call of a function with a `byref` parameter is not modelled")
    modes = [scope.environment.denormals(format, format) for format in (F32, F64)]
    found |= {f"caller-mode:{modes}"} if set(modes) != {Denormals()} else set()  # A `dynamic` callee inherits it.
    found |= {REPLACEABLE} if scope.symbols.is_replaceable(name) else set()
    found |= {"site:convergent"} if "convergent" in stated else set()
    if len(fixed) < len(header.parameters):
        found.add("variadic")
    if "none" in (stated.get("memory"), header.attributes.get("memory")):
        found.add("pure")
    return Instruction("call", None, type, operands, name[1:], flags=frozenset(found))


def _intrinsic(scope: Scope, op: str, returns: Written, arguments: tuple[Argument, ...]) -> Instruction:
    # Its declaration is not read, since LLVM replaces what that says with its own table.
    type, operands = scope.types.type(returns), _operands(scope, arguments)
    if op.split(".")[0] in OPCODES | _OWN_OPERATIONS:  # It would pass for that operation.
        raise Unsupported(f"`llvm.{op}` is not modelled")
    denormals = Denormals() if _MOVES.match(op) else scope.denormals(operands, type)
    found = set()
    if _PTX_ATOMIC.match(op) and operands:
        denormals = _as_in_ptx(operands[0].type) if ".add." in op and type == F32 else Denormals()
    elif op.startswith("fmuladd") and scope.attributes.get('"less-precise-fpmad"') == "true":
        found.add("less-precise")
    elif _BUFFER_ACCESS.match(op) and operands:
        policy, processor = _cache_policy(operands[-1]), scope.attributes.get('"target-cpu"')
        found |= {f"setting:cachepolicy({policy})"} if policy else set()
        found.add(f"{BUFFER_SCOPE}{buffers.scope_of(processor or scope.symbols.machine.processor, policy)[0]}")
    return Instruction(op, None, type, operands, flags=frozenset(found), denormals=denormals)


def _cache_policy(operand: Operand) -> int:
    """Less bit 31, which is `volatile`. The others set scope, coherence and swizzling, by processor."""
    bits = operand.elements[0] if isinstance(operand, Constant) else 0
    return bits & ones(31) if isinstance(bits, int) else 0


def _as_in_ptx(address: Type) -> Denormals:
    """The intrinsic stands for `atom.add.f32` itself, which flushes in global memory whatever the function's mode."""
    is_shared = isinstance(address, Pointer) and address.space == "shared"
    return Denormals() if is_shared else Denormals("in-global", "in-global")


def _constrained(scope: Scope, op: str, returns: Written, arguments: tuple[Argument, ...]) -> Instruction:
    strings = [unquote(str(value)[1:]) for written, _, value in arguments if written.kind == "metadata"]
    arguments = tuple(argument for argument in arguments if argument[0].kind != "metadata")
    typed = [(written, value) for written, _, value in arguments]
    scope.remarks.append((op, strings))
    found = {"strict"}
    for string in strings:
        if string == "round.dynamic":
            found.add("dynamic-rounding")
        elif string.startswith("round.") and string != "round.tonearest":
            raise Unsupported(f"the rounding mode `{string}` is not modelled")
    predicates = tuple(string for string in strings if not string.startswith(("round.", "fpexcept.")))
    if predicates and op not in ("fcmp", "fcmps"):
        raise Unsupported(f"the constraint `{predicates[0]}` is not modelled")

    if op not in (*FLOAT_BINARY, *CASTS, "fcmp", "fcmps"):
        instruction = _intrinsic(scope, op, returns, arguments)
    elif len(typed) != (1 if op in CASTS else 2):
        raise InputError(f"the constrained `{op}` has the wrong number of operands")
    elif op in CASTS:
        instruction = values.cast(scope, op, (), typed[0], returns)
    else:
        instruction = values.binary_expression(scope, op.removesuffix("s"), predicates, (typed[0], typed[1]))
    if instruction.type != scope.types.type(returns):
        raise InputError(f"the constrained `{op}` gives {instruction.type}")
    return replace(instruction, flags=instruction.flags | found)


def unmangled(instruction: Instruction) -> str:
    """Its `op` less the suffixes that only repeat its types, which opt adds where the text left them out."""
    parts = instruction.op.split(".")
    if len(parts) > 1:
        types = (instruction.type, *(operand.type for operand in instruction.operands))
        suffixes, has_pointers = set(map(_mangled, types)), any(isinstance(type, Pointer) for type in types)
        while len(parts) > 1 and (parts[-1] in suffixes or (has_pointers and re.fullmatch(r"p\d+\w*", parts[-1]))):
            parts.pop()
    return ".".join(parts)


def _mangled(type: Type) -> str:
    if isinstance(type, Vector):
        return f"v{type.count}{type.element}"
    return str(type) if isinstance(type, Int | Float) else ""
