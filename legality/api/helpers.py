"""The pairs that `--pair` and `--spec` name, from a source that is compiled for them or from a compiler's output."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from legality import readers, toolchain
from legality.api.pairing import as_named, by_name, find, matches, sides
from legality.api.specs import Spec
from legality.errors import InputError, NothingToCheck
from legality.program import Machine, Module
from legality.report.report import Rewrite, Text
from legality.toolchain import clang, device_code

if TYPE_CHECKING:
    from legality.api.inputs import Inputs, Source


def read(inputs: "Inputs") -> Rewrite:
    machine = inputs.machine(inputs.mtriple or "")
    spec, names = None if inputs.spec is None else Spec.parse(inputs.spec), list(map(sides, inputs.pairs))
    wanted = [*inputs.functions, *(x for each in names for x in each[inputs.after is not None :])]
    after, target, output = _device_code(
        inputs, inputs.before if inputs.after is None else inputs.after, wanted, machine
    )
    if output and inputs.save_after:
        after = inputs.save(output)
        target = inputs.module(after, machine)
    before, source = after, target
    if not target.functions:
        raise NothingToCheck("nothing to check: it defines no function for the GPU", after.file)
    if spec:
        helpers = [find(name, target.functions) for name in inputs.functions] or list(target.functions)
        text = spec.module([target.functions[x] for x in dict.fromkeys(helpers)], are_named=bool(inputs.functions))
        source = inputs.module(before := Text("<spec>", text), machine)
    elif inputs.after is not None:
        before, source, _ = _device_code(inputs, inputs.before, [each[0] for each in names], machine)
    for module in (source, target):
        if module.incomplete:
            raise InputError(module.incomplete.cause, module.file, module.incomplete.line)
    pairs = as_named(source, target, inputs.pairs)[0] if inputs.pairs else by_name(source, target, ())[0]
    given = (Text("<stdin>" if "\n" in str(x) else str(x), "") for x in (inputs.before, inputs.after))
    rewrite = Rewrite(before, after, pairs, machine=machine, arguments=tuple(inputs.arguments(*given)))
    return replace(rewrite, tool=output.tool, command=output.command) if output else rewrite


def _device_code(
    inputs: "Inputs", file: "Source", names: Sequence[str], machine: Machine
) -> tuple[Text, Module, toolchain.Output | None]:
    """A source is compiled; and once more if some of the named functions are inline, and so were not emitted."""
    text = inputs.load(file, "<before>" if file is inputs.before else "<after>")
    if not clang.is_source(file):
        return text, inputs.module(text, machine), None
    tool, missing = device_code.compiler(text.file, inputs.nvcc, inputs.clang), list[str]()
    while True:
        seconds = toolchain.time_limit(inputs.timeout)
        output = device_code.compile(tool, text.file, inputs.clang_args, inputs.mcpu, seconds, missing)
        compiled = Text(f"<{tool.name} output for {text.file}>", output.text)
        module = readers.read(compiled.text, compiled.file, machine)
        absent = (name.partition("(")[0] for name in names if not matches(name, module.functions))
        if missing or not (missing := [x for x in dict.fromkeys(absent) if x.rpartition("::")[2] in text.text]):
            return compiled, module, output
