#define LANES 4
#define TARGET
#include "text/convnet/kernel.h"

STEP Halves multiply_bytes(Quads inputs, Quads weights)
{
    SignedHalves low = (SignedHalves)((Halves)weights << 8) >> 8, high = (SignedHalves)weights >> 8;
    return ((Halves)inputs & 0xFF) * (Halves)low + ((Halves)inputs >> 8) * (Halves)high;
}

STEP Integers add_halves(Halves sums)
{
    return ((Integers)((Quads)sums << 16) >> 16) + ((Integers)sums >> 16);
}

STEP Floats larger(Floats a, Floats b)
{
    Integers first = a > b;
    return (Floats)((first & (Integers)a) | (~first & (Integers)b));
}

void layer_apply_portable(const Layer *layer, PieceState *states, size_t count,
                          QuantizedState *inputs)
{
    apply_layer(layer, states, count, inputs);
}
