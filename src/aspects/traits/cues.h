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
    CUES,
} Cue;

bool word_is_cue(const Word *word, Cue cue);
