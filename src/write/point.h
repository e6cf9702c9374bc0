/* A point is one thing that a sentence can say of an item: a reason, some evidence, or a trait. */
#pragma once

#include "explain/explanation.h"
#include "write/repetition.h"

typedef enum {
    POINT_JUDGED,    /* Reviewers praise, or fault, the rooftop pool. */
    POINT_QUALITY,   /* They call it creamy. */
    POINT_PLACE,     /* It is near Union Square. */
    POINT_NOTE,      /* It has notes of vanilla. */
    POINT_FEATURE,   /* It has a balcony. */
    POINT_MENTIONED, /* They mention the cable car, and no more is known. */
    POINT_LOW_RATED, /* Those who mention the new recipe rate it low; they may not judge it in
                        words. */
    POINT_RELATIVE,  /* They praise the service, but less than elsewhere; or the reverse. */
    POINT_DIVIDED,   /* They disagree on the service, and so rate it lower than most. */
    POINT_LONE,      /* One of them praises the strap. */
} PointKind;

/** Borrows its text from an explanation. */
typedef struct {
    PointKind kind;
    const char *phrase;  /* NULL if there is no point. */
    const char *article; /* "the ", "a ", "an " or "". */
    Verdict tone;
    uint32_t agree;  /* How many reviews say so, in so many words. */
    uint16_t aspect; /* May be NO_ASPECT. */
    const char *quote;
    const Reason *reason; /* That it states; NULL for a trait alone. */
    bool telling;         /* It is a trait that few items have, as "helpful staff" is not. */
} Point;

/** Whether it moves the score enough to be worth some risk of a misreading. */
bool reason_is_notable(const Reason *reason);

Point point_of_trait(const Trait *trait);

/** What the item tastes of or has, with no opinion; it has no phrase if the trait is neither. */
Point point_of_fact(const Trait *trait);

/** Whether the trait makes sense with no quote beside it. */
bool trait_speaks_for_itself(const Explanation *explanation, const Trait *trait);

/** As the aspect's totals have it. */
Point point_of_evidence(const Reason *reason);

/** In the words that the item's reviews agree on, and counting only those. */
Point point_of_reason(const Explanation *explanation, const Reason *reason);

/** Whether a sentence with both would say one thing twice, or contradict itself. */
bool points_overlap(const Point *a, const Point *b);

/** Whether it would not be said of most items: "rooftop pool" and "Union Square", but not "pool" or
 * "the metro". */
bool point_is_particular(const Point *point);

/** Whether it can stand before the item's kind, as "sturdy" can and "easy to use" cannot. */
bool point_is_attributive(const Point *point);

/** Whether the words only repeat what the item is, as "strings" does of these strings. */
bool names_the_kind(const Explanation *explanation, const char *words);

/** Whether it is praise of something like "noise", which can only be for the lack of it. */
bool point_is_absent_nuisance(const Point *point);

/** Whether it is a complaint about something like "cleanliness", which can only be of too little.
 */
bool point_is_absent_virtue(const Point *point);

size_t count_words(const char *text);
