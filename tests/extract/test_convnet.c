#include "support/support.h"

#include "base/random.h"
#include "base/resource.h"
#include "base/simd.h"
#include "extract/builtin/convnet.h"

#include <math.h>

enum { LONGEST = 40, VOCABULARY = 30522 };

static const Resource *weights(void)
{
    return resource_find("src/extract/builtin/model/tagger.bin");
}

static double dot(const int8_t *bytes, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < NET_WIDTH; i++)
        sum += bytes[i] * values[i];
    return sum;
}

static void convolve(const ConvNetFile *file, size_t l, double states[][NET_WIDTH], int count)
{
    double inputs[LONGEST][NET_WIDTH];
    memcpy(inputs, states, count * sizeof *inputs);
    for (int p = 0; p < count; p++)
        for (size_t o = 0; o < NET_WIDTH; o++) {
            double sum = 0;
            for (int t = 0; t < NET_TAPS; t++) {
                int seen = p + (t - 1) * (int)file->dilations[l];
                if (seen >= 0 && seen < count)
                    sum += dot(file->layers[l][o].weights[t], inputs[seen]);
            }
            states[p][o] += fmax(sum * file->layers[l][o].scale + file->layers[l][o].bias, 0);
        }
}

/* The network as it was trained, with no rounding of its states. */
static void score_exactly(const ConvNetFile *file, const uint32_t *pieces, int count,
                          double scores[][NET_SCORES])
{
    double states[LONGEST][NET_WIDTH];
    for (int p = 0; p < count; p++)
        for (size_t i = 0; i < NET_WIDTH; i++)
            states[p][i] = file->pieces[pieces[p]].vector[i] * file->pieces[pieces[p]].scale;
    for (size_t l = 0; l < NET_LAYERS; l++)
        convolve(file, l, states, count);
    for (int p = 0; p < count; p++)
        for (size_t o = 0; o < NET_SCORES; o++)
            scores[p][o] =
                dot(file->head[o].weights, states[p]) * file->head[o].scale + file->head[o].bias;
}

/* In every kernel, each piece's scores lie within 5% of the exact ones, by Euclidean length. */
static void assert_close_to_exact(const ConvNetFile *file, const uint32_t *pieces, int count)
{
    double wanted[LONGEST][NET_SCORES];
    score_exactly(file, pieces, count, wanted);
    for (Simd simd = 0; simd < SIMD_COUNT; simd++) {
        simd_limit(simd);
        ConvNet *net = convnet_new(file);
        float found[LONGEST][NET_SCORES];
        convnet_run(net, pieces, count, (PieceScores *)found);
        convnet_free(net);
        for (int p = 0; p < count; p++) {
            double error = 0, length = 0;
            for (size_t o = 0; o < NET_SCORES; o++) {
                error = hypot(error, found[p][o] - wanted[p][o]);
                length = hypot(length, wanted[p][o]);
            }
            assert_true(error <= 0.05 * length);
        }
    }
}

static void the_file_has_a_vector_for_each_piece(void **state G_GNUC_UNUSED)
{
    assert_int_equal(weights()->size, offsetof(ConvNetFile, pieces[VOCABULARY]));
}

static void a_line_of_any_length_is_scored_as_in_floats(void **state G_GNUC_UNUSED)
{
    Random random = {1};
    uint32_t pieces[LONGEST];
    for (int count = 1; count <= LONGEST; count += 1 + count / 4) {
        for (int p = 0; p < count; p++)
            pieces[p] = random_below(&random, VOCABULARY);
        assert_close_to_exact((const ConvNetFile *)weights()->text, pieces, count);
    }
}

/* A product is greatest when its two vectors point the same way. */
static void the_largest_sums_do_not_overflow(void **state G_GNUC_UNUSED)
{
    g_autofree ConvNetFile *file = g_malloc0(offsetof(ConvNetFile, pieces[2]));
    for (size_t o = 0; o < NET_SCORES; o++) {
        memset(file->head[o].weights, o % 2 ? 63 : -63, NET_WIDTH);
        file->head[o].scale = 1;
    }
    for (size_t p = 0; p < 2; p++) {
        memset(file->pieces[p].vector, p ? 127 : -127, NET_WIDTH);
        file->pieces[p].scale = 1;
    }
    assert_close_to_exact(file, (uint32_t[]){0, 1}, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_file_has_a_vector_for_each_piece),
        cmocka_unit_test(a_line_of_any_length_is_scored_as_in_floats),
        cmocka_unit_test(the_largest_sums_do_not_overflow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
