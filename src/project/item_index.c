/* An inverted index of every two and three bytes in a row, whose lists are in the order of the
 * results. A search walks the two shortest lists among the text's, and stops when the page is full.
 * Items that have changed since are kept aside and scanned, until there are enough to build it
 * again. */
#include "project/item_index.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/row_index.h"

#include <pthread.h>

enum { LIST_BITS = 18, LISTS = 1 << LIST_BITS, MOST_CHANGED = 2000 };

/* One block, with its texts. */
typedef struct {
    uint32_t reviews;
    const char *id, *folded_id, *folded_name;
} Entry;

struct ItemIndex {
    pthread_mutex_t mutex;
    int64_t model_stamp;
    int64_t last_row;    /* Of the profiles that were read. */
    GPtrArray *entries;  /* Best first; NULL until they are read. */
    RowIndex lists;      /* Of their places, by the hash of a gram or of a whole text. */
    GHashTable *changed; /* Entries by id, which stand in for those above. */
};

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

static Entry *entry_new(const char *id, const char *name, uint32_t reviews)
{
    g_autofree char *folded_id = fold(id), *folded_name = fold(name ? name : "");
    Entry *entry =
        g_malloc(sizeof *entry + strlen(id) + strlen(folded_id) + strlen(folded_name) + 3);
    char *first = (char *)(entry + 1), *second = g_stpcpy(first, id) + 1;
    char *third = g_stpcpy(second, folded_id) + 1;
    g_stpcpy(third, folded_name);
    *entry = (Entry){reviews, first, second, third};
    return entry;
}

static int most_reviewed_first(const void *left, const void *right)
{
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return a->reviews != b->reviews ? (a->reviews < b->reviews ? 1 : -1) : strcmp(a->id, b->id);
}

/* Building */

static uint32_t list_of_gram(const char *gram, size_t length)
{
    uint32_t bytes = 0;
    memcpy(&bytes, gram, length);
    return bytes * 2654435769U >> (32 - LIST_BITS);
}

static uint32_t list_of_whole(const char *text)
{
    return hash_text(0, text) % LISTS;
}

/* The lists are built in two passes: one counts, and one fills. */
typedef struct {
    uint32_t *next; /* For each list, how many it has so far, and then where its next one goes. */
    uint32_t *last; /* For each list, its latest entry's place + 1. */
    uint32_t *rows; /* NULL while counting. */
} Postings;

static void post(Postings *postings, uint32_t list, uint32_t place)
{
    if (postings->last[list] == place + 1)
        return;
    postings->last[list] = place + 1;
    if (postings->rows)
        postings->rows[postings->next[list]] = place;
    postings->next[list]++;
}

static void post_text(Postings *postings, const char *text, uint32_t place)
{
    if (*text)
        post(postings, list_of_whole(text), place);
    for (const char *at = text; *at; at++)
        for (size_t length = 2; length <= 3 && at[length - 1]; length++)
            post(postings, list_of_gram(at, length), place);
}

static void post_all(Postings *postings, const GPtrArray *entries)
{
    memset(postings->last, 0, LISTS * sizeof *postings->last);
    for (uint32_t place = 0; place < entries->len; place++) {
        const Entry *entry = entries->pdata[place];
        post_text(postings, entry->folded_id, place);
        post_text(postings, entry->folded_name, place);
    }
}

static bool build_lists(RowIndex *lists, const GPtrArray *entries, fire_error **err)
{
    g_autofree uint32_t *next = g_new0(uint32_t, LISTS), *last = g_new(uint32_t, LISTS);
    Postings postings = {next, last};
    post_all(&postings, entries);

    *lists = (RowIndex){g_new0(uint32_t, LISTS + 1), .groups = LISTS};
    for (size_t list = 0; list < LISTS; list++) {
        lists->first[list + 1] = lists->first[list] + next[list];
        next[list] = lists->first[list];
    }
    lists->rows = postings.rows = try_new(uint32_t, lists->first[LISTS], err);
    if (lists->rows)
        post_all(&postings, entries);
    return lists->rows;
}

static void forget(ItemIndex *index)
{
    g_clear_pointer(&index->entries, g_ptr_array_unref);
    row_index_clear(&index->lists);
    index->lists = (RowIndex){0};
    g_hash_table_remove_all(index->changed);
    index->last_row = 0;
}

static void add_entry(void *entries, const char *id, const char *name, uint32_t reviews)
{
    g_ptr_array_add(entries, entry_new(id, name, reviews));
}

static bool rebuild(ItemIndex *index, GenerationRef ref, fire_error **err)
{
    forget(index);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    if (!store_each_item_name(ref, &index->last_row, add_entry, entries, err))
        return false;
    g_ptr_array_sort(entries, most_reviewed_first);
    if (build_lists(&index->lists, entries, err))
        index->entries = g_steal_pointer(&entries);
    return index->entries;
}

static void note_change(void *changed, const char *id, const char *name, uint32_t reviews)
{
    Entry *entry = entry_new(id, name, reviews);
    g_hash_table_replace(changed, (char *)entry->id, entry);
}

static bool catch_up(ItemIndex *index, GenerationRef ref, const Head *head, fire_error **err)
{
    bool current = index->entries && index->model_stamp == head->model_stamp;
    index->model_stamp = head->model_stamp;
    if (current && !store_each_item_name(ref, &index->last_row, note_change, index->changed, err))
        return false;
    return (current && g_hash_table_size(index->changed) <= MOST_CHANGED) ||
           rebuild(index, ref, err);
}

/* Searching */

typedef struct {
    const char *text;
    GStrv words;
    size_t most;
    bool exact; /* It wants the items whose whole id or name is the text, or else the others. */
} Search;

static bool matches(const Search *search, const Entry *entry)
{
    bool exact = *search->text && (g_str_equal(entry->folded_id, search->text) ||
                                   g_str_equal(entry->folded_name, search->text));
    for (char **word = search->words; exact == search->exact && *word; word++)
        if (!strstr(entry->folded_id, *word) && !strstr(entry->folded_name, *word))
            return false;
    return exact == search->exact;
}

/* Places of entries, in order. */
typedef struct {
    const uint32_t *places; /* NULL stands for all. */
    size_t count;
} List;

static List list_at(const ItemIndex *index, uint32_t number)
{
    List list;
    list.places = rows_of(&index->lists, number, &list.count);
    return list;
}

static int compare_places(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

static bool list_has(List list, uint32_t place)
{
    return !list.places || bsearch(&place, list.places, list.count, sizeof place, compare_places);
}

/* The two shortest lists that every match is in, the shorter first. */
static void choose_lists(const ItemIndex *index, const Search *search, List shortest[2])
{
    shortest[0] = shortest[1] = (List){NULL, index->entries->len};
    if (search->exact)
        shortest[0] = list_at(index, list_of_whole(search->text));
    for (char **word = search->words; !search->exact && *word; word++) {
        size_t length = strlen(*word), gram = MIN(length, 3);
        for (size_t at = 0; gram > 1 && at + gram <= length; at++) {
            List list = list_at(index, list_of_gram(*word + at, gram));
            if (list.count < shortest[1].count)
                shortest[1] = list.count < shortest[0].count ? shortest[0] : list;
            if (list.count < shortest[0].count)
                shortest[0] = list;
        }
    }
}

/* Adds the best matches to `ids`, until it has as many as are wanted. */
static void find(const ItemIndex *index, const Search *search, GPtrArray *ids)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    List lists[2];
    choose_lists(index, search, lists);
    for (uint32_t c = 0; c < lists[0].count && found->len < search->most; c++) {
        uint32_t place = lists[0].places ? lists[0].places[c] : c;
        Entry *entry = list_has(lists[1], place) ? index->entries->pdata[place] : NULL;
        if (entry && matches(search, entry) && !g_hash_table_contains(index->changed, entry->id))
            g_ptr_array_add(found, entry);
    }

    const Entry *worst = found->len == search->most ? found->pdata[found->len - 1] : NULL;
    GHashTableIter changes;
    g_hash_table_iter_init(&changes, index->changed);
    for (void *entry; g_hash_table_iter_next(&changes, NULL, &entry);)
        if ((!worst || most_reviewed_first(&entry, &worst) < 0) && matches(search, entry))
            g_ptr_array_add(found, entry);

    g_ptr_array_sort(found, most_reviewed_first);
    for (size_t f = 0; f < found->len && ids->len < search->most; f++)
        g_ptr_array_add(ids, g_strdup(((const Entry *)found->pdata[f])->id));
}

GStrv item_index_search(ItemIndex *index, GenerationRef ref, const Head *head, const char *text,
                        size_t most, fire_error **err)
{
    g_autofree char *folded = g_strstrip(fold(text));
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    g_autoptr(GPtrArray) ids = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    pthread_mutex_lock(&index->mutex);
    bool ok = catch_up(index, ref, head, err);
    if (ok) {
        find(index, &(Search){folded, words, most, .exact = true}, ids);
        find(index, &(Search){folded, words, most}, ids);
    }
    pthread_mutex_unlock(&index->mutex);
    return ok ? (GStrv)g_ptr_array_free(g_steal_pointer(&ids), FALSE) : NULL;
}

ItemIndex *item_index_new(void)
{
    ItemIndex *index = g_new0(ItemIndex, 1);
    pthread_mutex_init(&index->mutex, NULL);
    index->changed = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return index;
}

void item_index_free(ItemIndex *index)
{
    if (!index)
        return;
    forget(index);
    g_hash_table_unref(index->changed);
    pthread_mutex_destroy(&index->mutex);
    g_free(index);
}
