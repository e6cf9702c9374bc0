/* A layer of a network, laid out for its kernel. kernel.h has the method. */
#pragma once

#include "text/convnet/convnet.h"

enum {
    QUADS = NET_WIDTH / 4,
    ZERO_BYTE = 128,
    TILE_PIECES = 3,
};

/** Four bytes of a vector: in quad q, byte b holds the value at b * QUADS + q. So the low 16 bits
 *  of the quads hold the vector's first half, and the high 16 its second. */
typedef uint32_t Quad;

/** What multiplies one of the pieces that a layer sees. */
typedef struct {
    _Alignas(64) Quad weights[QUADS][NET_WIDTH]; /* Signed, for each output. */
    uint32_t starts[NET_WIDTH]; /* For each half, what cancels the inputs' ZERO_BYTE. */
    ptrdiff_t offset;           /* From the piece whose outputs these are. */
} Tap;

typedef struct {
    Tap taps[NET_TAPS];
    float scales[NET_WIDTH], biases[NET_WIDTH];
    size_t tap_count, outputs;
    float longest_input; /* The Euclidean length that a half may have, before it is rounded. */
    bool residual;       /* Otherwise the outputs replace the states. */
} Layer;

typedef struct {
    float values[NET_WIDTH];
} PieceState;

/** A value is its byte less ZERO_BYTE, times the scale. */
typedef struct {
    Quad quads[QUADS];
    float scale;
} QuantizedState;

/** Passes states[count] through the layer. They have room for whole tiles. So does `inputs`, which
 *  is scratch space, with zeros as far before the first and after the last as a tap reaches. */
typedef void LayerKernel(const Layer *layer, PieceState *states, size_t count,
                         QuantizedState *inputs);

LayerKernel layer_apply_portable, layer_apply_avx2;
