/* An answer about one user and one item, as docs/explanations.md describes it. */
#pragma once

#include "aspects/traits/item_traits.h"
#include "explain/claims.h"
#include "insights/item_changes.h"
#include "rank/terms.h"

enum { MOST_REASONS = 5, LEADING_TERMS = 4 };

/** What an item's reviews say of an aspect. */
typedef struct {
    Verdict tone;
    const char *feature, *quote; /* Either may be NULL. */
    uint32_t praise, complaints;
    bool complaints_cost_nothing; /* Those who make them rate the item as others do. */
} ItemEvidence;

/** What its reviews plainly say, which for a relative reason is not its tone. */
static inline Verdict evidence_balance(const ItemEvidence *item)
{
    return claim_balance(&(AspectTotals){.praise = item->praise, .complaints = item->complaints});
}

typedef struct {
    uint32_t mentions;
    const char *quote; /* May be NULL. */
} UserEvidence;

/** An aspect that an answer cites. */
typedef struct {
    uint16_t aspect;
    const char *name;
    const char *need; /* NULL unless it is the user's. */
    Link link;
    UserEvidence user;
    ItemEvidence item;
    ItemEvidence other; /* In a comparison. */
    bool supposed;      /* A what-if set its tone. */
    bool relative;      /* Its tone holds only beside other items: it is praised, say, but less. */
    bool personal;      /* It moves the score further because this user cares about it. */
    bool weighs;        /* It moves the score. If not, it is mere evidence. */
    double contribution;
} Reason;

/** The weightiest first. */
typedef struct {
    Reason rows[MOST_REASONS];
    size_t count;
} Reasons;

typedef enum { BASIS_OVERALL, BASIS_ITEM, BASIS_PERSONAL } Basis;

typedef struct {
    uint16_t aspect;
    const char *name;
    double tone; /* NaN if the aspect is muted. */
    double from; /* NaN if the item's reviews never mention it. */
} Change;

typedef struct {
    Change *changes;
    size_t count; /* 0 if nothing was supposed. */
    double before;
} WhatIf;

/** Why this item and not that one: difference = overall + the contributions + rest. */
typedef struct {
    const char *item, *item_name; /* NULL if there is no comparison. */
    Prediction prediction;
    double difference, overall, rest;
    Reasons reasons;
    ChoiceScore *lead; /* This item's choice score less that one's, term by term; or NULL. */
    const char *text;
} Comparison;

/** It owns all that it points to, so it outlives the view that it was made from. */
typedef struct {
    const char *user, *item, *item_name; /* The user and the name may be NULL. */
    const Capabilities *method;
    bool known[OWNERS];
    bool unrated; /* The project has no ratings, so the prediction means nothing. */
    uint32_t reviews[OWNERS];
    double item_rating; /* NaN if it has no reviews. */

    /* score = baseline + overall + the reasons' contributions + rest. */
    Prediction prediction;
    double baseline, overall[OWNERS], rest;
    Reasons reasons, evidence;
    Basis basis;

    /* Of the item, whoever is asking. */
    const Traits *traits;       /* Empty under the paper's method. */
    ItemChange change;          /* Its latest; all zeros if there is none. */
    const char *change_topic;   /* The name of the most telling topic that came with it, or NULL, */
    bool change_topic_is_trait; /* which is otherwise an aspect that is faulted. */

    size_t rank;                              /* In a list, from 1; else 0. */
    ChoiceScore *choice;                      /* NULL unless the order is by it. */
    const Traits *past_traits[LEADING_TERMS]; /* Of each term's item, if it has one. */

    json_t *needs;   /* How the stated needs were understood; NULL if there are none. */
    bool any_stated; /* One of them names an aspect. */
    WhatIf what_if;
    Comparison versus;

    /* src/write sets these. */
    const char *text, *caption, *writer, *language;

    GStringChunk *strings;
} Explanation;

Explanation *explanation_new(void);
void explanation_free(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)

static inline GPtrArray *explanations_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)explanation_free);
}

/** A copy of `text`, which may be NULL, that lasts as long as `strings`. */
static inline const char *keep_text(GStringChunk *strings, const char *text)
{
    return text ? g_string_chunk_insert(strings, text) : NULL;
}

json_t *explanation_to_json(const Explanation *explanation);
void explanation_write(JsonWriter *json, const Explanation *e);

/** An array of {"trait", "reviews", "tone", "quote"}. */
void traits_write(JsonWriter *json, const char *key, const Traits *traits);

/** {"aspect", "name", "need", "link"} */
json_t *reason_heading(const Reason *reason);
