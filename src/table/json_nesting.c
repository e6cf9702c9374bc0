/* A record has keys that the format knows. A reply has only its list, and facts about the list. */
#include "table/json_nesting.h"

enum { FEWEST_KNOWN = 2 };

void json_pointer_append(GString *pointer, const char *key)
{
    g_autoptr(GString) step = g_string_new(key);
    g_string_replace(step, "~", "~0", 0);
    g_string_replace(step, "/", "~1", 0);
    g_string_append_printf(pointer, "/%s", step->str);
}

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

/* "reviews", "userReviews": such a list is meant, whatever stands beside it. */
static bool names_reviews(const char *key)
{
    size_t length = strlen(key), ending = strlen("reviews");
    return length >= ending && g_ascii_strcasecmp(key + length - ending, "reviews") == 0;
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

static bool has_list_of_reviews(json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (names_reviews(key) && json_is_array(value) && json_is_object(member_of(value)))
            return true;
    return false;
}

static bool holds_records(json_t *value, const TableFormat *format)
{
    return is_record(member_of(value), format) || has_list_of_reviews(member_of(value));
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
static bool is_map(json_t *object, const TableFormat *format, bool *listed)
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
    return (alike > 1 || numbered) && 2 * alike > filled && holds_records(first, format);
}

/* The grounds on which a member is taken to hold the records, strongest first. */
typedef enum { NAMED_FOR_REVIEWS, NAMED_AS_WRAPPER, BY_CONTENT } Grounds;

static bool find_in_member(const char *key, json_t *value, Grounds grounds,
                           const TableFormat *format, Nesting *nesting)
{
    size_t length = nesting->pointer->len;
    json_pointer_append(nesting->pointer, key);
    nesting->listed =
        json_is_array(value) && (grounds != BY_CONTENT || holds_records(value, format));
    if (nesting->listed || (json_is_object(value) && nesting_find(value, format, nesting)))
        return true;
    g_string_truncate(nesting->pointer, length);
    return false;
}

static bool find_on(Grounds grounds, json_t *structure, const TableFormat *format, Nesting *nesting)
{
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value) {
        Grounds strongest = names_reviews(key)      ? NAMED_FOR_REVIEWS
                            : is_usual_wrapper(key) ? NAMED_AS_WRAPPER
                                                    : BY_CONTENT;
        if (strongest == grounds && find_in_member(key, value, grounds, format, nesting))
            return true;
    }
    return false;
}

bool nesting_find(json_t *structure, const TableFormat *format, Nesting *nesting)
{
    bool record = is_record(structure, format);
    nesting->keyed = !record && is_map(structure, format, &nesting->listed);
    return nesting->keyed || find_on(NAMED_FOR_REVIEWS, structure, format, nesting) ||
           (!record && (find_on(NAMED_AS_WRAPPER, structure, format, nesting) ||
                        find_on(BY_CONTENT, structure, format, nesting)));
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
