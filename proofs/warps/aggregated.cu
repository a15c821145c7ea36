// nvcc -arch=sm_80 -rdc=true -ptx aggregated.cu
#define FUNCTION extern "C" __device__ __noinline__

static __device__ unsigned lane() {
  unsigned number;
  asm("mov.u32 %0, %%laneid;" : "=r"(number));
  return number;
}

static __device__ int take_turns(int *counter, unsigned members) {
  int leader = __ffs(members) - 1, first;
  if (lane() == leader) first = atomicAdd(counter, __popc(members));
  return __shfl_sync(members, first, leader) + __popc(members & ((1u << lane()) - 1));
}

FUNCTION int increment(int *counter) { return take_turns(counter, __activemask()); }

FUNCTION int increment_peers(int *counter) {
  return take_turns(counter, __match_any_sync(__activemask(), (unsigned long long)counter));
}

FUNCTION void reduce(int *total, int value) {
  unsigned members = __activemask();
  int sum = __reduce_add_sync(members, value);
  if (lane() == __ffs(members) - 1) atomicAdd(total, sum);
}

template <class T> static __device__ void shuffle_then_add(T *total, T value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down_sync(0xffffffff, value, offset);
  if (threadIdx.x % 32 == 0) atomicAdd(total, value);
}

FUNCTION void shuffle_integers(int *total, int value) { shuffle_then_add(total, value); }
FUNCTION void shuffle_floats(float *total, float value) { shuffle_then_add(total, value); }
