#include "fit/publish.h"

#include "aspects/corrections.h"
#include "base/memory.h"
#include "base/progress.h"
#include "edit/additions.h"
#include "edit/erase_phrases.h"
#include "edit/follow_traits.h"
#include "fit/draft.h"
#include "fit/publish_events.h"
#include "fit/summary.h"
#include "insights/change_search.h"
#include "store/corrections.h"
#include "store/erasure.h"
#include "store/events.h"
#include "store/generations.h"
#include "store/item_changes.h"
#include "store/reviews.h"
#include "store/traits.h"

/* The batches */

static bool start(Draft *draft, fire_error **err)
{
    g_autoptr(Transaction) transaction = store_write(draft->ref.store, &draft->head, err);
    return transaction && store_start_generation(draft->ref.store, &draft->ref.generation, err) &&
           transaction_commit(transaction, err);
}

static bool put_review(Draft *draft, void *corpus, size_t row, fire_error **err)
{
    const Fit *fit = draft->fit;
    bool is_new = fit->reviews->rows[row].id > fit->start.last_review, erased = false;
    if (is_new && draft_saw_erasure(draft) &&
        !store_is_erased(fit->store, fit->reviews, row, &erased, err))
        return false;
    if (is_new && !erased && !store_put_review(fit->store, fit->reviews, row, err))
        return false;
    if (!is_new && !store_put_review_details(fit->store, &fit->reviews->rows[row], err))
        return false;
    return store_put_findings(fit->store, draft->ref.generation, corpus, row, err);
}

typedef struct {
    Owner owner;
    const Profiles *profiles;
    const uint32_t *order;
} ProfileWriter;

static bool put_profile(Draft *draft, void *context, size_t place, fire_error **err)
{
    const ProfileWriter *writer = context;
    const Reviews *reviews = draft->fit->reviews;
    uint32_t number = writer->order[place];
    const Profile *profile = profiles_get(writer->profiles, number);
    const char *name = writer->owner == OWNER_ITEM ? reviews->item_names->pdata[number] : NULL;
    return !profile ||
           store_put_profile(draft->ref, writer->owner,
                             string_table_text(owner_names(reviews, writer->owner), number), name,
                             profile, err);
}

static int compare_ids(const void *a, const void *b, void *ids)
{
    return strcmp(string_table_text(ids, *(const uint32_t *)a),
                  string_table_text(ids, *(const uint32_t *)b));
}

/* In the order of their ids, so that a batch touches few pages of the index. */
static Profiles *put_profiles(Draft *draft, Owner owner, const char *stage, fire_error **err)
{
    const StringTable *ids = owner_names(draft->fit->reviews, owner);
    size_t count = string_table_count(ids);
    if (!progress_report(draft->fit->options, stage, 0, count, err))
        return NULL;
    Corpus corpus = fit_corpus(draft->fit);
    g_autoptr(Profiles) profiles =
        profiles_build(&corpus, owner, ALL_ROWS, options_threads(draft->fit->options), err);
    g_autofree uint32_t *order = profiles ? try_new(uint32_t, count, err) : NULL;
    if (!order)
        return NULL;

    for (size_t n = 0; n < count; n++)
        order[n] = n;
    g_sort_array(order, count, sizeof *order, compare_ids, (void *)ids);
    ProfileWriter writer = {owner, profiles, order};
    return draft_put_in_batches(draft, stage, count, put_profile, &writer, err)
               ? g_steal_pointer(&profiles)
               : NULL;
}

/* After an erasure, those in memory could quote what was erased. */
static bool put_traits(Draft *draft, void *context G_GNUC_UNUSED, size_t item, fire_error **err)
{
    const Fit *fit = draft->fit;
    const char *id = string_table_text(fit->reviews->items, item);
    return !draft_saw_erasure(draft)
               ? store_put_traits(draft->ref, id, fit->traits->pdata[item], err)
               : store_refresh_traits(draft->ref, fit->keyphrase_counts, id, err);
}

static bool put_changes(Draft *draft, void *changes, size_t item, fire_error **err)
{
    const Fit *fit = draft->fit;
    const char *id = string_table_text(fit->reviews->items, item);
    return !draft_saw_erasure(draft)
               ? store_put_changes(draft->ref, id, g_ptr_array_index((GPtrArray *)changes, item),
                                   err)
               : store_refresh_changes(draft->ref, fit->aspects, fit->keyphrase_counts, id, err);
}

static bool find_and_put_changes(Draft *draft, fire_error **err)
{
    const Fit *fit = draft->fit;
    TopicSource source = {fit->reviews, fit->mentions, fit->aspects, fit->keyphrase_counts,
                          .threads = options_threads(fit->options)};
    g_autoptr(GPtrArray) changes = item_changes_find_all(&source, fit->options, err);
    return changes &&
           draft_put_in_batches(draft, "saving changes", changes->len, put_changes, changes, err);
}

/* The last transaction */

static json_t *manifest_of(const Fit *fit, json_t *summary)
{
    g_autofree char *encoder = encoder_fingerprint(fit->encoder, NULL);
    return json_pack(
        "{ss ss* so ss? ss sI sO sb sO}", "version", fire_version(), "encoder", encoder, "options",
        options_remembered(fit->options), "llm", options_text(fit->options, OPT_LLM), "extractor",
        extractor_chosen(fit->options)->name, "mentions_key", (json_int_t)fit->keys[STAGE_MENTIONS],
        "clusters", fit->clusters, "traits", true, "summary", summary);
}

/* The aspects have been merged and named since their checkpoint. */
static bool put_learned(const Draft *draft, fire_error **err)
{
    Fit *fit = draft->fit;
    g_autoptr(json_t) aspects = aspects_to_json(fit->aspects);
    g_bytes_unref(fit->artifacts[ARTIFACT_ASPECTS]);
    fit->artifacts[ARTIFACT_ASPECTS] = json_to_bytes(aspects);

    for (Artifact a = 0; a < ARTIFACTS; a++)
        if (!artifact_specs[a].checkpoint_only &&
            !store_put_learned(fit->store, draft->ref.generation, artifact_specs[a].name,
                               fit->artifacts[a], err))
            return false;
    return true;
}

/* Reads them again, since some may have been made during the fit. */
static bool carry_corrections(Draft *draft, fire_error **err)
{
    Fit *fit = draft->fit;
    g_autoptr(json_t) corrections = store_corrections(fit->store, err);
    if (!corrections)
        return false;
    corrections_place_all(corrections, fit->corrections, draft->ref.generation, fit->aspects,
                          fit->reviews, fit->mentions);
    corrections_apply(corrections, draft->ref.generation, fit->aspects);
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        json_t *correction = json_array_get(corrections, c);
        if (!correction_is_applied(correction))
            progress_warn(fit->options, "correction %.0f, of \"%s\", has no effect in this fit",
                          json_number_at(correction, "number"),
                          json_text_at(json_object_get(correction, "aspect"), "name"));
        if (!store_put_correction(fit->store, correction, err))
            return false;
    }
    return true;
}

static void note_phrases(StringTable *phrases, const Mentions *mentions, size_t review)
{
    for (size_t m = mentions->first[review]; m < mentions->first[review + 1]; m++) {
        string_table_add(phrases, string_table_text(mentions->phrases, mentions->rows[m].topic));
        string_table_add(phrases, string_table_text(mentions->phrases, mentions->rows[m].need));
        string_table_add(phrases, string_table_text(mentions->phrases, mentions->rows[m].feature));
    }
}

/* Takes out of the profiles the reviews that were erased or replaced during the fit. */
static bool replay_deletions(const Draft *draft, fire_error **err)
{
    const Fit *fit = draft->fit;
    g_autoptr(json_t) counts = store_counts(fit->store, draft->ref.generation, err);
    if (!counts || (size_t)json_number_at(counts, "reviews") == fit->reviews->count)
        return counts != NULL;

    g_autoptr(Reviews) gone = reviews_new();
    g_autoptr(StringTable) phrases = string_table_new();
    for (size_t r = 0; r < fit->reviews->count; r++) {
        bool held;
        if (!store_holds(fit->store, draft->ref.generation, fit->reviews->rows[r].id, &held, err) ||
            (!held && !reviews_add_from(gone, fit->reviews, r, err)))
            return false;
        if (!held)
            note_phrases(phrases, fit->mentions, r);
    }
    g_autoptr(Generation) generation = generation_load(fit->store, draft->ref.generation, err);
    return generation && store_refresh_profiles(draft->ref, gone, err) &&
           traits_follow_deletions(fit->store, generation, gone, err) &&
           erase_phrases(fit->store, draft->ref.generation, phrases, err);
}

static bool replay_additions(const Draft *draft, fire_error **err)
{
    const Fit *fit = draft->fit;
    g_autoptr(Reviews) added =
        store_live_reviews(fit->store, fit->start.generation, fit->start.last_review, err);
    if (!added || added->count == 0)
        return added != NULL;

    g_autoptr(Generation) generation = generation_load(fit->store, draft->ref.generation, err);
    g_autoptr(Mentions) mentions = generation ? generation_extract(generation, fit->store, added,
                                                                   fit->encoder, fit->options, err)
                                              : NULL;
    return mentions &&
           additions_record(fit->store, generation, added, mentions, &(VersionCounts){0}, err);
}

static json_t *take_over(Draft *draft, const Profiles *items, fire_error **err)
{
    Fit *fit = draft->fit;
    g_autoptr(Transaction) transaction = store_write(fit->store, &draft->head, err);
    if (!transaction || !put_learned(draft, err) || !carry_corrections(draft, err) ||
        !draft_switch_events(draft, err))
        return NULL;

    g_autoptr(json_t) summary = summary_new(fit, items);
    g_autoptr(json_t) manifest = manifest_of(fit, summary);
    g_autoptr(GBytes) bytes = json_to_bytes(manifest);
    if (!store_put_learned(fit->store, draft->ref.generation, "manifest", bytes, err) ||
        !replay_deletions(draft, err) || !replay_additions(draft, err))
        return NULL;

    g_autoptr(json_t) counts = store_counts(fit->store, draft->ref.generation, err);
    json_object_update(summary, counts);
    bool ok = counts && store_set_live(fit->store, draft->ref.generation, err) &&
              transaction_commit(transaction, err);
    return ok ? g_steal_pointer(&summary) : NULL;
}

/* The fit has succeeded by now, whatever happens here; the next one would sweep up too. */
static void tidy(const Fit *fit)
{
    g_autoptr(fire_error) err = NULL;
    uint64_t kept[STAGES];
    memcpy(kept, fit->keys, sizeof kept);
    kept[STAGE_MENTIONS] = 0; /* The generation has the same mentions. */
    if (!store_keep_checkpoints(fit->store, kept, G_N_ELEMENTS(kept), &err) ||
        !store_sweep(fit->store, &err) || !store_sweep_events(fit->store, &err) ||
        !store_shrink(fit->store, &err))
        progress_warn(fit->options, "the last fit's space was not freed: %s",
                      fire_error_get_message(err));
}

/* Gives the items' profiles. */
static Profiles *put_reviews(Draft *draft, fire_error **err)
{
    Corpus corpus = fit_corpus(draft->fit);
    if (!draft_put_in_batches(draft, "saving reviews", corpus.reviews->count, put_review, &corpus,
                              err))
        return NULL;
    Profiles *users = put_profiles(draft, OWNER_USER, "saving users", err);
    if (!users)
        return NULL;
    profiles_free(users);
    return put_profiles(draft, OWNER_ITEM, "saving items", err);
}

json_t *publish(Fit *fit, fire_error **err)
{
    Draft draft = {fit, {fit->store, .aspects = fit->aspects->count}};
    if (!store_sweep(fit->store, err) || !store_sweep_events(fit->store, err) ||
        !start(&draft, err))
        return NULL;
    g_autoptr(Profiles) items = put_reviews(&draft, err);
    if (!items ||
        !draft_put_in_batches(&draft, "saving traits", fit->traits->len, put_traits, NULL, err) ||
        !find_and_put_changes(&draft, err) || !draft_put_events(&draft, err))
        return NULL;

    json_t *summary = take_over(&draft, items, err);
    if (summary)
        tidy(fit);
    return summary;
}
