/* A review as clauses of words, in any language. Without spaces, each pair of characters is a word.
 */
#pragma once

#include "extract/quotes.h"
#include "text/dictionary.h"

typedef struct {
    uint64_t key; /* Of the word in lower case. */
    Span span;
    uint32_t first, end; /* Its clause, as numbers of terms. */
    float english_tone;  /* From the general lists, after negation. */
} Term;

/** Replaces `terms`, an array of Term, with those of `text`. */
void passage_read(GArray *terms, const char *text);

static inline GArray *passage_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Term));
}

static inline const Term *passage_term(const GArray *terms, size_t number)
{
    return &g_array_index(terms, Term, number);
}

static inline bool term_is_within(const Term *term, uint32_t start, uint32_t length)
{
    return term->span.start >= start && term->span.end <= start + length;
}
