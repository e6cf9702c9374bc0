/* A network in ONNX Runtime: tokens in, and a vector out for each text. */
#pragma once

#include "text/pooling.h"

#include <stdint.h>

typedef struct Network Network;

Network *network_load(const char *path, fire_error **err);
void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/** Whether it is an export of a whole sentence encoder, with its pooling and any later modules. */
bool network_is_whole_encoder(const Network *network);

/** Runs `tokens` [texts][length] on the calling thread and gives [texts][*width], for g_free.
 *  An output for each token is pooled over the text. Safe from many threads. */
float *network_run(const Network *network, const int64_t *tokens, size_t texts, size_t length,
                   Pooling pooling, size_t *width, fire_error **err);
