"""Makes a small kernel around an atomic, from a seed."""

from random import Random

INTEGER = "add sub and or xor nand xchg max min umax umin uinc_wrap udec_wrap usub_cond usub_sat cmpxchg load store"
FLOAT = "fadd fsub fmax fmin fmaximum fminimum xchg load store"
TYPES = {"i32": 4, "i64": 8, "i8": 1, "i16": 2, "float": 4, "double": 8, "half": 2, "<2 x half>": 4}
SCOPES = {
    "amdgcn": ["agent", "agent", "workgroup", "", "wavefront", "agent-one-as", "workgroup-one-as"],
    "nvptx": ["device", "device", "block", ""],
}
ORDERINGS = ["monotonic", "acquire", "release", "acq_rel", "seq_cst"]
REDUCTIONS = ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"]
TRIPLES = {"amdgcn": "amdgcn-amd-amdhsa", "nvptx": "nvptx64-nvidia-cuda"}
METADATA = '!0 = !{}\n!1 = distinct !{!1, !2}\n!2 = !{!"llvm.loop.unroll.disable"}\n'
GLOBAL = "ptr addrspace(1)"


def module(seeds: list[int], family: str) -> str:
    return f'target triple = "{TRIPLES[family]}"\n' + "".join(Kernel(seed, family).text for seed in seeds) + METADATA


class Kernel:
    def __init__(self, seed: int, family: str) -> None:
        self.random, self.family, self.lines, self.block = Random(seed), family, [], "entry"
        self.name, self.header = f"k{seed}", ""
        self.type = self.random.choices(list(TYPES), [12, 5, 1, 1, 4, 2, 1, 1])[0]
        self.is_integer, self.size = self.type[0] == "i", TYPES[self.type]
        self.is_kernel = not self.chance(0.2)
        id = "amdgcn.workitem.id.x" if family == "amdgcn" else "nvvm.read.ptx.sreg.tid.x"
        self.id = self.value(f"call i32 @llvm.{id}()")
        self.control()
        convention = {"amdgcn": "amdgpu_kernel", "nvptx": "ptx_kernel"}[family] * self.is_kernel
        parameters = f"{GLOBAL} %p, {GLOBAL} %in, {GLOBAL} %out, ptr %flat, i32 %n, i32 %m, {self.type} %u"
        body = "".join(f"{'' if line.endswith(':') else '  '}{line}\n" for line in self.lines)
        self.text = (
            f"{self.header}define {convention} void @{self.name}({parameters}) {{\nentry:\n{body}  ret void\n}}\n"
        )

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def value(self, instruction: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {instruction}")
        return f"%v{len(self.lines) - 1}"

    def enter(self, label: str) -> None:
        self.lines.append(f"{label}:")
        self.block = label

    def slot(self, base: str, type: str) -> str:
        return self.value(f"getelementptr inbounds {type}, {GLOBAL} {base}, i32 {self.id}")

    def condition(self) -> str:
        test = self.random.choice([f"ult i32 {self.id}", f"sgt i32 {self.id}", "eq i32 %m", "ult i32 %m"])
        return self.value(f"icmp {test}, %n")

    def control(self) -> None:
        shape = self.random.choices(["straight", "if", "if-else", "loop"], [10, 5, 2, 1])[0]
        if shape == "straight":
            return self.finish(self.site())
        if shape == "loop":
            self.lines.append("br label %loop")
            self.enter("loop")
            self.lines.append("%i = phi i32 [ 0, %entry ], [ %next, %loop ]")
            result = self.site()
            self.lines += ["%next = add nuw i32 %i, 1", "%more = icmp ult i32 %next, %n"]
            self.lines.append("br i1 %more, label %loop, label %done, !llvm.loop !1")
            self.enter("done")
            return self.finish(result)
        self.lines.append(f"br i1 {self.condition()}, label %then, label %else")
        arms = []
        for label in ("then", "else"):
            self.enter(label)
            arms.append(f"[ {(self.site() if label == 'then' or shape == 'if-else' else None) or '%u'}, %{label} ]")
            self.lines.append("br label %join")
        self.enter("join")
        self.finish(self.value(f"phi {self.type} {', '.join(arms)}"))

    def finish(self, result: str | None) -> None:
        if result and self.chance(0.7):
            self.lines.append(f"store {self.type} {result}, {GLOBAL} {self.slot('%out', self.type)}")

    def scope(self) -> str:
        name = self.random.choice(SCOPES[self.family])
        return f'syncscope("{name}") ' * bool(name)

    def neighbour(self) -> None:
        kind = self.random.choices(["none", "store", "copy", "fence", "barrier"], [12, 2, 2, 2, 1])[0]
        if kind == "store":
            self.lines.append(f"store {'volatile ' * self.chance(0.2)}i32 %m, {GLOBAL} {self.slot('%in', 'i32')}")
        elif kind == "copy":
            loaded = self.value(f"load i32, {GLOBAL} {self.slot('%in', 'i32') if self.chance(0.5) else '%in'}")
            self.lines.append(f"store i32 {loaded}, {GLOBAL} {self.slot('%out', 'i32')}")
        elif kind == "fence":
            self.lines.append(f"fence {self.scope()}{self.random.choice(ORDERINGS[1:])}")
        elif kind == "barrier" and self.block == "entry" and self.family == "amdgcn":
            fences = [f'fence syncscope("workgroup") {ordering}' for ordering in ("release", "acquire")]
            self.lines += [fences[0], "call void @llvm.amdgcn.s.barrier()", fences[1]]
        elif kind == "barrier" and self.block == "entry":
            self.lines.append("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)")

    def operand(self) -> str:
        kind = self.random.choices(["argument", "constant", "loaded", "selected"], [4, 3, 5, 2])[0]
        numbers = ["0", "1", "-1", "7"] if self.is_integer else ["0.0", "-0.0", "1.0", "2.0"]
        constant = self.random.choice(numbers)
        constant = f"splat (half {constant})" if self.type[0] == "<" else constant
        if kind == "loaded":
            return self.value(f"load {self.type}, {GLOBAL} {self.slot('%in', self.type)}")
        if kind == "selected":
            return self.reduced(self.condition(), constant)
        return "%u" if kind == "argument" else constant

    def reduced(self, condition: str, other: str) -> str:
        """A select, maybe with a wave reduction between two uses of its condition."""
        value = self.value(f"select i1 {condition}, {self.type} %u, {self.type} {other}")
        if self.family == "amdgcn" and self.size >= 4 and self.is_integer and self.chance(0.5):
            name = f"@llvm.amdgcn.wave.reduce.{self.random.choice(REDUCTIONS)}.{self.type}"
            value = self.value(f"call {self.type} {name}({self.type} {value}, i32 0)")
            if self.chance(0.5):
                return self.value(f"select i1 {condition}, {self.type} {value}, {self.type} %u")
        return value

    def address(self) -> str:
        """With its type."""
        space = self.random.choices(["global", "flat", "shared"], [6, 2, 2 * self.is_kernel])[0]
        pointer = {"global": f"{GLOBAL} %p", "flat": "ptr %flat", "shared": f"ptr addrspace(3) @{self.name}.shared"}[
            space
        ]
        if space == "shared":
            self.header = f"@{self.name}.shared = addrspace(3) global [1024 x {self.type}] undef, align 8\n"
        index = self.random.choices([self.id, "0", "3"], [8, 1, 1])[0]
        return (
            pointer.rpartition(" ")[0] + " " + self.value(f"getelementptr inbounds {self.type}, {pointer}, i32 {index}")
        )

    def site(self) -> str | None:
        self.neighbour()
        operation = self.random.choice((INTEGER if self.is_integer else FLOAT).split())
        operation = "fadd" if self.type[0] == "<" and operation in ("xchg", "load", "store") else operation
        ordering = self.random.choices(ORDERINGS, [6, 1, 1, 1, 1])[0]
        address, operand, scope, type = self.address(), self.operand(), self.scope(), self.type
        volatile, align, result = "volatile " * self.chance(0.03), f", align {self.size}", None
        reading = {"release": "monotonic", "acq_rel": "acquire"}.get(ordering, ordering)
        if operation == "load":
            result = self.value(f"load atomic {volatile}{type}, {address} {scope}{reading}{align}")
        elif operation == "store":
            ordering = {"acquire": "monotonic", "acq_rel": "release"}.get(ordering, ordering)
            self.lines.append(f"store atomic {volatile}{type} {operand}, {address} {scope}{ordering}{align}")
        elif operation == "cmpxchg":
            orderings = f"{ordering} {self.random.choice([reading, 'monotonic', 'acquire', 'seq_cst'])}"
            both = self.value(f"cmpxchg {volatile}{address}, {type} %u, {type} {operand} {scope}{orderings}{align}")
            result = self.value(f"extractvalue {{ {type}, i1 }} {both}, 0")
        else:
            is_local = self.family == "amdgcn" and self.chance(0.6)
            marks = ", !amdgpu.no.remote.memory !0, !amdgpu.no.fine.grained.memory !0" * is_local
            result = self.value(
                f"atomicrmw {volatile}{operation} {address}, {type} {operand} {scope}{ordering}{align}{marks}"
            )
        self.neighbour()
        return result
