#include "query/review_scope.h"

#include "aspects/corrections.h"
#include "data/ids.h"
#include "store/corrections.h"

static GenerationRef ref_of(const ReviewScope *scope)
{
    return generation_in(scope->access->generation, scope->access->store);
}

/* Corrections */

/* By its name or, if it has been renamed since, by its most typical phrase. */
static uint16_t aspect_of_subject(const Aspects *aspects, const json_t *subject)
{
    const char *phrase = json_string_value(json_array_get(json_object_get(subject, "phrases"), 0));
    for (size_t a = 0; phrase && a < aspects->count; a++)
        if (g_strcmp0(aspects->rows[a].phrases[0], phrase) == 0)
            return a;
    return json_text_at(subject, "name") ? aspect_named(aspects, json_text_at(subject, "name"))
                                         : NO_ASPECT;
}

static void merge(uint16_t *merged_into, const Aspects *aspects, const json_t *correction)
{
    uint16_t from = aspect_of_subject(aspects, json_object_get(correction, "aspect"));
    uint16_t into = aspect_of_subject(aspects, json_object_get(correction, "into"));
    if (from == NO_ASPECT || into == NO_ASPECT)
        return;
    from = merged_into[from];
    into = merged_into[into];
    for (size_t a = 0; a < aspects->count; a++)
        merged_into[a] = merged_into[a] == from ? into : merged_into[a];
}

/* What an owner has hidden as an aspect must not come back as a trait. */
static void hide(GStrvBuilder *hidden, const Aspects *aspects, const json_t *correction)
{
    uint16_t aspect = aspect_of_subject(aspects, json_object_get(correction, "aspect"));
    if (aspect == NO_ASPECT || aspects->rows[aspect].citable)
        return;
    g_strv_builder_add(hidden, aspects->rows[aspect].name);
    g_strv_builder_addv(hidden, (const char **)aspects->rows[aspect].phrases);
}

static bool apply_corrections(ReviewScope *scope, fire_error **err)
{
    const Aspects *aspects = scope->access->generation->aspects;
    g_autoptr(json_t) corrections = store_corrections(scope->access->store, err);
    g_autoptr(GStrvBuilder) hidden = g_strv_builder_new();
    scope->merged_into = g_new(uint16_t, aspects->count);
    for (size_t a = 0; a < aspects->count; a++)
        scope->merged_into[a] = a;
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        const json_t *correction = json_array_get(corrections, c);
        if (json_text_is(correction, "action", "merge") && !correction_is_applied(correction))
            merge(scope->merged_into, aspects, correction);
        else if (json_text_is(correction, "action", "hide"))
            hide(hidden, aspects, correction);
    }
    scope->hidden = g_strv_builder_end(hidden);

    Mentions *mentions = scope->findings->mentions;
    for (size_t m = 0; json_array_size(corrections) && m < mentions->count; m++)
        if (mentions->rows[m].item_aspect != NO_ASPECT)
            mentions->rows[m].item_aspect = scope->merged_into[mentions->rows[m].item_aspect];
    return corrections != NULL;
}

/* The reviews */

static bool read_id(Owner owner, const char *typed, char **id, fire_error **err)
{
    const char *word = owner == OWNER_USER ? "user" : "item";
    if (typed && strlen(typed) > MAX_ID_BYTES)
        return fail(err, FIRE_BAD_INPUT, "the %s's id is over %d bytes", word, MAX_ID_BYTES);
    *id = owner == OWNER_USER ? user_id_of(typed) : item_id_of(typed);
    return !typed || *id || fail(err, FIRE_NOT_FOUND, "the project has no %s \"%s\"", word, typed);
}

/* No reviews are an empty answer only if the project knows who is meant. */
static bool check_known(const ReviewScope *scope, Owner owner, const char *id, const char *typed,
                        fire_error **err)
{
    g_autofree Profile *profile = NULL;
    return !id || scope->findings->reviews->count ||
           (store_profile(ref_of(scope), owner, id, &profile, NULL, err) &&
            (profile || fail(err, FIRE_NOT_FOUND, "the project has no %s \"%s\"",
                             owner == OWNER_USER ? "user" : "item", typed)));
}

static bool load_reviews(ReviewScope *scope, const char *typed_user, const char *typed_item,
                         fire_error **err)
{
    g_autofree char *user = NULL;
    if (!read_id(OWNER_USER, typed_user, &user, err) ||
        !read_id(OWNER_ITEM, typed_item, &scope->item, err))
        return false;
    GenerationRef ref = ref_of(scope);
    scope->of_user = user != NULL;
    scope->findings =
        store_findings(ref.store, ref.generation, user, scope->item, ref.aspects, err);
    return scope->findings && check_known(scope, OWNER_USER, user, typed_user, err) &&
           check_known(scope, OWNER_ITEM, scope->item, typed_item, err);
}

bool review_scope_load_usual(ReviewScope *scope, fire_error **err)
{
    GenerationRef ref = ref_of(scope);
    if (!generation_keyphrase_counts(scope->access->generation, ref.store, &scope->source.usual,
                                     err))
        return false;
    if (scope->source.usual)
        return true;
    scope->shop = scope->item || scope->of_user
                      ? store_findings(ref.store, ref.generation, NULL, NULL, ref.aspects, err)
                      : scope->findings;
    if (scope->shop)
        scope->source.usual = scope->counted = keyphrase_counts_new(scope->shop->reviews, NULL, 0);
    return scope->shop != NULL;
}

const Catalog *review_scope_catalog(ReviewScope *scope, fire_error **err)
{
    if (!scope->catalog)
        scope->catalog = access_catalog(scope->access, err);
    return scope->catalog ? scope->catalog->catalog : NULL;
}

static bool apply_filter(ReviewScope *scope, const fire_options *options, fire_error **err)
{
    if (!options_given(options, OPT_FILTER) && !options_given(options, OPT_BY))
        return true;
    const Catalog *catalog = review_scope_catalog(scope, err);
    if (catalog)
        scope->attributes = review_attributes_new(scope->findings->reviews, catalog, err);
    return scope->attributes &&
           review_attributes_filter(scope->attributes, options_list(options, OPT_FILTER),
                                    scope->rows, err);
}

static bool apply_period(ReviewScope *scope, fire_error **err)
{
    size_t offered = scope->rows->len, kept = 0;
    for (size_t r = 0; r < offered; r++) {
        uint32_t row = g_array_index(scope->rows, uint32_t, r);
        int64_t time = scope->findings->reviews->rows[row].time;
        scope->undated += !time;
        if (period_holds(scope->period, time))
            g_array_index(scope->rows, uint32_t, kept++) = row;
    }
    g_array_set_size(scope->rows, kept);
    return !scope->period.bounded || !offered || scope->undated < offered ||
           fail(err, FIRE_BAD_INPUT, "these reviews have no dates, so none is in any period");
}

ReviewScope *review_scope_open(fire_project *project, const char *user, const char *item,
                               const fire_options *options, fire_error **err)
{
    g_autoptr(ReviewScope) scope = g_new0(ReviewScope, 1);
    scope->rows = g_array_new(false, false, sizeof(uint32_t));
    if (period_read(options, &scope->period, err))
        scope->access = access_read(project, err);
    if (!scope->access || !access_load(scope->access, err) ||
        !load_reviews(scope, user, item, err) || !apply_corrections(scope, err))
        return NULL;

    scope->source = (TopicSource){scope->findings->reviews, scope->findings->mentions,
                                  scope->access->generation->aspects,
                                  .hidden = (const char *const *)scope->hidden,
                                  .threads = options_threads(project_options(project))};
    for (uint32_t r = 0; r < scope->findings->reviews->count; r++)
        g_array_append_val(scope->rows, r);
    return apply_filter(scope, options, err) && apply_period(scope, err) ? g_steal_pointer(&scope)
                                                                         : NULL;
}

void review_scope_free(ReviewScope *scope)
{
    if (!scope)
        return;
    review_attributes_free(scope->attributes);
    shared_catalog_unref(scope->catalog);
    g_strfreev(scope->hidden);
    g_free(scope->merged_into);
    g_array_unref(scope->rows);
    keyphrase_counts_free(scope->counted);
    findings_free(scope->shop == scope->findings ? NULL : scope->shop);
    findings_free(scope->findings);
    g_free(scope->item);
    access_free(scope->access);
    g_free(scope);
}

bool review_scope_name_item(const ReviewScope *scope, json_t *entry, fire_error **err)
{
    g_autofree Profile *profile = NULL;
    g_autofree char *name = NULL;
    if (!store_profile(ref_of(scope), OWNER_ITEM, json_text_at(entry, "item"), &profile, &name,
                       err))
        return false;
    if (name)
        json_object_set_new(entry, "item_name", json_string(name));
    return true;
}
