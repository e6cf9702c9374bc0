#define KERNEL kernel_portable
#define LANES 4
#define TARGET
#include "forest/kernel_sweeps.h"
