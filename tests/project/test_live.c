/* The public calls, and what happens when they overlap. */
#include "support/support.h"

#include "api/result.h"
#include "data/planted.h"
#include "project/snapshot.h"
#include "project/view.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

enum { REVIEWS = 400, USERS = 50, ITEMS = 10 };

static char *reviews_file(const char *name, uint64_t seed)
{
    Plan plan = usual_plan;
    plan.reviews = REVIEWS;
    plan.users = USERS;
    plan.items = ITEMS;
    plan.seed = seed;
    g_autoptr(fire_error) err = NULL;
    g_autoptr(Planted) planted = planted_new(&plan, &err);
    char *path = scratch_path(name);
    planted_save(planted, path, &err);
    assert_ok(err);
    return path;
}

static void fit(const char *path, const char *file, const fire_options *options)
{
    g_autoptr(fire_error) err = NULL;
    fire_result_free(fire_fit(path, (const char *[]){file, NULL}, options, &err));
    assert_ok(err);
}

static GBytes *bytes_of(const char *path)
{
    char *bytes = NULL;
    size_t size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    return g_bytes_new_take(bytes, size);
}

static GBytes *fitted;

static int fit_once(void **state G_GNUC_UNUSED)
{
    g_autofree char *path = scratch_path("fitted.fire");
    g_autofree char *file = reviews_file("first.csv", 1);
    fit(path, file, NULL);
    fitted = bytes_of(path);
    return 0;
}

/* Renames a copy of the fitted project into place. */
static void write_copy(const char *path)
{
    assert_true(
        g_file_set_contents(path, g_bytes_get_data(fitted, NULL), g_bytes_get_size(fitted), NULL));
}

static fire_project *open_copy(const char *path)
{
    write_copy(path);
    fire_project *project = fire_open(path, NULL, NULL);
    assert_non_null(project);
    return project;
}

TEST(a_result_is_read_by_json_pointers)
{
    g_autoptr(fire_result) result = result_new(
        (Answer){json_loads("{\"a\": [{\"b/c\": \"text\", \"n\": 2.5}, true]}", 0, NULL)});

    assert_string_equal(fire_result_get_text(result, "/a/0/b~1c"), "text");
    assert_near(fire_result_get_number(result, "/a/0/n"), 2.5, 0);
    assert_near(fire_result_get_number(result, "/a/1"), 1, 0);
    assert_int_equal(fire_result_get_count(result, "/a"), 2);
    assert_int_equal(fire_result_get_count(result, ""), 0);
    assert_null(fire_result_get_text(result, "/a/2/b"));
    assert_null(fire_result_get_text(result, "a"));
    assert_true(isnan(fire_result_get_number(result, "/a/0")));
}

TEST(one_bad_review_adds_none)
{
    g_autofree char *path = scratch_path("bad.fire");
    g_autoptr(fire_project) project = open_copy(path);
    const fire_review bad[] = {{"u1", "h1", 7, "Fine."},
                               {"u1", "h1", NAN, "Fine."},
                               {"u1", "h1", 5, "\xff"},
                               {"u1", NULL, 5, "Fine."}};

    for (size_t b = 0; b < G_N_ELEMENTS(bad); b++) {
        g_autoptr(fire_error) err = NULL;
        assert_null(fire_add(project, (fire_review[]){{"new", "h1", 5, "Fine."}, bad[b]}, 2, &err));
        assert_failure(err, FIRE_BAD_INPUT, "review 2");
    }

    g_autoptr(fire_result) explanation = fire_explain(project, "new", "h1", NULL, NULL);
    assert_near(fire_result_get_number(explanation, "/known/user"), 0, 0);
}

/* Changes during a fit */

typedef struct {
    fire_project *project;
    GHashTable *stages;
} ChangeDuringFit;

static void assert_succeeds(fire_result *result)
{
    assert_non_null(result);
    fire_result_free(result);
}

/* At the start of each stage it erases a user, adds a review, and replaces one. */
static bool change_during_fit(void *data, const char *stage, size_t done G_GNUC_UNUSED,
                              size_t total G_GNUC_UNUSED, const char *note G_GNUC_UNUSED)
{
    ChangeDuringFit *change = data;
    if (!stage || !g_hash_table_add(change->stages, g_strdup(stage)))
        return true;

    unsigned turn = g_hash_table_size(change->stages);
    g_autofree char *erased = g_strdup_printf("secret-%u-", turn);
    g_autofree char *newcomer = g_strdup_printf("newcomer %u", turn);
    g_autofree char *regular = g_strdup_printf("u%u", turn);
    fire_review added[ITEMS + 1] = {{newcomer, "h1", 2, "The room was noisy."}};
    char items[ITEMS][8];
    for (int i = 0; i < ITEMS; i++) {
        g_snprintf(items[i], sizeof items[i], "h%d", i + 1);
        added[i + 1] = (fire_review){regular, items[i], 4, "A friendly staff."};
    }
    assert_succeeds(fire_erase(change->project, erased, NULL, NULL));
    assert_succeeds(fire_add(change->project, added, G_N_ELEMENTS(added), NULL));
    return true;
}

enum { SECRETS = 30 };

/* Each has one review in the project, and a second in the file that the refit reads. */
static char *plant_secrets(fire_project *project)
{
    g_autoptr(GString) rows = g_string_new(NULL);
    g_autofree char *file = reviews_file("second.csv", 2);
    g_autoptr(GBytes) bytes = bytes_of(file);
    g_string_append_len(rows, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    for (int s = 1; s <= SECRETS; s++) {
        g_autofree char *user = g_strdup_printf("secret-%d-", s);
        g_autofree char *text = g_strdup_printf("A very clean room. Yours %s", user);
        assert_succeeds(fire_add(project, &(fire_review){user, "h1", 5, text}, 1, NULL));
        g_string_append_printf(rows, "%s,h2,,5,%s\n", user, text);
    }
    return scratch_file("secrets.csv", rows->str);
}

static bool file_holds(const char *path, const char *suffix, const char *text)
{
    g_autofree char *name = g_strconcat(path, suffix, NULL);
    g_autoptr(GBytes) bytes = bytes_of(name);
    size_t size = g_bytes_get_size(bytes);
    return size && memmem(g_bytes_get_data(bytes, NULL), size, text, strlen(text));
}

static void assert_profiles_match_reviews(fire_project *project, const Corpus *corpus, Owner owner)
{
    g_autoptr(View) view = view_open(project, NULL);
    g_autoptr(Profiles) built = profiles_build(corpus, owner, ALL_ROWS, 1, NULL);
    g_autoptr(json_t) summary = view_summary(view, NULL);
    assert_near(json_number_at(summary, owner == OWNER_USER ? "users" : "items"), built->count, 0);
    for (uint32_t n = 0; n < built->count; n++) {
        g_autofree Profile *stored = NULL;
        view_profile(view, owner, string_table_text(owner_names(corpus->reviews, owner), n),
                     &stored, NULL, NULL);
        assert_non_null(stored);
        assert_int_equal(stored->reviews, built->of[n]->reviews);
        assert_int_equal(stored->count, built->of[n]->count);
        assert_near(stored->residual_sum, built->of[n]->residual_sum, 1e-6);
    }
}

static size_t reviews_by(fire_project *project, const char *format, unsigned number)
{
    g_autoptr(GString) user = g_string_new(format);
    g_autofree char *digits = g_strdup_printf("%u", number);
    g_string_replace(user, "#", digits, 1);
    g_autoptr(View) view = view_open(project, NULL);
    g_auto(GStrv) items = view_items_of(view, user->str, NULL);
    return g_strv_length(items);
}

TEST(what_is_added_or_erased_at_any_stage_of_a_fit_holds_afterwards)
{
    g_autofree char *path = scratch_path("meddled.fire");
    g_autoptr(fire_project) project = open_copy(path);
    g_autofree char *file = plant_secrets(project);
    g_autoptr(GHashTable) stages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(fire_options) options = fire_options_new();
    fire_options_set_progress(options, change_during_fit, &(ChangeDuringFit){project, stages});

    fit(path, file, options);

    unsigned turns = g_hash_table_size(stages);
    assert_uint_in_range(turns, 6, SECRETS - 1);
    for (unsigned turn = 1; turn <= turns + 1; turn++) {
        bool reached = turn <= turns;
        g_autofree char *secret = g_strdup_printf("secret-%u-", turn);
        assert_int_equal(file_holds(path, "", secret) || file_holds(path, "-wal", secret),
                         !reached);
        assert_int_equal(reviews_by(project, "secret-#-", turn), reached ? 0 : 2);
        assert_int_equal(reviews_by(project, "newcomer #", turn), reached);
        assert_true(!reached || reviews_by(project, "u#", turn) == ITEMS);
    }
    g_autoptr(Snapshot) snapshot = snapshot_load(project, NULL, NULL);
    assert_profiles_match_reviews(project, &snapshot->corpus, OWNER_USER);
    assert_profiles_match_reviews(project, &snapshot->corpus, OWNER_ITEM);
}

/* Readers */

static void add_by_guests(fire_project *project, const Reviews *texts, size_t first, size_t count,
                          size_t shift)
{
    g_autoptr(GPtrArray) users = g_ptr_array_new_with_free_func(g_free);
    g_autofree fire_review *added = g_new(fire_review, count);
    for (size_t r = 0; r < count; r++) {
        const Review *like = &texts->rows[first + r + shift];
        g_ptr_array_add(users, g_strdup_printf("guest %zu", first + r));
        added[r] = (fire_review){users->pdata[r], "h1", like->rating, like->text};
    }
    assert_succeeds(fire_add(project, added, count, NULL));
}

TEST(a_large_profile_that_changes_by_differences_equals_one_that_is_built_anew)
{
    g_autofree char *path = scratch_path("popular.fire");
    g_autoptr(fire_project) project = open_copy(path);
    g_autoptr(Snapshot) before = snapshot_load(project, NULL, NULL);
    add_by_guests(project, before->corpus.reviews, 0, 250, 0);
    for (size_t guest = 230; guest < 270; guest += 2) /* The first half replace their reviews. */
        add_by_guests(project, before->corpus.reviews, guest, 2, 100);

    g_autoptr(Snapshot) after = snapshot_load(project, NULL, NULL);
    g_autoptr(Profiles) items = profiles_build(&after->corpus, OWNER_ITEM, ALL_ROWS, 1, NULL);
    const Profile *built = items->of[string_table_find(after->corpus.reviews->items, "h1")];
    g_autoptr(View) view = view_open(project, NULL);
    g_autofree Profile *stored = NULL;
    view_profile(view, OWNER_ITEM, "h1", &stored, NULL, NULL);
    assert_memory_equal(stored, built, offsetof(Profile, residual_sum));
    assert_near(stored->residual_sum, built->residual_sum, 1e-6);
    for (size_t t = 0; t < built->count; t++) {
        assert_memory_equal(&stored->totals[t], &built->totals[t],
                            offsetof(AspectTotals, tone_sum));
        assert_near(stored->totals[t].tone_sum, built->totals[t].tone_sum, 1e-3);
        assert_near(stored->totals[t].rating_sum, built->totals[t].rating_sum, 1e-3);
        assert_near(stored->totals[t].tone_covariance, built->totals[t].tone_covariance, 1e-3);
    }
}

TEST(a_view_keeps_its_state_while_later_calls_see_the_refit)
{
    g_autofree char *path = scratch_path("viewed.fire");
    g_autoptr(fire_project) project = open_copy(path);
    g_autoptr(View) old = view_open(project, NULL);
    g_autoptr(fire_options) paper = options_of("method", "paper", "rounds", "3", NULL);

    assert_succeeds(fire_add(project, &(fire_review){NULL, "new", 5, "Fine."}, 1, NULL));
    fit(path, NULL, paper);

    g_autoptr(View) new = view_open(project, NULL);
    assert_false(model_capabilities(view_explainer(new)->model)->has_tones);
    assert_int_equal(view_items(new, NULL)->count, ITEMS + 1);
    assert_true(model_capabilities(view_explainer(old)->model)->has_tones);
    assert_int_equal(view_items(old, NULL)->count, ITEMS);
}

static size_t reviews_of_new_item(fire_project *project)
{
    g_autoptr(View) view = view_open(project, NULL);
    const ItemList *list = view_items(view, NULL);
    bool listed = g_str_equal(list->ids[list->count - 1], "new");
    return listed ? list->profiles[list->count - 1]->reviews : 0;
}

TEST(the_catalog_follows_each_addition_and_a_file_renamed_into_place)
{
    g_autofree char *path = scratch_path("deployed.fire");
    g_autoptr(fire_project) project = open_copy(path);

    for (size_t count = 1; count <= 3; count++) {
        assert_succeeds(fire_add(project, &(fire_review){NULL, "new", 5, "Fine."}, 1, NULL));
        assert_int_equal(reviews_of_new_item(project), count);
    }

    write_copy(path);
    assert_int_equal(reviews_of_new_item(project), 0);
    assert_succeeds(fire_add(project, &(fire_review){NULL, "new", 5, "Fine."}, 1, NULL));
    assert_int_equal(reviews_of_new_item(project), 1);
}

typedef struct {
    fire_project *project;
    atomic_bool stop;
    atomic_size_t answers, failures;
} SharedProject;

static void *keep_asking(void *data)
{
    SharedProject *shared = data;
    while (!shared->stop) {
        g_autoptr(fire_result) best = fire_recommend(shared->project, NULL, NULL, NULL, NULL);
        ++*(best ? &shared->answers : &shared->failures);
        g_usleep(1000);
    }
    return NULL;
}

TEST(no_question_fails_during_additions_erasures_and_a_refit)
{
    g_autofree char *path = scratch_path("busy.fire");
    g_autoptr(fire_project) project = open_copy(path);
    g_autoptr(fire_options) options = options_of("max-depth", "2", NULL);
    SharedProject shared = {project};
    pthread_t threads[4];
    for (size_t t = 0; t < G_N_ELEMENTS(threads); t++)
        pthread_create(&threads[t], NULL, keep_asking, &shared);

    fit(path, NULL, options);
    assert_succeeds(fire_add(project, &(fire_review){"u1", "h1", 1, "A dirty room."}, 1, NULL));
    assert_succeeds(fire_erase(project, NULL, "h2", NULL));

    shared.stop = true;
    for (size_t t = 0; t < G_N_ELEMENTS(threads); t++)
        pthread_join(threads[t], NULL);
    assert_int_equal(shared.failures, 0);
    assert_true(shared.answers > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_result_is_read_by_json_pointers),
        cmocka_unit_test(one_bad_review_adds_none),
        cmocka_unit_test(what_is_added_or_erased_at_any_stage_of_a_fit_holds_afterwards),
        cmocka_unit_test(a_large_profile_that_changes_by_differences_equals_one_that_is_built_anew),
        cmocka_unit_test(a_view_keeps_its_state_while_later_calls_see_the_refit),
        cmocka_unit_test(the_catalog_follows_each_addition_and_a_file_renamed_into_place),
        cmocka_unit_test(no_question_fails_during_additions_erasures_and_a_refit),
    };
    return cmocka_run_group_tests(tests, fit_once, NULL);
}
