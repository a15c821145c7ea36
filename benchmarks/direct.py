"""The direct encoding: one query that holds a whole wave. Usage: direct.py umax|fadd LANES z3|bitwuzla"""

import sys


def umax(lanes: int) -> list[str]:
    """A tree of maxima under a symbolic mask differs from the lanes in turn. It is unsatisfiable."""
    lines, serial, level = ["(declare-const m (_ BitVec 32))"], "m", []

    def larger(a: str, b: str) -> str:
        lines.append(f"(define-fun t{len(lines)} () (_ BitVec 32) (ite (bvugt {a} {b}) {a} {b}))")
        return f"t{len(lines) - 1}"

    for lane in range(lanes):
        lines += [f"(declare-const a{lane} Bool)", f"(declare-const v{lane} (_ BitVec 32))"]
        serial = f"(ite a{lane} {larger(serial, f'v{lane}')} {serial})"
        lines.append(f"(define-fun s{lane} () (_ BitVec 32) {serial})")
        serial, level = f"s{lane}", [*level, f"(ite a{lane} v{lane} #x00000000)"]
    while len(level) > 1:
        level = [larger(a, b) for a, b in zip(level[::2], level[1::2])]
    total = larger("m", level[0])
    return ["(set-logic QF_BV)", *lines, f"(assert (distinct {serial} {total}))"]


def fadd(lanes: int) -> list[str]:
    """m + v * n differs from adding v n times, which is every order. It is satisfiable."""
    serial = "m"
    for _ in range(lanes):
        serial = f"(fp.add RNE {serial} v)"
    merged = f"(fp.add RNE m (fp.mul RNE v ((_ to_fp 8 24) RNE {lanes}.0)))"
    return [
        "(set-logic QF_FP)",
        "(declare-const m Float32)",
        "(declare-const v Float32)",
        f"(assert (distinct {serial} {merged}))",
    ]


problem, lanes, solver = sys.argv[1:]
script = "\n".join({"umax": umax, "fadd": fadd}[problem](int(lanes)))
if solver == "z3":
    import z3

    instance = z3.Solver()
    instance.from_string(script)
    print(instance.check())
else:
    import bitwuzla

    parser = bitwuzla.Parser(bitwuzla.TermManager(), bitwuzla.Options())
    parser.parse(script, True, False)
    print(parser.bitwuzla().check_sat())
