#include "support/support.h"

#include "base/simd.h"
#include "forest/samples.h"
#include "forest/shap.h"
#include "forest/xgboost.h"

#include <math.h>

/* These fill several vectors in every kernel, and part of another. */
enum { ROWS = 67 };

typedef struct {
    const Forest *forest;
    const uint32_t *player_of;
    size_t players;
} Game;

/* The tree's mean when only the coalition's splits follow the row. */
static double worth(const Game *game, const Node *nodes, const Node *node, const float *row,
                    unsigned coalition)
{
    if (!node->left)
        return node->value;
    float x = row[node->column];
    bool present = coalition >> game->player_of[node->column] & 1;
    double left = !present   ? left_share(nodes, node)
                  : isnan(x) ? node->missing_goes_left
                             : x < node->value;
    return (left > 0 ? left * worth(game, nodes, &nodes[node->left], row, coalition) : 0) +
           (left < 1 ? (1 - left) * worth(game, nodes, &nodes[node->left + 1], row, coalition) : 0);
}

/* Shapley's definition: a coalition's worth counts for each member, and against each other. */
static void enumerate(const Game *game, const Tree *tree, const float *row, double *values)
{
    const Node *nodes = game->forest->nodes + tree->first;
    int n = game->players;
    for (unsigned coalition = 0; coalition < 1U << n; coalition++) {
        double value = worth(game, nodes, nodes, row, coalition);
        int size = __builtin_popcount(coalition);
        for (int p = 0; p < n; p++)
            values[p] += coalition >> p & 1
                             ? value * tgamma(size) * tgamma(n - size + 1) / tgamma(n + 1)
                             : -value * tgamma(size + 1) * tgamma(n - size) / tgamma(n + 1);
        values[n] += coalition == 0 ? value : 0;
    }
}

static double *by_enumeration(const Game *game, const float *rows)
{
    const Forest *forest = game->forest;
    size_t length = game->players + 1;
    double *values = g_new0(double, (ROWS * forest->outputs * length));
    for (size_t r = 0; r < ROWS; r++) {
        double *own = values + r * forest->outputs * length;
        for (size_t o = 0; o < forest->outputs; o++)
            own[o * length + game->players] = forest->bases[o];
        for (const Tree *tree = forest->trees; tree < forest->trees + forest->tree_count; tree++)
            enumerate(game, tree, rows + r * forest->columns, own + tree->output * length);
    }
    return values;
}

/* In blocks and one by one, on every instruction set. */
static void assert_explains(const Game *game, const float *rows, const double *wanted)
{
    size_t columns = game->forest->columns, outputs = game->forest->outputs;
    size_t length = game->players + 1, count = ROWS * outputs * length;
    g_autofree double *together = g_new(double, count);
    g_autofree double *apart = g_new(double, count);
    for (Simd simd = 0; simd < SIMD_COUNT; simd++) {
        simd_limit(simd);
        g_autoptr(Shap) shap = shap_new(game->forest, game->player_of, game->players, NULL);
        shap_explain(shap, rows, ROWS, 1, together);
        for (size_t i = 0; i < ROWS * outputs; i++)
            shap_explain_output(shap, rows + i / outputs * columns, i % outputs,
                                apart + i * length);
        for (size_t i = 0; i < count; i++) {
            assert_near(together[i], wanted[i], 1e-5);
            assert_near(apart[i], wanted[i], 1e-5);
        }
    }
}

static void assert_equals_enumeration(const uint32_t *player_of, size_t columns, size_t players)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Random random = {seed};
        g_autoptr(Forest) forest = random_forest(&random, columns, 1 + seed % 3, 5, 2 + seed);
        g_autofree float *rows = random_rows(&random, ROWS, columns);
        Game game = {forest, player_of, players};
        g_autofree double *wanted = by_enumeration(&game, rows);
        assert_explains(&game, rows, wanted);
    }
}

TEST(values_equal_those_from_all_coalitions)
{
    assert_equals_enumeration((uint32_t[]){0, 1, 2, 3, 4, 5}, 6, 6);
}

TEST(values_of_groups_equal_those_from_all_coalitions)
{
    assert_equals_enumeration((uint32_t[]){3, 0, 0, 1, 3, 1, 3, 4, 0}, 9, 5);
}

TEST(values_on_deep_trees_equal_xgboosts)
{
    g_auto(Examples) examples = noisy_examples(1, 1500, 24, 3);
    Boosting boosting = plain_boosting(3, 3, 16);
    g_autoptr(GBytes) booster = booster_train(&examples, &(Examples){0}, &boosting, NULL, NULL);
    g_autoptr(Forest) forest = forest_from_booster(booster, NULL);
    assert_int_equal(forest->trees[0].depth, 16);

    examples.count = ROWS;
    g_autofree float *theirs = xgboost_answer(booster, &examples, XGBOOST_CONTRIBUTIONS);
    double wanted[ROWS * 3 * 25];
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        wanted[i] = theirs[i];
    assert_explains(&(Game){forest, NULL, 24}, examples.rows, wanted);
}

/* Each split of the chain keeps a share w, and only its last leaf is not 0. For a row that reaches
 * that leaf, the d players share 1 - w^d equally. Too few points would miss this. */
TEST(a_chain_of_any_depth_has_its_closed_form)
{
    enum { MOST = 64 };
    static const float rows[ROWS * MOST];
    for (size_t depth = 1; depth <= MOST; depth += depth < 20 ? 1 : 11) {
        Node nodes[2 * MOST + 1] = {0};
        for (size_t d = 0; d < depth; d++) {
            nodes[2 * d] = (Node){.left = 2 * d + 1, .column = d, .value = -1, .cover = 1};
            nodes[2 * d + 1].cover = 3;
        }
        nodes[2 * depth] = (Node){.value = 1, .cover = 1};
        g_autoptr(Forest) forest = forest_new(depth, 1, NULL);
        assert_true(forest_add_tree(forest, nodes, 2 * depth + 1, 0, NULL));

        double wanted[ROWS * (MOST + 1)], mean = pow(0.25, depth);
        for (size_t i = 0; i < ROWS * (depth + 1); i++)
            wanted[i] = i % (depth + 1) < depth ? (1 - mean) / depth : mean;
        assert_explains(&(Game){forest, NULL, depth}, rows, wanted);
    }
}

TEST(contributions_add_up_to_the_margin_on_any_number_of_threads)
{
    enum { COUNT = SHAP_BLOCK + 3, COLUMNS = 12, OUTPUTS = 2 };
    Random random = {1};
    g_autoptr(Forest) forest = random_forest(&random, COLUMNS, OUTPUTS, 150, 8);
    g_autofree float *rows = random_rows(&random, COUNT, COLUMNS);
    g_autoptr(Shap) shap = shap_new(forest, NULL, 0, NULL);
    double margins[COUNT * OUTPUTS], one[COUNT * OUTPUTS][COLUMNS + 1];
    double three[COUNT * OUTPUTS][COLUMNS + 1];
    forest_predict(forest, rows, COUNT, margins);
    shap_explain(shap, rows, COUNT, 1, (double *)one);
    shap_explain(shap, rows, COUNT, 3, (double *)three);

    assert_memory_equal(one, three, sizeof one);
    for (size_t i = 0; i < G_N_ELEMENTS(margins); i++) {
        double sum = 0;
        for (size_t c = 0; c <= COLUMNS; c++)
            sum += one[i][c];
        assert_near(sum, margins[i], 1e-5);
    }
}

/* With so many columns few players are repeated, so subtrees of every degree and shape occur. */
TEST(on_a_wide_model_a_block_gives_what_single_rows_do)
{
    enum { COLUMNS = 3000 };
    Random random = {1};
    g_autoptr(Forest) forest = random_forest(&random, COLUMNS, 1, 40, 11);
    g_autofree float *rows = random_rows(&random, ROWS, COLUMNS);
    g_autoptr(Shap) shap = shap_new(forest, NULL, 0, NULL);
    g_autofree double *wanted = g_new(double, (ROWS * (COLUMNS + 1)));
    for (size_t r = 0; r < ROWS; r++)
        shap_explain_output(shap, rows + r * COLUMNS, 0, wanted + r * (COLUMNS + 1));
    assert_explains(&(Game){forest, NULL, COLUMNS}, rows, wanted);
}

TEST(without_a_split_all_is_bias)
{
    g_autoptr(Forest) forest = forest_new(2, 2, NULL);
    forest->bases[0] = 3;
    assert_true(forest_add_tree(forest, &(Node){.value = 4}, 1, 1, NULL));
    g_autoptr(Shap) shap = shap_new(forest, NULL, 0, NULL);
    double found[6];
    shap_explain(shap, (float[]){1, 2}, 1, 1, found);
    assert_memory_equal(found, ((double[]){0, 0, 3, 0, 0, 4}), sizeof found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_equal_those_from_all_coalitions),
        cmocka_unit_test(values_of_groups_equal_those_from_all_coalitions),
        cmocka_unit_test(values_on_deep_trees_equal_xgboosts),
        cmocka_unit_test(a_chain_of_any_depth_has_its_closed_form),
        cmocka_unit_test(contributions_add_up_to_the_margin_on_any_number_of_threads),
        cmocka_unit_test(on_a_wide_model_a_block_gives_what_single_rows_do),
        cmocka_unit_test(without_a_split_all_is_bias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
