#include "text/convnet/convnet.h"

#include "base/resource.h"
#include "base/simd.h"
#include "text/convnet/layer.h"

#include <math.h>

struct ConvNet {
    Layer layers[MOST_NET_LAYERS + 1]; /* The last is the head. */
    ConvNetWeights weights;
    LayerKernel *kernel;
    size_t reach; /* Of the furthest tap. */
};

ConvNetWeights convnet_weights(const void *file, size_t layer_count, size_t score_count)
{
    ConvNetWeights weights = {layer_count, score_count, file};
    weights.layers = (const void *)(weights.dilations + layer_count);
    weights.head = (const void *)(weights.layers + layer_count);
    weights.pieces = (const void *)(weights.head + score_count);
    return weights;
}

const WordPiece *convnet_tokenizer(void)
{
    static WordPiece *tokenizer;
    if (g_once_init_enter_pointer(&tokenizer))
        g_once_init_leave_pointer(&tokenizer,
                                  wordpiece_new(resource_text("src/text/convnet/vocab.txt"), NULL));
    return tokenizer;
}

/* Returns the length of the longer half of the weights. */
static double set_weights(Tap *tap, size_t output, const int8_t weights[NET_WIDTH])
{
    int sums[2] = {0}, squares[2] = {0};
    for (size_t i = 0; i < NET_WIDTH; i++) {
        size_t byte = i / QUADS;
        tap->weights[i % QUADS][output] |= (Quad)(uint8_t)weights[i] << 8 * byte;
        sums[byte / 2] += weights[i];
        squares[byte / 2] += weights[i] * weights[i];
    }
    for (size_t half = 0; half < 2; half++)
        tap->starts[output] |= (uint32_t)(uint16_t)(-ZERO_BYTE * sums[half]) << 16 * half;
    return sqrt(MAX(squares[0], squares[1]));
}

static void add_output(Layer *layer, const int8_t (*weights)[NET_WIDTH], float scale, float bias)
{
    size_t output = layer->outputs++;
    layer->scales[output] = scale;
    layer->biases[output] = bias;
    for (size_t t = 0; t < layer->tap_count; t++) {
        /* Rounding moves each value by a half at most, and may lengthen the input by that. */
        float longest = INT16_MAX / set_weights(&layer->taps[t], output, weights[t]) -
                        0.5 * sqrt(NET_WIDTH / 2.0);
        layer->longest_input = MIN(layer->longest_input, longest);
    }
}

static void set_convolution(Layer *layer, const ConvolutionRow *rows, uint32_t dilation)
{
    *layer = (Layer){.tap_count = NET_TAPS, .longest_input = INFINITY, .residual = true};
    for (ptrdiff_t t = 0; t < NET_TAPS; t++)
        layer->taps[t].offset = (t - NET_TAPS / 2) * dilation;
    for (size_t o = 0; o < NET_WIDTH; o++)
        add_output(layer, rows[o].weights, rows[o].scale, rows[o].bias);
}

static void set_head(Layer *layer, const HeadRow *rows, size_t count)
{
    *layer = (Layer){.tap_count = 1, .longest_input = INFINITY};
    for (size_t o = 0; o < count; o++)
        add_output(layer, &rows[o].weights, rows[o].scale, rows[o].bias);
}

ConvNet *convnet_new(ConvNetWeights weights)
{
    ConvNet *net = g_aligned_alloc0(1, sizeof *net, _Alignof(ConvNet));
    net->weights = weights;
    net->kernel = layer_apply_portable;
#ifdef __x86_64__
    if (simd_best() >= SIMD_AVX2)
        net->kernel = layer_apply_avx2;
#endif
    for (size_t l = 0; l < weights.layer_count; l++) {
        set_convolution(&net->layers[l], weights.layers[l], weights.dilations[l]);
        net->reach = MAX(net->reach, weights.dilations[l]);
    }
    set_head(&net->layers[weights.layer_count], weights.head, weights.score_count);
    return net;
}

void convnet_free(ConvNet *net)
{
    g_aligned_free(net);
}

static void embed(const int8_t *restrict vector, float scale, PieceState *restrict state)
{
    for (size_t i = 0; i < NET_WIDTH; i++)
        state->values[i] = (float)vector[i] * scale;
}

void convnet_run(const ConvNet *net, const uint32_t *pieces, size_t count, float *scores)
{
    const PieceVector *vectors = net->weights.pieces;
    size_t width = net->weights.score_count;
    size_t room = count + TILE_PIECES;
    PieceState *states = g_aligned_alloc0(room, sizeof *states, 64);
    g_autofree QuantizedState *inputs = g_new0(QuantizedState, room + 2 * net->reach);
    for (size_t p = 0; p < count; p++)
        embed(vectors[pieces[p]].vector, vectors[pieces[p]].scale, &states[p]);
    for (size_t l = 0; l <= net->weights.layer_count; l++)
        net->kernel(&net->layers[l], states, count, inputs + net->reach);
    for (size_t p = 0; p < count; p++)
        memcpy(scores + p * width, &states[p], width * sizeof *scores);
    g_aligned_free(states);
}
