#include "support/support.h"

#include "text/download.h"
#include "text/pooling.h"
#include "text/transformer.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* A new model folder that holds one file, for g_free. */
static char *folder_with(const char *name, const char *text)
{
    static int folders;
    g_autofree char *own = g_strdup_printf("model%d", folders++);
    char *folder = scratch_path(own);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(parent, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return folder;
}

static Pooling pooling_of(const char *config)
{
    g_autofree char *folder = folder_with("1_Pooling/config.json", config);
    g_autoptr(fire_error) err = NULL;
    Pooling pooling;
    pooling_read(folder, &pooling, &err);
    assert_ok(err);
    return pooling;
}

TEST(the_mode_is_read_from_a_flag_or_a_name)
{
    assert_int_equal(pooling_of("{\"pooling_mode_cls_token\": true, \"include_prompt\": true,"
                                " \"pooling_mode_mean_tokens\": false}"),
                     POOLING_CLS);
    assert_int_equal(pooling_of("{\"pooling_mode\": \"max\"}"), POOLING_MAX);
    assert_int_equal(pooling_of("{\"pooling_mode_mean_sqrt_len_tokens\": true}"), POOLING_MEAN);
}

TEST(what_cannot_be_honoured_is_refused_by_name)
{
    static const char *const cases[][3] = {
        {"1_Pooling/config.json", "{\"pooling_mode_lasttoken\": true}", "pooling_mode_lasttoken"},
        {"1_Pooling/config.json", "{\"pooling_mode\": [\"cls\", \"max\"]}", "[\"cls\", \"max\"]"},
        {"1_Pooling/config.json",
         "{\"pooling_mode_cls_token\": true, \"pooling_mode_max_tokens\": true}",
         "pooling_mode_cls_token and pooling_mode_max_tokens"},
        {"1_Pooling/config.json", "{\"pooling_mode", "is not JSON"},
        {"modules.json", "[{\"type\": \"sentence_transformers.models.Dense\"}]", "models.Dense"},
        {"2_Dense/config.json", "{}", "2_Dense"},
    };
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autofree char *folder = folder_with(cases[c][0], cases[c][1]);
        g_autoptr(fire_error) err = NULL;
        assert_false(pooling_read(folder, &(Pooling){0}, &err));
        assert_failure(err, FIRE_BAD_INPUT, cases[c][2]);
    }
}

TEST(each_pooling_follows_its_definition)
{
    const float tokens[] = {1, -4, 3, -2};
    const float wanted[][2] = {
        [POOLING_MEAN] = {2, -3}, [POOLING_CLS] = {1, -4}, [POOLING_MAX] = {3, -2}};
    for (Pooling pooling = POOLING_MEAN; pooling <= POOLING_MAX; pooling++) {
        float vector[2];
        pooling_apply(pooling, tokens, 2, 2, vector);
        assert_memory_equal(vector, wanted[pooling], sizeof vector);
    }
}

static float *run_default_network(const char *config)
{
    g_autofree char *cache = download_encoder(NULL, NULL);
    g_autofree char *folder = folder_with("1_Pooling/config.json", config);
    for (const char **file = (const char *[]){"vocab.txt", "model.onnx", NULL}; *file; file++) {
        g_autofree char *from = g_build_filename(cache, *file, NULL);
        g_autofree char *to = g_build_filename(folder, *file, NULL);
        assert_int_equal(symlink(from, to), 0);
    }
    g_autoptr(Transformer) transformer = transformer_load(folder, NULL);
    assert_non_null(transformer);
    return transformer_run(transformer, (const char *[]){"thin walls"}, 1, "", NULL, NULL);
}

TEST(a_model_is_pooled_as_its_folder_says)
{
    g_autofree float *first = run_default_network("{\"pooling_mode\": \"cls\"}");
    g_autofree float *largest = run_default_network("{\"pooling_mode\": \"max\"}");
    size_t above = 0;
    for (size_t d = 0; d < 384; d++) {
        assert_true(largest[d] >= first[d]);
        above += largest[d] > first[d];
    }
    assert_uint_in_range(above, 100, 383);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mode_is_read_from_a_flag_or_a_name),
        cmocka_unit_test(what_cannot_be_honoured_is_refused_by_name),
        cmocka_unit_test(each_pooling_follows_its_definition),
        cmocka_unit_test(a_model_is_pooled_as_its_folder_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
