/* The named facts that templates draw on. A sentence sets and reads some hundreds, so they are kept
 * by the hashes of their names, in one small block. */
#pragma once

#include "base/json.h"

typedef struct Facts Facts;

typedef struct {
    uint32_t key;
    enum { FACT_FALSE, FACT_TRUE, FACT_TEXT, FACT_CHOICES, FACT_INNER } kind;
    union {
        char *text;
        GPtrArray *choices; /* Of texts. */
        Facts *inner;
    };
} Fact;

Facts *facts_new(void);
void facts_free(Facts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Facts, facts_free)

/** An object's members. An array gives choices, of its strings. */
Facts *facts_from_json(const json_t *object);

/* Each replaces any fact of that name. NULL and "" set one that is false, which hides an outer
 * scope's. */

void facts_set_flag(Facts *facts, const char *name, bool flag);
void facts_set_text(Facts *facts, const char *name, const char *text);

/** Takes over `inner`. */
void facts_set_inner(Facts *facts, const char *name, Facts *inner);

uint32_t fact_key(const char *name);

/** NULL if none was set. `facts` may be NULL. */
const Fact *facts_find(const Facts *facts, uint32_t key);

/** NULL unless there is a text of that name. */
const char *facts_text(const Facts *facts, const char *name);
