/* What a sentence will say, before any wording. The grammar and the LLM writer both start here. */
#pragma once

#include "write/opening.h"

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
    Points places; /* What it is near. They count as one thing. */
    Points good;   /* Praise, and what takes no side. */
    Points bad;
    const char *excerpt; /* Backs the good points, in one reviewer's words; or NULL. */
    bool bad_leads;      /* The most important point is a bad one. */
} SentencePlan;

/** Whether its latest change lowered its rating, or brought a complaint. */
bool item_has_worsened(const Explanation *explanation);

/** At most three things: the top term of the score, what backs it, and the one drawback. A change
 * in the item takes the place of any drawback, which may be out of date. */
SentencePlan plan_sentence(const Explanation *explanation);

/** Only what is good and sure, from what explain_strengths gives. */
SentencePlan plan_caption(const Explanation *strengths);

/** Drops the least important thing. Returns false if nothing was left to drop. */
bool plan_shorten(SentencePlan *plan);
