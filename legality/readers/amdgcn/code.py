"""A function's statements as the wave runs them: their successors, their loops, and the lanes that run each."""

import re
from collections.abc import Iterator
from dataclasses import replace

from legality.errors import InputError, Unsupported
from legality.program import VOID, Block, Function, Instruction
from legality.program.nest import Loop, nest
from legality.readers.amdgcn.syntax import Listing, Statement

ENDS = ("s_endpgm", "s_setpc_b64")
SAVE_EXEC, ADDRESS, GONE = "save exec", "address of", "s_nop"
"""The opcodes that stand for parts of an idiom."""

_RELOCATION = re.compile(r'"?(.+?)"?@(rel32|gotpcrel32)@(lo|hi)([-+]\d{1,10})')


class Code:
    """A statement goes by its index. The one past the last stands for running off the end."""

    def __init__(self, listing: Listing, wave_size: int) -> None:
        self.statements, self._labels = list(listing.statements), listing.labels
        self.end = len(self.statements)
        self.successors = [*map(self._successors, range(self.end)), ()]
        self.targets = {after[0] for at, after in enumerate(self.successors) if after and after != (at + 1,)}
        self._mark_whole_wave("exec" if wave_size == 64 else "exec_lo")
        self._find_addresses()
        self.loops: dict[int, tuple[int, ...]] = {}
        """For each that can be reached, the headers of the loops around it, outermost first."""
        self._order(nest(self._skeleton()), ())
        self.position = {at: position for position, at in enumerate(self.loops)}
        """Each comes after those that lead to it, but for back edges, and a loop's statements stay together."""

    def _successors(self, at: int) -> tuple[int, ...]:
        """A branch has its target first."""
        each = self.statements[at]
        if each.opcode in ENDS:
            return ()
        if each.opcode == "s_sendmsg" and [x.opcode for x in self.statements[at + 1 : at + 2]] != ["s_endpgm"]:
            raise Unsupported("a message is modelled only right before `s_endpgm`", line=each.line)
        if not each.opcode.startswith(("s_branch", "s_cbranch")):
            return (at + 1,)
        if len(each.operands) != 1 or each.modifiers or each.operands[0].lstrip("-")[:1].isdigit():
            raise Unsupported("a branch is modelled only to a label", line=each.line)
        if (target := self._labels.get(each.operands[0].strip('"'))) is None:
            raise InputError(f"the label `{each.operands[0][:80]}` is not defined in this function", line=each.line)
        return (target,) if each.opcode == "s_branch" else (target, at + 1)

    def when_exec(self, at: int, *, is_empty: bool) -> tuple[int, ...]:
        """The successors, where it is known whether any lane is on."""
        opcode, after = self.statements[at].opcode, self.successors[at]
        return (after[opcode.endswith("execnz") == is_empty],) if opcode.endswith(("execz", "execnz")) else after

    def straight_from(self, start: int) -> Iterator[int]:
        """The statements that always follow it, and that nothing else leads to."""
        for at in range(start + 1, self.end):
            if at in self.targets or self.successors[at] != (at + 1,):
                return
            yield at

    def _mark_whole_wave(self, exec: str) -> None:
        """`s_or_saveexec` with -1 turns on all lanes, and `s_xor_saveexec` the others, until EXEC is put back."""
        for start in range(self.end):
            first = self.statements[start]
            opener = re.fullmatch(r"s_(or|xor)_saveexec_b(\d\d)", first.opcode)
            if not opener or first.operands[1:] != ("-1",) or first.lanes != "active":
                continue
            saved, inside = first.operands[0], list[int]()
            if not saved.startswith(("s", "vcc")):
                raise Unsupported(f"EXEC is not modelled as saved in `{saved[:40]}`", line=first.line)
            for at in self.straight_from(start):
                each = self.statements[at]
                if (each.opcode, each.operands, each.modifiers) == (f"s_mov_b{opener[2]}", (exec, saved), {}):
                    break
                inside.append(at)
            else:
                raise Unsupported("whole-wave mode is modelled only up to the next branch or label", line=first.line)
            self.statements[start] = replace(first, opcode=SAVE_EXEC, operands=(saved,))
            self._drop(at)
            for at in inside:
                lanes = "all" if opener[1] == "or" else "inactive"
                self.statements[at] = replace(self.statements[at], lanes=lanes, saved=saved)  # type: ignore[arg-type]

    def _find_addresses(self) -> None:
        """`s_getpc_b64` and two adds give a symbol's address. Each addend counts the bytes up to itself."""
        for start in (at for at, each in enumerate(self.statements) if each.opcode == "s_getpc_b64"):
            first, distance, found, parts = self.statements[start], 0, list[tuple[str, str, int]](), [start]
            pair = re.fullmatch(r"s\[(\d+):(\d+)\]", "".join(first.operands))
            for at in self.straight_from(start) if pair else ():
                assert pair
                each, (opcode, half) = self.statements[at], [("s_add_u32", "lo"), ("s_addc_u32", "hi")][len(found)]
                own, symbol = (f"s{pair[1 + len(found)]}",) * 2, _RELOCATION.fullmatch("".join(each.operands[2:]))
                if each.opcode == opcode and each.operands[:2] == own and symbol and symbol[3] == half:
                    found.append((symbol[1], symbol[2], int(symbol[4]) - distance - 4))
                    distance += 4
                elif each.opcode != "s_wait_alu" and (each.opcode, *each.operands) != (
                    "s_sext_i32_i16",
                    *[f"s{pair[2]}"] * 2,
                ):
                    break
                distance += 4
                parts.append(at)
                if len(found) == 2:
                    break
            if len(found) == 2 and found[0] == found[1]:
                for at in parts:
                    self._drop(at)
                operands = (*first.operands, *map(str, found[0]))
                self.statements[start] = replace(first, opcode=ADDRESS, operands=operands)

    def _drop(self, at: int) -> None:
        self.statements[at] = replace(self.statements[at], opcode=GONE, operands=())

    def _skeleton(self) -> Function:
        """With a block for each statement."""
        lines = [each.line for each in self.statements] or [0]
        branches = (
            Instruction("br", labels=tuple(map(str, after[::-1])), line=lines[min(at, len(lines) - 1)])
            for at, after in enumerate(self.successors)
        )
        entry = Block("entry", (Instruction("br", labels=("0",)),))
        return Function("", (), VOID, (entry, *(Block(str(at), (x,)) for at, x in enumerate(branches))))

    def _order(self, loop: Loop, around: tuple[int, ...]) -> None:
        for member in loop.members:
            if isinstance(member, Loop):
                self._order(member, (*around, int(member.header.label)))
            elif member.label != "entry":
                self.loops[int(member.label)] = around

    def is_header(self, at: int) -> bool:
        return self.loops[at][-1:] == (at,)

    def reachable(self) -> Iterator[tuple[int, Statement]]:
        return ((at, self.statements[at]) for at in self.loops if at != self.end)
