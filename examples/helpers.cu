// Atomic helpers, each beside its plain form. See docs/cuda.md.
#define HELPER __device__ __forceinline__

HELPER unsigned lane() {
  unsigned number;
  asm("mov.u32 %0, %%laneid;" : "=r"(number));
  return number;
}

HELPER int count(int *bins, int key) { return atomicAdd(bins + key, 1); }

HELPER int count_by_key(int *bins, int key) {
  unsigned peers = __match_any_sync(__activemask(), key), leader = __ffs(peers) - 1;
  int first = 0;
  if (lane() == leader) first = atomicAdd(bins + key, __popc(peers));
  return __shfl_sync(peers, first, leader) + __popc(peers & ((1u << lane()) - 1));
}

HELPER void sum(int *total, int value) { atomicAdd(total, value); }

HELPER void sum_by_warp(int *total, int value) {
  for (int step = 16; step; step /= 2) value += __shfl_down_sync(~0u, value, step);
  if (lane() == 0) atomicAdd(total, value);
}

HELPER float max_by_sign(float *largest, float value) {
  if (__float_as_int(value) >= 0) return __int_as_float(atomicMax((int *)largest, __float_as_int(value)));
  return __uint_as_float(atomicMin((unsigned *)largest, __float_as_uint(value)));
}

extern "C" __global__ void total(int *result, const int *values) { atomicAdd(result, values[threadIdx.x]); }

extern "C" __global__ void total_by_block(int *result, const int *values) {
  __shared__ int part;
  if (threadIdx.x == 0) part = 0;
  __syncthreads();
  atomicAdd(&part, values[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(result, part);
}
