/* Small sets of English words that say how the phrase beside them is used. */
#pragma once

#include "text/words.h"

/** cues.txt lists their words. */
typedef enum {
    CUE_THE,
    CUE_MY,
    CUE_HAVE,
    CUE_AS,
    CUE_NEAR,
    CUE_TOWARDS,    /* "two blocks [from]" */
    CUE_DISTANCE,   /* "two [blocks] from" */
    CUE_RANGE,      /* "within [walking distance] of" */
    CUE_COMPLEMENT, /* "easy [to] lose": the adjective alone says something else. */
    CUE_WHICH,      /* "[other] rooms": it describes nothing. */
    CUE_CREDIT,     /* "[courtesy] of": a person follows. */
    CUE_JOINS,      /* "value [for] money" */
    CUE_PHRASAL,    /* "easy to [put] on": the verb alone says something else. */
    CUE_EASE,       /* "[easy] to clean" */
    CUE_PARTICLE,   /* "Arc [de] Triomphe" */
    CUE_SENSE,      /* "[notes] of vanilla" */
    CUE_INCLUDES,   /* "it [offers] a shuttle" */
    CUE_COLOR,
    CUE_VENUE,   /* "this [hotel]": it stands in a town. */
    CUE_PORTION, /* "this [bottle]", "this [version]": it says nothing of what the item is. */
    CUE_VULGAR,
    CUE_CONTEXT,     /* It leans on the rest of the review, or speaks to the reader. */
    CUE_FAR,         /* "a [taxi] ride from" */
    CUE_SITED,       /* "[located] on" */
    CUE_ANYWHERE,    /* "near the [sights]", "in [Nov]": it names no place. */
    CUE_PER_GUEST,   /* A guest has one, and the venue many. */
    CUE_EMPTY,       /* "an [interesting] beer": it describes nothing. */
    CUE_NEARBY,      /* "the [tram]": a venue is near it, and does not have it. */
    CUE_CLASS,       /* "notes of [nuts]": "hazelnut" would say more. */
    CUE_BUILDING,    /* "the Globe [Theatre]": its name takes "the". */
    CUE_COUNTRY,     /* A country or state: too large to say where a venue is. */
    CUE_CLAUSE,      /* It may start another clause. */
    CUE_ADDING,      /* It ties a sentence to the one before, and can be left out. */
    CUE_RESERVATION, /* "it works, [but] ...": it takes back what went before. */
    CUE_OTHER,       /* "my [old] one": what follows is about something else. */
    CUE_STAY,        /* "our [stay] in Lisbon" */
    CUES,
} Cue;

bool stem_is_cue(uint64_t stem, Cue cue);

static inline bool word_is_cue(const Word *word, Cue cue)
{
    return stem_is_cue(word->stem, cue);
}
