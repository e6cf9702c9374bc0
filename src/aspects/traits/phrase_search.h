/* Searches among all of an item's phrases, also those that are too common or too rare for a trait.
 */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** With no more reviews than this, a phrase of just one of them is worth a look. */
enum { FEW_REVIEWS = 10 };

/** In how many reviews the phrase has that usage. */
size_t count_uses(const OpinionContext *item, const Posting *posting, Usage usage);

/** How well the posting with that number would serve; 0 if it would not. */
typedef size_t MeritFn(FormContext forms, const OpinionContext *item, uint32_t number);

/** The key of the best phrase that shares no word with the one whose key is `taken`; or 0. */
uint64_t best_phrase(FormContext forms, const OpinionContext *item, MeritFn *merit_of,
                     uint64_t taken);

/** The commonest way to write the phrase where it has that usage, for g_free; or NULL. */
char *spell_key(const OpinionContext *item, uint64_t key, Usage usage);
