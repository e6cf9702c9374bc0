/* What stated needs are looked for in: each item's phrases, and the meanings of the commonest. */
#pragma once

#include "rank/signal.h"

/** How surely an item has a phrase, up to 1. By its reviews it is negative for a fault. */
enum { WORD_IN_REVIEWS = 1, WORD_IN_TEXT, WORD_WIDTH = WORD_IN_TEXT };

typedef struct {
    SparseRows fitted; /* By item, with short keys for columns. */
    SparseRows added;  /* Of the texts that have changed, ... */
    bool *changed;     /* ... whose fitted words no longer count. */

    const uint32_t *keys;   /* Those that have a meaning. */
    const int8_t *meanings; /* For each, the encoder's vector times 127 over its largest element. */
    size_t key_count, width;
} NeedIndex;

bool need_index_fit(const SignalInput *input, GByteArray *saved, fire_error **err);
NeedIndex *need_index_load(BlockReader *saved, const RankedItems *items,
                           const char *const *new_texts, fire_error **err);
void need_index_free(NeedIndex *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NeedIndex, need_index_free)

/** The cosine of a unit vector with the meaning of one of the keys. */
float need_index_similarity(const NeedIndex *words, size_t key, const float *vector);
