#include "support/support.h"

#include "text/download.h"
#include "text/encoder.h"
#include "text/wordpiece.h"

#include <math.h>

static json_t *reference_cases(void)
{
    json_t *cases = json_load_file(SOURCE_FOLDER "/tests/text/encoder_reference.json", 0, NULL);
    assert_true(json_array_size(cases) > 0);
    return cases;
}

static float *embed(const char *const *texts, size_t count, const char *threads, size_t *width)
{
    g_autoptr(fire_options) options = options_of("threads", threads, NULL);
    g_autoptr(Encoder) encoder = encoder_new(options);
    g_autoptr(fire_error) err = NULL;
    float *vectors = encoder_embed(encoder, texts, count, width, &err);
    assert_ok(err);
    return vectors;
}

static double cosine(const float *unit, const json_t *other)
{
    double product = 0, squares = 0;
    for (size_t d = 0; d < json_array_size(other); d++) {
        double value = json_number_value(json_array_get(other, d));
        product += unit[d] * value;
        squares += value * value;
    }
    return product / sqrt(squares);
}

TEST(tokens_are_those_of_hugging_face)
{
    g_autoptr(fire_error) err = NULL;
    g_autofree char *folder = download_encoder(NULL, &err);
    assert_ok(err);
    g_autoptr(WordPiece) tokenizer = wordpiece_load(folder, &err);
    g_autoptr(json_t) cases = reference_cases();

    for (size_t c = 0; c < json_array_size(cases); c++) {
        const json_t *one = json_array_get(cases, c), *wanted = json_object_get(one, "tokens");
        uint32_t tokens[256];
        size_t count = wordpiece_encode(tokenizer, json_text_at(one, "text"), tokens, 256);
        assert_int_equal(count, json_array_size(wanted));
        for (size_t t = 0; t < count; t++)
            assert_int_equal(tokens[t], json_integer_value(json_array_get(wanted, t)));
    }
}

TEST(vectors_agree_with_sentence_transformers)
{
    g_autoptr(json_t) cases = reference_cases();
    size_t count = json_array_size(cases), width = 0;
    g_autofree const char **texts = g_new(const char *, count);
    for (size_t c = 0; c < count; c++)
        texts[c] = json_text_at(json_array_get(cases, c), "text");

    g_autofree float *vectors = embed(texts, count, "2", &width);

    assert_int_equal(width, 384);
    for (size_t c = 0; c < count; c++) {
        const json_t *wanted = json_object_get(json_array_get(cases, c), "vector");
        assert_near(cosine(vectors + c * width, wanted), 1, 1e-4);
    }
}

TEST(a_vector_depends_on_neither_neighbours_nor_threads)
{
    enum { COUNT = 150 };
    const char *texts[COUNT];
    for (size_t t = 0; t < COUNT; t++)
        texts[t] = (const char *[]){"thin walls", "warm beer", "a very long wait"}[t % 3];

    size_t width = 0;
    g_autofree float *alone = embed(texts, 1, "1", &width);
    g_autofree float *crowd = embed(texts, COUNT, "3", &width);

    for (size_t t = 0; t < COUNT; t += 3)
        assert_memory_equal(alone, crowd + t * width, width * sizeof *alone);
}

TEST(remembered_vectors_are_the_computed_ones)
{
    const char *texts[] = {"thin walls", "warm beer", "thin walls"};
    size_t width = 0;
    g_autofree float *computed = embed(texts, 3, "1", &width);

    g_autoptr(Encoder) encoder = encoder_new(NULL);
    encoder_remember(encoder);
    g_free(encoder_embed(encoder, texts + 1, 1, &width, NULL));
    for (int pass = 0; pass < 2; pass++) {
        g_autofree float *recalled = encoder_embed(encoder, texts, 3, &width, NULL);
        assert_memory_equal(recalled, computed, 3 * width * sizeof *computed);
    }
}

static fire_error *failure_in(const char *folder)
{
    g_autoptr(fire_options) options = options_of("encoder", folder, NULL);
    g_autoptr(Encoder) encoder = encoder_new(options);
    fire_error *err = NULL;
    assert_null(encoder_embed(encoder, (const char *[]){"a"}, 1, &(size_t){0}, &err));
    return err;
}

TEST(a_folder_that_is_no_encoder_is_told_what_it_lacks)
{
    g_autofree char *folder = scratch_path("");
    g_autoptr(fire_error) empty = failure_in(folder);
    assert_failure(empty, FIRE_BAD_INPUT, "model.onnx");

    g_free(scratch_file("model.onnx", "not a model"));
    g_autoptr(fire_error) no_vocabulary = failure_in(folder);
    assert_failure(no_vocabulary, FIRE_BAD_INPUT, "WordPiece");

    g_free(scratch_file("vocab.txt", "[CLS]\n[SEP]\n[UNK]\n"));
    g_autoptr(fire_error) damaged = failure_in(folder);
    assert_failure(damaged, FIRE_BACKEND, "cannot load");
}

static char *fingerprint_of(const char *folder)
{
    g_autoptr(fire_options) options = folder ? options_of("encoder", folder, NULL) : NULL;
    g_autoptr(Encoder) encoder = encoder_new(options);
    g_autoptr(fire_error) err = NULL;
    char *fingerprint = encoder_fingerprint(encoder, &err);
    assert_ok(err);
    return fingerprint;
}

TEST(the_fingerprint_follows_the_contents_and_not_the_path)
{
    g_autofree char *cache = download_encoder(NULL, NULL);
    g_autofree char *by_default = fingerprint_of(NULL), *by_path = fingerprint_of(cache);
    assert_string_equal(by_default, by_path);

    g_autofree char *folder = scratch_path("");
    g_free(scratch_file("vocab.txt", "[CLS]\n[SEP]\n[UNK]\n"));
    g_free(scratch_file("model.onnx", "one network"));
    g_autofree char *before = fingerprint_of(folder);
    g_free(scratch_file("model.onnx", "another one"));
    g_autofree char *after = fingerprint_of(folder);
    assert_string_not_equal(before, after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_are_those_of_hugging_face),
        cmocka_unit_test(vectors_agree_with_sentence_transformers),
        cmocka_unit_test(a_vector_depends_on_neither_neighbours_nor_threads),
        cmocka_unit_test(remembered_vectors_are_the_computed_ones),
        cmocka_unit_test(a_folder_that_is_no_encoder_is_told_what_it_lacks),
        cmocka_unit_test(the_fingerprint_follows_the_contents_and_not_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
