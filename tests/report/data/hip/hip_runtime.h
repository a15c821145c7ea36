// Stands in for HIP, and runs the threads on the CPU one after another.
#include <cstdlib>
#include <cstring>
static unsigned item_, group_;
#define __builtin_amdgcn_workitem_id_x() item_
#define __builtin_amdgcn_workgroup_id_x() group_
#define address_space(n) aligned(4)
typedef int hipError_t; enum { hipMemcpyHostToDevice, hipMemcpyDeviceToHost };
struct dim3 { unsigned x; dim3(unsigned x) : x(x) {} };
static const char *hipGetErrorString(int) { return ""; }
static int hipMalloc(void **p, size_t n) { return !(*p = aligned_alloc(256, n)); }
static int hipMemcpy(void *a, const void *b, size_t n, int) { memcpy(a, b, n); return 0; }
static int hipLaunchKernel(const void *k, dim3 g, dim3 t, void **a, int, int) {
  for (group_ = 0; group_ < g.x; group_++) for (item_ = 0; item_ < t.x; item_++) ((void (*)(void *, void *))k)(*(void **)a[0], *(void **)a[1]);
  return 0; }
