#ifdef __x86_64__
#define LANES 8
#define TARGET TARGET_AVX2
#include "extract/builtin/convnet_kernel.h"

#include <immintrin.h>

/* The instruction saturates, but with weights of seven bits it never has to. */
STEP Halves multiply_bytes(Quads inputs, Quads weights)
{
    return (Halves)_mm256_maddubs_epi16((__m256i)inputs, (__m256i)weights);
}

STEP Integers add_halves(Halves sums)
{
    return (Integers)_mm256_madd_epi16((__m256i)sums, _mm256_set1_epi16(1));
}

STEP Floats larger(Floats a, Floats b)
{
    return _mm256_max_ps(a, b);
}

TARGET void layer_apply_avx2(const Layer *layer, PieceState *states, size_t count,
                             QuantizedState *inputs)
{
    apply_layer(layer, states, count, inputs);
}
#endif
