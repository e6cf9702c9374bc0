/* A row names its review by a digest of the text, or else by user and item. Rows are listed under
 * those keys as they come, so neither their order nor their division into files matters. */
#include "extract/file/mention_table.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "extract/file/mention_row.h"

enum { MOST_OF_A_REVIEW = 300, ROWS_A_REPORT = 10000 };

typedef struct {
    uint32_t review; /* The last that has the key. */
    uint32_t first;  /* Of its entries, counted from 1. */
} List;

typedef struct {
    Mention mention;
    uint32_t next;
} Entry;

typedef struct {
    const Reviews *reviews;
    const fire_options *options;
    HashIndex *lists;
    StringTable *phrases;
    Entry *entries;
    size_t count, capacity;
    size_t rows, strays;
} Collection;

static void collection_clear(Collection *collection)
{
    hash_index_free(collection->lists);
    string_table_free(collection->phrases);
    g_free(collection->entries);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Collection, collection_clear)

static uint64_t pair_key(const char *user, const char *item)
{
    return hash_text(hash_text(0, user), item);
}

static uint64_t pair_key_of(const Reviews *reviews, size_t row)
{
    return pair_key(string_table_text(reviews->users, reviews->rows[row].user),
                    string_table_text(reviews->items, reviews->rows[row].item));
}

static HashIndex *index_reviews(const Reviews *reviews)
{
    HashIndex *lists = hash_index_new(sizeof(List));
    for (uint32_t r = 0; r < reviews->count; r++) {
        *(List *)hash_index_enter(lists, text_digest(&reviews->rows[r])) = (List){r};
        if (reviews->rows[r].user != NO_STRING)
            *(List *)hash_index_enter(lists, pair_key_of(reviews, r)) = (List){r};
    }
    return lists;
}

static List *list_of(const Collection *collection, const MentionRow *row)
{
    const char *digest = mention_row_cell(row, MENTION_DIGEST);
    uint64_t key = *digest ? g_ascii_strtoull(digest + 1, NULL, 16)
                           : pair_key(mention_row_cell(row, MENTION_USER),
                                      mention_row_cell(row, MENTION_ITEM));
    return hash_index_row(collection->lists, hash_index_number(collection->lists, key));
}

static bool is_repeat(const Mention *a, const Mention *b)
{
    return a->topic == b->topic && a->tone == b->tone && a->start == b->start &&
           a->target.start == b->target.start && a->opinion.start == b->opinion.start;
}

/* Reviews with the same text share a list, and each brings the same rows. */
static bool append(Collection *collection, List *list, const Mention *mention, fire_error **err)
{
    if (!try_reserve(collection->entries, &collection->capacity, collection->count + 1, err))
        return false;
    uint32_t *link = &list->first;
    for (size_t length = 1; *link; length++, link = &collection->entries[*link - 1].next) {
        if (is_repeat(&collection->entries[*link - 1].mention, mention))
            return true;
        if (length == MOST_OF_A_REVIEW)
            return fail(err, FIRE_BAD_INPUT, "the review has more than %d mentions",
                        MOST_OF_A_REVIEW);
    }
    collection->entries[collection->count++] = (Entry){*mention};
    *link = collection->count;
    return true;
}

static bool collect_row(Collection *collection, const MentionRow *row, fire_error **err)
{
    List *list = list_of(collection, row);
    collection->rows++;
    collection->strays += !list;
    Mention mention;
    if (!list || (mention_row_parse(row, collection->reviews->rows[list->review].text,
                                    collection->phrases, &mention, err) &&
                  append(collection, list, &mention, err)))
        return true;
    g_autofree char *place = table_place(row->table);
    error_prefix(err, "%s", place);
    return false;
}

static bool collect_file(Collection *collection, const char *path, fire_error **err)
{
    g_autoptr(Table) table = table_open(path, NULL, err);
    MentionRow row;
    if (!table || !mention_row_init(&row, table, err))
        return false;
    g_autoptr(fire_error) error = NULL;
    while (table_next(table, &error))
        if (!collect_row(collection, &row, err) ||
            (collection->rows % ROWS_A_REPORT == 0 &&
             !progress_report(collection->options, "reading mentions", collection->rows, 0, err)))
            return false;
    return !error || error_propagate(err, g_steal_pointer(&error));
}

static bool add_list(const Collection *collection, const List *list, Mentions *mentions,
                     fire_error **err)
{
    for (uint32_t e = list->first; e; e = collection->entries[e - 1].next)
        if (!mentions_add_from(mentions, &collection->entries[e - 1].mention, collection->phrases,
                               err))
            return false;
    return true;
}

static bool add_review(const Collection *collection, size_t row, Mentions *mentions,
                       fire_error **err)
{
    const Reviews *reviews = collection->reviews;
    const List *by_text = hash_index_find(collection->lists, text_digest(&reviews->rows[row]));
    const List *by_pair = hash_index_find(collection->lists, pair_key_of(reviews, row));
    return add_list(collection, by_text, mentions, err) &&
           (!by_pair || by_pair->review != row || add_list(collection, by_pair, mentions, err));
}

Mentions *mention_table_read(const char *const *paths, const Reviews *reviews,
                             const fire_options *options, fire_error **err)
{
    g_auto(Collection) collection = {reviews, options, index_reviews(reviews), string_table_new()};
    for (; *paths; paths++)
        if (!collect_file(&collection, *paths, err))
            return NULL;
    if (collection.count == 0)
        return fail_null(err, FIRE_BAD_INPUT,
                         "none of the %zu rows of --mentions belongs to one of these reviews",
                         collection.rows);
    if (collection.strays)
        progress_warn(options, "%zu of the %zu rows of --mentions belong to none of these reviews",
                      collection.strays, collection.rows);

    g_autoptr(Mentions) mentions = mentions_new();
    for (size_t r = 0; r < reviews->count; r++)
        if ((reviews->rows[r].part != PART_NONE && !add_review(&collection, r, mentions, err)) ||
            !mentions_end_review(mentions, err))
            return NULL;
    return g_steal_pointer(&mentions);
}
