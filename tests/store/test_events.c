#include "support/support.h"

#include "store/events.h"
#include "store/history.h"
#include "store/sql.h"

static Store *new_store(const char *name)
{
    g_autofree char *path = scratch_path(name);
    return store_create(path, NULL);
}

/* Each event is three letters: its user, its item, and v or p for its kind. */
static void put(Store *store, int64_t source, const char *list)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    g_autoptr(Events) events = events_new();
    g_autoptr(fire_error) err = NULL;
    for (size_t e = 0; words[e]; e++) {
        Event event = {.kind = words[e][2] == 'v' ? EVENT_VIEW : EVENT_PURCHASE};
        events_add(events, &event, (char[]){words[e][0], 0}, (char[]){words[e][1], 0}, &err);
        if (source == LIVE_SOURCE)
            store_add_event(store, events, e, &(bool){false}, &err);
        else if (store_put_event(store, source, events, e, &err))
            store_index_event(store, source, events, e, &err);
    }
    assert_ok(err);
}

static void assert_events(Store *store, const char *wanted)
{
    g_autoptr(Events) events = store_events(store, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    for (const Event *event = events->rows; event < events->rows + events->count; event++)
        g_string_append_printf(found, "%s%s%c ", string_table_text(events->users, event->user),
                               string_table_text(events->items, event->item),
                               *event_kind_name(event->kind));
    assert_string_equal(g_strchomp(found->str), wanted);
}

static void note_item(void *items, const char *item, Choice choice G_GNUC_UNUSED)
{
    g_string_append(items, item);
}

static void assert_history(Store *store, const char *user, const char *wanted)
{
    g_autoptr(GString) items = g_string_new(NULL);
    assert_true(store_each_choice(store, 1, user, note_item, items, NULL));
    assert_string_equal(items->str, wanted);
}

static int64_t both(Store *store, EventKind least, int64_t most)
{
    int64_t people = -1;
    g_autoptr(fire_error) err = NULL;
    store_count_both(store, 1, "X", "Y", least, most, &people, &err);
    assert_ok(err);
    return people;
}

TEST(a_fits_events_replace_the_last_fits_at_once_and_leave_the_live_ones)
{
    g_autoptr(Store) store = new_store("sources.fire");
    put(store, 1, "aXp bXp");
    store_set_event_source(store, 1, NULL);
    put(store, LIVE_SOURCE, "aXp aWv");
    put(store, 2, "cZp");
    put(store, 3, "dVp");
    assert_events(store, "aWv aXp bXp");
    assert_history(store, "a", "WX");
    assert_history(store, "c", "");

    store_set_event_source(store, 2, NULL);
    assert_true(store_sweep_events(store, NULL));

    int64_t rows;
    store_integer(store,
                  "SELECT count(*) FROM (SELECT 1 FROM events UNION ALL"
                  " SELECT 1 FROM event_users)",
                  NULL, &rows, NULL);
    assert_events(store, "aWv cZp");
    assert_int_equal(rows, 2 + 2);
}

TEST(people_who_chose_both_count_once_by_review_or_event)
{
    g_autoptr(Store) store = new_store("both.fire");
    put(store, 1, "aXp aYp bXv bYp cXp eXp");
    store_set_event_source(store, 1, NULL);
    put(store, LIVE_SOURCE, "aXv cYp dYp");
    assert_true(
        store_run_script(store,
                         "INSERT INTO reviews VALUES (1, 'd', 'X', NULL, 5, 0, 0, 0, 0, 0, '');"
                         "INSERT INTO findings VALUES (1, 1, 1, 1, 0, 0, 0, x'')",
                         NULL));

    assert_int_equal(both(store, EVENT_VIEW, 100), 4);
    assert_int_equal(both(store, EVENT_PURCHASE, 100), 3);
    assert_int_equal(both(store, EVENT_VIEW, 2), 2);
}

TEST(a_history_has_no_review_of_a_fit_that_is_being_saved)
{
    g_autoptr(Store) store = new_store("draft.fire");
    assert_true(
        store_run_script(store,
                         "INSERT INTO generations (id) VALUES (1), (2);"
                         "INSERT INTO reviews VALUES (1, 'a', 'X', NULL, 5, 0, 0, 0, 0, 0, ''),"
                         " (2, 'a', 'Y', NULL, 5, 0, 0, 0, 0, 0, '');"
                         "INSERT INTO findings VALUES (1, 1, 1, 1, 0, 0, 0, x''),"
                         " (2, 2, 2, 1, 0, 0, 0, x'')",
                         NULL));

    assert_history(store, "a", "X");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fits_events_replace_the_last_fits_at_once_and_leave_the_live_ones),
        cmocka_unit_test(people_who_chose_both_count_once_by_review_or_event),
        cmocka_unit_test(a_history_has_no_review_of_a_fit_that_is_being_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
