/* The rating model's prediction for the item, in stars, less that for an average item. Most of it
 * is the same for everyone. What a person's own interests add is held within the most that the fit
 * saw, so that a list need not predict every item for them. */
#include "base/random.h"
#include "rank/signal.h"

enum { SAMPLED_PAIRS = 2000 };

/* Below this many stars, the model is taken to know nothing of people's interests. */
static const double NEGLIGIBLE = 1e-4;

static double personal_stars(const Model *model, const Profile *user, const Profile *item)
{
    Pair pairs[] = {{user, item}, {user, NULL}, {NULL, item}, {NULL, NULL}};
    Prediction of[G_N_ELEMENTS(pairs)];
    model_predict(model, pairs, G_N_ELEMENTS(pairs), of);
    return (of[0].stars - of[1].stars) - (of[2].stars - of[3].stars);
}

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err G_GNUC_UNUSED)
{
    const Choices *choices = input->choices;
    g_autoptr(GArray) people = choices_sample_people(choices, SAMPLED_PAIRS);
    Random random = {1};
    double most = 0;
    for (size_t p = 0; people->len && p < SAMPLED_PAIRS; p++) {
        const Profile *user =
            profiles_get(input->users, g_array_index(people, uint32_t, p % people->len));
        uint32_t item = choices->rows[random_below(&random, choices_count(choices))].item;
        most = fmax(most, fabs(personal_stars(input->model, user, input->items[item].profile)));
    }
    double limit = most < NEGLIGIBLE ? 0 : most;
    blocks_append(saved, &limit, sizeof limit);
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
    /* The last pair has an unknown item, which scores as the average one does. */
    g_autofree Pair *pairs = g_new0(Pair, count + 1);
    g_autofree Prediction *predictions = g_new(Prediction, count + 1);
    for (size_t i = 0; i < count; i++)
        pairs[i].item = items->profiles[first + i];
    model_predict(items->model, pairs, count + 1, predictions);
    for (size_t i = 0; i < count; i++)
        features[i][0] = (float)(predictions[i].stars - predictions[count].stars);
}

static double pair_bound(const void *state, const Person *person)
{
    return person->profile && person->profile->count ? *(const double *)state : 0;
}

static double score_pair(const void *state, const RankedItems *items, const Person *person,
                         uint32_t item)
{
    double limit = pair_bound(state, person);
    double stars = personal_stars(items->model, person->profile, items->profiles[item]);
    return CLAMP(stars, -limit, limit);
}

const Signal rating_signal = {
    .kind = TERM_RATING,
    .features = {{"stars", 1, .least = 0.2f, .absolute = true}},
    .fit = fit,
    .load = load,
    .score_items = score_items,
    .score_pair = score_pair,
    .pair_bound = pair_bound,
};
