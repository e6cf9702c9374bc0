/* What links the person to the item. */
#pragma once

#include "write/point.h"

typedef enum {
    OPENING_NONE,
    OPENING_TOGETHER, /* People who chose a past item chose this one. */
    OPENING_ALIKE, /* It is described as a past item is. The point, if any, is what they share. */
    OPENING_NEED,  /* The person asked for something, and the point or the catalog answers. */
    OPENING_INTEREST, /* The person keeps writing about the point's aspect. */
} OpeningKind;

/** What links the person to the item. It comes only from a term of theirs that moves the score or
 *  the order, and is the only part of a sentence that may say "you". */
typedef struct {
    OpeningKind kind;
    const ChoiceTerm *term; /* NULL outside a list that is ordered by choice. */
    const Traits *past;     /* Of the term's item. May be NULL. */
    const char *need;       /* NULL if it is too long to repeat. */
    Point point;
} Opening;

Opening choose_opening(const Explanation *explanation);
