import pytest
from programs import LEGAL
from tools import PROOFS

import legality

KERNEL = "#include <cstdio>\n__global__ void count(float *total) {\n  atomicAdd(total, 1.0f);\n}\n"
AMDGPU = '\t.amdgcn_target "amdgcn-amd-amdhsa--gfx1201"\n\t.text\ncount:\n\ts_endpgm\n'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.hip", KERNEL, "HIP source, not LLVM IR.*hipcc .*-emit-llvm"),
        ("a.cu", KERNEL, "CUDA source"),
        ("a.cpp", "// nothing yet\n", r"C\+\+ source"),
        ("a.txt", AMDGPU, "the file is cut off"),
        ("a.s", "\t.text\ncount:\n\tretq\n", "is a CPU's assembly"),
        ("a.s", ".version 8.0\n", "PTX needs exactly one `.target`"),
    ],
)
def test_another_language_is_named_on_either_side(tmp_path, name, text, message):
    (path := tmp_path / name).write_text(text)
    is_compiled = name.endswith((".hip", ".cu"))
    for sides in ([path], [LEGAL, path])[is_compiled:]:
        with pytest.raises(legality.InputError, match=message) as caught:
            legality.check(*sides)
        assert caught.value.file == str(path)


def test_a_suffix_never_keeps_a_file_from_being_read(tmp_path):
    (tmp_path / "pair.cpp").write_text(LEGAL)
    (tmp_path / "half.s").write_text((PROOFS / "ptx/half-native.ptx").read_text())
    assert legality.check(tmp_path / "pair.cpp").verdict == "legal"
    assert len(legality.check(PROOFS / "ptx/half.ll", tmp_path / "half.s"))
