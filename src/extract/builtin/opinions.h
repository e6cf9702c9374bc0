/* Which word judges which thing. Grammar alone decides that; tones come later. */
#pragma once

#include "extract/builtin/stance.h"

typedef struct {
    const Word *word;         /* Any that could judge, even if it turns out to have no tone. */
    const Word *target;       /* The head of what it describes, or NULL. */
    const char *implied;      /* The topic that the words imply, as "tastes good" does; or NULL. */
    const Word *first, *last; /* The words that say it. */
    const Clause *clause;
    uint32_t statement; /* Opinions share it until the sentence ends or turns. */
    Stance stance;
} Opinion;

/** Replaces the contents of `opinions`, an array of Opinion, with those of the clauses in order. */
void opinions_find(const GArray *clauses, GArray *opinions);

/** Whether the noun can be a topic, if only as the item's own name. */
static inline bool word_is_topic(const Word *head)
{
    return word_is(head, NOUN) && !word_has(head, NAME) &&
           (!word_has(head, VAGUE) || head[-1].compound);
}

/** Whether it is some part or property of the item. */
static inline bool word_is_part(const Word *head)
{
    return word_is_topic(head) && (!word_has(head, ITEM) || head[-1].compound);
}
