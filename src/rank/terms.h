/* One item's choice score for one person, as labelled parts that add up. */
#pragma once

#include "base/json_writer.h"

#include <stdint.h>

typedef enum {
    TERM_TOGETHER, /* People who chose the past item also chose this one. */
    TERM_TRAIT,    /* It is described as the past item is. */
    TERM_POPULAR,
    TERM_TRENDING,
    TERM_RATING, /* Its predicted rating, less that of an average item. */
    TERM_NEED,
} TermKind;

/** What the person did with a past item. From the weakest evidence of their taste to the strongest.
 */
typedef enum {
    PAST_GIVEN, /* It came with the question, as in --history. */
    PAST_VIEWED,
    PAST_CARTED,
    PAST_BOUGHT,
    PAST_DISLIKED, /* It is in no term. */
    PAST_REVIEWED, /* With a middling rating. */
    PAST_LIKED,
} PastAction;

/** What a stated need was found in. */
typedef enum { NEED_IN_ASPECT, NEED_IN_TRAIT, NEED_IN_CATALOG } NeedSource;

/** A text that does not apply is NULL. */
typedef struct {
    TermKind kind;
    double contribution; /* It may be negative. */

    /* TERM_TOGETHER and TERM_TRAIT */
    const char *item, *item_name; /* The past item. It may have no name. */
    PastAction action;

    /* TERM_TOGETHER: how many people chose both, at least 3. TERM_POPULAR: how many chose this. */
    uint32_t people;

    /* TERM_TRAIT: one that is fit to show, or NULL for all else that the two items share.
     * TERM_NEED: the trait, if it is fit to show. */
    const char *trait;
    bool in_catalog; /* TERM_TRAIT: the words are the catalog's, and no trait of the reviews. */

    /* TERM_NEED */
    const char *need;    /* As it was stated. */
    const char *matched; /* The aspect's name, the trait, or the catalog's words. */
    NeedSource source;
    uint16_t aspect; /* Under NEED_IN_ASPECT. */
} ChoiceTerm;

/** The terms' contributions + rest = score. */
typedef struct {
    double score;
    double rest;       /* The terms that are too small to list, or that may not be named. */
    ChoiceTerm *terms; /* The largest contribution first. */
    size_t count;
    GStringChunk *texts; /* Holds those of the terms. */
} ChoiceScore;

ChoiceScore *choice_score_new(double score);
void choice_score_free(ChoiceScore *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ChoiceScore, choice_score_free)

/** Adds a copy of the term and its texts, in its place, and takes its contribution from `rest`. */
void choice_score_add(ChoiceScore *score, ChoiceTerm term);

/** `a` less `b`, term by term. */
ChoiceScore *choice_score_difference(const ChoiceScore *a, const ChoiceScore *b);

/** The members "rest" and "terms". */
void choice_score_write_parts(JsonWriter *json, const ChoiceScore *score);

/** "together", "trait", "popular", "trending", "rating" or "need". */
const char *term_kind_name(TermKind kind);
