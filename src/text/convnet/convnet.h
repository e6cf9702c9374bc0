/* A small network over word pieces: a vector for each, residual convolutions, and a head that gives
 * each piece its scores. The tagger is one, and the grader of passages another. */
#pragma once

#include "text/wordpiece.h"

enum {
    NET_WIDTH = 96,
    NET_TAPS = 3, /* A piece before, the piece itself, and one after. */
    MOST_NET_LAYERS = 6,
};

/** Each of these stands for its bytes times its scale. A weight is at most 63 in size. */
typedef struct {
    int8_t weights[NET_TAPS][NET_WIDTH];
    float scale, bias;
} ConvolutionRow;

typedef struct {
    int8_t weights[NET_WIDTH];
    float scale, bias;
} HeadRow;

typedef struct {
    int8_t vector[NET_WIDTH];
    float scale;
} PieceVector;

/** The four arrays follow each other in the file that training/export.py writes. */
typedef struct {
    size_t layer_count, score_count;
    const uint32_t *dilations;                 /* [layer] */
    const ConvolutionRow (*layers)[NET_WIDTH]; /* [layer][output] */
    const HeadRow *head;                       /* [score] */
    const PieceVector *pieces;
} ConvNetWeights;

ConvNetWeights convnet_weights(const void *file, size_t layer_count, size_t score_count);

/** That of every network here: BERT's, in lower case. */
const WordPiece *convnet_tokenizer(void);

typedef struct ConvNet ConvNet;

/** Borrows the arrays. */
ConvNet *convnet_new(ConvNetWeights weights);
void convnet_free(ConvNet *net);

/** Writes scores[count][score_count] for the pieces of one line. Safe from many threads. */
void convnet_run(const ConvNet *net, const uint32_t *pieces, size_t count, float *scores);
