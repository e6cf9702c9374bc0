/* The rating model's prediction for the item, in stars, less that for an average item. Most of it
 * is the same for everyone. What a person's own interests add is a product with the item's tones,
 * and a little more from the trees. That little is held within the most that the fit saw, so that a
 * list need run the trees only for the few items that could enter it. */
#include "base/random.h"
#include "rank/signal.h"
#include "rank/top_items.h"

enum { SAMPLED_PAIRS = 2000, REMEMBERED_SCORES = 64 };

typedef struct {
    PairScorer scorer;
    const RankedItems *items;
    const Profile *user;
    double average; /* Their stars for an average item. */
    /* A listed item is scored again for its terms. These have 1 more than its number. */
    ScoredItem remembered[REMEMBERED_SCORES];
    float worth[]; /* Of each tone. */
} RatingScorer;

static double stars_of(const Model *model, const Profile *user, const Profile *item)
{
    Prediction prediction;
    model_predict(model, &(Pair){user, item}, 1, &prediction);
    return prediction.stars;
}

static double stars_from_trees(const Model *model, const Profile *user, const Profile *item)
{
    double stars = (stars_of(model, user, item) - stars_of(model, user, NULL)) -
                   (stars_of(model, NULL, item) - stars_of(model, NULL, NULL));
    g_autofree float *worth = g_new(float, model_aspects(model));
    model_interest_worth(model, user, worth);
    for (size_t a = 0; a < model_aspects(model); a++)
        stars -= worth[a] * model_tone(model, item, a);
    return stars;
}

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err G_GNUC_UNUSED)
{
    const Choices *choices = input->choices;
    g_autoptr(GArray) people = choices_sample_people(choices, SAMPLED_PAIRS);
    Random random = {1};
    double most = 0;
    for (size_t p = 0; model_has_interests(input->model) && people->len && p < SAMPLED_PAIRS; p++) {
        const Profile *user =
            profiles_get(input->users, g_array_index(people, uint32_t, p % people->len));
        uint32_t item = choices->rows[random_below(&random, choices_count(choices))].item;
        most = fmax(most, fabs(stars_from_trees(input->model, user, input->items[item].profile)));
    }
    blocks_append(saved, &most, sizeof most);
    return true;
}

static void *load(BlockReader *saved, const RankedItems *items G_GNUC_UNUSED,
                  const char *const *new_texts G_GNUC_UNUSED, fire_error **err)
{
    return (void *)blocks_expect(saved, sizeof(double), 1, err);
}

static void score_items(const void *state G_GNUC_UNUSED, const RankedItems *items, size_t first,
                        size_t count, float features[][SIGNAL_FEATURES])
{
    for (size_t i = 0; i < count; i++)
        features[i][0] = (float)items->ratings.stars[first + i];
}

static double estimate_pair(const PairScorer *scorer, uint32_t item)
{
    const RatingScorer *own = (const RatingScorer *)scorer;
    return item_ratings_product(&own->items->ratings, item, own->worth);
}

static double score_pair(PairScorer *scorer, uint32_t item)
{
    RatingScorer *own = (RatingScorer *)scorer;
    ScoredItem *known = &own->remembered[item % REMEMBERED_SCORES];
    if (known->item == item + 1)
        return known->score;
    const RankedItems *items = own->items;
    double stars = stars_of(items->model, own->user, items->profiles[item]) - own->average -
                   items->ratings.stars[item];
    double estimate = estimate_pair(scorer, item), margin = scorer->bound.margin;
    *known = (ScoredItem){CLAMP(stars, estimate - margin, estimate + margin), item + 1};
    return known->score;
}

/* The bound on the product is Cauchy and Schwarz's. */
static PairScorer *pair_scorer(const void *state, const RankedItems *items, const Person *person)
{
    size_t width = items->ratings.width;
    if (!model_has_interests(items->model) || !person->profile || !person->profile->count)
        return NULL;
    RatingScorer *own = g_malloc0(sizeof *own + width * sizeof(float));
    *own = (RatingScorer){{estimate_pair, score_pair, {.margin = *(const double *)state}},
                          items,
                          person->profile,
                          stars_of(items->model, person->profile, NULL)};
    model_interest_worth(items->model, person->profile, own->worth);
    double squares = 0;
    for (size_t a = 0; a < width; a++)
        squares += own->worth[a] * own->worth[a];
    own->scorer.bound.per_length = sqrt(squares);
    return &own->scorer;
}

const Signal rating_signal = {
    .kind = TERM_RATING,
    .features = {{"stars", 1, .least = 0.2f, .absolute = true}},
    .fit = fit,
    .load = load,
    .score_items = score_items,
    .pair_scorer = pair_scorer,
};
