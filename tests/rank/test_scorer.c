#include "support/support.h"

#include "base/random.h"
#include "rank/item_set.h"
#include "rank/rating_order.h"
#include "rank/score_terms.h"
#include "rank/training.h"
#include "support/world.h"

enum { ITEMS = 1500, GROUPS = 50, SHOPPERS = 1200, EACH = 8, WANTED = 10 };

/* Planted reviews, whose ratings follow people's interests, and a larger shop of events in which
 * people keep to one group of items. */
static struct {
    World *world;
    Events *events;
    Catalog *catalog;
    KeyphraseCounts *usual;
    RankData *data;
    TrainedRanker *trained;
} shop;

static Events *plant_events(void)
{
    Events *events = events_new();
    Random random = {1};
    for (size_t e = 0; e < (size_t)SHOPPERS * EACH; e++) {
        size_t person = e % SHOPPERS,
               group = e % 5 ? person % GROUPS : random_below(&random, GROUPS);
        size_t item = group + GROUPS * (size_t)(pow(random_uniform(&random), 2) * ITEMS / GROUPS);
        g_autofree char *user = g_strdup_printf("u%zu", person + 1);
        g_autofree char *id = g_strdup_printf("h%zu", item + 1);
        Event event = {1700000000 + (int64_t)e * 3600, .kind = e % 7 % EVENT_KINDS,
                       .part = e % 11 ? PART_TRAIN : PART_VALIDATION};
        assert_true(events_add(events, &event, user, id, NULL));
    }
    return events;
}

static RankSource source_with(const fire_options *options)
{
    return (RankSource){shop.world->corpus, shop.events,       shop.catalog,
                        shop.usual,         shop.world->model, options};
}

static const TrainingPlan ALL_PARTS = {~PART_BIT(PART_NONE)};

static int open_shop(void **state G_GNUC_UNUSED)
{
    shop.world = world_train(world_new(&usual_plan, "linked"));
    shop.events = plant_events();
    shop.catalog = catalog_new();
    shop.usual = keyphrase_counts_new(shop.world->corpus.reviews, NULL, 0);
    shop.data = rank_data_new(source_with(NULL), NULL);
    shop.trained = ranker_train(shop.data, ALL_PARTS, NULL);
    return shop.trained ? 0 : 1;
}

static int close_shop(void **state G_GNUC_UNUSED)
{
    trained_ranker_free(shop.trained);
    rank_data_free(shop.data);
    keyphrase_counts_free(shop.usual);
    catalog_free(shop.catalog);
    events_free(shop.events);
    world_free(shop.world);
    return 0;
}

static Person person_numbered(uint32_t number)
{
    return (Person){choices_of(shop.trained->known, number),
                    profiles_get(shop.trained->profiles[OWNER_USER], number)};
}

static void check_against_a_full_scan(const Ranker *ranker, Person person)
{
    g_autoptr(Scorer) scorer = scorer_new(ranker, person, NULL);
    g_autoptr(ItemSet) seen = item_set_of(person.history);
    ScoredItem found[WANTED];
    TopItems best = {found, WANTED};
    scorer_best(scorer, item_set_lacks, seen, &best);

    assert_int_equal(best.count, WANTED);
    for (size_t place = 0; place < WANTED; place++) {
        assert_true(found[place].score == scorer_score(scorer, found[place].item));
        assert_true(place == 0 || found[place].score <= found[place - 1].score);
        assert_true(item_set_add(seen, found[place].item));
    }
    for (uint32_t item = 0; item < ranker->items.count; item++)
        if (ranker->items.ids[item] && item_set_lacks(seen, item))
            assert_true(scorer_score(scorer, item) <= found[WANTED - 1].score);
}

TEST(the_best_ten_are_those_of_a_full_scan)
{
    g_autoptr(Scorer) reviewer = scorer_new(shop.trained->ranker, person_numbered(0), NULL);
    assert_true(reviewer->pair_bound.margin > 0); /* So every kind of bound is tried. */

    check_against_a_full_scan(shop.trained->ranker, (Person){0});
    for (uint32_t p = 0; p < shop.trained->known->people; p += 41)
        check_against_a_full_scan(shop.trained->ranker, person_numbered(p));
}

TEST(they_still_are_when_the_last_item_becomes_the_best_rated)
{
    const Ranker *fitted = shop.trained->ranker;
    uint32_t last = fitted->order[fitted->order_count - 1];
    Profile raved = {.reviews = 100, .residual_sum = 1e5};
    g_autoptr(Ranker) changed = ranker_with_profiles(
        fitted, &(ItemFacts){fitted->items.ids[last], .profile = &raved}, 1, NULL);

    assert_true(changed->priors[last] > fitted->ceilings[0]);
    check_against_a_full_scan(changed, (Person){0});
}

static bool is_seventh(const void *context G_GNUC_UNUSED, uint32_t item)
{
    return item % 7 == 0;
}

TEST(the_best_of_some_items_are_those_that_a_test_for_them_gives)
{
    g_autoptr(Scorer) scorer = scorer_new(shop.trained->ranker, person_numbered(0), NULL);
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t item = 0; item < scorer->ranker->items.count; item += 7)
        g_array_append_val(items, item);
    ScoredItem tested[WANTED], given[WANTED];
    scorer_best(scorer, is_seventh, NULL, &(TopItems){tested, WANTED});
    scorer_best_of(scorer, items, is_seventh, NULL, &(TopItems){given, WANTED});

    for (size_t place = 0; place < WANTED; place++)
        assert_int_equal(given[place].item, tested[place].item);
}

TEST(a_changed_copy_leaves_the_ranker_as_it_was)
{
    const Ranker *fitted = shop.trained->ranker;
    g_autoptr(Scorer) before = scorer_new(fitted, person_numbered(0), NULL);
    double score = scorer_score(before, 0), neighbour = scorer_score(before, 1);
    ItemFacts unreviewed = {fitted->items.ids[0]};
    g_autoptr(Ranker) changed = ranker_with_profiles(fitted, &unreviewed, 1, NULL);
    g_autoptr(Scorer) after = scorer_new(changed, person_numbered(0), NULL);

    const PairScorer *of_fitted = before->pairs[0].scorer, *of_changed = after->pairs[0].scorer;
    assert_true(of_fitted->estimate(of_fitted, 0) != 0 && of_changed->estimate(of_changed, 0) == 0);
    assert_true(scorer_score(before, 0) == score && scorer_score(after, 0) != score);
    assert_true(scorer_score(after, 1) == neighbour);
}

static double stars_of(const Profile *user, const Profile *item)
{
    Prediction prediction;
    model_predict(shop.world->model, &(Pair){user, item}, 1, &prediction);
    return prediction.stars;
}

TEST(the_personal_part_is_the_models_own_for_nearly_every_pair)
{
    const Ranker *ranker = shop.trained->ranker;
    size_t pairs = 0, held = 0;
    for (uint32_t p = 0; p < 50; p++) {
        Person person = person_numbered(p);
        g_autoptr(Scorer) scorer = scorer_new(ranker, person, NULL);
        for (uint32_t i = 0; scorer->pair_count && i < usual_plan.items; i++, pairs++) {
            const Profile *item = ranker->items.profiles[i];
            double stars = stars_of(person.profile, item) - stars_of(person.profile, NULL);
            double own = scorer->pairs[0].scorer->score(scorer->pairs[0].scorer, i);
            held += fabs(ranker->items.ratings.stars[i] + own - stars) > 1e-9;
        }
    }
    assert_true(pairs > 1000);
    assert_uint_in_range(held, 0, pairs / 50);
}

static bool is_on(const void *shortlist, uint32_t item)
{
    for (size_t s = 0; s < ((const GArray *)shortlist)->len; s++)
        if (g_array_index((const GArray *)shortlist, uint32_t, s) == item)
            return true;
    return false;
}

TEST(a_shortlist_by_rating_is_short_and_has_the_best_of_a_full_scan)
{
    const Ranker *ranker = shop.trained->ranker;
    const RankedItems *items = &ranker->items;
    for (uint32_t p = 0; p < 100; p++) {
        Person person = person_numbered(p);
        Assumption need = {ASSUME_STATED, (uint16_t)(p % model_aspects(items->model))};
        Pair pair = {p % 10 ? person.profile : NULL, NULL, &need, p % 3 == 0};
        g_autoptr(ItemSet) seen = item_set_of(person.history);
        assert_true(rating_is_bounded(items->model, &pair));
        g_autoptr(GArray) shortlist = rating_shortlist(ranker, &pair, WANTED, item_set_lacks, seen);

        ScoredItem best[WANTED];
        rank_by_rating(items->model, &pair, items->profiles, items->count, item_set_lacks, seen,
                       &(TopItems){best, WANTED});
        for (size_t place = 0; place < WANTED; place++)
            assert_true(is_on(shortlist, best[place].item));
        assert_uint_in_range(shortlist->len, WANTED, ITEMS / 10);
    }
}

TEST(each_past_items_link_is_the_one_in_its_row)
{
    const Ranker *ranker = shop.trained->ranker;
    g_autoptr(Scorer) scorer = scorer_new(ranker, person_numbered(0), NULL);
    size_t found = 0;
    for (const LoadedSignal *s = ranker->signals; s->signal->links; s++)
        for (uint32_t item = 0; item < ranker->items.count; item++) {
            const Cell *links[MOST_PAST_ITEMS];
            scorer_links_to(scorer, s, item, links);
            for (size_t p = 0; p < scorer->past_count; p++) {
                SparseRow row =
                    sparse_row(s->signal->links(s->state), scorer->past[p].choice->item);
                assert_ptr_equal(links[p], sparse_row_find(row, item));
                found += links[p] != NULL;
            }
        }
    assert_true(found > 100);
}

static bool count_test(const void *tested, uint32_t item G_GNUC_UNUSED)
{
    return ++*(size_t *)tested;
}

TEST(a_list_looks_at_few_of_the_items)
{
    Person person = person_numbered(shop.trained->known->people - 1);
    person.history.count = 1;
    g_autoptr(Scorer) scorer = scorer_new(shop.trained->ranker, person, NULL);
    ScoredItem found[WANTED];
    size_t tested = 0;
    scorer_best(scorer, count_test, &tested, &(TopItems){found, WANTED});

    assert_uint_in_range(tested, WANTED, ITEMS / 10);
    assert_uint_in_range(scorer->slot_mask, 1, ITEMS);
}

/* With one past item that many share, nothing is left unnamed but what is tiny. */
TEST(the_terms_are_the_whole_score)
{
    const Ranker *ranker = shop.trained->ranker;
    Choice past = {.item = ranker_find(ranker, "h1"), PAST_BOUGHT};
    g_autoptr(Scorer) scorer =
        scorer_new(ranker, (Person){{&past, 1}, person_numbered(0).profile}, NULL);
    g_autoptr(ChoiceScore) score =
        score_terms(scorer, ranker_find(ranker, "h51"), &wordless_source, NULL);

    double sum = 0;
    for (size_t t = 0; t < score->count; t++)
        sum += score->terms[t].contribution;
    assert_int_equal(score->terms[0].kind, TERM_TOGETHER);
    assert_string_equal(score->terms[0].item, "h1");
    assert_near(sum + score->rest, score->score, 1e-9);
    assert_near(score->rest, 0, 4 * LEAST_TERM);
}

TEST(a_badly_rated_item_does_not_attract_its_like)
{
    const Ranker *ranker = shop.trained->ranker;
    uint32_t past = ranker_find(ranker, "h1"), like = ranker_find(ranker, "h51");
    g_autoptr(Scorer) pleased =
        scorer_new(ranker, (Person){{&(Choice){0, past, PAST_LIKED}, 1}}, NULL);
    Choice bought_and_disliked[] = {{1, past, PAST_DISLIKED}, {2, past, PAST_BOUGHT}};
    History history = {bought_and_disliked, history_merge(bought_and_disliked, 2)};
    g_autoptr(Scorer) displeased = scorer_new(ranker, (Person){history}, NULL);

    assert_true(scorer_score(pleased, like) > ranker->priors[like] + 0.5);
    assert_true(scorer_score(displeased, like) == ranker->priors[like]);
}

TEST(the_number_of_threads_changes_nothing)
{
    g_autoptr(fire_options) three = options_of("threads", "3", NULL);
    g_autoptr(RankData) data = rank_data_new(source_with(three), NULL);
    g_autoptr(TrainedRanker) again = ranker_train(data, ALL_PARTS, NULL);

    assert_false(again->weights_are_usual);
    assert_true(g_bytes_equal(again->ranker->saved, shop.trained->ranker->saved));
    assert_memory_equal(&again->ranker->blend, &shop.trained->ranker->blend, sizeof(Blend));
}

TEST(signals_that_were_cut_short_are_refused)
{
    GBytes *whole = shop.trained->ranker->saved;
    for (size_t size = g_bytes_get_size(whole) - 8; size > 0; size /= 3) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, size);
        g_autoptr(fire_error) err = NULL;

        assert_null(ranker_load(cut, shop.world->model, NULL, 0, &err));
        assert_failure(err, FIRE_BAD_INPUT, "ranking is damaged");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_ten_are_those_of_a_full_scan),
        cmocka_unit_test(the_best_of_some_items_are_those_that_a_test_for_them_gives),
        cmocka_unit_test(they_still_are_when_the_last_item_becomes_the_best_rated),
        cmocka_unit_test(a_changed_copy_leaves_the_ranker_as_it_was),
        cmocka_unit_test(the_personal_part_is_the_models_own_for_nearly_every_pair),
        cmocka_unit_test(a_shortlist_by_rating_is_short_and_has_the_best_of_a_full_scan),
        cmocka_unit_test(each_past_items_link_is_the_one_in_its_row),
        cmocka_unit_test(a_list_looks_at_few_of_the_items),
        cmocka_unit_test(the_terms_are_the_whole_score),
        cmocka_unit_test(a_badly_rated_item_does_not_attract_its_like),
        cmocka_unit_test(the_number_of_threads_changes_nothing),
        cmocka_unit_test(signals_that_were_cut_short_are_refused),
    };
    return cmocka_run_group_tests(tests, open_shop, close_shop);
}
