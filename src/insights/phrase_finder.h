/* Finds where texts name some phrases: in any case, singular or plural, and with an adjective
 * before or after its noun. It tags no words, so it reads a whole shop in a fraction of a second.
 */
#pragma once

#include "text/span.h"

#include <glib.h>

enum { MOST_SOUGHT_PHRASES = 32 };

typedef struct PhraseFinder PhraseFinder;

/** `phrases` end in NULL. Threads may share the finder. */
PhraseFinder *phrase_finder_new(const char *const *phrases);
void phrase_finder_free(PhraseFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhraseFinder, phrase_finder_free)

typedef struct {
    uint32_t phrase;
    Span span;
} PhraseMatch;

/** Replaces `matches`, an array of PhraseMatch, by those of `text`, in order. */
void phrase_finder_find(const PhraseFinder *finder, const char *text, GArray *matches);
