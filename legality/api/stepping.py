"""Checks a pipeline one pass at a time. Refinement is transitive, so it is legal if each step is."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from legality import readers, workers
from legality.api.deciding import decide_each
from legality.errors import InputError
from legality.program import Function, Module
from legality.readers import precondition
from legality.report.report import Pair, Rewrite, Stage, Text, gravest, notes_of
from legality.spec import callees
from legality.spec.options import Options
from legality.spec.result import Evidence, Pass, Result, Scope


class Step(NamedTuple):
    name: str
    before: Text
    after: Text
    pair: Pair


class Stepped(NamedTuple):
    result: Result
    blamed: Rewrite | None
    """The step that the result is about."""


def can_compose(options: Options) -> bool:
    """A pass may change which operands and which reads there are, so a condition on those is of the source alone."""
    conditions = (each for text in options.assume for each in precondition.parse(text))
    return not any(name == "operand" or name.startswith("mem") for each in conditions for name in each.names)


def decide_steps(
    rewrite: Rewrite, pairs: Sequence[Pair], options: Options, jobs: int | None, progress: workers.Progress
) -> dict[str, Stepped]:
    """By function. Each step is checked with the functions that it calls, so that it covers what passes do to those."""
    least = 2 if rewrite.stepping == "if undecided" else 0  # A single step is the whole, which has been tried.
    chains = {name: steps for name, steps in _chains(rewrite, pairs).items() if len(steps) >= least}
    distinct = {_identity(step.pair): step.pair for steps in chains.values() for step in steps}
    # A later pass treats each lane as a thread, so what one step waives for the wave would not stay true.
    options = replace(options, allow=options.allow - {"lockstep"}, follows_calls=True)
    with closing(decide_each([(pair, options) for pair in distinct.values()], jobs, progress)) as answers:
        results = {key: _as_result(pair, answer) for (key, pair), answer in zip(distinct.items(), answers)}
    return {
        name: _composed(name, steps, [results[_identity(step.pair)] for step in steps], rewrite, options)
        for name, steps in chains.items()
    }


def _chains(rewrite: Rewrite, pairs: Sequence[Pair]) -> dict[str, list[Step]]:
    assert rewrite.stages
    last = {pair.source.name: (rewrite.before, pair.source) for pair in pairs}
    chains: dict[str, list[Step]] = {name: [] for name in last}
    for stage, module in _modules(rewrite, pairs):
        for name in (name for name in last if name in module.functions):
            (text, old), new = last[name], module.functions[name]
            if not callees.are_same(old, new) or old.machine.wave_size != new.machine.wave_size:
                chains[name].append(Step(stage.name, text, stage.text, Pair(old, new)))
            last[name] = stage.text, new
    return chains


def _modules(rewrite: Rewrite, pairs: Sequence[Pair]) -> Iterator[tuple[Stage, Module]]:
    assert rewrite.stages
    for stage in rewrite.stages({name for x in pairs for name in (x.source.name, *callees.reached(x.source))}):
        yield stage, readers.read(stage.text.text, stage.text.file, rewrite.machine, lazily=True)
    names = {"llvm": "the last pass", "amdgcn": "instruction selection or a later pass"}
    name = names.get(pairs[0].target.language, "instruction selection")
    yield Stage(name, rewrite.after), Module(rewrite.after.file, {pair.target.name: pair.target for pair in pairs})


def _identity(pair: Pair) -> Hashable:
    def of(function: Function) -> Hashable:
        return function.name, function.machine, callees.digest(function) or id(function)

    return of(pair.source), of(pair.target)


def _as_result(pair: Pair, answer: Result | InputError) -> Result:
    """It is not the user's fault if, say, a pass changes a signature."""
    return answer if isinstance(answer, Result) else Result(pair.source.name, "unsupported", answer.cause)


def _composed(name: str, steps: list[Step], results: list[Result], rewrite: Rewrite, options: Options) -> Stepped:
    if not steps:
        scope, evidence = Scope(None, "every input", options.assume), Evidence("identity")
        return Stepped(Result(name, "legal", "unchanged", False, scope=scope, evidence=evidence, steps=()), None)
    passes = tuple(Pass(step.name, x.verdict, x.reason, x.seconds) for step, x in zip(steps, results))
    verdict = gravest(each.verdict for each in results)
    step, result = next(each for each in zip(steps, results) if each[1].verdict == verdict)
    seconds, notes = sum(each.seconds for each in results), tuple(notes_of(results))
    result = replace(result, changed=True, steps=passes, seconds=seconds, notes=notes)
    if verdict == "legal":
        reason = "each pass gives only outcomes of the code before it"
        return Stepped(replace(result, reason=reason, scope=_joint_scope(results), evidence=_joint(results)), None)
    return Stepped(result, Rewrite(step.before, step.after, (step.pair,), machine=rewrite.machine))


def _joint_scope(results: list[Result]) -> Scope:
    scopes = [each.scope for each in results if each.scope]
    narrowest = max(scopes, key=lambda each: (each.wave_size is not None, each.masks != "every input"))
    relaxations = dict.fromkeys(name for each in scopes for name in each.relaxations)
    assumptions = dict.fromkeys(text for each in scopes for text in each.assumptions)
    return replace(narrowest, relaxations=tuple(relaxations), assumptions=tuple(assumptions))


def _joint(results: list[Result]) -> Evidence:
    found = [each.evidence for each in results if each.evidence]
    return Evidence(
        "solver" if any(each.rung == "solver" for each in found) else "algebra",
        "one for each pass",
        tuple(dict.fromkeys(lemma for each in found for lemma in each.lemmas)),
        tuple(dict.fromkeys(solver for each in found for solver in each.solvers)),
        {f"{number}-{name}": text for number, x in enumerate(found, 1) for name, text in x.obligations.items()},
    )
