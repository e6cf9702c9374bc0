#include "evaluate/measures/pair_order.h"

#include "base/memory.h"
#include "evaluate/report/report.h"

enum { MOST_RIVALS = 200 };

typedef enum { BY_FIRE, BY_POPULARITY, BY_FACTORS, PAIR_SYSTEMS } PairSystem;

static const char *const system_names[PAIR_SYSTEMS] = {"fire", "popular", "mf"};

static double baseline_score(const EvalData *data, const Factors *factors, PairSystem system,
                             uint32_t user, uint32_t item)
{
    size_t reviews = 0;
    rows_of(&data->training[OWNER_ITEM], item, &reviews);
    return system == BY_POPULARITY ? (double)reviews : factors_rate(factors, user, item);
}

typedef struct {
    uint32_t user;
    float rating;
    double scores[PAIR_SYSTEMS];
} Rated;

static int by_user(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    uint32_t x = ((const Rated *)a)->user, y = ((const Rated *)b)->user;
    return (x > y) - (x < y);
}

/* A tie is half right. A row meets few rivals, so that the cost stays linear. */
static double share_in_order(const Rated *rows, size_t count, PairSystem system)
{
    double right = 0, pairs = 0;
    for (size_t a = 0; a < count && rows[a].user != NO_STRING; a++)
        for (size_t b = a + 1; b < MIN(count, a + MOST_RIVALS) && rows[b].user == rows[a].user;
             b++) {
            double truth = rows[a].rating - rows[b].rating;
            double agreement = truth * (rows[a].scores[system] - rows[b].scores[system]);
            if (truth != 0) {
                right += (agreement > 0) + 0.5 * (agreement == 0);
                pairs++;
            }
        }
    return right / pairs;
}

bool pair_order_measure(json_t *report, const EvalData *data, const Factors *factors,
                        const Prediction *ours, fire_error **err)
{
    g_autofree Rated *rows = try_new(Rated, data->test_count, err);
    if (!rows)
        return false;
    for (size_t t = 0; t < data->test_count; t++) {
        const Review *review = eval_data_test(data, t);
        rows[t] = (Rated){review->user, review->rating, {[BY_FIRE] = ours[t].stars}};
        for (PairSystem system = BY_POPULARITY; system < PAIR_SYSTEMS; system++)
            rows[t].scores[system] =
                baseline_score(data, factors, system, review->user, review->item);
    }
    g_sort_array(rows, data->test_count, sizeof *rows, by_user, NULL);
    for (PairSystem system = 0; system < PAIR_SYSTEMS; system++)
        report_set(report, system_names[system], "pair_order",
                   share_in_order(rows, data->test_count, system));
    return true;
}
