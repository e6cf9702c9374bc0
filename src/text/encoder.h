/* The sentence encoder: all-MiniLM-L6-v2 unless --encoder names another. */
#pragma once

#include "base/options.h"

typedef struct Encoder Encoder;

/** Copies the options. Nothing is downloaded or loaded before the first text. */
Encoder *encoder_new(const fire_options *options);
void encoder_free(Encoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Encoder, encoder_free)

/** Unit vectors [count][*width], for g_free. Safe from many threads. */
float *encoder_embed(Encoder *encoder, const char *const *texts, size_t count, size_t *width,
                     fire_error **err);

/** A hash, for g_free, of the files that decide the vectors: the same wherever they lie. It neither
 *  downloads nor loads the network, and reads a folder only once. Safe from many threads. */
char *encoder_fingerprint(Encoder *encoder, fire_error **err);

/** From now on keeps every vector, for work that embeds the same texts again and again. Call it
 *  before threads share the encoder. */
void encoder_remember(Encoder *encoder);
