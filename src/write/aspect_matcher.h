/* Which aspect a sentence means by a word: by the aspect's own words, else by the encoder. */
#pragma once

#include "explain/explanation.h"
#include "text/encoder.h"
#include "write/faithful_claims.h"

/** Borrows its arguments. One thread may use it at a time. */
typedef struct AspectMatcher AspectMatcher;

/** `domain` is what the items are, as in --domain. */
AspectMatcher *aspect_matcher_new(const Aspects *aspects, const char *domain, Encoder *encoder);
void aspect_matcher_free(AspectMatcher *matcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AspectMatcher, aspect_matcher_free)

typedef enum {
    MATCH_NONE,    /* The words name nothing that the item has. */
    MATCH_REASON,  /* They name a reason, ... */
    MATCH_OUTSIDE, /* ... or another aspect, ... */
    MATCH_UNKNOWN, /* ... or something that no review has spoken of. */
} MatchKind;

typedef struct {
    MatchKind kind;
    size_t reason;
} AspectMatch;

/** What the words [first, end), a noun phrase or a lone word, name. */
bool aspect_matcher_identify(AspectMatcher *matcher, const Claims *claims, const Word *first,
                             const Word *end, const Reasons *reasons, AspectMatch *match,
                             fire_error **err);

/** Whether `text`, which may be NULL, has the word or its plural. */
bool text_has_word(const char *text, const Word *word);
