"""Every attribute, metadata kind and property of a global that the reader knows, and what it does with each.

- A *modelled* one has its meaning in the program form.
- An *inert* one cannot change an outcome. Each table of those has the reason as its key.
- A *promise* only makes more runs undefined. A target may drop it, and may add it only if that is proved.
- A *setting* changes what the code means in a way that is not modelled, so both sides must agree on it.

Any other keyword, or name with one of LLVM's prefixes, is refused. Any other name is a mark of the user's own, and is
treated as a promise. So is any unknown metadata of an instruction, since LangRef lets every pass drop that.
"""

import re
from typing import Literal

from legality.errors import Unsupported
from legality.readers.llvm.outline import shorten

Role = Literal["modelled", "inert", "promise", "setting", "mark"]
RESERVED = re.compile(r"(llvm|amdgpu|amdgcn|nvvm|nvptx|spirv|spv|atomic|denormal)[-._].*")


class Vocabulary:
    """Each list is of regular expressions, with spaces between them."""

    def __init__(self, inert: dict[str, str], modelled: str = "", promises: str = "", settings: str = "") -> None:
        lists: dict[Role, str] = {
            "modelled": modelled,
            "inert": " ".join(inert.values()),
            "promise": promises,
            "setting": settings,
        }
        self._patterns = {role: re.compile("|".join(names.split())) for role, names in lists.items() if names}

    def role(self, name: str, spelling: str, *, is_keyword: bool = False) -> Role:
        """Refuses what LLVM may give a meaning that is not known here."""
        if not self.knows(name) and (is_keyword or RESERVED.fullmatch(name)):
            raise Unsupported(f"`{shorten(spelling)}` is not modelled")
        return next((role for role, pattern in self._patterns.items() if pattern.fullmatch(name)), "mark")

    def knows(self, name: str) -> bool:
        return any(pattern.fullmatch(name) for pattern in self._patterns.values())


FUNCTION_ATTRIBUTES = Vocabulary(
    modelled="""target-cpu target-features denormal-fp-math(-f32)? denormal_fpenv less-precise-fpmad convergent
        amdgpu-flat-work-group-size nvvm.reqntid nvvm.maxntid""",
    promises=r"""memory readnone readonly writeonly argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly
        nosync noreturn nounwind willreturn mustprogress norecurse nofree nocallback speculatable nodivergencesource
        nocreateundeforpoison builtin allockind allocsize alloc-family alloc-variant-zeroed vscale_range
        (unsafe|no-nans|no-infs|no-signed-zeros|approx-func)-fp-math amdgpu-unsafe-fp-atomics
        amdgpu-no-((workitem|workgroup|cluster)-id-[xyz]|(dispatch|queue|implicitarg|hostcall|heap)-ptr|dispatch-id)
        amdgpu-no-(lds-kernel-id|multigrid-sync-arg|default-queue|completion-action|flat-scratch-init|agpr|wwm)
        amdgpu-max-num-workgroups uniform-work-group-size
        nvvm.maxclusterrank""",
    settings="""null_pointer_is_valid returns_twice amdgpu-ieee amdgpu-dx10-clamp amdgpu-32bit-address-high-bits
        amdgpu-git-ptr-high amdgpu-(color|depth)-export InitialPSInputAddr amdgpu-gds-size nvvm.blocksareclusters
        amdgpu-implicitarg-num-bytes amdgpu-cluster-dims nvvm.cluster_dim trap-func-name use-soft-float
        nobuiltin no-builtins no-builtin-.*""",
    inert={
        "it guides the optimizer": """alwaysinline cold hot inlinehint minsize noinline nomerge noduplicate optdebug
            optforfuzzing optnone optsize nooutline flatten noipa tune-cpu min-legal-vector-width prefer-vector-width
            amdgpu-(memory-bound|wave-limiter|unroll-threshold|wave-priority-threshold|promote-alloca-.*)""",
        "a call is never taken for a library function": "modular-format vector-function-abi-variant",
        "FP exceptions are no outcome, and each instruction says how it rounds": """strictfp no-trapping-math
            correctly-rounded-divide-sqrt-fp-math""",
        "it chooses among machine code of one meaning": """align alignstack fn_ret_thunk_extern jumptable
            no-jump-tables noimplicitfloat nonlazybind noredzone indirect-tls-seg-refs thunk uwtable
            (no-)?frame-pointer.* no-realign-stack stackrealign disable-tail-calls patchable-function.* probe-stack
            stack-probe-size no-stack-arg-probe amdgpu-(num-[sv]gpr|waves-per-eu|agpr-alloc|sgpr-hazard-.*|lds-size)
            amdgpu-(dynamic-vgpr-block-size|expert-scheduling-mode|calls|stack-objects)
            nvvm.minctasm nvvm.maxnreg""",
        "it asks for checks or counters that a correct run does not notice": r"""sanitize_\w+ nosanitize_\w+
            disable_sanitizer_instrumentation noprofile skipprofile safestack shadowcallstack nocf_check
            speculative_load_hardening ssp(strong|req)? stack-protector-buffer-size""",
        "it is for diagnostics or debuggers": "dontcall-(error|warn) warn-stack-size no-inline-line-tables",
        "it is about the symbol, and the address of a function is refused": "(local_)?unnamed_addr comdat addrspace",
    },
)

VALUE_ATTRIBUTES = Vocabulary(
    promises="""align range nofpclass nonnull noundef dereferenceable dereferenceable_or_null noalias captures readonly
        readnone writeonly writable returned initializes nofree dead_on_unwind dead_on_return allocalign allocptr
        nvvm.grid_constant""",
    settings="byref inreg zeroext signext noext alignstack amdgpu-hidden-argument",
    inert={"an operand that must be a constant is checked where it is used": "immarg"},
)

_ANNOTATIONS = "dbg DIAssignID annotation srcloc heapallocsite pcsections nosanitize alloc_token"

INSTRUCTION_METADATA = Vocabulary(
    modelled=r"noundef fpmath llvm\.loop (amdgpu|atomic)\.ignore\.denormal\.mode",
    promises=r"""range nofpclass nonnull align dereferenceable dereferenceable_or_null noalias\.addrspace
        invariant\.load invariant\.group tbaa tbaa\.struct alias\.scope noalias captures nofree callees mmra
        amdgpu\.no\.(remote\.memory(\.access)?|fine\.grained\.(host\.)?memory) amdgpu\.(last\.use|noclobber|uniform)""",
    inert={
        "it is for debuggers, remarks or instrumentation": _ANNOTATIONS + " callee_type stack-protector",
        "it says what is likely or fast": r"prof unpredictable irr_loop memprof callsite nontemporal make\.implicit",
        "it means something only with `llvm.loop.parallel_accesses`, which is refused": r"llvm\.access\.group",
    },
)

LOOP_PROPERTIES = Vocabulary(
    modelled=r"llvm\.loop\.mustprogress",
    inert={
        "it asks for a transformation, or records one": r"""llvm\.licm\.disable amdgpu\.loop\.unroll\.threshold
            llvm\.loop\.(unroll|unroll_and_jam|vectorize|interleave|distribute|licm_versioning|pipeline|peeled)\..*
            llvm\.loop\.(unswitch\..*|isvectorized|isdistributed|disable_nonforced|estimated_trip_count|align)""",
    },
)

SYMBOL_METADATA = Vocabulary(
    modelled="reqd_work_group_size",
    promises="callback",
    settings=r"absolute_symbol intel_reqd_sub_group_size llvm\.amdgcn\.lds\.kernel\.id",
    inert={
        "it is for debuggers, remarks or instrumentation": _ANNOTATIONS + " type kcfi_type func_sanitize",
        "it says what is likely or fast": "prof section_prefix work_group_size_hint vec_type_hint",
        "it is for the linker or the runtime": r"associated exclude implicit\.ref vcall_visibility kernel_arg_\w+",
    },
)

NAMED_METADATA = Vocabulary(
    modelled=r"llvm\.module\.flags nvvm\.annotations",
    settings=r"spirv\.\w+ amdgpu\.pal\.metadata(\.msgpack)?",
    inert={
        "it says where the module came from": r"""llvm\.(ident|commandline|dbg\.\w+|debugify|embedded\.objects)
            nvvmir\.version opencl\.[\w.]+""",
        "it is for the linker or the runtime": r"llvm\.(linker\.options|dependent-libraries|printf\.fmts)",
        "it speaks of `errno`, which only callees touch": r"llvm\.errno\.tbaa",
    },
)

MODULE_FLAGS = Vocabulary(
    settings="amdhsa_code_object_version amdgpu_code_object_version nvvm-reflect-[\\w-]+",
    inert={
        "it is for debuggers, the linker or the runtime": r"""(Dwarf|Debug\sInfo)\sVersion debug-info-.* CodeView
            wchar_size short_(wchar|enum) min_enum_size PI[CE]\sLevel Code\sModel SDK\sVersion openmp(-device)?
            ThinLTO EnableSplitLTOUnit UnifiedLTO amdgpu_(printf_kind|hostcall)""",
        "it says what is likely or fast": r"ProfileSummary CG\sProfile",
        "it chooses among machine code of one meaning": "uwtable frame-pointer override-stack-alignment",
    },
)

GLOBAL_PROPERTIES = Vocabulary(
    modelled="""global constant addrspace align external private internal available_externally linkonce(_odr)?
        weak(_odr)? common appending externally_initialized (local_)?unnamed_addr""",
    inert={
        "it is for the linker": """dso_local dso_preemptable default hidden protected dll(im|ex)port comdat section
            partition code_model""",
        "it asks for checks that a correct run does not notice": r"(no_)?sanitize_\w+",
    },
)
