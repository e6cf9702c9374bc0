/* A model folder, with its tokenizer and its network: texts in, one vector each out.
 * The sentence encoder and the tone classifier are both one of these. */
#pragma once

#include "base/options.h"

typedef struct Transformer Transformer;

/** The folder has vocab.txt, and model.onnx or onnx/model.onnx, and may say how to pool. */
Transformer *transformer_load(const char *folder, fire_error **err);
void transformer_free(Transformer *transformer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transformer, transformer_free)

size_t transformer_width(const Transformer *transformer);

/** Vectors [count][width], for g_free. A text's vector depends neither on the other texts nor on
 *  --threads. Long work reports its progress as `stage`. Safe from many threads. */
float *transformer_run(const Transformer *transformer, const char *const *texts, size_t count,
                       const char *stage, const fire_options *options, fire_error **err);
