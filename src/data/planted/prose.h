/* The text of a planted review. */
#pragma once

#include "base/json.h"
#include "data/planted/judgement.h"
#include "data/reviews.h"
#include "text/templates.h"

/** A domain's file as lists of words by key, and the same in "aspects". */
json_t *prose_domain(const char *name, fire_error **err);

typedef struct {
    uint8_t aspect;
    int8_t tone; /* -1, 0 or 1. */
} Opinion;

/** What a reviewer has to say. */
typedef struct {
    uint32_t review;
    Opinion opinions[PLANTED_ASPECTS];
    size_t count;
    const char *attraction; /* NULL if it is not mentioned. */
    Sentiment sentiment;
    size_t words; /* Filler brings it up to about this many. */
} Draft;

/** The domain's Facts, and then those of each of its aspects. */
GPtrArray *prose_facts(const json_t *domain);

typedef struct {
    const Templates *templates; /* Of prose.txt. */
    const GPtrArray *facts;     /* As prose_facts gives them. */
    Random *random;
    GString *text;
    GArray *judgements;
} TextGenerator;

/** Replaces the generator's text, and adds a judgement for each opinion. */
void prose_write(TextGenerator *generator, const Draft *draft);
