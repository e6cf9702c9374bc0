/* A record has keys that the format knows. A reply has only its list, and facts about the list. */
#include "table/json_nesting.h"

enum { FEWEST_KNOWN = 2 };

static bool knows(const TableFormat *format, const char *name)
{
    return format->knows && format->knows(name, format->data);
}

/* Counts no further than is needed. A nested key counts by its name as a column, "author.id". */
static size_t count_known(json_t *object, const char *prefix, const TableFormat *format)
{
    size_t known = 0;
    for (void *at = json_object_iter(object); at && known < FEWEST_KNOWN;
         at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        g_autofree char *name =
            g_strconcat(prefix, json_object_iter_key(at), json_is_object(value) ? "." : "", NULL);
        known += json_is_object(value) ? count_known(value, name, format)
                                       : json_is_string(value) && knows(format, name);
    }
    return known;
}

static bool is_record(json_t *object, const TableFormat *format)
{
    return count_known(object, "", format) >= FEWEST_KNOWN;
}

/* "reviews", "userReviews"; "review" in schema.org's products, and "entry" in a feed. */
static bool names_reviews(const char *key)
{
    g_autofree char *lower = g_ascii_strdown(key, -1);
    return g_str_has_suffix(lower, "reviews") || g_str_equal(key, "review") ||
           g_str_equal(key, "entry");
}

static bool is_usual_wrapper(const char *key)
{
    static const char *const wrappers[] = {"data", "results", "result", "records",
                                           "rows", "items",   "pairs",  NULL};
    return g_strv_contains(wrappers, key);
}

/* A list's member, or else the value itself. */
static json_t *member_of(json_t *value)
{
    return json_is_array(value) ? json_array_get(value, 0) : value;
}

typedef struct {
    const TableFormat *format;
    int depth;
} Search;

static Search deeper(Search search)
{
    return (Search){search.format, search.depth + 1};
}

static bool has_reviews(json_t *object, Search search);
static bool find(json_t *structure, Search search, Nesting *nesting);

static bool holds_records(json_t *value, Search search)
{
    return is_record(member_of(value), search.format) ||
           has_reviews(member_of(value), deeper(search));
}

/* Such a member is meant even beside keys that a record would have, as a product's name and rating.
 */
static bool leads_to_reviews(const char *key, json_t *value, Search search)
{
    if (json_is_object(value))
        return names_reviews(key) ? find(value, deeper(search), &(Nesting){0})
                                  : has_reviews(value, deeper(search));
    return json_is_array(value) && names_reviews(key) &&
           (g_str_equal(key, "reviews") || holds_records(value, search));
}

static bool has_reviews(json_t *object, Search search)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (search.depth < MAX_NESTINGS && leads_to_reviews(key, value, search))
            return true;
    return false;
}

static bool are_alike(json_t *a, json_t *b)
{
    size_t shared = 0;
    const char *key;
    json_t *value;
    json_object_foreach (member_of(a), key, value)
        shared += json_object_get(member_of(b), key) != NULL;
    size_t fewer = MIN(json_object_size(member_of(a)), json_object_size(member_of(b)));
    return json_typeof(a) == json_typeof(b) && 2 * shared > fewer;
}

/* Whether its keys are data, such as each product's id. A lone key could be a mere wrapper's. */
static bool is_map(json_t *object, Search search, bool *listed)
{
    json_t *first = NULL, *value;
    size_t filled = 0, alike = 0;
    bool numbered = false;
    const char *key;
    json_object_foreach (object, key, value) {
        if (!json_is_object(member_of(value)))
            continue;
        first = first ? first : value;
        filled++;
        alike += are_alike(value, first);
        numbered |= strpbrk(key, "0123456789") != NULL;
    }
    *listed = json_is_array(first);
    return (alike > 1 || numbered) && 2 * alike > filled && holds_records(first, search);
}

static bool is_wrapper(const char *key, json_t *value, Search search)
{
    return (is_usual_wrapper(key) || names_reviews(key)) &&
           (json_is_array(value) || find(value, deeper(search), &(Nesting){0}));
}

static bool leads_to_records(const char *key G_GNUC_UNUSED, json_t *value, Search search)
{
    if (json_is_array(value))
        return holds_records(value, search);
    return find(value, deeper(search), &(Nesting){0});
}

typedef bool MemberTest(const char *key, json_t *value, Search search);

static bool find_member(json_t *object, MemberTest *test, Search search, Nesting *nesting)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (search.depth < MAX_NESTINGS && test(key, value, search)) {
            *nesting = (Nesting){key, json_is_array(value)};
            return true;
        }
    return false;
}

static bool find(json_t *structure, Search search, Nesting *nesting)
{
    bool record = is_record(structure, search.format);
    *nesting = (Nesting){0};
    return (!record && is_map(structure, search, &nesting->listed)) ||
           find_member(structure, leads_to_reviews, search, nesting) ||
           (!record && (find_member(structure, is_wrapper, search, nesting) ||
                        find_member(structure, leads_to_records, search, nesting)));
}

bool nesting_find(json_t *structure, const TableFormat *format, Nesting *nesting)
{
    return find(structure, (Search){format}, nesting);
}

bool structure_is_by_column(json_t *structure, const TableFormat *format)
{
    size_t known = 0;
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value) {
        const char *row = json_object_iter_key(json_object_iter(value));
        if (!json_is_array(value) && !(row && g_ascii_isdigit(*row)))
            return false;
        known += knows(format, key);
    }
    return known >= FEWEST_KNOWN;
}
