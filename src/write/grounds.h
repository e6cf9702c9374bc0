/* A plan as an LLM is given it, and as its sentence is checked against it. */
#pragma once

#include "write/plan.h"

/** Stands for the past item, whose name is then neither sent nor cached. */
#define PAST_ITEM "Item X"

/** Borrows from the plan's explanation. */
typedef struct {
    Sentiment sentiment;
    bool personal;          /* There is a reader to call "you". */
    Reasons reasons;        /* One for each point, the leading one first. A trait has NO_ASPECT. */
    const ChoiceTerm *link; /* A term with a past item, or NULL. */
    const ChoiceTerm *demand;
    const char *excerpt;     /* That may be quoted whole, or NULL. */
    const char *kind, *town; /* What it is, and where. Either may be NULL. */
} Grounds;

Grounds grounds_of_plan(const SentencePlan *plan);
