/* Synthetic reviews whose true reasons are known, for the demo, the tests and the benchmarks.
 *
 * Each user has two needs among a domain's aspects, and each item is good (1), average (0) or bad
 * (-1) at every aspect. Before it is rounded to whole stars,
 *
 *     rating = mean + generosity + merit + effect * (the item's qualities at the user's needs) +
 * noise
 *
 * People write mostly, but not only, about their needs, and do not always agree.
 *
 * With tastes, each item also has one of the domain's attractions, which its reviews often mention,
 * and each user mostly chooses the items with one of them. Tastes have no effect on ratings. */
#pragma once

#include "base/json.h"
#include "data/planted/judgement.h"
#include "data/reviews.h"

enum { PLANTED_NEEDS = 2, PLANTED_TASTES = 4 };

typedef struct {
    const char *domain; /* A file in planted/: hotels, restaurants, headphones or courses. */
    size_t reviews, items;
    size_t users;    /* As many as `reviews` gives one review each. */
    size_t words;    /* In an average review, roughly; 20 at the least. */
    double effect;   /* In stars. With 0, needs show in the text and not in the ratings. */
    bool five_stars; /* Nine reviews in ten have five stars, and faults are rare. */
    bool tastes;     /* Only hotels have attractions. */
    uint64_t seed;
} Plan;

/** Ten reviews by each of 600 users, of 60 hotels. */
extern const Plan usual_plan;

/** Users are u1, u2 and so on; items take the domain's first letter: h1, h2. The arrays below
 *  count both from 0, in that order, which is not the order of the items in `reviews`. */
typedef struct {
    Plan plan;
    Reviews *reviews;
    json_t *domain; /* Its words; "aspects" has a "name" and "need" wordings for each. */
    uint8_t (*needs)[PLANTED_NEEDS];
    int8_t (*qualities)[PLANTED_ASPECTS];
    GArray *judgements;
} Planted;

Planted *planted_new(const Plan *plan, fire_error **err);
void planted_free(Planted *planted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Planted, planted_free)

/** For g_free. */
char *planted_item_id(const Planted *planted, size_t item);

/** The attraction that a user seeks, or that an item has, by its number from 0. */
const char *planted_attraction(const Planted *planted, size_t number);

/** Writes the columns user, item, item_name, rating and text, as table/writer.h does. */
bool planted_save(const Planted *planted, const char *path, fire_error **err);

/** {"aspects": [{"name", "need": [wordings]}], "needs": {user: [aspects]}, "qualities": {item:
 *  [one for each aspect]}, "judgements": [[row, start, end, aspect]]}, and with tastes
 *  "attractions": {user or item: attraction} */
json_t *planted_truth(const Planted *planted);
