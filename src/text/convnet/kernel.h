/* One layer of a network, as products of bytes that are summed in 16 bits.
 *
 * Sums of 32 bits would take twice the multiplications. To keep to 16, each half of a piece's
 * vector x is summed apart, and x is scaled to be so short that |x . w| <= |x| |w| fits, for the
 * longest w of the layer. Partial sums may wrap around, which does no harm to a total that fits.
 *
 * With vectors of 32 bytes, a layer costs 864 multiplications and as many additions a piece.
 *
 * Define LANES and TARGET first, and after it the three steps that are only declared. */
#pragma once

#include "base/simd.h"
#include "text/convnet/layer.h"

#include <float.h>
#include <math.h>

#define VECTOR_OF(type) type __attribute__((vector_size(4 * LANES), aligned(4), may_alias))
typedef VECTOR_OF(float) Floats;
typedef VECTOR_OF(int32_t) Integers;
typedef VECTOR_OF(uint32_t) Quads;
typedef VECTOR_OF(uint16_t) Halves;
typedef VECTOR_OF(int16_t) SignedHalves;

#define STEP static ALWAYS_INLINE TARGET
#define EACH_OF(i, count) _Pragma("GCC unroll 24") for (size_t i = 0; i < (count); i++)

enum { TILE_VECTORS = 3, BYTE_VECTORS = QUADS / LANES };

/** In each 16 bits, the sum of two products of an unsigned input and a signed weight. */
STEP Halves multiply_bytes(Quads inputs, Quads weights);

/** In each 32 bits, the sum of its two signed halves. */
STEP Integers add_halves(Halves sums);

STEP Floats larger(Floats a, Floats b);

/* The least that keeps each value within a byte, and each half within its length. */
STEP float scale_of(const Layer *layer, const Floats *values)
{
    Floats sums[2] = {0}, peaks = {0};
    EACH_OF (v, 4 * BYTE_VECTORS) {
        Floats squares = values[v] * values[v];
        sums[v / (2 * BYTE_VECTORS)] += squares;
        peaks = larger(peaks, squares);
    }
    float first = 0, second = 0, peak = FLT_EPSILON;
    EACH_OF (lane, LANES) {
        first += sums[0][lane];
        second += sums[1][lane];
        peak = MAX(peak, peaks[lane]);
    }
    return MAX(sqrtf(peak) / INT8_MAX, sqrtf(MAX(first, second)) / layer->longest_input);
}

STEP void quantize(const PieceState *state, QuantizedState *input)
{
    const Floats *values = (const Floats *)state->values;
    float inverse = 1 / input->scale;
    EACH_OF (v, BYTE_VECTORS) {
        Quads quads = {0};
        EACH_OF (byte, 4) {
            Floats shifted = values[byte * BYTE_VECTORS + v] * inverse + (ZERO_BYTE + 0.5F);
            quads |= (Quads) __builtin_convertvector(shifted, Integers) << 8 * byte;
        }
        ((Quads *)input->quads)[v] = quads;
    }
}

/** A few outputs of a few pieces, whose sums fit in the registers. */
typedef Floats Tile[TILE_PIECES][TILE_VECTORS];

STEP void add_tap(const Tap *tap, const QuantizedState *inputs, size_t output, Tile tile)
{
    Halves sums[TILE_PIECES][TILE_VECTORS];
    EACH_OF (p, TILE_PIECES)
        EACH_OF (v, TILE_VECTORS)
            sums[p][v] = ((const Halves *)&tap->starts[output])[v];

    for (size_t q = 0; q < QUADS; q++) {
        const Quads *weights = (const Quads *)&tap->weights[q][output];
        EACH_OF (p, TILE_PIECES)
            EACH_OF (v, TILE_VECTORS)
                sums[p][v] += multiply_bytes(inputs[p].quads[q] + (Quads){0}, weights[v]);
    }

    EACH_OF (p, TILE_PIECES)
        EACH_OF (v, TILE_VECTORS)
            tile[p][v] += __builtin_convertvector(add_halves(sums[p][v]), Floats) * inputs[p].scale;
}

STEP void apply_to_tile(const Layer *layer, const QuantizedState *inputs, size_t output,
                        PieceState *states)
{
    Tile tile = {0};
    for (const Tap *tap = layer->taps; tap < layer->taps + layer->tap_count; tap++)
        add_tap(tap, inputs + tap->offset, output, tile);

    const Floats *scales = (const Floats *)&layer->scales[output];
    const Floats *biases = (const Floats *)&layer->biases[output];
    EACH_OF (p, TILE_PIECES)
        EACH_OF (v, TILE_VECTORS) {
            Floats *state = (Floats *)&states[p].values[output] + v;
            Floats value = tile[p][v] * scales[v] + biases[v];
            if (layer->residual)
                value = *state + larger(value, (Floats){0});
            *state = value;
        }
}

STEP void apply_layer(const Layer *layer, PieceState *states, size_t count, QuantizedState *inputs)
{
    for (size_t p = 0; p < count; p++)
        inputs[p].scale = scale_of(layer, (const Floats *)states[p].values);
    for (size_t p = 0; p < count; p++)
        quantize(&states[p], &inputs[p]);
    for (size_t output = 0; output < layer->outputs; output += TILE_VECTORS * LANES)
        for (size_t p = 0; p < count; p += TILE_PIECES)
            apply_to_tile(layer, inputs + p, output, states + p);
}
