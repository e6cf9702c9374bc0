/* What a sentence will say, before any wording. The grammar and the LLM writer both start here. */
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
    const char *need;       /* NULL if it is too long to repeat. */
    Point point;
} Opening;

enum { MOST_POINTS = 3, MOST_SENTENCE_WORDS = 30 };

/** The most important first. */
typedef struct {
    Point rows[MOST_POINTS];
    size_t count;
} Points;

/** Borrows its explanation. */
typedef struct {
    const Explanation *explanation;
    const ChoiceTerm *demand; /* The top term of the order, if that is popular or trending. */
    Opening opening;
    Points good; /* Praise, and what takes no side. */
    Points bad;
    bool bad_leads; /* The most important point is a bad one. */
} Plan;

/** At most three things: the top term of the score, what backs it, and the one drawback. */
Plan plan_sentence(const Explanation *explanation);

/** Only what is good and sure, from what explain_strengths gives. */
Plan plan_caption(const Explanation *strengths);

/** Drops the least important thing. Returns false if nothing was left to drop. */
bool plan_shorten(Plan *plan);
