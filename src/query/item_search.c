#include "query/item_search.h"

static char *fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);

    g_autofree char *lower = g_utf8_casefold(text, -1);
    g_autofree char *apart = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD);
    GString *bare = g_string_new(NULL);
    for (const char *at = apart; *at; at = g_utf8_next_char(at))
        if (g_unichar_type(g_utf8_get_char(at)) != G_UNICODE_NON_SPACING_MARK)
            g_string_append_unichar(bare, g_utf8_get_char(at));
    return g_string_free(bare, FALSE);
}

static bool holds_all(const char *id, const char *name, char **words)
{
    for (; *words; words++)
        if (!strstr(id, *words) && !strstr(name, *words))
            return false;
    return true;
}

/* GLib's sort is stable, so ties stay in the order of ids. */
static int best_first(const void *left, const void *right)
{
    const Found *a = left, *b = right;
    if (a->exact != b->exact)
        return b->exact - a->exact;
    return (a->reviews < b->reviews) - (a->reviews > b->reviews);
}

GArray *search_items(const ItemList *list, const char *text)
{
    g_autofree char *wanted = g_strstrip(fold(text));
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Found));
    for (size_t i = 0; i < list->count; i++) {
        g_autofree char *id = fold(list->ids[i]);
        g_autofree char *name = fold(list->names[i] ? list->names[i] : list->ids[i]);
        if (!holds_all(id, name, words))
            continue;
        Found found = {i, g_str_equal(id, wanted) || g_str_equal(name, wanted),
                       list->profiles[i]->reviews};
        g_array_append_val(all, found);
    }
    g_array_sort(all, best_first);
    return all;
}

json_t *item_heading(const char *id, const char *name, const Profile *profile)
{
    return json_pack("{ss ss? sI sf}", "item", id, "item_name", name, "reviews",
                     (json_int_t)profile->reviews, "rating",
                     profile->rating_sum / MAX(profile->reviews, 1));
}
