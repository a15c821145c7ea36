"""What a claim or a RUN line may ask of opt and llc. Both are data: they may not write files or start programs."""

import re

from legality.errors import InputError

_HARMLESS_FLAG = re.compile(
    r"""--?(O=?[0-3]|(global-isel|simplifycfg-require-and-preserve-domtree|nvptx-no-f16-math|nvptx-no-f32x2
        |fast-isel|global-isel-abort|new-reg-bank-select|enable-misched|enable-post-misched|amdhsa-code-object-version
        |amdgpu-(enable-delay-alu|enable-vopd|dpp-combine|sdwa-peephole|scalarize-global-loads))(=\w+)?
    |(spirv-ext|fp-contract|nvptx-fma-level|amdgpu-atomic-optimizer-strategy|codegen-opt-level|aa-pipeline
        |denormal-fp-math|denormal-fp-math-f32)=[-+\w,]+)""",
    re.VERBOSE,
)
# Passes that write graphs or coverage notes, open a viewer, or take a file's name. The rest only change the module.
# They are not listed, since a pass author's opt has passes that no list would.
_WITH_EFFECTS = re.compile(r"(?<![-\w])(dot|view)-[-\w]*|insert-gcov-profiling|[-\w]*(filename|file|path)=|/")


def is_harmless(flag: str) -> bool:
    return bool(_HARMLESS_FLAG.fullmatch(flag))


def vet_passes(pipeline: str) -> None:
    if len(pipeline) > 4000:
        raise InputError("the pipeline is longer than the limit of 4000 characters")
    if found := _WITH_EFFECTS.search(pipeline):
        raise InputError(f"`{found[0]}` in a pipeline may touch files or start a program, so it is not run from a file")
