#ifdef __x86_64__
#define LANES 8
#define TARGET TARGET_AVX2
#include "text/convnet/kernel.h"

typedef VECTOR_OF(char) Bytes;

/* The instruction saturates, but with weights of seven bits it never has to. */
STEP Halves multiply_bytes(Quads inputs, Quads weights)
{
    return (Halves)__builtin_ia32_pmaddubsw256((Bytes)inputs, (Bytes)weights);
}

STEP Integers add_halves(Halves sums)
{
    return __builtin_ia32_pmaddwd256((SignedHalves)sums, 1 + (SignedHalves){0});
}

STEP Floats larger(Floats a, Floats b)
{
    return __builtin_ia32_maxps256(a, b);
}

TARGET void layer_apply_avx2(const Layer *layer, PieceState *states, size_t count,
                             QuantizedState *inputs)
{
    apply_layer(layer, states, count, inputs);
}
#endif
