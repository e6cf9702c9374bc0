/* Events in memory: who viewed, carted or bought what. */
#pragma once

#include "data/reviews.h"

/** From the weakest sign of interest to the strongest. Project files keep these numbers. */
typedef enum { EVENT_VIEW, EVENT_CART, EVENT_PURCHASE, EVENT_KINDS } EventKind;

typedef struct {
    int64_t time; /* Seconds since 1970; 0 if unknown. */
    uint32_t user, item;
    uint8_t kind;
    uint8_t part; /* Set by events_split, and not stored. */
    bool live;    /* Added by `fire add` or the server, and so recent even if it has no time. */
} Event;

typedef struct {
    Event *rows;
    size_t count, capacity;
    StringTable *users, *items; /* Their own: the numbers are not those of the reviews. */
} Events;

Events *events_new(void);
void events_free(Events *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Events, events_free)

/** Adds a copy of `event`, numbering its user and item. */
bool events_add(Events *events, const Event *event, const char *user, const char *item,
                fire_error **err);

/** Gives the set one form, whatever order it came in: users and items numbered in the order of
 *  their ids, rows in the order of user, item, time and kind, and no row twice. */
bool events_sort(Events *events, fire_error **err);

/** "view", "cart" or "purchase". */
const char *event_kind_name(EventKind kind);
