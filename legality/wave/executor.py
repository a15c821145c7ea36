"""Runs a function's blocks once each, in order, with a guard for each lane. `loops` runs the loops."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from legality.errors import Unsupported
from legality.program import Block, Constant, Function, Instruction, Local, Operand, Parameter, Type, scalars
from legality.program.form import WHOLE_WAVE, has_undef
from legality.program.links import with_float_links, with_idle_canonicalizes
from legality.program.nest import Loop, nest
from legality.program.provenance import host_pointers, with_known_spaces
from legality.terms import build as t
from legality.terms.term import FALSE, TRUE, Term, const
from legality.wave import (  # noqa: F401
    amdgpu,
    amdgpu_buffers,
    barriers,
    grid,
    group,
    integers,
    keys,
    libm,
    loops,
    machine,
    memory,
    moves,
    nvptx,
    pointers,
    promises,
)
from legality.wave.environment import Environment
from legality.wave.paths import Path, Registers, merge, negated
from legality.wave.trace import Computed, Trace
from legality.wave.values import (
    Lanes,
    Register,
    Value,
    Values,
    all_poison,
    all_same,
    any_poison,
    join,
    regroup,
    width_of,
)
from legality.wave.wave import MEANINGS, ExecutionConfig, Launch, Meaning, Wave, known_name, meaning_of

CONTROL = frozenset({"phi", "br", "switch", "ret", "unreachable"})
_OF_BUFFERS = {"load": "load", "atomic.cmpswap": "cmpxchg"}


class Prepared:
    """A function, with what every run of it needs. Raises `Unsupported` for whatever in it is not modelled."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.body = nest(with_float_links(with_idle_canonicalizes(with_known_spaces(function))))
        instructions = self.body.instructions
        self.meanings: dict[int, Meaning] = {
            id(instruction): meaning_of(instruction, function.file)
            for instruction in instructions
            if instruction.op not in CONTROL
        }
        self.crosses_lanes = any(meaning.kind == "lanes" for meaning in self.meanings.values())
        self.used = {operand.name for each in instructions for operand in each.operands if isinstance(operand, Local)}
        self.whole_wave = self._whole_wave_slice(instructions)
        self._refuse_lanes_in_whole_quads(instructions)
        self.has_undef = any(map(has_undef, instructions))
        self.last_calls = {id(each) for each in _last_calls(function)}

    def kind(self, instruction: Instruction) -> str:
        return "local" if instruction.op in CONTROL else self.meanings[id(instruction)].kind

    def kinds(self, loop: Loop) -> set[str]:
        return set(map(self.kind, loop.instructions))

    def effects(self, loop: Loop) -> set[str]:
        """The operations in a loop that make events."""
        makers = (each for each in loop.instructions if self.kind(each) == "effect" or each.op == "nvvm.bar.warp.sync")
        names = (known_name(each.op) or "" for each in makers)
        return {_OF_BUFFERS.get(name.partition(".buffer.")[2], name) for name in names}

    def _refuse_lanes_in_whole_quads(self, instructions: list[Instruction]) -> None:
        """More lanes run what feeds such a mode. In a pixel shader, plain `wqm` adds only the helpers."""
        modes = ["amdgcn.strict.wqm"] + ["amdgcn.wqm"] * (self.function.kind != "pixel-shader")
        pending, seen = [each for each in instructions if known_name(each.op) in modes], set[str | None]()
        defining = {each.result: each for each in instructions} if pending else {}
        for each in pending:
            if self.kind(each) == "lanes":
                raise Unsupported(f"{each.op} in whole-quad mode", self.function.file, each.line)
            names = {x.name for x in each.operands if isinstance(x, Local)} - seen
            seen |= names
            pending += (defining[name] for name in sorted(names) if name in defining)

    def _whole_wave_slice(self, instructions: list[Instruction]) -> set[str]:
        """What `strict.wwm` makes run in every lane: all that feeds it, back to `set.inactive`."""
        defining = {instruction.result: instruction for instruction in instructions}
        ends = [each for each in instructions if known_name(each.op) in ("amdgcn.strict.wwm", "amdgcn.wwm")]
        names = {each.result or "" for each in instructions if WHOLE_WAVE in each.flags}
        pending = [operand for end in ends for operand in end.operands]
        while pending:
            operand = pending.pop()
            if not isinstance(operand, Local) or operand.name in names or not (each := defining.get(operand.name)):
                continue
            if each.op == "phi" or self.meanings[id(each)].kind == "effect":
                continue
            if known_name(each.op) in ("amdgcn.ballot", "amdgcn.readfirstlane"):
                raise Unsupported(f"{each.op} in whole-wave mode", self.function.file, each.line)
            if known_name(each.op) == "amdgcn.set.inactive":
                pending += each.operands[1:]
            else:
                names.add(operand.name)
                pending += each.operands
        return names


def _last_calls(function: Function) -> Iterator[Instruction]:
    """The calls that cannot come back, since straight code leads from them to `unreachable`."""
    jumps: dict[str, list[Block]] = defaultdict(list)
    for block in function.blocks:
        if (last := block.instructions[-1]).op == "br" and not last.operands:
            jumps[last.labels[0]].append(block)
    pending = [block for block in function.blocks if block.instructions[-1].op == "unreachable"]
    for block in pending:
        stops = list(filter(_may_stop, block.instructions))
        yield from (each for each in stops[-1:] if each.op == "call")
        pending += [] if stops else jumps[block.label]


def _may_stop(each: Instruction) -> bool:
    if each.op == "call":
        return "promise:willreturn" not in each.flags
    if each.access:
        return each.access.volatile
    meaning = MEANINGS.get(known_name(each.op) or "")
    return bool(meaning and meaning.kind != "local")


def execute(
    prepared: Prepared, launch: Launch, environment: Environment, config: ExecutionConfig, trace: Trace | None = None
) -> Trace:
    run = Run(prepared, Wave(prepared.function, launch, environment, config, trace or Trace(), launch.active))
    run.start()
    return run.wave.trace


Edges = dict[tuple[str, str], list[Path]]
"""The paths along each edge, keyed by the blocks that it goes from and to."""


class Run:
    def __init__(self, prepared: Prepared, wave: Wave, registers: Registers | None = None) -> None:
        self.prepared, self.wave = prepared, wave
        self.registers: Registers = dict(registers or {})
        self._returns: list[tuple[Path, Registers]] = []

    def start(self) -> None:
        wave = self.wave
        for index, parameter in enumerate(wave.function.parameters):
            argument = self._argument(parameter, wave.launch.types[index], wave.launch.arguments[index])
            self.registers[parameter.name] = keys.with_one_key(
                promises.on_entry(wave, index, argument), wave.config.keys
            )
        wave.undefined_if(wave.launch.infeasible, "a launch that cannot be")
        for parameter in host_pointers(wave.function):
            wave.trace.assumptions.add("a kernel's pointer arguments lead into global memory")
            outside = t.not_(pointers.points_into(self.registers[parameter.name].bits[0], "global"))
            wave.undefined_if((outside,) * wave.width, "a kernel argument outside global memory")
        self.run_once(self.prepared.body, Path(wave.launch.active), {})
        wave.trace.returning, wave.trace.returned = (FALSE,) * wave.width, [()] * wave.width
        if self._returns:
            path, values = merge(self._returns)
            wave.trace.returning = tuple(map(t.and_, path.guards, wave.launch.live))
            wave.trace.returned = values[""].lanes

    def _argument(self, parameter: Parameter, given: Type, argument: Register) -> Register:
        """A lowered function may take its argument as an integer, with room to spare."""

        def convert(values: Values) -> Values:
            bits = join([Value(pointers.to_memory(s, value.bits)) for s, value in zip(scalars(given), values)]).bits
            room = sum(scalar.bits for scalar in scalars(parameter.type)) - bits.width
            if room > 0:
                bits = t.concat([bits, self.wave.choose("undef", room, (bits,))])
            parts = regroup((Value(bits),), [scalar.bits for scalar in scalars(parameter.type)])
            return tuple(Value(pointers.to_register(s, part.bits)) for s, part in zip(scalars(parameter.type), parts))

        return argument if parameter.type == given else self.wave.each(convert, argument)

    def run_once(self, loop: Loop, path: Path, phis: Registers) -> Edges:
        """One iteration of a loop, from its header's phis. Gives the edges that leave it or go back to its header."""
        waiting: dict[str, Edges] = defaultdict(dict)
        for member in loop.members:
            block = member.header if isinstance(member, Loop) else member
            if block is not loop.header:
                if block.label not in waiting or self.wave.trace.endless:
                    continue
                path, phis = self.arrive(block, waiting.pop(block.label))
            edges = loops.run(self, member, path, phis) if isinstance(member, Loop) else self._block(block, path, phis)
            for edge, paths in edges.items():
                if live := [path for path in paths if not path.dead]:
                    waiting[edge[1]][edge] = live
        return {edge: paths for edges in waiting.values() for edge, paths in edges.items()}

    def arrive(self, block: Block, edges: Edges) -> tuple[Path, Registers]:
        """The lanes that come into a block, and the values of its phis."""
        phis = [instruction for instruction in block.instructions if instruction.op == "phi"]
        arrivals = []
        for (origin, _), paths in edges.items():
            for path in paths:
                values = {}
                for phi in phis:
                    self.wave.begin(phi, path.guards)
                    values[phi.result or ""] = self.value(phi.operands[phi.labels.index(origin)])
                arrivals.append((path, values))
        return merge(arrivals)

    def value(self, operand: Operand, *, used_once: bool = False) -> Register:
        wave = self.wave
        if isinstance(operand, Local):
            return self.registers[operand.name]
        if not isinstance(operand, Constant):
            return Register.same((Value(wave.launch.address(operand)),), wave.width)
        if "undef" in operand.elements and used_once and wave.config.undef_by_lane:
            return Register([self._constant(operand, False, const(16, lane)) for lane in range(wave.width)])
        return Register.same(self._constant(operand, wave.config.undef_is_poison), wave.width)

    def _constant(self, constant: Constant, undef_is_poison: bool, *about: Term) -> Values:
        wave, values = self.wave, []
        for scalar, element in zip(scalars(constant.type), constant.elements):
            if isinstance(element, int):
                values.append(Value(pointers.to_register(scalar, const(scalar.bits, element))))
            elif element == "poison" or undef_is_poison:
                values.append(all_poison(width_of(scalar)))
            else:
                values.append(Value(wave.choose("undef", width_of(scalar), (const(16, len(wave.choices)), *about))))
        return tuple(values)

    def _block(self, block: Block, path: Path, phis: Registers) -> Edges:
        wave = self.wave
        for instruction in block.instructions[:-1]:
            wave.begin(instruction, path.guards)
            if instruction.op == "phi":
                result: Register | None = moves.with_fast_math(wave, phis[instruction.result or ""])
            else:
                result = self._compute(instruction)
            if result and instruction.result:
                result = keys.with_one_key(promises.on_result(wave, instruction.type, result), wave.config.keys)
                self.registers[instruction.result] = result
                wave.trace.registers.append(Computed(wave.place, path.guards, result))
            if instruction.op == "trap" or id(instruction) in self.prepared.last_calls:  # The lanes end here.
                return {}
        wave.begin(block.instructions[-1], path.guards)
        edges: Edges = defaultdict(list)
        for label, branch in self._branch(block, path):
            edges[block.label, label].append(branch)
        return edges

    def _compute(self, instruction: Instruction) -> Register | None:
        wave, meaning = self.wave, self.prepared.meanings[id(instruction)]
        operands = [self.value(operand, used_once=meaning.kind == "effect") for operand in instruction.operands]
        operands = promises.on_operands(wave, operands)
        if instruction.result not in self.prepared.whole_wave:
            result = group.run(wave, meaning, operands)
            return replace(result, whole_wave=False) if result and any(result is x for x in operands) else result
        for index, operand in enumerate(operands):
            if not (operand.uniform or operand.whole_wave):
                wave.choices = {}
                operands[index] = Register([wave.peek(operand, lane) for lane in range(wave.width)])
        guards, wave.guards = wave.guards, (TRUE,) * wave.width
        result, wave.guards = group.run(wave, meaning, operands), guards
        return result and replace(result, whole_wave=True)

    def _branch(self, block: Block, path: Path) -> list[tuple[str, Path]]:
        wave, instruction = self.wave, block.instructions[-1]
        operands = [self.value(operand, used_once=instruction.op == "ret") for operand in instruction.operands]
        if instruction.op == "unreachable":
            wave.undefined_if((TRUE,) * wave.width, "unreachable is reached")
        elif instruction.op == "ret":
            nothing = Register.same((), wave.width)
            self._returns.append(
                (path, {"": promises.on_result(wave, wave.function.returns, operands[0]) if operands else nothing})
            )
        elif not operands:
            return [(instruction.labels[0], path)]
        else:
            wave.undefined_if([any_poison(lane) for lane in operands[0].lanes], "a branch on poison")
            tested = self._helpers_go_anywhere(operands[0])
            if instruction.op == "br" and all_same(tested) and tested[0].value is None:
                wave.trace.forks[tested[0]] = None
                tested = (dict(wave.config.branches).get(tested[0], tested[0]),) * wave.width
            if instruction.op == "br":
                return list(zip(instruction.labels, (path.fork(tested), path.fork(negated(tested)))))
            branches = []
            for label, case in zip(instruction.labels[1:], operands[1:]):
                test = tuple(map(t.eq, tested, case.bits))
                branches.append((label, path.fork(test)))
                path = path.fork(negated(test))
            return [*branches, (instruction.labels[0], path)]
        return []

    def _helpers_go_anywhere(self, key: Register) -> Lanes:
        """A branch on poison is harmless in a helper lane, which then takes either way."""
        if self.wave.function.kind != "pixel-shader":
            return key.bits
        return moves.freeze(self.wave, key).bits
