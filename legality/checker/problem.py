"""A pair to be proved, with the runs and derivations that have been made for it so far."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from legality.arith.formats import Float
from legality.checker.derivation import Derivation
from legality.checker.simulation import Simulation
from legality.checker.witness import Matching, Setting
from legality.program import Denormals, scalars
from legality.prover.context import Context, Scope, Solver
from legality.prover.ranges import RangeFinder
from legality.spec.pair import Pair
from legality.spec.preconditions import Preconditions
from legality.spec.runs import TargetRun
from legality.terms.operations import FLOAT_OPERATIONS, FLOAT_RMWS
from legality.wave.loops.plans import Planner, following
from legality.wave.wave import ExecutionConfig, known_name

_ARITHMETIC = (FLOAT_OPERATIONS.keys() - {"fneg", "fabs", "copysign"}) | {"mad", "canonicalize", "fpext", "fptrunc"}


class Problem:
    def __init__(self, pair: Pair, solver: Solver, find_range: RangeFinder = lambda *_: None) -> None:
        self.pair, self.solver, self._find_range = pair, solver, find_range
        self.preconditions = Preconditions(pair, solver)
        self._shared: dict[Setting, TargetRun] = {}
        self._runs: dict[Setting, TargetRun] = {}
        self._derivations: dict[tuple[TargetRun, Matching], Derivation] = {}

    def allowing(self, relaxations: Sequence[str], seconds: float) -> "Problem":
        """The same functions under other relaxations, which do not bear on the runs of the target."""
        problem = Problem(self.pair.allowing(relaxations), self.solver.within(seconds), self._find_range)
        problem._shared = self._shared
        return problem

    def planned(self, setting: Setting, planner: Planner) -> Setting:
        """The setting, with the plans that a planner gives for the target's loops."""
        run = self._execute(setting, planner)
        setting = replace(setting, plans=tuple(run.trace.plans.items()))
        self._shared.setdefault(setting, run)
        return setting

    def run(self, setting: Setting) -> TargetRun:
        if setting not in self._runs:
            if setting not in self._shared:
                self._shared[setting] = self._execute(setting, following(dict(setting.plans)))
            self._runs[setting] = self._shared[setting].with_pair(self.pair, self.solver.deadline)
        return self._runs[setting]

    def _execute(self, setting: Setting, planner: Planner) -> TargetRun:
        config = ExecutionConfig(planner, undef_is_poison=True, undef_by_lane=True, branches=setting.branches)
        return TargetRun(
            self.pair,
            replace(config, keys=setting.keys),
            self.solver.deadline,
            mask=setting.mask,
            in_one_dimension=setting.in_one_dimension,
            reads_poison=setting.reads_poison,
            states=setting.states,
            moves=setting.moves,
        )

    def derive(self, run: TargetRun, matching: Matching) -> Derivation:
        """Raises `Malformed`."""
        if (run, matching) not in self._derivations:
            simulation = Simulation(run, matching, self.preconditions)
            self._derivations[run, matching] = Derivation(simulation, self.context(run))
        return self._derivations[run, matching]

    def context(self, run: TargetRun) -> Context:
        options = self.pair.options
        lanes = options.lanes or options.items or self.pair.width
        return Context(Scope(run.scope, lanes, self._modes, self._find_range), self.solver)

    @cached_property
    def _modes(self) -> dict[Float, set[Denormals]]:
        modes = defaultdict(set)
        for each in self.pair.target.body.instructions:
            if each.denormals != Denormals() or known_name(each.op) in _ARITHMETIC or each.variant in FLOAT_RMWS:
                types = [each.type, *(x.type for x in each.operands if each.variant in FLOAT_RMWS)]
                for format in (x for type in types for x in scalars(type) if isinstance(x, Float)):
                    modes[format].add(each.denormals)
        return modes
