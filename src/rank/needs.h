/* Stated needs, read for ranking. "A cheap tuner" has parts: each of its words, and the whole. A
 * part is met by an item's words, those of like meaning too, and by the tone of an aspect. */
#pragma once

#include "rank/need_index.h"

typedef struct {
    const char *text;
    uint16_t aspect; /* That the whole phrase names, or NO_ASPECT. needs_new drops a mere guess
                        where items have the phrase itself. */
    bool in_words;   /* needs_new sets it if some item's words meet the need. */
} StatedNeed;

/** Borrows everything. */
typedef struct {
    const NeedIndex *words;
    const RankedItems *items;
    const Aspects *aspects;
    Encoder *encoder;
    bool (*find_aspect)(void *source, const char *phrase, uint16_t *aspect, fire_error **err);
    void *source;
} NeedReader;

/** It borrows the needs' texts, and the reader's aspects. */
Needs *needs_new(const NeedReader *reader, StatedNeed *stated, size_t count, fire_error **err);
void needs_free(Needs *needs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Needs, needs_free)

/** One way in which an item meets or fails a part of a need. */
typedef struct {
    const char *need;
    const char *words; /* The part's, or the aspect's name. */
    NeedSource source;
    uint16_t aspect; /* Under NEED_IN_ASPECT. */
    uint32_t key;    /* Otherwise: the short key that the item has. */
    double share;
} NeedMatch;

/** The sum of the item's shares, of about 1 for each need that it meets in full. Adds them to
 *  `matches`, unless that is NULL. */
double needs_met(const Needs *needs, const NeedIndex *words, const RankedItems *items,
                 uint32_t item, GArray *matches);

/** The same by its tones, were it to have every word: no less, and far quicker. */
double needs_ceiling(const Needs *needs, const RankedItems *items, uint32_t item);

/** No item meets them by more. */
double needs_bound(const Needs *needs);

extern const Signal need_signal;
