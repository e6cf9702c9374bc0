/* A plan takes a point if there is room in its slot, and it repeats nothing that was taken before.
 * `most` is how many the slot may then hold. */
#pragma once

#include "write/opening.h"

enum { MOST_POINTS = 3, MOST_SENTENCE_WORDS = 30 };

/** The most important first. */
typedef struct {
    Point rows[MOST_POINTS];
    size_t count;
} Points;

/** Where a point goes. The first four describe the item: "a [quiet] hotel near [the zoo] with [a
 *  pool]", "a stout with notes of [coffee]". Subjects are what its reviews
 *  often mention. */
typedef enum {
    SLOT_QUALITIES,
    SLOT_PLACES,
    SLOT_FEATURES,
    SLOT_NOTES,
    SLOT_SUBJECTS,
    SLOT_GOOD,
    SLOT_BAD,
    SLOTS
} Slot;

/** Borrows its explanation. */
typedef struct {
    const Explanation *explanation;
    const ChoiceTerm *demand; /* The top term of the order, if that is popular or trending. */
    Opening opening;
    const char *kind, *town; /* Either may be NULL. */
    Points slots[SLOTS];
    const Excerpt *excerpt; /* Or NULL. */
    bool bad_leads;         /* The most important point is a bad one. */
} SentencePlan;

void offer(SentencePlan *plan, Point point, size_t most);

/** Those of the item's traits that are printable and belong in the slot. */
void offer_traits(SentencePlan *plan, Slot slot, size_t most);
void offer_telling_traits(SentencePlan *plan, Slot slot, size_t most);

/** The reasons and then the evidence, for SLOT_GOOD or SLOT_BAD. */
void offer_aspects(SentencePlan *plan, Slot slot, size_t most);

/** Sets the plan's excerpt to the one that suits it best, or to NULL. */
void offer_excerpt(SentencePlan *plan, TraitTone tone, size_t most_words, float least_merit);

/** Whether its excerpt is about what one of its points says. */
bool plan_is_backed(const SentencePlan *plan);
