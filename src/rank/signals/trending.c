/* How much the item has been chosen lately. News fades in days and hotels in years, so there is a
 * count for each of several half-lives, and the weights choose among them. A young item has had no
 * time to gather choices, so the share of its own that are recent is a feature too. All are
 * logarithms. */
#include "base/memory.h"
#include "rank/signal.h"

enum { HALF_LIVES = 5, SHARES = 3 }; /* The longest half-lives have shares. */
static const float half_life_days[HALF_LIVES] = {2, 7, 30, 120, 480};

/* The present is a little before the latest date, which may be a misprint. */
static const double SHARE_BEFORE_NOW = 0.999;

typedef struct {
    float recent[HALF_LIVES], all;
} Trend;

static void add_choice(Trend *trend, const Choice *choice, int64_t now)
{
    float days = (float)MAX(0, now - choice->time) / DAY;
    for (size_t h = 0; choice->time && h < HALF_LIVES; h++)
        trend->recent[h] += choice_strength(choice) * exp2f(-days / half_life_days[h]);
    trend->all += choice_strength(choice);
}

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    g_autofree Trend *trends = try_new(Trend, input->item_count, err);
    if (!trends)
        return false;
    const Choices *choices = input->choices;
    int64_t now = choices_time_quantile(choices, ROWS_IN(~0u), SHARE_BEFORE_NOW);
    for (size_t c = 0; now && c < choices_count(choices); c++)
        add_choice(&trends[choices->rows[c].item], &choices->rows[c], now);
    blocks_append(saved, trends, input->item_count * sizeof *trends);
    return true;
}

static void *load(BlockReader *saved, const RankedItems *items,
                  const char *const *new_texts G_GNUC_UNUSED, fire_error **err)
{
    return (void *)blocks_expect(saved, sizeof(Trend), items->fitted, err);
}

static void score_items(const void *state, const RankedItems *items, size_t first, size_t count,
                        float features[][SIGNAL_FEATURES])
{
    for (size_t i = 0; i < count; i++) {
        Trend trend = first + i < items->fitted ? ((const Trend *)state)[first + i] : (Trend){0};
        for (size_t h = 0; h < HALF_LIVES; h++)
            features[i][h] = log1pf(trend.recent[h]);
        for (size_t s = 0; s < SHARES; s++)
            features[i][HALF_LIVES + s] = features[i][HALF_LIVES - SHARES + s] - log1pf(trend.all);
    }
}

const Signal trending_signal = {
    .kind = TERM_TRENDING,
    .features = {{"2 days"},
                 {"7 days", 0.1f},
                 {"30 days", 0.1f},
                 {"120 days", 0.1f},
                 {"480 days", 0.1f},
                 {"share of 30 days"},
                 {"share of 120 days"},
                 {"share of 480 days"}},
    .fit = fit,
    .load = load,
    .score_items = score_items,
};
