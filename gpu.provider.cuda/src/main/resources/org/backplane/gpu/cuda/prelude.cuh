// The portable dialect in CUDA C.
#define KERNEL extern "C" __global__
#define DEVICE __device__
#define GLOBAL
#define SHARED __shared__

#define BACKPLANE_AXIS(vector, d) ((d) == 0 ? vector.x : (d) == 1 ? vector.y : vector.z)
__device__ inline int thread_index(int d) { return BACKPLANE_AXIS(threadIdx, d); }
__device__ inline int block_size(int d) { return BACKPLANE_AXIS(blockDim, d); }
__device__ inline int block_index(int d) { return BACKPLANE_AXIS(blockIdx, d); }
__device__ inline int block_count(int d) { return BACKPLANE_AXIS(gridDim, d); }
#undef BACKPLANE_AXIS

__device__ inline long global_index(int d) { return (long) block_index(d) * block_size(d) + thread_index(d); }
__device__ inline long global_size(int d) { return (long) block_count(d) * block_size(d); }
__device__ inline void sync_block() { __syncthreads(); }
__device__ inline int atomic_add_int(volatile int *p, int n) { return atomicAdd((int *) p, n); }
