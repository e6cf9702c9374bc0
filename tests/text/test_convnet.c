#include "support/support.h"

#include "base/random.h"
#include "base/resource.h"
#include "base/simd.h"
#include "text/convnet/convnet.h"

#include <math.h>

enum { LONGEST = 40, VOCABULARY = 30522 };

static const struct {
    const char *path;
    size_t layers, scores;
    double tolerance; /* Fewer scores make a shorter vector, and so a larger relative error. */
} NETWORKS[] = {{"src/extract/builtin/model/tagger.bin", 6, 51, 0.05},
                {"src/aspects/excerpts/model/grader.bin", 5, 12, 0.07}};

static ConvNetWeights weights_of(size_t n)
{
    return convnet_weights(resource_text(NETWORKS[n].path), NETWORKS[n].layers, NETWORKS[n].scores);
}

static double dot(const int8_t *bytes, const double *values)
{
    double sum = 0;
    for (size_t i = 0; i < NET_WIDTH; i++)
        sum += bytes[i] * values[i];
    return sum;
}

static void convolve(const ConvNetWeights *file, size_t l, double states[][NET_WIDTH], int count)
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
static void score_exactly(const ConvNetWeights *file, const uint32_t *pieces, int count,
                          double scores[][NET_WIDTH])
{
    double states[LONGEST][NET_WIDTH];
    for (int p = 0; p < count; p++)
        for (size_t i = 0; i < NET_WIDTH; i++)
            states[p][i] = file->pieces[pieces[p]].vector[i] * file->pieces[pieces[p]].scale;
    for (size_t l = 0; l < file->layer_count; l++)
        convolve(file, l, states, count);
    for (int p = 0; p < count; p++)
        for (size_t o = 0; o < file->score_count; o++)
            scores[p][o] =
                dot(file->head[o].weights, states[p]) * file->head[o].scale + file->head[o].bias;
}

/* In every kernel, each piece's scores lie within that share of the exact ones, by Euclidean
 * length. */
static void assert_close_to_exact(const ConvNetWeights *file, const uint32_t *pieces, int count,
                                  double tolerance)
{
    double wanted[LONGEST][NET_WIDTH];
    score_exactly(file, pieces, count, wanted);
    for (Simd simd = 0; simd < SIMD_COUNT; simd++) {
        simd_limit(simd);
        ConvNet *net = convnet_new(*file);
        float found[LONGEST * NET_WIDTH];
        convnet_run(net, pieces, count, found);
        convnet_free(net);
        for (int p = 0; p < count; p++) {
            double error = 0, length = 0;
            for (size_t o = 0; o < file->score_count; o++) {
                error = hypot(error, found[p * file->score_count + o] - wanted[p][o]);
                length = hypot(length, wanted[p][o]);
            }
            assert_true(error <= tolerance * length);
        }
    }
}

static void the_file_has_a_vector_for_each_piece(void **state G_GNUC_UNUSED)
{
    for (size_t n = 0; n < G_N_ELEMENTS(NETWORKS); n++) {
        const Resource *file = resource_find(NETWORKS[n].path);
        assert_ptr_equal(weights_of(n).pieces + VOCABULARY, file->text + file->size);
    }
}

static void a_line_of_any_length_is_scored_as_in_floats(void **state G_GNUC_UNUSED)
{
    Random random = {1};
    uint32_t pieces[LONGEST];
    for (int count = 1; count <= LONGEST; count += 1 + count / 4) {
        for (int p = 0; p < count; p++)
            pieces[p] = random_below(&random, VOCABULARY);
        for (size_t n = 0; n < G_N_ELEMENTS(NETWORKS); n++) {
            ConvNetWeights weights = weights_of(n);
            assert_close_to_exact(&weights, pieces, count, NETWORKS[n].tolerance);
        }
    }
}

/* A product is greatest when its two vectors point the same way. */
static void the_largest_sums_do_not_overflow(void **state G_GNUC_UNUSED)
{
    HeadRow head[NET_WIDTH / 2];
    for (size_t o = 0; o < G_N_ELEMENTS(head); o++) {
        head[o] = (HeadRow){.scale = 1};
        memset(head[o].weights, o % 2 ? 63 : -63, NET_WIDTH);
    }
    PieceVector vectors[2] = {{.scale = 1}, {.scale = 1}};
    for (size_t p = 0; p < 2; p++)
        memset(vectors[p].vector, p ? 127 : -127, NET_WIDTH);
    ConvNetWeights weights = {.score_count = G_N_ELEMENTS(head), .head = head, .pieces = vectors};
    assert_close_to_exact(&weights, (uint32_t[]){0, 1}, 2, 0.05);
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
