"""Decides a rewrite whole or step by step, whichever decides it."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from legality import workers
from legality.api.deciding import decide_each
from legality.api.stepping import Stepped, can_compose, decide_steps
from legality.errors import InputError
from legality.report.report import EXIT_CODES, Pair, Report, Rewrite
from legality.spec import callees
from legality.spec.options import Options
from legality.spec.pair import UnknownName
from legality.spec.result import Result

_SECONDS_FOR_A_WHOLE_PIPELINE = 3


def decide_all(
    rewrite: Rewrite, options: Options, jobs: int | None = None, progress: workers.Progress = workers.no_progress
) -> Report:
    def whole(pairs: Sequence[Pair], options: Options) -> dict[str, Result]:
        with closing(decide_each([(pair, options) for pair in pairs], jobs, progress)) as answers:
            return {pair.source.name: _raising(answer, pair, rewrite) for pair, answer in zip(pairs, answers)}

    def by_steps(pairs: Sequence[Pair]) -> dict[str, Stepped]:
        return decide_steps(rewrite, pairs, options, jobs, progress) if pairs and may_step else {}

    may_step = rewrite.stages and can_compose(options)
    if rewrite.stepping == "always" and not may_step:
        raise InputError("--each-pass cannot carry a precondition on `mem` or `operand` from one pass to the next")
    if rewrite.stepping == "if undecided" or not may_step:
        results = whole(rewrite.pairs, options)
        stepped = by_steps([pair for pair in rewrite.pairs if _is_open(results[pair.source.name])])
    else:
        stepped = by_steps(rewrite.pairs)
        waived = [x for x in rewrite.pairs if _is_waived(stepped[x.source.name].result, options)]
        left = [x for x in rewrite.pairs if rewrite.stepping == "first" and _is_open(stepped[x.source.name].result)]
        quick = replace(options, timeout=min(options.timeout, _SECONDS_FOR_A_WHOLE_PIPELINE), follows_calls=True)
        results = whole(left, quick) | whole(waived, replace(options, follows_calls=True))
        stepped = {name: each for name, each in stepped.items() if name not in results or _is_open(results[name])}
    results |= {name: _with_waiver_explained(each.result, options) for name, each in stepped.items()}
    blamed = {name: each.blamed for name, each in stepped.items() if each.blamed}
    covered = {name for x in rewrite.pairs if x.source.name in stepped for name in callees.reached(x.source)}
    rewrite = replace(rewrite, only_before=tuple(name for name in rewrite.only_before if name not in covered))
    return Report(tuple(results[pair.source.name] for pair in rewrite.pairs), rewrite, options, blamed)


def _is_open(result: Result) -> bool:
    return EXIT_CODES[result.verdict] == 3


def _is_waived(result: Result, options: Options) -> bool:
    """Steps are checked without `lockstep`, so only the whole pipeline can use it."""
    return result.verdict == "weakened" and "lockstep" in options.allow.intersection(result.needs or ())


def _with_waiver_explained(result: Result, options: Options) -> Result:
    if not _is_waived(result, options):
        return result
    reason = f"{result.reason}; --allow lockstep waives that, but it is not proved that later passes keep to it"
    return replace(result, verdict="unknown", reason=reason, needs=None, litmus=None)


def _raising(answer: Result | InputError, pair: Pair, rewrite: Rewrite) -> Result:
    if isinstance(answer, Result):
        return answer
    if len(rewrite.pairs) == 1:
        raise answer
    name, cause = f"@{pair.source.name}", answer.cause
    if name not in cause:
        cause = f"in {name}: {cause}"
    if isinstance(answer, UnknownName):
        cause += "\n  A precondition applies to every function checked: pick those that it is for with --function."
    raise InputError(cause, answer.file, answer.line)
