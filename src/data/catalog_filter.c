#include "data/catalog_filter.h"

#include "base/limits.h"
#include "base/memory.h"
#include "data/clean.h"

#include <math.h>

enum { NAMES_LISTED = 30, MOST_CONDITIONS = 100 };

typedef enum { NOT_EQUAL, AT_MOST, AT_LEAST, LESS, MORE, EQUAL, RELATIONS } Relation;

/* Each comes before any that it starts with. */
static const char *const relation_signs[RELATIONS] = {"!=", "<=", ">=", "<", ">", "="};

typedef struct {
    uint32_t attribute;
    Relation relation;
    char *text;    /* Folded. */
    double number; /* NaN if the text is none. */
    bool *meets;   /* For each of the catalog's texts that the attribute has. */
} Condition;

struct CatalogFilter {
    const Catalog *catalog;
    size_t count;
    Condition conditions[];
};

void catalog_filter_free(CatalogFilter *filter)
{
    for (size_t c = 0; filter && c < filter->count; c++) {
        g_free(filter->conditions[c].text);
        g_free(filter->conditions[c].meets);
    }
    g_free(filter);
}

/* A number as a catalog writes it, perhaps with a currency or a unit: "$1,299.00", "19,99 €",
 * "2.5 kg". A comma before exactly three digits parts thousands. NaN for anything else. */
static double amount_of(const char *text)
{
    static GRegex *amount;
    if (g_once_init_enter_pointer(&amount))
        g_once_init_leave_pointer(
            &amount,
            g_regex_new("^(?:[A-Z]{0,3}\\p{Sc} ?|[A-Za-z]{3} )?(?:"
                        "(-?(?:[1-9]\\d{0,2}(?:,\\d{3})+|\\d*)(?:\\.\\d+)?(?:e[-+]?\\d+)?)|"
                        "(-?(?:\\d{1,3}(?:[. ]\\d{3})+|\\d+),\\d+))"
                        "(?<=\\d) ?(?:\\p{Sc}|%|\\pL{1,6})?$",
                        0, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(amount, text, 0, &match))
        return NAN;

    bool decimal_comma = g_match_info_get_match_count(match) > 2;
    g_autoptr(GString) digits = g_string_new_take(g_match_info_fetch(match, decimal_comma ? 2 : 1));
    g_string_replace(digits, decimal_comma ? "." : ",", "", 0);
    g_string_replace(digits, " ", "", 0);
    return g_ascii_strtod(g_strdelimit(digits->str, ",", '.'), NULL);
}

/* "10" is "10.00" and "$10", but "10 m" is not "10 ft", nor the code "007" the number 7. */
static bool is_same(const Condition *condition, const char *text)
{
    g_autofree char *plain = clean_folded(text);
    const char *wanted = condition->text;
    bool bare = !wanted[strspn(wanted, "-.0123456789")] && strlen(wanted) < DBL_DIG;
    bool code = (text[0] == '0' && g_ascii_isdigit(text[1])) ||
                (wanted[0] == '0' && g_ascii_isdigit(wanted[1])) ||
                (!strchr(text, ' ') && g_ascii_isalpha(text[strlen(text) - 1]));
    return g_str_equal(plain, wanted) || (bare && !code && amount_of(text) == condition->number);
}

static bool compares(const Condition *condition, double number)
{
    switch (condition->relation) {
    case LESS:
        return number < condition->number;
    case MORE:
        return number > condition->number;
    case AT_MOST:
        return number <= condition->number;
    default:
        return number >= condition->number;
    }
}

static bool is_ordering(const Condition *condition)
{
    return condition->relation != EQUAL && condition->relation != NOT_EQUAL;
}

/* Items share few texts, so each is judged once. */
static bool judge_texts(Condition *condition, const Catalog *catalog, fire_error **err)
{
    g_autofree bool *judged = try_new(bool, string_table_count(catalog->texts), err);
    condition->meets = try_new(bool, string_table_count(catalog->texts), err);
    if (!judged || !condition->meets)
        return false;

    const char *text = NULL;
    bool any_number = false;
    for (size_t v = 1; v < catalog->count; v++) {
        const CatalogValue *value = &catalog->values[v];
        if (value->attribute != condition->attribute || judged[value->text])
            continue;
        judged[value->text] = true;
        text = string_table_text(catalog->texts, value->text);
        double number = is_ordering(condition) ? amount_of(text) : NAN;
        any_number |= !isnan(number);
        condition->meets[value->text] =
            is_ordering(condition) ? compares(condition, number) : is_same(condition, text);
    }
    return !is_ordering(condition) || any_number || !text ||
           fail(err, FIRE_BAD_INPUT, "%s needs numbers, but the catalog has values like \"%s\"",
                relation_signs[condition->relation], text);
}

uint32_t catalog_attribute_named(const Catalog *catalog, const char *name, fire_error **err)
{
    if (!string_table_count(catalog->items)) {
        error_set(err, FIRE_BAD_INPUT,
                  "the project has no catalog; give it one with `fire add PROJECT --catalog FILE`");
        return NO_STRING;
    }
    uint32_t attribute = catalog_find_attribute(catalog, name);
    if (attribute != NO_STRING)
        return attribute;

    size_t count = string_table_count(catalog->attributes);
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t a = 0; a < MIN(count, NAMES_LISTED); a++)
        g_string_append_printf(names, "%s%s", a ? ", " : "",
                               string_table_text(catalog->attributes, a));
    error_set(err, FIRE_BAD_INPUT, "the catalog has no attribute \"%s\"; it has %s%s", name,
              names->str, count > NAMES_LISTED ? " and more" : "");
    return NO_STRING;
}

static bool parse_condition(Condition *condition, const Catalog *catalog, const char *typed,
                            fire_error **err)
{
    size_t length = strcspn(typed, "!<>=");
    Relation relation = 0;
    while (relation < RELATIONS && !g_str_has_prefix(typed + length, relation_signs[relation]))
        relation++;
    if (!length || relation == RELATIONS)
        return fail(err, FIRE_BAD_INPUT,
                    "expected an attribute, one of = != < <= > >=, and a value, as in price<50 "
                    "(a shell needs quotes around it)");

    g_autofree char *name = g_strndup(typed, length);
    g_autofree char *value = clean_line(typed + length + strlen(relation_signs[relation]));
    if (!*value || strchr("<>=", *value))
        return fail(err, FIRE_BAD_INPUT, "expected a value after %s", relation_signs[relation]);
    *condition = (Condition){catalog_attribute_named(catalog, g_strstrip(name), err), relation,
                             clean_folded(value), amount_of(value)};
    if (condition->attribute == NO_STRING)
        return false;
    if (is_ordering(condition) && isnan(condition->number))
        return fail(err, FIRE_BAD_INPUT, "expected a number after %s", relation_signs[relation]);
    return judge_texts(condition, catalog, err);
}

CatalogFilter *catalog_filter_new(const Catalog *catalog, const char *const *conditions,
                                  fire_error **err)
{
    size_t count = g_strv_length((GStrv)conditions);
    if (count > MOST_CONDITIONS)
        return fail_null(err, FIRE_BAD_INPUT, "there are %zu filters; the limit is %d", count,
                         MOST_CONDITIONS);
    g_autoptr(CatalogFilter) filter = g_malloc0(sizeof *filter + count * sizeof(Condition));
    *filter = (CatalogFilter){catalog, count};
    for (size_t c = 0; c < count; c++) {
        if (strlen(conditions[c]) > MAX_ID_BYTES || !g_utf8_validate(conditions[c], -1, NULL))
            return fail_null(err, FIRE_BAD_INPUT, "a filter must be UTF-8, and at most 1 kB");
        if (!parse_condition(&filter->conditions[c], catalog, conditions[c], err)) {
            error_prefix(err, "filter \"%s\"", conditions[c]);
            return NULL;
        }
    }
    return g_steal_pointer(&filter);
}

static bool has_value_that_meets(const Catalog *catalog, uint32_t item, const Condition *condition)
{
    for (const CatalogValue *value = catalog_first(catalog, item); value;
         value = catalog_next(catalog, value))
        if (value->attribute == condition->attribute && condition->meets[value->text])
            return true;
    return false;
}

static bool equals_any(const CatalogFilter *filter, uint32_t item, uint32_t attribute)
{
    for (const Condition *other = filter->conditions; other < filter->conditions + filter->count;
         other++)
        if (other->relation == EQUAL && other->attribute == attribute &&
            has_value_that_meets(filter->catalog, item, other))
            return true;
    return false;
}

static bool meets(const CatalogFilter *filter, uint32_t item, const Condition *condition)
{
    if (condition->relation == EQUAL)
        return equals_any(filter, item, condition->attribute);
    return has_value_that_meets(filter->catalog, item, condition) !=
           (condition->relation == NOT_EQUAL);
}

static bool meets_all(const CatalogFilter *filter, uint32_t item)
{
    for (size_t c = 0; c < filter->count; c++)
        if (!meets(filter, item, &filter->conditions[c]))
            return false;
    return true;
}

bool catalog_filter_passes(const CatalogFilter *filter, const char *item)
{
    return !filter->count || meets_all(filter, string_table_find(filter->catalog->items, item));
}

GPtrArray *catalog_filter_list(const CatalogFilter *filter, size_t most)
{
    if (meets_all(filter, NO_STRING))
        return NULL;
    const StringTable *items = filter->catalog->items;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t item = 0, count = string_table_count(items); item < count && ids->len <= most;
         item++)
        if (meets_all(filter, item))
            g_ptr_array_add(ids, (char *)string_table_text(items, item));
    return ids->len <= most ? g_steal_pointer(&ids) : NULL;
}
