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

static bool each_event(Store *store, const char *user, ChoiceVisitor *visit, void *context,
                       fire_error **err)
{
    g_autoptr(Events) events = store_events(store, user, err);
    for (size_t e = 0; events && e < events->count; e++)
        visit(context, string_table_text(events->items, events->rows[e].item),
              choice_of_event(&events->rows[e], 0));
    return events != NULL;
}

bool store_each_choice(Store *store, int64_t generation, const char *user, ChoiceVisitor *visit,
                       void *context, fire_error **err)
{
    return each_review(store, generation, user, visit, context, err) &&
           each_event(store, user, visit, context, err);
}
