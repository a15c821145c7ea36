// clang-22 -x hip --offload-arch=gfx1201 --cuda-device-only -nogpulib -nogpuinc -O2 -S -emit-llvm patterns.hip
#define KERNEL extern "C" __attribute__((global))
#define TID (__builtin_amdgcn_workgroup_id_x() * 256 + __builtin_amdgcn_workitem_id_x())
#define ADD(p, v) __hip_atomic_fetch_add(p, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
#define MAX(p, v) __hip_atomic_fetch_max(p, v, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)
extern "C" __attribute__((device)) int weigh(int);
KERNEL void stride_sum(int *total, const int *in, unsigned n, unsigned step) {
  for (unsigned i = TID; i < n; i += step) ADD(total, in[i]);
}
KERNEL void stride_sum_float(float *total, const float *in, unsigned n, unsigned step) {
  for (unsigned i = TID; i < n; i += step) ADD(total, in[i]);
}
KERNEL void stride_compact(unsigned *next, const int *in, int *out, unsigned n, unsigned step) {
  for (unsigned i = TID; i < n; i += step)
    if (in[i] > 0) out[ADD(next, 1u)] = in[i];
}
KERNEL void sum_then_add(int *total, const int *in, unsigned n, unsigned step) {
  int sum = 0;
  for (unsigned i = TID; i < n; i += step) sum += in[i];
  ADD(total, sum);
}
KERNEL void rounds(int *total, int n) {
  for (int i = 0; i < n; i++) ADD(total, i);
}
KERNEL void chained(int *a, int *b, int *out, const int *in) { out[TID] = MAX(b, ADD(a, in[TID])); }
KERNEL void twice(int *a, int *out, const int *in) { out[TID] = ADD(a, in[TID]) + ADD(a, 2); }
KERNEL void either(int *a, int *b, int *out, const int *in) { int v = in[TID]; out[TID] = v & 1 ? ADD(a, v) : MAX(b, v); }
KERNEL void called(int *a, int *out) { out[TID] = weigh(ADD(a, weigh(TID))); }
KERNEL void per_group(int *total, const int *in) {
  static __attribute__((shared)) int sum;
  if (__builtin_amdgcn_workitem_id_x() == 0) sum = 0;
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  ADD(&sum, in[TID]);
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  if (__builtin_amdgcn_workitem_id_x() == 0) ADD(total, sum);
}
KERNEL void by_group(long *totals, const long *in, const long *scale) { ADD(totals + __builtin_amdgcn_workgroup_id_x(), in[TID] * *scale); }
KERNEL void loaded(int *total, const int *step, int *out) { out[TID] = ADD(total, *step); }
