#include "rank/training.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "rank/blend.h"

enum { FEWEST_HELD_PEOPLE = 30, MOST_HELD_PEOPLE = 2000, CHOICES_IN_ALL_CUTS = 200 * 1000 };

static const double LATEST_SHARE = 0.1, WEIGHT_OF_LATEST = 0.5;

/* The data */

char *item_text(const Catalog *catalog, const char *id, const char *name)
{
    uint32_t listed = string_table_find(catalog->items, id);
    g_autofree char *text = listed == NO_STRING ? NULL : catalog_item_text(catalog, listed);
    return text && *text ? g_steal_pointer(&text) : g_strdup(name);
}

RankData *rank_data_new(RankSource source, fire_error **err)
{
    const Reviews *reviews = source.corpus.reviews;
    g_autoptr(RankData) data = g_new(RankData, 1);
    *data = (RankData){source, NULL, string_table_new(), g_ptr_array_new_with_free_func(g_free)};
    data->choices = choices_gather(reviews, source.events, data->items, err);
    if (!data->choices)
        return NULL;
    for (size_t i = 0; i < string_table_count(source.catalog->items); i++)
        string_table_add(data->items, string_table_text(source.catalog->items, i));
    for (size_t i = 0; i < string_table_count(data->items); i++) {
        const char *name = i < reviews->item_names->len ? reviews->item_names->pdata[i] : NULL;
        g_ptr_array_add(data->texts,
                        item_text(source.catalog, string_table_text(data->items, i), name));
    }
    return g_steal_pointer(&data);
}

void rank_data_free(RankData *data)
{
    if (!data)
        return;
    choices_free(data->choices);
    string_table_free(data->items);
    g_ptr_array_unref(data->texts);
    g_free(data);
}

/* The signals, from some of the rows */

void trained_ranker_free(TrainedRanker *trained)
{
    if (!trained)
        return;
    ranker_free(trained->ranker);
    choices_free(trained->known);
    for (Owner owner = 0; owner < OWNERS; owner++)
        profiles_free(trained->profiles[owner]);
    g_clear_pointer(&trained->traits, g_ptr_array_unref);
    g_free(trained);
}

/* Profiles and traits must not see a held-out review, so they get a copy of the reviews in which
 * only the selected rows are for training. */
static bool read_reviews(TrainedRanker *trained, const RankSource *source, RowSelection selection,
                         bool find_traits, fire_error **err)
{
    Reviews reviews = *source->corpus.reviews;
    g_autofree Review *rows = try_new(Review, reviews.count, err);
    if (!rows)
        return false;
    for (size_t r = 0; r < reviews.count; r++) {
        Choice choice = choice_of_review(&reviews.rows[r], 0);
        rows[r] = reviews.rows[r];
        rows[r].part = selection_has(selection, &choice) ? PART_TRAIN : PART_NONE;
    }
    reviews.rows = rows;

    Corpus corpus = {&reviews, source->corpus.mentions, source->corpus.residuals};
    for (Owner owner = 0; owner < OWNERS; owner++) {
        trained->profiles[owner] =
            profiles_without_fold(&corpus, owner, FOLDS, options_threads(source->options), err);
        if (!trained->profiles[owner])
            return false;
    }
    if (!find_traits)
        return true;
    g_autoptr(fire_options) quiet = options_copy(source->options); /* It is no stage of its own. */
    fire_options_set_progress(quiet, NULL, NULL);
    trained->traits = traits_find_all((TraitSource){source->usual, &reviews}, NULL, quiet, err);
    return trained->traits != NULL;
}

static bool describe_items(const RankData *data, const TrainedRanker *trained, TrainingPlan plan,
                           ItemFacts *facts, const Traits **traits, fire_error **err)
{
    size_t count = string_table_count(data->items);
    const GPtrArray *found = plan.traits ? plan.traits : trained->traits;
    g_autofree uint32_t *donors = try_new(uint32_t, count, err);
    if (!donors)
        return false;
    for (uint32_t i = 0; i < count; i++)
        donors[i] = i;
    if (plan.placebo)
        random_shuffle(&(Random){1}, donors, count);
    for (uint32_t i = 0; i < count; i++) {
        facts[i] =
            (ItemFacts){string_table_text(data->items, i), NULL, data->texts->pdata[donors[i]],
                        profiles_get(trained->profiles[OWNER_ITEM], i)};
        traits[i] = donors[i] < found->len ? found->pdata[donors[i]] : NULL;
    }
    return true;
}

static Ranker *load_chosen_items(GBytes *saved, const SignalInput *input, fire_error **err)
{
    g_autofree bool *chosen = try_new(bool, input->item_count, err);
    g_autofree ItemFacts *items = try_new(ItemFacts, input->item_count, err);
    if (!chosen || !items)
        return NULL;
    for (size_t c = 0; c < choices_count(input->choices); c++)
        chosen[input->choices->rows[c].item] = true;
    size_t count = 0;
    for (size_t i = 0; i < input->item_count; i++)
        if (chosen[i])
            items[count++] = input->items[i];
    return ranker_load(saved, input->model, items, count, err);
}

/* Its ranker has the usual weights. */
static TrainedRanker *train_signals(const RankData *data, TrainingPlan plan, RowSelection selection,
                                    fire_error **err)
{
    const RankSource *source = &data->source;
    size_t count = string_table_count(data->items);
    g_autoptr(TrainedRanker) trained = g_new0(TrainedRanker, 1);
    g_autofree ItemFacts *facts = try_new(ItemFacts, count, err);
    g_autofree const Traits **traits = try_new(const Traits *, count, err);
    trained->known = choices_select(data->choices, selection, err);
    if (!facts || !traits || !trained->known ||
        !read_reviews(trained, source, selection, !plan.traits, err) ||
        !describe_items(data, trained, plan, facts, traits, err))
        return NULL;

    SignalInput input = {
        trained->known, facts,        traits,         count, trained->profiles[OWNER_USER],
        source->model,  plan.encoder, source->options};
    g_autoptr(GBytes) saved = ranker_fit_signals(&input, plan.encoder != NULL, err);
    trained->ranker = saved ? load_chosen_items(saved, &input, err) : NULL;
    Blend blend;
    if (!trained->ranker || !blend_measure(trained->ranker, trained->known, &blend, err))
        return NULL;
    ranker_set_blend(trained->ranker, &blend);
    return g_steal_pointer(&trained);
}

/* The weights */

/* The rows that are `within` but not `known` are held out. */
typedef struct {
    RowSelection known, within;
    double weight; /* Of each person. */
    size_t most_people;
} Holdout;

static bool add_evidence(BlendEvidence *evidence, const RankData *data, TrainingPlan plan,
                         Holdout holdout, fire_error **err)
{
    g_autoptr(TrainedRanker) trained =
        train_signals(data, (TrainingPlan){.placebo = plan.placebo}, holdout.known, err);
    g_autoptr(Choices) held = trained
                                  ? choices_held_out(data->choices, holdout.within, trained->known,
                                                     string_table_count(data->items), err)
                                  : NULL;
    if (!held)
        return false;
    g_autoptr(GArray) people = choices_sample_people(held, holdout.most_people);
    HeldChoices choices = {trained->known, held, people, holdout.weight};
    return blend_evidence_add(evidence, trained->ranker, choices,
                              options_threads(data->source.options), err);
}

/* What follows one date can hang on a few new items, so a small set is cut at several. */
static bool add_latest(BlendEvidence *evidence, const RankData *data, TrainingPlan plan,
                       double weight, fire_error **err)
{
    static const double shares_before[] = {0.9, 0.8, 0.95, 0.85};
    size_t cuts = CLAMP(CHOICES_IN_ALL_CUTS / (choices_count(data->choices) + 1), 1,
                        G_N_ELEMENTS(shares_before));
    for (size_t c = 0; c < cuts; c++) {
        double share_by_end = shares_before[c] + LATEST_SHARE;
        int64_t start = choices_time_quantile(data->choices, ROWS_IN(plan.parts), shares_before[c]);
        int64_t end = share_by_end < 1
                          ? choices_time_quantile(data->choices, ROWS_IN(plan.parts), share_by_end)
                          : INT64_MAX;
        Holdout holdout = {{plan.parts, start},
                           {plan.parts, end},
                           weight / (double)cuts,
                           MOST_HELD_PEOPLE / MIN(cuts, 2)};
        if (start && !add_evidence(evidence, data, plan, holdout, err))
            return false;
    }
    return true;
}

/* The latest choices show what is chosen next, and random ones what suits a person at any time.
 * Weights that were fitted to either alone do badly at the other, so both count, unless the split
 * is by time. */
static bool gather_evidence(BlendEvidence *evidence, const RankData *data, TrainingPlan plan,
                            fire_error **err)
{
    bool by_time = options_is(data->source.options, OPT_SPLIT, "time");
    Holdout validation = {ROWS_IN(PART_BIT(PART_TRAIN)),
                          ROWS_IN(PART_BIT(PART_TRAIN) | PART_BIT(PART_VALIDATION)), 1,
                          MOST_HELD_PEOPLE};
    if (!add_latest(evidence, data, plan, by_time ? 1 : WEIGHT_OF_LATEST, err))
        return false;
    return (by_time && blend_evidence_people(evidence) >= FEWEST_HELD_PEOPLE) ||
           add_evidence(evidence, data, plan, validation, err);
}

TrainedRanker *ranker_train(const RankData *data, TrainingPlan plan, fire_error **err)
{
    if (!progress_report(data->source.options, "learning choices", 0, 0, err))
        return NULL;
    g_autoptr(BlendEvidence) evidence = blend_evidence_new();
    g_autoptr(TrainedRanker) trained = gather_evidence(evidence, data, plan, err)
                                           ? train_signals(data, plan, ROWS_IN(plan.parts), err)
                                           : NULL;
    if (!trained)
        return NULL;
    trained->held_people = blend_evidence_people(evidence);
    trained->weights_are_usual = trained->held_people < FEWEST_HELD_PEOPLE;
    if (!trained->weights_are_usual) {
        Blend blend = trained->ranker->blend;
        blend_fit(evidence, trained->ranker, options_threads(data->source.options), &blend);
        ranker_set_blend(trained->ranker, &blend);
    }
    return g_steal_pointer(&trained);
}
