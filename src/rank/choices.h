/* Choices: reviews and events alike, as who did what with which item, and when. */
#pragma once

#include "data/catalog.h"
#include "data/events.h"
#include "rank/terms.h"

/** The time of what was added live with no date. Items that come with a question follow it. */
#define JUST_NOW (INT64_MAX / 2)

enum { DAY = 24 * 60 * 60 };

typedef struct {
    int64_t time; /* 0 if unknown. */
    uint32_t item;
    uint8_t action; /* A PastAction. */
    uint8_t part;
} Choice;

Choice choice_of_review(const Review *review, uint32_t item);
Choice choice_of_event(const Event *event, uint32_t item);

/** How much it says that a person was drawn to an item: 1 for a purchase or any review. */
float choice_strength(const Choice *choice);

/** Would they have been glad to find it in a list? */
static inline bool choice_is_hit(const Choice *choice)
{
    return choice->action != PAST_DISLIKED && choice->action != PAST_REVIEWED;
}

/** Turns one person's choices into a history: one for each item, with its latest time and its most
 *  telling action, the oldest first. Returns how many are left. */
size_t history_merge(Choice *choices, size_t count);

typedef struct {
    const Choice *rows;
    size_t count;
} History;

/** Everyone's. Person p has rows[first[p]] up to rows[first[p + 1]]. */
typedef struct {
    Choice *rows;
    uint32_t *first;
    size_t people;
} Choices;

void choices_free(Choices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choices, choices_free)

static inline History choices_of(const Choices *choices, size_t person)
{
    return (History){choices->rows + choices->first[person],
                     choices->first[person + 1] - choices->first[person]};
}

static inline size_t choices_count(const Choices *choices)
{
    return choices->first[choices->people];
}

/** Every review and event, unmerged. Numbers the items in `items`, which must be empty: those of
 *  the reviews keep their numbers, as their users do. Each anonymous review is a person. */
Choices *choices_gather(const Reviews *reviews, const Events *events, StringTable *items,
                        fire_error **err);

/** Some of the rows: those in these parts, a bit for each, that came before a time. */
typedef struct {
    unsigned parts;
    int64_t before;
} RowSelection;

#define PART_BIT(part) (1u << (part))
#define ROWS_IN(parts) ((RowSelection){parts, INT64_MAX})

static inline bool selection_has(RowSelection selection, const Choice *choice)
{
    return (selection.parts & PART_BIT(choice->part)) && choice->time < selection.before;
}

/** Each person's history, from the selected rows. */
Choices *choices_select(const Choices *all, RowSelection selection, fire_error **err);

/** Each person's hits among the rows `within`, of the items that are in some of the `known`
 *  histories but not in their own. A person with no known history has none. */
Choices *choices_held_out(const Choices *all, RowSelection within, const Choices *known,
                          size_t items, fire_error **err);

/** The time that this share of the selected rows come before, of those that have a date; 0 if most
 *  have none. */
int64_t choices_time_quantile(const Choices *choices, RowSelection selection, double share);

/** Up to `most` of the people who have a row, each as likely as any other; an array of uint32_t. */
GArray *choices_sample_people(const Choices *choices, size_t most);
