#include "store/history.h"

#include "store/events.h"
#include "store/sql.h"

/* A review is outside the live generation only while another one is being saved or swept. */
static bool each_review(Store *store, int64_t generation, const char *user, ChoiceVisitor *visit,
                        void *context, fire_error **err)
{
    g_auto(Query) query = query_start(
        store,
        "SELECT item, time, rating, live FROM reviews WHERE user = ?2 AND"
        " ((SELECT count(*) FROM generations) = 1 OR"
        " EXISTS (SELECT 1 FROM findings WHERE review = reviews.id AND generation = ?1))",
        VALUES(sql_integer(generation), sql_text(user)));
    while (query_next(&query)) {
        Review review = {.time = query_integer(&query, 1),
                         .rating = (float)query_real(&query, 2),
                         .live = query_integer(&query, 3)};
        visit(context, query_text(&query, 0), choice_of_review(&review, 0));
    }
    return query_ok(&query, err);
}

/* Two searches cost less than one with IN, for which SQLite builds a table. */
static bool each_event(Store *store, const char *user, ChoiceVisitor *visit, void *context,
                       fire_error **err)
{
    g_auto(Query) query =
        query_start(store,
                    "SELECT item, time, kind, source FROM events WHERE source = 0 AND user = ?1"
                    " UNION ALL SELECT item, time, kind, source FROM events WHERE user = ?1"
                    " AND source = (SELECT source FROM event_source WHERE source > 0)",
                    VALUES(sql_text(user)));
    while (query_next(&query)) {
        const char *item = query_text(&query, 0);
        int64_t kind = query_integer(&query, 2);
        if (!item || kind < 0 || kind >= EVENT_KINDS)
            return store_damaged(store, "an event is malformed", err);
        Event event = {query_integer(&query, 1), .kind = (uint8_t)kind,
                       .live = query_integer(&query, 3) == LIVE_SOURCE};
        visit(context, item, choice_of_event(&event, 0));
    }
    return query_ok(&query, err);
}

bool store_each_choice(Store *store, int64_t generation, const char *user, ChoiceVisitor *visit,
                       void *context, fire_error **err)
{
    return each_review(store, generation, user, visit, context, err) &&
           each_event(store, user, visit, context, err);
}
