/* The trained network that finds targets and opinions. model/README.md is its card. */
#pragma once

#include "extract/builtin/triplets.h"

typedef struct Tagger Tagger;

Tagger *tagger_new(void);
void tagger_free(Tagger *tagger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tagger, tagger_free)

/** Changes whenever the weights do. */
uint64_t tagger_fingerprint(void);

/** The triplets of a line of UTF-8, as triplets_decode gives them. Safe from many threads. */
GArray *tagger_read(const Tagger *tagger, const char *line, size_t length, Tag column);
