"""What a module declares outside its functions: types, constants, variables, names and modes."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count, islice, repeat
from typing import NamedTuple, TypeVar

from legality.arith.formats import BF16, F16, F32, F64, I1, Float, Int
from legality.errors import InputError, Unsupported
from legality.program import VOID, Constant, Global, Pointer, Problem, Space, Struct, Type, Vector, scalars
from legality.program.form import Linkage, Piece, Storage
from legality.readers.spirv import capabilities
from legality.readers.spirv.syntax import Statement, alignment, pattern, string

MAX_NESTING = 32
MAX_SCALARS = 256
"""In one value. A larger array can still be addressed."""
MAX_PIECES = 65_536
"""Scalars of one initializer. A longer one is not compared."""

_SPACES: dict[str, Space] = {
    "CrossWorkgroup": "global",
    "Workgroup": "shared",
    "Function": "private",
    "Generic": "generic",
    "UniformConstant": "constant",
}
_LINKAGES: dict[str, Linkage] = {"Export": "exported", "Import": "imported"}
_FLOATS: dict[tuple[str, ...], Float] = {
    ("16",): F16,
    ("32",): F32,
    ("64",): F64,
    ("16", "BFloat16KHR"): BF16,
    ("16", "0"): BF16,
}
_REMARKS = {"OpSource", "OpSourceContinued", "OpSourceExtension", "OpString", "OpMemberName", "OpModuleProcessed"}
_INERT_DECORATIONS = {"LinkageAttributes", "UserSemantic", "UserTypeGOOGLE"}
"""The first gives a name, which `name` reads. The others are notes for tools."""

T = TypeVar("T")


class Shape(NamedTuple):
    """A type, with OpenCL's layout."""

    form: Type | None
    """None if it is too large for a value."""
    size: int
    align: int
    members: tuple["Shape", ...] = ()
    """Those of a struct, or the one element type of a vector or an array."""
    offsets: tuple[int, ...] | None = None
    """Of a struct's members."""
    pointee: str = ""
    depth: int = 0


class Declarations:
    def __init__(self, from_llc: bool) -> None:
        self.features: set[str] = set()
        """Capabilities and extensions."""
        self.imports: dict[str, str] = {}
        self.entry_points: dict[str, str] = {}
        self.modes: dict[str, list[Statement]] = defaultdict(list)
        self.computed: dict[str, Statement] = {}
        """Each `OpSpecConstantOp`, as the instruction that it stands for."""
        self.unsupported: Problem | None = None
        self.pointer_bits = 64
        self._from_llc = from_llc
        self._names: dict[str, str] = {}
        self._decorations: dict[str, list[list[str]]] = defaultdict(list)
        self._shapes: dict[str, Shape] = {}
        self._values: dict[str, tuple[Constant | Global, str]] = {}
        self._constants: dict[str, Statement] = {}
        self._problems: dict[str, Problem] = {}
        self._variable_names: set[str] = set()

    def add(self, statement: Statement) -> None:
        try:
            if statement.result:
                self._define(statement)
            else:
                self._note(statement)
        except Unsupported as error:
            if statement.result:
                self._problems[statement.result] = Problem(error.cause, error.line or statement.line)
            else:
                self.unsupported = self.unsupported or Problem(error.cause, statement.line)

    def linkage(self, id: str) -> Linkage:
        linked = [each[-1] for each in self._decorations[id] if each[0] == "LinkageAttributes"]
        return _LINKAGES.get(linked[0], "replaceable") if linked else "internal"

    def name(self, id: str) -> str:
        linked = [each[1] for each in self._decorations[id] if each[0] == "LinkageAttributes" and each[1:]]
        return self.entry_points.get(id) or (string(linked[0]) if linked else self._names.get(id) or id[1:])

    def decorations(self, id: str, understood: Collection[str] = ()) -> list[list[str]]:
        """Raises `Unsupported` for any but those that the caller handles."""
        for kind, *_ in self._decorations[id]:
            if kind not in understood and kind not in _INERT_DECORATIONS:
                raise Unsupported(f"the decoration `{kind}` on `{id}` is not modelled")
        return self._decorations[id]

    def alignment(self, id: str) -> int | None:
        return max((alignment(each[-1]) for each in self._decorations[id] if each[0] == "Alignment"), default=None)

    def shape(self, id: str) -> Shape:
        return self._find(self._shapes, id, "type")

    def type(self, id: str) -> Type:
        if (form := self.shape(id).form) is None:
            raise Unsupported(f"a value of type `{id}` is past the limit of {MAX_SCALARS} scalars")
        return form

    def value(self, id: str) -> tuple[Constant | Global, str]:
        """It, and the id of its type."""
        return self._find(self._values, id, "value")

    def number(self, id: str) -> int:
        value = self._values.get(id, (None,))[0]
        if isinstance(value, Constant) and isinstance(value.type, Int) and isinstance(value.elements[0], int):
            return value.elements[0]
        raise Unsupported(f"`{id}` is modelled here only as an integer constant")

    def _find(self, table: dict[str, T], id: str, kind: str) -> T:
        if id in self._problems:
            raise Unsupported(self._problems[id].cause, line=self._problems[id].line)
        if id not in table:
            raise InputError(f"`{id[:40]}` is not defined as a {kind}")
        return table[id]

    def _note(self, statement: Statement) -> None:
        match statement.opcode:
            case "OpCapability":
                self.features.add(capability := statement.exactly(1)[0])
                if not capabilities.is_known(capability):
                    raise Unsupported(f"the capability `{capability[:40]}` is not modelled")
            case "OpExtension":
                self.features.add(string(statement.exactly(1)[0]))
            case "OpMemoryModel":
                addressing, model = statement.exactly(2)
                self.pointer_bits = 32 if addressing == "Physical32" else 64
                if model != "OpenCL" or addressing not in ("Physical32", "Physical64"):
                    raise Unsupported(f"only OpenCL modules with physical addresses are modelled, not `{statement}`")
            case "OpEntryPoint":
                model, id, name, *_ = statement.at_least(3)
                if model != "Kernel":
                    raise Unsupported(f"the execution model `{model}` is not modelled")
                self.entry_points[id] = string(name)
            case "OpExecutionMode" | "OpExecutionModeId":
                self.modes[statement.at_least(2)[0]].append(statement)
            case "OpName":
                id, name = statement.exactly(2)
                self._names[id] = string(name)
            case "OpDecorate" | "OpDecorateString" | "OpDecorateId":
                id, *decoration = statement.at_least(2)
                self._decorate(id, decoration)
            case "OpMemberDecorate" | "OpMemberDecorateString":
                id, _, *decoration = statement.at_least(3)
                self._decorate(id, decoration)
            case "OpTypeForwardPointer":
                id, storage = statement.exactly(2)
                if storage in _SPACES:
                    self._shapes[id] = self._pointer(storage, "")
            case opcode if opcode not in _REMARKS:
                raise Unsupported(f"`{opcode}` is not modelled")

    def _decorate(self, id: str, decoration: list[str]) -> None:
        if id in self._shapes or id in self._values:  # Its decorations have been read already.
            raise InputError(f"`{id}` is decorated after its definition; move this line above the types")
        self._decorations[id].append(decoration)

    def _define(self, statement: Statement) -> None:
        id = statement.result
        if statement.opcode == "OpExtInstImport":
            self.imports[id] = string(statement.exactly(1)[0])
        elif statement.opcode == "OpSpecConstantOp":
            type, opcode, *operands = statement.at_least(2)
            self.computed[id] = Statement(id, "Op" + opcode, [type, *operands], statement.line)
        elif statement.opcode.startswith("OpType"):
            shape = self._shape(statement)
            if shape.depth > MAX_NESTING:
                raise InputError(f"types nest past the limit of {MAX_NESTING}")
            self._shapes[id] = shape
        else:
            self._constants[id] = statement
            self._values[id] = self._value(statement), statement.operands[0]

    def _pointer(self, storage: str, pointee: str) -> Shape:
        if storage not in _SPACES:
            raise Unsupported(f"the storage class `{storage}` is not modelled")
        size = self.pointer_bits // 8
        return Shape(Pointer(_SPACES[storage], self.pointer_bits), size, size, pointee=pointee)

    def _shape(self, statement: Statement) -> Shape:
        packed = ["CPacked"] in self.decorations(statement.result, ["CPacked"])
        match statement.opcode, statement.operands:
            case "OpTypeVoid", []:
                return Shape(VOID, 0, 1)
            case "OpTypeBool", []:
                return Shape(I1, 1, 1)
            case "OpTypeInt", ["8" | "16" | "32" | "64" as width, "0" | "1"]:
                return Shape(Int(int(width)), int(width) // 8, int(width) // 8)
            case "OpTypeFloat", operands if format := _FLOATS.get(tuple(operands)):
                return Shape(format, format.bits // 8, format.bits // 8)
            case "OpTypePointer", [storage, pointee]:
                return self._pointer(storage, pointee)
            case "OpTypeVector", [id, "2" | "3" | "4" | "8" | "16" as length]:
                element = self.shape(id)
                if isinstance(element.form, Int | Float | Pointer):
                    size = element.size * (4 if length == "3" else int(length))
                    return Shape(Vector(element.form, int(length)), size, size, (element,), depth=1)
            case "OpTypeArray", [id, length]:
                element, many = self.shape(id), self.number(length)
                form = _aggregate([element] * min(many, MAX_SCALARS + 1))
                return Shape(form, element.size * many, element.align, (element,), depth=element.depth + 1)
            case "OpTypeStruct", [_, *_] as ids:
                return _struct([self.shape(id) for id in ids], packed)
        raise Unsupported(f"the type `{statement}` is not modelled")

    def _value(self, statement: Statement) -> Constant | Global:
        id, opcode = statement.result, statement.opcode
        if opcode == "OpVariable":
            return self._variable(statement)
        if not opcode.startswith(("OpConstant", "OpUndef")):
            raise Unsupported(f"`{opcode}` outside a function is not modelled")
        self.decorations(id)
        type, operands = self.type(statement.at_least(1)[0]), statement.operands[1:]
        if opcode in ("OpConstantNull", "OpUndef"):
            return Constant(type, ("undef" if opcode == "OpUndef" else 0,) * len(scalars(type)))
        if opcode in ("OpConstantTrue", "OpConstantFalse") and type == I1:
            return Constant(I1, (int(opcode == "OpConstantTrue"),))
        if opcode == "OpConstant" and isinstance(type, Int | Float):
            return Constant(type, (pattern(statement.exactly(2)[1], type, self._from_llc),))
        if opcode == "OpConstantComposite" and not self.computed.keys() & operands:
            parts = [part for each in operands if isinstance(part := self.value(each)[0], Constant)]
            if len(parts) == len(operands):
                if tuple(scalar for part in parts for scalar in scalars(part.type)) != scalars(type):
                    raise InputError(f"the parts of `{statement}` do not make up a {type}")
                return Constant(type, tuple(element for part in parts for element in part.elements))
        raise Unsupported(f"the constant `{statement}` is not modelled")

    def _variable(self, statement: Statement) -> Global:
        id, shape = statement.result, self.shape(statement.at_least(2)[0])
        read_only = ["Constant"] in self.decorations(id, ["Constant", "Alignment"])
        if not isinstance(shape.form, Pointer) or shape.form.space != _SPACES.get(statement.operands[1]):
            raise InputError(f"the type of `{statement}` must be a pointer into its storage class")
        name = self.name(id)
        if name in self._variable_names:
            raise Unsupported(f"a second variable named `{name}` is not modelled")
        self._variable_names.add(name)
        pointee, initial = self.shape(shape.pointee), statement.operands[2:]
        linkage = self.linkage(id)
        read_only = read_only or shape.form.space == "constant"
        pieces: tuple[Piece, ...] = ((0, 8 * pointee.size, "undef"),)
        if initial:
            pieces = tuple(islice(self._pieces(initial[0], pointee, 0), MAX_PIECES + 1))
        storage = Storage(linkage, pointee.size, pieces if len(pieces) <= MAX_PIECES else ((0, 0, None),))
        return Global(
            name,
            shape.form,
            self.alignment(id) or pointee.align,
            constant=read_only and bool(initial),
            read_only=read_only,
            size=pointee.size if linkage in ("internal", "exported") else None,
            storage=Storage() if linkage == "imported" else storage,
        )

    def _pieces(self, id: str, shape: Shape, offset: int) -> Iterator[Piece]:
        """Of an initializer, which may be too large to be a value."""
        statement = self._constants.get(id)
        opcode, parts = (statement.opcode, statement.operands[1:]) if statement else ("", [])
        if opcode in ("OpConstantNull", "OpUndef"):
            yield offset, 8 * shape.size, "undef" if opcode == "OpUndef" else 0
        elif opcode == "OpConstantComposite" and parts and shape.members:
            first = shape.members[0]
            members = shape.members if shape.offsets else repeat(first)
            for part, member, start in zip(parts, members, shape.offsets or count(0, first.size)):
                yield from self._pieces(part, member, offset + start)
        else:
            value = self._values.get(id, (None,))[0]
            elements = value.elements if isinstance(value, Constant) and value.type == shape.form else ()
            yield offset, 8 * shape.size, elements[0] if len(elements) == 1 and isinstance(elements[0], int) else None


def _aggregate(members: list[Shape]) -> Struct | None:
    forms = [member.form for member in members if member.form is not None]
    small = len(forms) == len(members) and sum(len(scalars(form)) or MAX_SCALARS + 1 for form in forms) <= MAX_SCALARS
    return Struct(tuple(forms)) if small else None


def _struct(members: list[Shape], packed: bool) -> Shape:
    offsets, end = [], 0
    for member in members:
        offsets.append(end if packed else end + -end % member.align)
        end = offsets[-1] + member.size
    align, depth = 1 if packed else max(each.align for each in members), 1 + max(each.depth for each in members)
    return Shape(_aggregate(members), end + -end % align, align, tuple(members), tuple(offsets), depth=depth)
