#include "support/support.h"

#include "base/random.h"
#include "rank/cholesky.h"
#include "rank/logit.h"

extern const Signal together_signal;

enum { ITEMS = 12, PEOPLE = 3000, RIDGE = 200, WIDTH = 3, ALTERNATIVES = 8 };

/* Low numbers are popular, and each item draws the next. Adds the products to `gram`. */
static size_t draw_history(Random *random, Choice *history, float gram[ITEMS][ITEMS])
{
    size_t count = 0;
    for (uint32_t item = 0; item < ITEMS; item++) {
        bool follows = count && history[count - 1].item + 1 == item;
        if (random_uniform(random) < (follows ? 0.7 : 0.8 / (item + 1)))
            history[count++] = (Choice){0, item, PAST_BOUGHT};
    }
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < count; b++)
            gram[history[a].item][history[b].item]++;
    return count;
}

TEST(with_every_item_a_neighbour_the_regression_is_ease)
{
    static Choice rows[PEOPLE * ITEMS];
    static uint32_t first[PEOPLE + 1];
    float inverse[ITEMS][ITEMS] = {0};
    Random random = {1};
    for (size_t p = 0; p < PEOPLE; p++)
        first[p + 1] = first[p] + draw_history(&random, rows + first[p], inverse);
    for (size_t i = 0; i < ITEMS; i++)
        inverse[i][i] += RIDGE;
    assert_true(cholesky_invert((float *)inverse, ITEMS));

    g_autoptr(GByteArray) saved = g_byte_array_new();
    assert_true(together_signal.fit(
        &(SignalInput){&(Choices){rows, first, PEOPLE}, .item_count = ITEMS}, saved, NULL));
    BlockReader reader = {(char *)saved->data, (char *)saved->data + saved->len};
    g_autofree void *links = together_signal.load(&reader, &(RankedItems){ITEMS}, NULL, NULL);

    for (uint32_t past = 0; past < ITEMS; past++)
        for (uint32_t item = 0; item < ITEMS; item++) {
            const Cell *link =
                sparse_row_find(sparse_row(together_signal.links(links), past), item);
            if (item != past)
                assert_near(link[together_signal.features[0].value].value,
                            -inverse[past][item] / inverse[item][item], 1e-4);
        }
}

/* Puts first the one that wins under Gumbel noise, which is the logit's own model. */
static void draw_choice(Random *random, const float *truth, Alternative *alternatives)
{
    double most = -INFINITY;
    for (size_t a = 0; a < ALTERNATIVES; a++) {
        Alternative drawn = {.stands_for = 1};
        double utility = -log(-log(random_uniform(random)));
        for (size_t f = 0; f < WIDTH; f++)
            utility += truth[f] * (drawn.features[f] = (float)random_normal(random));
        alternatives[a] = utility > most ? alternatives[0] : drawn;
        alternatives[0] = utility > most ? drawn : alternatives[0];
        most = fmax(most, utility);
    }
}

TEST(the_logit_finds_planted_weights_and_holds_a_negative_one_at_its_floor)
{
    static Alternative alternatives[PEOPLE][ALTERNATIVES];
    static ChoiceSet sets[PEOPLE];
    const float truth[WIDTH] = {1.5f, 0.4f, -0.3f}, zeros[WIDTH] = {0};
    Random random = {1};
    for (size_t p = 0; p < PEOPLE; p++) {
        draw_choice(&random, truth, alternatives[p]);
        sets[p] = (ChoiceSet){alternatives[p], ALTERNATIVES, 1, 1};
    }

    float weights[WIDTH];
    logit_fit(&(LogitProblem){sets, PEOPLE, WIDTH, zeros, zeros}, 2, weights);

    assert_near(weights[0], 1.5, 0.12);
    assert_near(weights[1], 0.4, 0.08);
    assert_true(weights[2] == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_every_item_a_neighbour_the_regression_is_ease),
        cmocka_unit_test(the_logit_finds_planted_weights_and_holds_a_negative_one_at_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
