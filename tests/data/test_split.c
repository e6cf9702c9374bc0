#include "base/random.h"
#include "data/split.h"
#include "support/support.h"

static void add(Reviews *reviews, long user, size_t item, const char *text)
{
    g_autofree char *user_id = user < 0 ? NULL : g_strdup_printf("u%ld", user);
    g_autofree char *item_id = g_strdup_printf("i%zu", item);
    g_autofree char *own = g_strdup_printf("text %zu", reviews->count);
    Review review = {.text = text ? text : own, .rating = (float)(1 + reviews->count % 5)};
    assert_true(reviews_add(reviews, &review, user_id, item_id, NULL, NULL));
}

/* Each user reviews `each` of the items, from a random one on. */
static Reviews *regulars(size_t users, size_t each, size_t items, uint64_t seed)
{
    Random random = {seed};
    Reviews *reviews = reviews_new();
    for (size_t u = 0; u < users; u++)
        for (size_t i = 0, first = random_below(&random, items); i < each; i++)
            add(reviews, (long)u, (first + i) % items, NULL);
    return reviews;
}

static void split(Reviews *reviews, const fire_options *options)
{
    g_autoptr(fire_error) err = NULL;
    reviews_split(reviews, options, &err);
    assert_ok(err);
}

static void assert_parts(const Reviews *reviews, size_t train, size_t validation, size_t test)
{
    assert_int_equal(reviews_count_part(reviews, PART_TRAIN), train);
    assert_int_equal(reviews_count_part(reviews, PART_VALIDATION), validation);
    assert_int_equal(reviews_count_part(reviews, PART_TEST), test);
}

static void assert_in_training(const Reviews *reviews, size_t users, size_t items)
{
    g_autoptr(Reviews) training = reviews_new();
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN)
            reviews_add_from(training, reviews, r, NULL);
    assert_int_equal(string_table_count(training->users), users);
    assert_int_equal(string_table_count(training->items), items);
}

static size_t count_moved(const Reviews *a, const Reviews *b)
{
    size_t moved = 0;
    for (size_t r = 0; r < a->count; r++)
        moved += a->rows[r].part != b->rows[r].part || a->rows[r].fold != b->rows[r].fold;
    return moved;
}

TEST(the_split_is_8_1_1_with_every_user_and_item_in_training)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        g_autoptr(Reviews) reviews = regulars(200, 3, 150, seed);
        split(reviews, NULL);
        assert_parts(reviews, 480, 60, 60);
        assert_in_training(reviews, 200, string_table_count(reviews->items));
    }
}

TEST(with_one_review_per_user_or_no_users_it_splits_by_review)
{
    g_autoptr(Reviews) once = regulars(300, 1, 20, 1);
    split(once, NULL);
    assert_parts(once, 240, 30, 30);
    assert_in_training(once, 240, 20);

    g_autoptr(Reviews) anonymous = reviews_new();
    for (size_t r = 0; r < 300; r++)
        add(anonymous, -1, r % 20, "the same words");
    split(anonymous, NULL);
    assert_parts(anonymous, 240, 30, 30);
}

TEST(a_few_regulars_do_not_supply_all_the_held_out_rows)
{
    g_autoptr(Reviews) reviews = regulars(30, 10, 20, 1);
    for (long u = 100; u < 800; u++)
        add(reviews, u, (size_t)u % 20, NULL);
    split(reviews, NULL);

    size_t held = 0;
    for (size_t r = 0; r < 300; r++)
        held += reviews->rows[r].part != PART_TRAIN;
    assert_uint_in_range(held, 40, 80);
}

TEST(with_one_review_per_item_there_are_still_held_out_rows)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (long r = 0; r < 10; r++)
        add(reviews, r, (size_t)r, NULL);
    split(reviews, NULL);
    assert_parts(reviews, 8, 1, 1);
}

TEST(a_users_copies_of_a_text_share_a_part_and_a_fold)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (size_t r = 0; r < 600; r++)
        add(reviews, (long)r / 6, r % 30, r % 6 < 2 ? "copied" : NULL);
    split(reviews, NULL);

    size_t held = 0;
    for (const Review *copy = reviews->rows; copy < reviews->rows + 600; copy += 6) {
        assert_int_equal(copy[0].part, copy[1].part);
        assert_int_equal(copy[0].fold, copy[1].fold);
        held += copy->part != PART_TRAIN;
    }
    assert_true(held > 0);
}

TEST(only_the_seed_moves_rows_and_no_text_or_rating_does)
{
    g_autoptr(Reviews) first = regulars(100, 5, 40, 1);
    g_autoptr(Reviews) second = regulars(100, 5, 40, 1);
    for (size_t r = 0; r < second->count; r += 5)
        second->rows[r] = (Review){.text = "changed",
                                   .rating = 2,
                                   .user = first->rows[r].user,
                                   .item = first->rows[r].item};
    split(first, NULL);
    split(second, NULL);
    assert_int_equal(count_moved(first, second), 0);

    g_autoptr(fire_options) options = options_of("split-seed", "2", NULL);
    split(second, options);
    assert_true(count_moved(first, second) > 300);
}

TEST(folds_are_of_one_size)
{
    g_autoptr(Reviews) reviews = regulars(100, 5, 40, 1);
    split(reviews, NULL);
    size_t sizes[FOLDS] = {0};
    for (size_t r = 0; r < reviews->count; r++)
        sizes[reviews->rows[r].fold] += reviews->rows[r].part == PART_TRAIN;
    for (size_t f = 0; f < FOLDS; f++)
        assert_int_equal(sizes[f], 40);
}

TEST(min_reviews_holds_for_users_and_items_at_once)
{
    g_autoptr(Reviews) reviews = regulars(10, 3, 3, 1);
    add(reviews, 50, 0, NULL); /* Two reviews, until item 9 goes. */
    add(reviews, 50, 9, NULL);
    g_autoptr(fire_options) options = options_of("min-reviews", "2", NULL);
    split(reviews, options);
    assert_parts(reviews, 24, 3, 3);
    assert_int_equal(reviews->rows[30].part, PART_NONE);
}

TEST(a_given_split_stands_and_gains_validation_rows_only_if_it_has_none)
{
    g_autoptr(Reviews) reviews = regulars(30, 4, 10, 1);
    for (size_t r = 0; r < reviews->count; r++)
        reviews->rows[r].given_part = r < 20 ? PART_TEST : PART_TRAIN;
    split(reviews, NULL);
    assert_parts(reviews, 90, 10, 20);

    reviews->rows[20].given_part = PART_VALIDATION;
    split(reviews, NULL);
    for (size_t r = 0; r < reviews->count; r++)
        assert_int_equal(reviews->rows[r].part, reviews->rows[r].given_part);
}

static void assert_refused(Reviews *reviews, const fire_options *options, const char *words)
{
    g_autoptr(fire_error) err = NULL;
    assert_false(reviews_split(reviews, options, &err));
    assert_failure(err, FIRE_BAD_INPUT, words);
}

TEST(a_set_that_teaches_nothing_is_refused_with_the_cause)
{
    g_autoptr(Reviews) few = regulars(3, 3, 3, 1);
    assert_refused(few, NULL, "too few reviews: found 9");

    g_autoptr(Reviews) reviews = regulars(10, 3, 3, 1);
    g_autoptr(fire_options) options = options_of("min-reviews", "20", NULL);
    assert_refused(reviews, options, "--min-reviews 20 leaves 0 of 30");
    for (size_t r = 0; r < reviews->count; r++)
        reviews->rows[r].rating = 5;
    assert_refused(reviews, NULL, "ratings are all the same (5)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_split_is_8_1_1_with_every_user_and_item_in_training),
        cmocka_unit_test(with_one_review_per_user_or_no_users_it_splits_by_review),
        cmocka_unit_test(a_few_regulars_do_not_supply_all_the_held_out_rows),
        cmocka_unit_test(with_one_review_per_item_there_are_still_held_out_rows),
        cmocka_unit_test(a_users_copies_of_a_text_share_a_part_and_a_fold),
        cmocka_unit_test(only_the_seed_moves_rows_and_no_text_or_rating_does),
        cmocka_unit_test(folds_are_of_one_size),
        cmocka_unit_test(min_reviews_holds_for_users_and_items_at_once),
        cmocka_unit_test(a_given_split_stands_and_gains_validation_rows_only_if_it_has_none),
        cmocka_unit_test(a_set_that_teaches_nothing_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
