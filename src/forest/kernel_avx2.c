#define KERNEL kernel_avx2
#define LANES 8
#define TARGET TARGET_AVX2
#include "forest/kernel_sweeps.h"
