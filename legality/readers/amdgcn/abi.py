"""What a kernel or a function finds in its registers, and what it must leave there. The source gives the signature."""

import re
from collections.abc import Iterator
from functools import cached_property, partial

from legality.arith.formats import I32, Int
from legality.errors import InputError, Unsupported
from legality.program import Denormals, Function, Global, Local, Operand, Pointer, Struct, Type, Vector, size_of, tables
from legality.program.building import Builder
from legality.program.form import ASSUMES, SMALL_GRID
from legality.program.provenance import ACCESSES, origins
from legality.program.types import WINDOWS
from legality.readers.amdgcn import values
from legality.readers.amdgcn.descriptors import Descriptor
from legality.readers.amdgcn.processors import Processor
from legality.readers.amdgcn.registers import BIT, SCC, is_per_lane
from legality.readers.amdgcn.syntax import Listing
from legality.terms import build as t
from legality.terms.term import Term, const

_LEVELS = {"thread": 0, "wave": 0, "workgroup": 1, "cluster": 2, "device": 2, "system": 3}
_KNOWN_SETTINGS = re.compile(
    r"setting:(\d+:)?(inreg|zeroext|signext|noext|align\(\d+\)|byref.*|null_pointer_is_valid|amdgpu-(ieee|dx10-clamp)"
    r"|amdgpu-(implicitarg-num-bytes|cluster-dims).*|amdhsa_code_object_version\(i\d+ [56]00\)|nvvm.*)"
)
_OF_A_FUNCTION = {
    "dispatch-ptr": (4, 5),
    "queue-ptr": (6, 7),
    "implicitarg-ptr": (8, 9),
    "dispatch-id": (10, 11),
    **{f"workgroup-id-{axis} cluster-id-{axis}": (12 + at,) for at, axis in enumerate("xyz")},
    "lds-kernel-id": (15,),
}
"""The SGPRs of each input. `amdgpu-no-` for each of its names frees them for arguments."""
_LAST_SGPR, _LAST_VGPR = 29, 30
"""That an argument may be in."""


def _words(value: Term) -> list[Term]:
    return [t.extract(value, low, 32) for low in range(0, value.width, 32)]


def _intrinsic(name: str, code: Builder) -> Operand:
    return code.emit(name, I32)


def _refused(cause: str, _: Builder) -> Operand:
    raise Unsupported(cause)


class Abi:
    def __init__(self, listing: Listing, source: Function, processor: Processor, wave_size: int) -> None:
        self.source, self.processor, self.wave_size = source, processor, wave_size
        self.is_kernel, self._listing = source.kind == "kernel", listing
        self.assumptions: set[str] = set()
        self._initial: dict[str, Term] = {}
        self._tables: dict[Term, list[tuple[int, Term]]] = {}
        """What lies at each address that the launch hands over, by offset."""
        self._addresses: dict[tuple[str, bool], Term] = {}
        for setting in sorted(x for x in source.attributes if x.startswith("setting:")):
            if not _KNOWN_SETTINGS.fullmatch(setting):
                raise Unsupported(f"`{setting.rpartition(':')[2]}` is not modelled in machine code")
        if source.kind == "pixel-shader":
            raise Unsupported("the machine code of a shader is not modelled")
        self._descriptor = Descriptor(listing, processor, source) if self.is_kernel else None
        self.modes = self._descriptor.modes if self._descriptor else source.modes
        if self.is_kernel and any("dynamic" in (mode.input, mode.output) for mode in source.modes):
            raise Unsupported("a kernel's dynamic denormal mode is not modelled in machine code")
        self.modes = tuple(Denormals(mode.input, mode.output) for mode in self.modes)  # type: ignore[assignment]
        features = dict(x[::-1] for x in re.findall(r"([-+])(cumode|tgsplit)\b", source.machine.features))
        if features.get("tgsplit") == "+":
            raise Unsupported("`tgsplit` is not modelled")
        in_one_unit = self._descriptor.is_cu_mode if self._descriptor else features.get("cumode") == "+"
        self.shares_a_cache = processor.generation == 9 or in_one_unit
        """Whether all the waves of a work-group have the same first cache."""
        self._ids = {
            axis: values.given(32, partial(_intrinsic, f"amdgcn.workitem.id.{axis}"), is_uniform=False)
            for axis in "xyz"
        }
        self._groups = {axis: values.given(32, partial(_intrinsic, f"amdgcn.workgroup.id.{axis}")) for axis in "xyz"}
        self._enter_kernel(self._descriptor) if self._descriptor else self._enter_function()

    def initial(self, name: str) -> Term:
        if name not in self._initial:
            if name.endswith(BIT):
                value = values.lane_bit(t.concat(list(map(self.initial, self.mask_around(name[:-1])))))
            else:
                value = values.junk(1 if name == SCC else 32, name, is_uniform=not is_per_lane(name))
            self._initial[name] = value
        return self._initial[name]

    def mask_around(self, name: str) -> list[str]:
        """The SGPRs of the mask that this one would be part of."""
        first = int(name[1:]) & -(self.wave_size // 32)
        return [f"s{first + at}" for at in range(self.wave_size // 32)]

    def _put(self, first: int, value: Term) -> None:
        self._initial |= {f"s{first + at}": word for at, word in enumerate(_words(value))}

    def _table(self, name: str, fields: list[tables.Field]) -> Term:
        pointer = values.given(64, partial(_refused, f"this use of {name} is not modelled"))
        self._tables[pointer] = [(x.offset, values.given(8 * x.size, x.value)) for x in fields]
        return pointer

    def _enter_kernel(self, descriptor: Descriptor) -> None:
        arguments, start = tables.arguments(self.source), descriptor.implicit_arguments(self.source)
        if start is not None:
            arguments += (x._replace(offset=start + x.offset) for x in tables.implicit_arguments())
        pointers = {
            "dispatch_ptr": self._table("the dispatch packet", tables.dispatch_packet()),
            "kernarg_segment_ptr": self._table("the kernel's arguments", arguments),
        }
        for name, first in descriptor.sgprs.items():
            if value := pointers.get(name) or self._groups.get(name.removeprefix("workgroup_id_")):
                self._put(first, value)
        ids = [x if at < descriptor.dimensions else const(32, 0) for at, x in enumerate(self._ids.values())]
        if self.processor.packs_ids:
            self._initial["v0"] = t.resize(t.concat([t.resize(each, 10) for each in ids]), 32)
        else:
            self._initial |= {f"v{at}": each for at, each in enumerate(ids[: descriptor.dimensions])}
        if self.processor.generation == 12:
            self._put_groups_in_ttmps({axis for axis in "xyz" if descriptor.has_group_id(axis)})

    def _put_groups_in_ttmps(self, enabled: set[str]) -> None:
        self._initial["ttmp9"] = self._groups["x"]
        halves = [t.resize(self._groups[x], 16) if x in enabled else const(16, 0) for x in "yz"]
        self._initial |= {"ttmp7": t.concat(halves)} if "y" in enabled or "z" in enabled else {}
        if any("ttmp7" in each.text for each in self._listing.statements):
            self.assumptions.add(SMALL_GRID.removeprefix(ASSUMES))

    def _enter_function(self) -> None:
        if self._listing.descriptor is not None:
            raise InputError(f"only the target of @{self.source.name} is a kernel", line=self._listing.line)
        unused = {x.removeprefix("amdgpu-no-") for x in self.source.attributes if x.startswith("amdgpu-no-")}
        if "dispatch-ptr" not in unused:
            self._put(4, self._table("the dispatch packet", tables.dispatch_packet()))
        if "implicitarg-ptr" not in unused:
            self._put(8, self._table("the implicit arguments", tables.implicit_arguments()))
        if self.processor.generation == 12:
            self._put_groups_in_ttmps({*"xyz"})
        else:
            self._put(12, t.concat(list(self._groups.values())))
        self._initial["v31"] = t.concat([*(t.resize(x, 10) for x in self._ids.values()), values.junk(2, "v31")])
        taken = {x for names, own in _OF_A_FUNCTION.items() if not unused.issuperset(names.split()) for x in own}
        first = 0 if self.processor.has_flat_scratch else 4
        free = {
            True: (f"s{x}" for x in range(first, _LAST_SGPR + 1) if x not in taken),
            False: (f"v{x}" for x in range(_LAST_VGPR + 1)),
        }
        for each in self.source.parameters:
            if each.byref or isinstance(each.type, Struct):
                raise Unsupported("an aggregate argument is not modelled in machine code")
            value = values.given(
                _width(each.type), partial(_constantly, Local(each.name, each.type)), is_uniform=each.uniform
            )
            if each.extension and value.width < 32:
                value = values.sign_extended(value, 32) if each.extension == "sign" else t.resize(value, 32)
            if spare := -value.width % 32:
                value = t.concat([value, values.junk(spare, f"%{each.name}", is_uniform=each.uniform)])
            for word in _words(value):
                if not (name := next(free[each.uniform], None)):
                    raise Unsupported("arguments on the stack are not modelled")
                self._initial[name] = word

    def results(self) -> Iterator[tuple[Type, list[str]]]:
        """Each part of what a function returns, with its VGPRs."""
        returns, first = self.source.returns, 0
        for type in returns.fields if isinstance(returns, Struct) else (returns,):
            count = -(-_width(type) // 32)
            if first + count > _LAST_VGPR + 2:
                raise Unsupported("a result on the stack is not modelled")
            yield type, [f"v{first + at}" for at in range(count)]
            first += count

    def is_kept(self, name: str) -> bool:
        """Whether a function must leave this register as it was, in its active lanes."""
        if not (parts := re.fullmatch(r"([sva])(\d+)", name)):
            return False
        number = int(parts[2])
        if parts[1] == "s":
            is_resource = number < 4 and not self.processor.has_flat_scratch
            return is_resource or 30 <= number < 40 or 96 <= number < 106 or (48 <= number < 88 and number % 16 < 8)
        return number >= 32 if parts[1] == "a" else number >= 40 and number % 16 >= 8

    def from_table(self, address: Term, width: int, *, is_scalar: bool = False) -> Term | None:
        base, offset = address.args if address.op == "add" else (address, const(64, 0))
        if base not in self._tables or offset.value is None or (is_scalar and offset.value % min(width // 8, 4)):
            return None
        parts, at, end = list[Term](), 8 * offset.value, 8 * offset.value + width
        size = max((8 * start + field.width for start, field in self._tables[base]), default=0)
        if at >= size or end >= size + 128:
            return None
        for start, field in self._tables[base]:
            if at < (stop := min(8 * start + field.width, end)) and (begin := max(8 * start, at)) < stop:
                parts += [self._beyond(begin - at)] * (begin > at) + [t.extract(field, begin - 8 * start, stop - begin)]
                at = stop
        return t.concat(parts + [self._beyond(end - at)] * (at < end))

    @staticmethod
    def _beyond(width: int) -> Term:
        """llc may load more than it needs."""
        return values.given(width, _BEYOND)

    def address(self, symbol: str, *, in_table: bool) -> Term:
        """Of a variable, or of its entry in the global offset table."""
        variable = next(
            (x for x in self.source.globals() if symbol in (x.name, f".L{x.name}", f".L{x.name}$local")), None
        )
        if not variable or variable.type.space not in ("global", "constant", "generic"):
            raise Unsupported(
                f"the address of `{symbol[:80]}` is modelled only if it is a variable that the source names"
            )
        if (symbol, in_table) not in self._addresses:
            self.assumptions.add("the assembly defines each global as the source does")
            field = tables.Field(0, 8, partial(_constantly, variable))
            self._addresses[symbol, in_table] = (
                self._table("an address", [field]) if in_table else values.given(64, field.value)
            )
        return self._addresses[symbol, in_table]

    def aperture(self, space: str) -> Term:
        if space == "shared" and self._shared_variable:
            raise Unsupported("a generic address of an LDS variable is not modelled in machine code")
        self.assumptions.add("shared and private memory lie at fixed generic addresses")
        return const(64, WINDOWS[space] << 32)  # type: ignore[index]

    def in_shared_memory(self, address: Term) -> Term:
        """llc puts a kernel's one LDS variable at 0, unless told where. A proof for any address of it covers that."""
        return t.add(self._shared_variable, address) if self._shared_variable else address

    @cached_property
    def _shared_variable(self) -> Term | None:
        source = self.source
        variables = {x.name: x for x in source.globals() if x.type.space == "shared"}
        if not variables:
            return None
        if (
            len(variables) > 1
            or not self._descriptor
            or any(x.type == Pointer("shared", 32) for x in source.parameters)
        ):
            cure = "`--lower amdgcn` also checks how llc lays those out"
            raise Unsupported(f"machine code is modelled only for a kernel with one object in LDS: {cure}")
        (variable,) = variables.values()
        end = (variable.address or 0) + (variable.size or 0)
        if end > self._descriptor.shared_bytes or (not variable.size and self._descriptor.shared_bytes != end):
            raise Unsupported(
                f"the descriptor's {self._descriptor.shared_bytes} bytes of LDS do not fit @{variable.name}"
            )
        if _escapes(variable, source):
            raise Unsupported(f"the address of @{variable.name} is used as data, which is not modelled in machine code")
        return t.sub(values.given(32, partial(_constantly, variable)), const(32, variable.address or 0))

    def check_scratch_setup(self) -> None:
        if not self.is_kernel:
            raise Unsupported("a function's change of the scratch base is not modelled")
        self.check_scratch_use()

    def check_scratch_use(self) -> None:
        """In a kernel with no stack, no private address is valid. How it sets up scratch then cannot matter."""
        if self._descriptor and self._descriptor.has_stack:
            raise Unsupported("a kernel's stack is not modelled")

    def check_stack_resource(self, words: list[Term]) -> None:
        if not self.is_kernel and words != [self.initial(f"s{at}") for at in range(4)]:
            raise Unsupported("a buffer access is modelled only for the stack")

    def narrowest_scope(self, op: str, width: int) -> int | None:
        """Of the source's atomics that a load or a store of this size may stand for, as an index of the levels."""
        return min((level for own, bits, level in self._atomics if bits == width and own in (op, "any")), default=None)

    @cached_property
    def may_acquire_in_lds(self) -> bool:
        accesses = [(x.op, x.access) for x in self.source.instructions() if x.access and x.op != "store"]
        reads = any(op != "fence" and x.ordering != "plain" and x.space in ("shared", "generic") for op, x in accesses)
        return reads and any({x.ordering, x.failure} & {"acquire", "acq_rel", "seq_cst"} for _, x in accesses)

    def alignment(self, unit: str, width: int) -> int:
        """That the hardware needs. Only HSA turns on unaligned access, and in LDS gfx10.1 gets that wrong."""
        is_hsa, natural = self._listing.config is None, 1 << (width // 8 - 1).bit_length()
        if unit in ("ds", "flat") and self.processor.is_gfx10_1 and width > 32:
            return natural
        return 1 if is_hsa and unit != "s" else natural if unit == "ds" else min(natural, 4)

    @cached_property
    def has_volatile_atomics(self) -> bool:
        moves = (x.access for x in self.source.instructions() if x.access and x.op in ("load", "store"))
        return any(each.volatile and each.ordering != "plain" for each in moves)

    @cached_property
    def _atomics(self) -> list[tuple[str, int, int]]:
        found = []
        for each in (
            x for x in self.source.instructions() if x.op in ACCESSES and x.access and x.access.ordering != "plain"
        ):
            assert each.access
            level = _LEVELS.get(each.access.scope.partition("-")[0], 0)
            op = each.op if each.op in ("load", "store") else "any" if each.variant == "xchg" else "load"
            found.append((op, size_of(each.type if each.op == "load" else each.operands[1].type), level))
        return found


_BEYOND = partial(_refused, "a read past the known part of the kernel's arguments or of the dispatch packet")


def _constantly(value: Operand, _: Builder) -> Operand:
    return value


def _width(type: Type) -> int:
    """Of a type whose bits lie end to end in registers."""
    is_packed = isinstance(type, Vector) and type.element.bits in (16, 32, 64) and not isinstance(type.element, Pointer)
    if (
        isinstance(type, Struct)
        or (isinstance(type, Vector) and not is_packed)
        or (isinstance(type, Pointer) and type.bits > 64)
    ):
        raise Unsupported(f"how {type} is passed is not modelled")
    if isinstance(type, Int) and type.bits > 32 and type.bits not in (64, 128):
        raise Unsupported(f"how {type} is passed is not modelled")
    return size_of(type)


def _escapes(variable: Global, source: Function) -> bool:
    derived: set[Operand] = {variable}
    while len(derived) < len(
        derived := derived | {Local(x.result or "", x.type) for x in source.instructions() if derived & {*origins(x)}}
    ):
        pass
    uses = (x.operands[x.op in ACCESSES :] for x in source.instructions() if not origins(x))
    return any(derived & {*operands} for operands in uses)
