#include "support/support.h"

#include "data/events_split.h"
#include "data/split.h"

enum { ROWS = 1000 };

/* Row r is by user r / 10 and of item r % 37. Five rows share each time, in no order. */
static void fill(Reviews *reviews, Events *events, size_t dated)
{
    for (size_t r = 0; r < ROWS; r++) {
        g_autofree char *user = g_strdup_printf("u%zu", r / 10);
        g_autofree char *item = g_strdup_printf("i%zu", r % 37);
        int64_t time = r < dated ? (int64_t)(1 + r * 7 % 199) : 0;
        Review review = {.time = time, .text = "Good.", .rating = (float)(1 + r % 5)};
        if (reviews)
            reviews_add(reviews, &review, user, item, NULL, NULL);
        for (EventKind kind = EVENT_CART; events && kind <= EVENT_PURCHASE; kind++)
            events_add(events, &(Event){time, .kind = kind}, user, item, NULL);
    }
}

typedef struct {
    size_t count[PART_LATE];
    int64_t first[PART_LATE], last[PART_LATE];
} Periods;

static void note(Periods *periods, Part part, int64_t time)
{
    periods->first[part] = periods->count[part]++ ? MIN(periods->first[part], time) : time;
    periods->last[part] = MAX(periods->last[part], time);
}

static void assert_in_order(const Periods *periods, size_t tenth)
{
    assert_int_equal(periods->count[PART_VALIDATION], tenth);
    assert_int_equal(periods->count[PART_TEST], tenth);
    assert_true(periods->last[PART_TRAIN] <= periods->first[PART_VALIDATION]);
    assert_true(periods->last[PART_VALIDATION] <= periods->first[PART_TEST]);
}

TEST(by_time_nothing_is_learned_from_what_came_later)
{
    g_autoptr(fire_options) options = options_of("split", "time", NULL);
    g_autoptr(Reviews) reviews = reviews_new();
    g_autoptr(Events) events = events_new();
    fill(reviews, events, ROWS - 50);

    assert_true(reviews_split(reviews, options, NULL));
    assert_true(events_split(events, reviews, options, NULL));

    Periods of_reviews = {0}, of_events = {0};
    for (size_t r = 0; r < reviews->count; r++)
        note(&of_reviews, reviews->rows[r].part, reviews->rows[r].time);
    for (size_t e = 0; e < events->count; e++)
        note(&of_events, events->rows[e].part, events->rows[e].time);
    assert_in_order(&of_reviews, ROWS / 10);
    assert_in_order(&of_events, 2 * ROWS / 10);
}

TEST(a_split_by_time_needs_dates)
{
    g_autoptr(fire_options) options = options_of("split", "time", NULL);
    g_autoptr(Reviews) reviews = reviews_new();
    g_autoptr(Events) events = events_new();
    g_autoptr(fire_error) of_reviews = NULL;
    g_autoptr(fire_error) of_events = NULL;
    fill(reviews, events, 100);

    reviews_split(reviews, options, &of_reviews);
    events_split(events, reviews, options, &of_events);

    assert_failure(of_reviews, FIRE_BAD_INPUT, "900 of 1000 reviews have none");
    assert_failure(of_events, FIRE_BAD_INPUT, "1800 of 2000 events have none");
}

TEST(at_random_a_purchase_is_held_out_with_its_review)
{
    g_autoptr(Reviews) reviews = reviews_new();
    g_autoptr(Events) events = events_new();
    fill(reviews, events, 0);

    assert_true(reviews_split(reviews, NULL, NULL));
    assert_true(events_split(events, reviews, NULL, NULL));

    for (size_t e = 0; e < events->count; e++)
        assert_int_equal(events->rows[e].part, reviews->rows[e / 2].part);
}

TEST(at_random_a_tenth_of_the_pairs_is_for_testing)
{
    g_autoptr(Reviews) none = reviews_new();
    g_autoptr(Events) events = events_new();
    fill(NULL, events, 0);

    assert_true(events_split(events, none, NULL, NULL));

    size_t test = 0;
    for (size_t e = 0; e < events->count; e += 2) {
        assert_int_equal(events->rows[e].part, events->rows[e + 1].part);
        test += events->rows[e].part == PART_TEST;
    }
    assert_uint_in_range(test, 70, 130);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_time_nothing_is_learned_from_what_came_later),
        cmocka_unit_test(a_split_by_time_needs_dates),
        cmocka_unit_test(at_random_a_purchase_is_held_out_with_its_review),
        cmocka_unit_test(at_random_a_tenth_of_the_pairs_is_for_testing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
