"""Building vectors, structs and arrays, and taking them apart."""

from legality.arith.formats import I32, Int, ones
from legality.errors import Unsupported
from legality.program import Constant, Operand, Struct, Type, Vector, scalars
from legality.readers.spirv.step import Step, Translation
from legality.readers.spirv.syntax import integer


def _undef(type: Type) -> Constant:
    return Constant(type, tuple("undef" for _ in scalars(type)))


def _member(step: Step, type: Type, indexes: list[str]) -> tuple[Type, Constant]:
    """Its type, and how many scalars come before it."""
    offset = 0
    for index in map(integer, indexes):
        members = type.fields if isinstance(type, Struct) else scalars(type) if isinstance(type, Vector) else ()
        step.require(0 <= index < len(members), f"the index {index} is out of range")
        offset, type = offset + len(scalars(Struct(members[:index]))), members[index]
    return type, Constant(I32, (offset,))


def _extract(step: Step) -> None:
    whole = step.value(step.at_least(2)[0])
    type, offset = _member(step, whole.type, step.words[1:])
    step.require(type == step.type)
    step.emit("extractelement" if isinstance(whole.type, Vector) else "extractvalue", whole, offset)


def _insert(step: Step) -> None:
    part, whole, *indexes = step.at_least(3)
    type, offset = _member(step, step.type, indexes)
    op = "insertelement" if isinstance(step.type, Vector) else "insertvalue"
    step.emit(op, step.value(whole, step.type), step.value(part, type), offset)


def _construct(step: Step) -> None:
    parts = [step.value(id) for id in step.words]
    types = tuple(part.type for part in parts)
    step.require(scalars(Struct(types)) == scalars(step.type))
    if isinstance(step.type, Vector) and types != scalars(step.type):
        raise Unsupported("`OpCompositeConstruct` of a vector from vectors is not modelled")
    step.require(isinstance(step.type, Vector) or step.type == Struct(types))
    op = "insertelement" if isinstance(step.type, Vector) else "insertvalue"
    whole: Operand = _undef(step.type)
    for index, part in enumerate(parts):
        whole = step.helper(op, step.type, whole, part, _member(step, step.type, [str(index)])[1])
    step.emit("bitcast", whole)


def _dynamic_element(step: Step) -> None:
    inserts = step.opcode == "OpVectorInsertDynamic"
    vector, *element, index = step.values(2 + inserts)
    step.require(isinstance(vector.type, Vector) and isinstance(index.type, Int))
    step.require(step.type == (vector.type if inserts else scalars(vector.type)[0]))
    step.require(all(each.type == scalars(vector.type)[0] for each in element))
    step.emit("insertelement" if inserts else "extractelement", vector, *element, index)


def _shuffle(step: Step) -> None:
    first, second = map(step.value, step.at_least(2)[:2])
    picks = [integer(each) & ones(32) for each in step.words[2:]]
    if first.type != second.type:
        raise Unsupported("`OpVectorShuffle` of vectors of different lengths is not modelled")
    step.require(isinstance(first.type, Vector) and step.type == Vector(scalars(first.type)[0], len(picks)))
    step.require(all(pick < 2 * len(scalars(first.type)) or pick == ones(32) for pick in picks), "a pick is too large")
    mask = Constant(Vector(I32, len(picks)), tuple("poison" if pick == ones(32) else pick for pick in picks))
    step.emit("shufflevector", first, second, mask)


def _undefined(step: Step) -> None:
    step.emit("bitcast", _undef(step.type))


INSTRUCTIONS: dict[str, Translation] = {
    **dict.fromkeys(("OpVectorExtractDynamic", "OpVectorInsertDynamic"), _dynamic_element),
    "OpCompositeExtract": _extract,
    "OpCompositeInsert": _insert,
    "OpCompositeConstruct": _construct,
    "OpVectorShuffle": _shuffle,
    "OpUndef": _undefined,
}
