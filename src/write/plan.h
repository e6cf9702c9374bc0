/* What a sentence will say, before any wording. The grammar and the LLM writer both start here. */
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

/** Whether its latest change lowered its rating, or brought a complaint. */
bool item_has_worsened(const Explanation *explanation);

/** What the item is, and then at most three things: the top term of the score, what backs it, and
 * the one drawback. A change in the item takes the place of any drawback, which may be out of date.
 */
SentencePlan plan_sentence(const Explanation *explanation);

/** Only what is good and sure, from what explain_strengths gives. It may be empty. */
SentencePlan plan_caption(const Explanation *strengths);

/** Drops the least important thing. Returns false if nothing was left to drop. */
bool plan_shorten(SentencePlan *plan);

/** Whether it has a point or an excerpt. */
bool plan_has_content(const SentencePlan *plan);

/** Whether its excerpt is about what one of its points says. */
bool plan_is_backed(const SentencePlan *plan);
