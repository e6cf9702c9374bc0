#define KERNEL kernel_avx512
#define LANES 16
#define TARGET TARGET_AVX512
#include "forest/kernel_sweeps.h"
