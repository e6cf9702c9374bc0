#include "project/view.h"

#include "project/access.h"
#include "project/cached_reads.h"
#include "project/llm_cache.h"
#include "project/ranker_cache.h"
#include "store/events.h"
#include "store/generations.h"
#include "store/reviews.h"
#include "write/grammar.h"
#include "write/llm_writer.h"

struct View {
    Access *access;
    Explainer explainer;
    Items *items;
    SharedCatalog *catalog;
    SharedRanker *ranker;
    CachedReader reader;
};

static bool cite(void *view, Citation citation, Quote *quote, fire_error **err)
{
    const Quote *kept = cached_quote(&((View *)view)->reader, citation, err);
    if (kept)
        *quote = *kept;
    return kept != NULL;
}

static const Traits *traits_of(void *view, const char *item, fire_error **err)
{
    return cached_traits(&((View *)view)->reader, item, err);
}

static bool change_of(void *view, const char *item, ItemChange *change, fire_error **err)
{
    const ItemChange *kept = cached_change(&((View *)view)->reader, item, err);
    if (kept)
        *change = *kept;
    return kept != NULL;
}

View *view_open(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    if (!access || !access_load(access, err))
        return NULL;

    View *view = g_new0(View, 1);
    view->explainer = (Explainer){
        access->generation->model, access->generation->aspects, cite, traits_of, view, change_of};
    view->reader =
        (CachedReader){access_read_cache(access), generation_in(access->generation, access->store)};
    view->access = g_steal_pointer(&access);
    return view;
}

void view_free(View *view)
{
    if (!view)
        return;
    read_cache_unref(view->reader.cache);
    items_unref(view->items);
    shared_ranker_unref(view->ranker);
    shared_catalog_unref(view->catalog);
    access_free(view->access);
    g_free(view);
}

const Explainer *view_explainer(const View *view)
{
    return &view->explainer;
}

bool view_caption(View *view, const PairQuery *query, const char **caption, fire_error **err)
{
    const char *kept = read_cache_get(view->reader.cache, CACHED_CAPTION, query->item);
    char *written = NULL;
    if (!kept && !grammar_caption(&view->explainer, query, &written, err))
        return false;
    if (!kept)
        kept =
            read_cache_put(view->reader.cache, CACHED_CAPTION, query->item,
                           written ? written : g_strdup(""), g_free, written ? strlen(written) : 0);
    *caption = *kept ? kept : NULL;
    return true;
}

/* Users are many and seldom come twice, so only items are cached. */
bool view_profile(View *view, Owner owner, const char *id, Profile **profile, char **name,
                  fire_error **err)
{
    if (owner == OWNER_USER)
        return store_profile(view->reader.ref, owner, id, profile, name, err);
    const CachedItem *item = cached_item(&view->reader, id, err);
    if (!item)
        return false;
    *profile = item->profile ? g_memdup2(item->profile, profile_size(item->profile)) : NULL;
    if (name)
        *name = g_strdup(item->name);
    return true;
}

GStrv view_items_of(View *view, const char *user, fire_error **err)
{
    return store_items_of(view->access->store, view->access->head.generation, user, err);
}

bool view_each_choice(View *view, const char *user, ChoiceVisitor *visit, void *context,
                      fire_error **err)
{
    return store_each_choice(view->access->store, view->access->head.generation, user, visit,
                             context, err);
}

bool view_count_both(View *view, const char *rarer, const char *other, EventKind least,
                     int64_t most, int64_t *people, fire_error **err)
{
    return store_count_both(view->access->store, view->access->head.generation, rarer, other, least,
                            most, people, err);
}

const Catalog *view_catalog(View *view, fire_error **err)
{
    if (!view->catalog)
        view->catalog = access_catalog(view->access, err);
    return view->catalog ? view->catalog->catalog : NULL;
}

const ItemText *view_item_text(View *view, const char *item, fire_error **err)
{
    const Catalog *catalog = view_catalog(view, err);
    return catalog ? cached_item_text(&view->reader, catalog, item, err) : NULL;
}

GStrv view_search_items(View *view, const char *text, size_t most, fire_error **err)
{
    return item_index_search(access_item_index(view->access), view->reader.ref, &view->access->head,
                             text, most, err);
}

const ItemList *view_items(View *view, fire_error **err)
{
    if (!view->items)
        view->items = access_items(view->access, err);
    return view->items ? items_list(view->items) : NULL;
}

bool view_orders_by_choice(const View *view)
{
    return generation_orders_by_choice(view->access->generation);
}

bool view_has_ranker(const View *view)
{
    return json_object_get(json_object_get(view->access->generation->manifest, "summary"),
                           "ranking");
}

const Ranker *view_ranker(View *view, fire_error **err)
{
    if (!view_has_ranker(view))
        return fail_null(
            err, FIRE_BAD_INPUT,
            "this project was fitted without a choice score; `fire fit -o PROJECT --order choice` adds one");
    if (!view->ranker)
        view->ranker = ranker_cache_get(access_ranker_cache(view->access), view->access, err);
    return view->ranker ? shared_ranker(view->ranker) : NULL;
}

int64_t view_erasures_since_fit(const View *view)
{
    return view->access->head.erasures - shared_ranker_erasures(view->ranker);
}

Encoder *view_encoder(View *view, fire_error **err)
{
    Encoder *encoder = access_encoder(view->access);
    return generation_check_encoder(view->access->generation, encoder, err) ? encoder : NULL;
}

bool view_match(View *view, const char *phrase, uint16_t *aspect, fire_error **err)
{
    Access *access = view->access;
    return generation_match(access->generation, access->store, phrase, access_encoder(access),
                            aspect, err);
}

bool view_write_with_llm(View *view, const GPtrArray *explanations, const fire_options *options,
                         fire_error **err)
{
    Access *access = view->access;
    g_autoptr(fire_options) recalled = generation_options(access->generation, options, err);
    access_end(access);
    g_autoptr(LlmCache) cache = llm_cache_new(access->project, access->head.erasures, NULL);
    g_autoptr(Llm) llm = recalled ? llm_new(recalled, cache, err) : NULL;
    return llm && llm_write_sentences(llm, explanations, access->generation->aspects,
                                      access_encoder(access), err);
}

json_t *view_users(View *view, const char *prefix, size_t offset, size_t limit, fire_error **err)
{
    return store_users(view->reader.ref, prefix ? prefix : "", offset, limit, err);
}

GStrv view_all_users(View *view, fire_error **err)
{
    return store_all_users(view->reader.ref, err);
}

json_t *view_summary(View *view, fire_error **err)
{
    Access *access = view->access;
    g_autoptr(json_t) counts = store_counts(access->store, access->head.generation, err);
    if (!counts)
        return NULL;
    json_t *summary = json_deep_copy(json_object_get(access->generation->manifest, "summary"));
    json_object_update(summary, counts);
    return summary;
}
