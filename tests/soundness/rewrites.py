"""Random rewrites of RMWs, as text: each step is mostly the right one, and now and then a near miss.

The reader knows no 8-bit float, so here `half` stands for one, and `i16` for i8.
"""

from typing import NamedTuple

FLOAT_OPERATIONS = ["fadd", "fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"]
INTEGER_OPERATIONS = ["add", "sub", "and", "or", "xor", "max", "min", "umax", "umin"]
CALLEES = {"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum"}
CALLEES |= {"max": "smax", "min": "smin", "umax": "umax", "umin": "umin"}
ADDING = {"sub": "add", "fsub": "fadd"}
WAVE_START = """\
%mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
%rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0)
%count = call i32 @llvm.ctpop.i32(i32 %mask)"""


class Rewrite(NamedTuple):
    source: list[str]
    target: list[str]
    """Both leave their result in %r."""
    is_uniform: bool = False
    writes_once: bool = True
    offset: int | None = None
    """Of a location that the target reaches through its word."""


class Writer:
    def __init__(self, random, format, wave_size):
        """`format` is None for integers."""
        self.random, self.format, self.wave_size = random, format, wave_size
        self.type, self.suffix = ("half", "f16") if format else ("i16", "i16")
        self.operations = FLOAT_OPERATIONS if format else INTEGER_OPERATIONS
        self.op = random.choice(self.operations)
        self.merging = ADDING.get(self.op, self.op)

    def mostly(self, right, *wrong):
        return right if self.random.random() < 0.88 else self.random.choice(wrong)

    def constant(self, pattern):
        return f"0xH{pattern:04X}" if self.format else str(pattern)

    def edge(self):
        f = self.format
        edges = [0, f.sign, f.infinity, f.infinity | f.sign, f.nan, f.round(1)] if f else [0, 1, 127, 128, 255]
        return self.constant(self.random.choice(edges))

    def identity(self):
        identities = {"and": 255, "umin": 255, "max": 128, "min": 127}
        if f := self.format:
            identities = {"fadd": f.sign, "fmaximum": f.infinity | f.sign, "fminimum": f.infinity}
            identities |= {"fmax": f.nan, "fmin": f.nan}
        return self.mostly(self.constant(identities.get(self.merging, 0)), self.edge())

    def apply(self, op, a, b):
        a, b = self.mostly((a, b), (b, a))
        if op in CALLEES:
            return f"call {self.type} @llvm.{CALLEES[op]}.{self.suffix}({self.type} {a}, {self.type} {b})"
        return f"{op} {self.type} {a}, {b}"

    def rmw(self, op, operand, type=None, address="%p"):
        return f"atomicrmw {op} ptr {address}, {type or self.type} {operand} monotonic"

    def lanes(self, name, first, *rest):
        return f"call {self.type} @llvm.amdgcn.{name}.{self.suffix}({', '.join([f'{self.type} {first}', *rest])})"

    def one_rmw(self):
        return [f"%r = {self.rmw(self.op, '%v')}"]

    def _by_leader(self, total, prefix):
        """One lane applies the total, and each lane adds its prefix to what that one found."""
        t, leader = self.type, self.mostly("eq i32 %rank, 0", "ule i32 %rank, 1", "eq i32 %rank, 1")
        return [
            f"%leads = icmp {leader}\nbr label %test\ntest:\nbr i1 %leads, label %access, label %join\naccess:",
            f"%old = {self.rmw(self.op, total)}\nbr label %join\njoin:",
            f"%found = phi {t} [ poison, %test ], [ %old, %access ]\n%base = {self.lanes('readfirstlane', '%found')}",
            f"%moved = {self.apply(self.op, '%base', prefix)}",
            f"%r = select i1 {self.mostly('%leads', 'false')}, {t} %base, {t} %moved",
        ]

    def _times(self, name, number):
        t, kind = self.type, self.mostly(self.merging, "xor" if not self.format else "fadd", "max")
        if kind == "fadd":
            return f"{name}.n = uitofp i32 {number} to half\n{name} = fmul half %v, {name}.n"
        if kind in ("add", "xor"):
            kept = f"{name}.k = and i32 {number}, {1 if kind == 'xor' else 7}"
            return f"{kept}\n{name}.n = trunc i32 {name}.k to i16\n{name} = mul i16 %v, {name}.n"
        return f"{name}.n = icmp eq i32 {number}, 0\n{name} = select i1 {name}.n, {t} {self.identity()}, {t} %v"

    def uniform(self):
        products = [self._times("%total", "%count"), self._times("%prefix", self.mostly("%rank", "%count"))]
        return Rewrite(self.one_rmw(), [WAVE_START, *products, *self._by_leader("%total", "%prefix")], True)

    def scan(self):
        def shifted(value, by):
            settings = f"i32 {0x110 + by}, i32 15, i32 15, i1 {self.mostly('false', 'true')}"
            return self.lanes("update.dpp", self.identity(), f"{self.type} {value}", settings)

        lines = [WAVE_START, f"%s0 = {self.lanes('set.inactive', '%v', f'{self.type} {self.identity()}')}"]
        shifts = self.mostly([1, 2][: self.wave_size // 2], [1], [2, 1], [1, 1])
        for at, by in enumerate(shifts):
            lines += [
                f"%d{at} = {shifted(f'%s{at}', by)}",
                f"%s{at + 1} = {self.apply(self.merging, f'%s{at}', f'%d{at}')}",
            ]
        last = f"%s{len(shifts)}"
        lines += [
            f"%end = {self.lanes('readlane', last, f'i32 {self.mostly(self.wave_size - 1, 0, 1)}')}",
            f"%before = {shifted(last, self.mostly(1, 2))}",
            f"%total = {self.lanes('strict.wwm', '%end')}\n%prefix = {self.lanes('strict.wwm', '%before')}",
        ]
        return Rewrite(self.one_rmw(), lines + self._by_leader("%total", "%prefix"))

    def _over_lanes(self, phis, body, latch="%loop"):
        """A loop that has each active lane's number in %lane."""
        upwards = "%lane = call i32 @llvm.cttz.i32(i32 %left, i1 true)"
        downwards = "%zeros = call i32 @llvm.ctlz.i32(i32 %left, i1 true)\n%lane = sub i32 31, %zeros"
        clearing = self.mostly("xor i32 %left, %bit", "sub i32 %left, %bit", "and i32 %left, %bit", "lshr i32 %left, 1")
        return [
            f"{WAVE_START}\nbr label %loop\nloop:\n%left = phi i32 [ %mask, %entry ], [ %rest, {latch} ]",
            *phis,
            self.mostly(upwards, downwards),
            *body,
            f"%bit = shl i32 1, %lane\n%rest = {clearing}",
            f"%done = icmp {self.mostly('eq i32 %rest, 0', 'ult i32 %rest, 3', 'eq i32 %rest, %rest')}",
            "br i1 %done, label %after, label %loop\nafter:",
        ]

    def iterative(self):
        t = self.type
        phis = [
            f"%sum = phi {t} [ {self.identity()}, %entry ], [ %total, %loop ]",
            f"%sums = phi {t} [ poison, %entry ], [ %prefix, %loop ]",
        ]
        body = [
            f"%x = {self.lanes('readlane', '%v', 'i32 %lane')}\n%total = {self.apply(self.merging, '%sum', '%x')}",
            f"%prefix = {self.lanes('writelane', self.mostly('%sum', '%total'), 'i32 %lane', f'{t} %sums')}",
        ]
        return Rewrite(self.one_rmw(), self._over_lanes(phis, body) + self._by_leader("%total", "%prefix"))

    def in_turn(self):
        """Each lane makes its own RMW, in a round of its own."""
        t, turn = self.type, self.mostly("eq", "ule", "uge")
        body = [
            f"%self = call i32 @llvm.amdgcn.mbcnt.lo(i32 {self.mostly('-1', '%mask')}, i32 0)",
            f"%mine = icmp {turn} i32 %self, %lane\nbr i1 %mine, label %access, label %next\naccess:",
            f"%old = {self.rmw(self.op, '%v')}\nbr label %next\nnext:",
            f"%r = phi {t} [ {self.mostly('%got', '%v')}, %loop ], [ %old, %access ]",
        ]
        phis = [f"%got = phi {t} [ poison, %entry ], [ %r, %next ]"]
        return Rewrite(self.one_rmw(), self._over_lanes(phis, body, "%next"), writes_once=False)

    def _retrying(self, word, update):
        """`update` makes %wanted from %guess. What the last round found is in %seen."""
        t, is_whole = self.type, word == "i16"
        load = self.random.choice([f"load atomic {word}, ptr %p monotonic", f"load {word}, ptr %p"])
        success = self.random.choice(["extractvalue {W, i1} %pair, 1"] * 2 + ["icmp eq W %seen, %guess"])
        misses = ["icmp ne W %seen, %guess", "icmp eq W %seen, %wanted", "icmp uge W %seen, %guess"]
        misses += ["fcmp oeq half %seen.t, %old", "fcmp ueq half %seen.t, %old"] * (is_whole and t == "half")
        skips = ["icmp eq W %wanted, %guess"] * 2 + ["fcmp oeq half %new, %old"] * (t == "half")
        skip = self.random.choice(skips) if self.random.random() < 0.3 else "icmp eq i1 0, 1"
        weak = self.random.choice(["", "", "weak "])
        lines = [
            f"%start = {load}, align {2 if is_whole else 4}\nbr label %loop\nloop:",
            f"%guess = phi W [ %start, %entry ], [ {self.mostly('%seen', '%guess', '%wanted')}, %swap ]",
            *update,
            f"%skip = {skip}\nbr i1 %skip, label %after, label %swap\nswap:",
            f"%pair = cmpxchg {weak}ptr %p, W %guess, W %wanted monotonic monotonic",
            "%seen = extractvalue {W, i1} %pair, 0" + f"\n%seen.t = bitcast i16 %seen to {t}" * is_whole,
            f"%ok = {self.mostly(success, *misses)}\nbr i1 %ok, label %after, label %loop\nafter:",
            f"%r = bitcast {t} {self.mostly('%old', '%new')} to {t}",
        ]
        if skip == "icmp eq i1 0, 1":
            lines[len(update) + 2] = "br label %swap\nswap:"
        return [line.replace("W", word) for line in lines]

    def cas_loop(self):
        t, op = self.type, self.mostly(self.op, *self.operations)
        update = [f"%old = bitcast i16 %guess to {t}\n%new = {self.apply(op, '%old', '%v')}"]
        return Rewrite(self.one_rmw(), self._retrying("i16", [*update, f"%wanted = bitcast {t} %new to i16"]))

    def part_word(self):
        t, offset = self.type, self.random.randrange(4)
        shift, others = self.mostly(8 * offset, 8, 0), 2**32 - 1 ^ 255 << 8 * offset
        source = [f"%q = getelementptr i8, ptr %p, i64 {offset}\n%r = {self.rmw(self.op, '%v', address='%q')}"]

        def placed(value):
            extension = self.mostly("zext", "sext")
            return f"%b = bitcast {t} {value} to i16\n%e = {extension} i16 %b to i32\n%placed = shl i32 %e, {shift}"

        def taken(name, word):
            low = f"%low = lshr i32 {word}, {8 * offset}"
            return f"{low}\n%byte = trunc i32 %low to i16\n{name} = bitcast i16 %byte to {t}"

        if self.op in ("and", "or", "xor", "add", "sub"):
            padding = self.mostly(others if self.op == "and" else 0, others, 0)
            wide = f"%wide = or i32 %placed, {padding}\n%word = {self.rmw(self.op, '%wide', 'i32')}"
            return Rewrite(source, [placed("%v"), wide, taken("%r", "%word")], offset=offset)
        update = [taken("%old", "%guess"), f"%new = {self.apply(self.op, '%old', '%v')}", placed("%new")]
        update += [f"%kept = and i32 {self.mostly('%guess', '%start')}, {others}\n%wanted = or i32 %kept, %placed"]
        return Rewrite(source, self._retrying("i32", update), offset=offset)

    def load_first(self):
        """A load, and then a store, or the RMW unless it would change nothing."""
        t = self.type
        lines = [f"%old = load atomic {t}, ptr %p monotonic, align 2\n%new = {self.apply(self.op, '%old', '%v')}"]
        same = ["fcmp oeq half %old, %new", "fcmp oge half %old, %v"] if self.format else ["icmp sge i16 %old, %v"]
        store = f"store atomic {t} %new, ptr %p monotonic, align 2\n%got = bitcast {t} %old to {t}"
        lines += [
            f"%a = bitcast {t} %old to i16\n%b = bitcast {t} %new to i16",
            f"%same = {self.mostly('icmp eq i16 %a, %b', *same)}\nbr i1 %same, label %after, label %access\naccess:",
            self.mostly(f"%got = {self.rmw(self.op, '%v')}", store, f"%got = {self.rmw('xchg', '%new')}"),
            f"br label %after\nafter:\n%r = phi {t} [ %old, %entry ], [ {self.mostly('%got', '%old')}, %access ]",
        ]
        return Rewrite(self.one_rmw(), lines)

    def merged(self):
        """Two RMWs and one, either way round."""
        returns_first = self.random.random() < 0.5
        names = ("%r", "%second") if returns_first else ("%first", "%r")
        second = self.mostly(self.op, *self.operations)
        two = [f"{names[0]} = {self.rmw(self.op, '%v')}", f"{names[1]} = {self.rmw(second, '%w')}"]
        one = [f"%both = {self.apply(self.mostly(self.merging, self.op), '%v', '%w')}"]
        one += [f"%old = {self.rmw(self.op, '%both')}"]
        if self.mostly(returns_first, not returns_first):
            one += [f"%r = bitcast {self.type} %old to {self.type}"]
        else:
            one += [f"%r = {self.apply(self.op, '%old', '%v')}"]
        if self.random.random() < 0.75:
            return Rewrite(two, one, writes_once=False)
        halves = [
            f"%r = {self.rmw(self.op, '%v')}",
            f"%again = {self.rmw(self.op, self.mostly(self.identity(), '%v'))}",
        ]
        return Rewrite(self.one_rmw(), halves, writes_once=False)

    def constant_operand(self):
        """An RMW that changes nothing is a load, and one that saturates is an exchange."""
        operand = self.random.choice([self.identity(), self.edge()])
        load = f"load atomic {self.type}, ptr %p monotonic, align 2"
        target = self.random.choice([load, load, self.rmw("xchg", operand), self.rmw(self.merging, self.identity())])
        return Rewrite([f"%r = {self.rmw(self.op, operand)}"], [f"%r = {target}"])

    def negated(self):
        t, (minus, plus) = self.type, ("fsub", "fadd") if self.format else ("sub", "add")
        negations = ["fneg half %v", f"fsub half {self.constant(128)}, %v", f"fsub half {self.edge()}, %v"]
        negation = self.random.choice(negations) if self.format else self.mostly(f"sub {t} 0, %v", f"xor {t} %v, 255")
        ops = self.random.sample([minus, plus], 2)
        return Rewrite([f"%r = {self.rmw(ops[0], '%v')}"], [f"%n = {negation}\n%r = {self.rmw(ops[1], '%n')}"])

    def float_as_integer(self):
        op, positive, negative = self.random.choice([("fmax", "max", "umin"), ("fmin", "min", "umax")])
        op += self.random.choice(["", "imum"])
        test = self.mostly("icmp sge i16 %bits, 0", f"fcmp oge half %v, {self.constant(0)}", "icmp sgt i16 %bits, 0")
        target = [
            f"%bits = bitcast half %v to i16\n%plus = {test}\nbr i1 %plus, label %up, label %down\nup:",
            f"%a = {self.rmw(self.mostly(positive, 'u' + positive), '%bits', 'i16')}\nbr label %after\ndown:",
            f"%b = {self.rmw(self.mostly(negative, positive, negative[1:]), '%bits', 'i16')}\nbr label %after\nafter:",
            "%old = phi i16 [ %a, %up ], [ %b, %down ]\n%r = bitcast i16 %old to half",
        ]
        return Rewrite([f"%r = {self.rmw(op, '%v')}"], target)

    def any(self):
        if self.wave_size:
            kinds = [self.uniform, self.scan, self.iterative] * 3 + [self.in_turn]
        else:
            kinds = [self.cas_loop, self.part_word, self.merged] * 2
            kinds += [
                self.load_first,
                self.constant_operand,
                self.negated,
                *[self.float_as_integer] * bool(self.format),
            ]
        kind = self.random.choice(kinds)
        return kind.__name__, kind()
