/* The tagger's network: residual convolutions over a vector for each word piece. */
#pragma once

#include "extract/builtin/triplets.h"

#include <stdint.h>

enum {
    NET_WIDTH = 96,
    NET_LAYERS = 6,
    NET_TAPS = 3, /* A piece before, the piece itself, and one after. */
    NET_SCORES = sizeof(PieceScores) / sizeof(float),
};

/** The file that training/export.py writes. A row stands for its bytes times its scale, and a
 *  weight is at most 63 in size. */
typedef struct {
    uint32_t dilations[NET_LAYERS];
    struct {
        int8_t weights[NET_TAPS][NET_WIDTH];
        float scale, bias;
    } layers[NET_LAYERS][NET_WIDTH];
    struct {
        int8_t weights[NET_WIDTH];
        float scale, bias;
    } head[NET_SCORES];
    struct {
        int8_t vector[NET_WIDTH];
        float scale;
    } pieces[];
} ConvNetFile;

typedef struct ConvNet ConvNet;

/** Borrows the file. */
ConvNet *convnet_new(const ConvNetFile *file);
void convnet_free(ConvNet *net);

/** Writes scores[count] for the pieces of one line. Safe from many threads. */
void convnet_run(const ConvNet *net, const uint32_t *pieces, size_t count, PieceScores *scores);
