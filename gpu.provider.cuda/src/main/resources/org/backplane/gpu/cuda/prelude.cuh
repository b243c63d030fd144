// The portable dialect in CUDA C. Parameters have long names, which no -D option will replace.
#define KERNEL extern "C" __global__
#define DEVICE __device__
#define GLOBAL
#define SHARED __shared__

#define BACKPLANE_AXIS(vector, d) ((d) == 0 ? vector.x : (d) == 1 ? vector.y : vector.z)
__device__ inline int thread_index(int backplane_d) { return BACKPLANE_AXIS(threadIdx, backplane_d); }
__device__ inline int block_size(int backplane_d) { return BACKPLANE_AXIS(blockDim, backplane_d); }
__device__ inline int block_index(int backplane_d) { return BACKPLANE_AXIS(blockIdx, backplane_d); }
__device__ inline int block_count(int backplane_d) { return BACKPLANE_AXIS(gridDim, backplane_d); }
#undef BACKPLANE_AXIS

__device__ inline long global_index(int backplane_d) { return (long) block_index(backplane_d) * block_size(backplane_d) + thread_index(backplane_d); }
__device__ inline long global_size(int backplane_d) { return (long) block_count(backplane_d) * block_size(backplane_d); }
__device__ inline void sync_block() { __syncthreads(); }
__device__ inline int atomic_add_int(volatile int *backplane_p, int backplane_n) { return atomicAdd((int *) backplane_p, backplane_n); }
