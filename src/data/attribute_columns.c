#include "data/attribute_columns.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/progress.h"
#include "data/attributes.h"
#include "data/clean.h"
#include "data/column_aliases.h"
#include "data/date.h"
#include "data/moderation.h"

enum {
    MOST_CANDIDATES = 64,
    MOST_VALUES = 10000,
    MOST_NUMBERS = 20, /* A column with more is a measurement. */
    FEW_VALUES = 4,    /* So few need not repeat, or a day's reviews would have no attributes. */
    PHONE_DIGITS = 7,
};

typedef struct {
    size_t column;
    char *name;
    StringTable *values; /* NULL once there are too many. */
    uint32_t *of_row;
    size_t capacity;
} AttributeColumn;

struct AttributeColumns {
    bool chosen; /* By the user, who then decides what is a category. */
    size_t count, rows;
    AttributeColumn candidates[MOST_CANDIDATES];
};

static void add_candidate(AttributeColumns *columns, const Table *table, size_t column)
{
    static const char NESTED[] = "attributes.";
    const char *name = table_column_name(table, column);
    columns->candidates[columns->count++] = (AttributeColumn){
        column, clean_line(g_str_has_prefix(name, NESTED) ? name + strlen(NESTED) : name),
        string_table_new()};
}

/* `fire export` writes "part" and then "origin", which elsewhere may be a product's. */
static bool is_exported_origin(const Table *table, size_t column)
{
    return column > 0 && g_str_equal(table_column_name(table, column - 1), "part") &&
           g_str_equal(table_column_name(table, column), "origin");
}

static bool may_be_category(const Table *table, const size_t roles[ROLES], size_t column)
{
    const char *name = table_column_name(table, column);
    if (!table_has_header(table) || attribute_is_too_long(name) ||
        !name[strspn(name, "0123456789")])
        return false;
    for (Role role = 0; role < ROLES; role++)
        if (roles[role] == column ||
            (role != ROLE_ITEM && role != ROLE_ITEM_NAME && alias_rank(role_name(role), name)))
            return false;
    return !attribute_is_personal(name) && !attribute_has_word(name, "no_category_word") &&
           !alias_rank("no_category", name) && !is_moderation_column(name) &&
           !is_exported_origin(table, column);
}

static bool add_chosen(AttributeColumns *columns, const Table *table, const char *const *names,
                       fire_error **err)
{
    for (size_t column; *names && !g_str_equal(*names, "none"); names++) {
        if (columns->count == MAX_ATTRIBUTES)
            return fail(err, FIRE_BAD_INPUT,
                        "--attribute-column is given more than the limit of %d times",
                        MAX_ATTRIBUTES);
        if (!column_named(table, *names, OPT_ATTRIBUTE_COLUMN, &column, err)) {
            error_prefix(err, "%s", table_name(table));
            return false;
        }
        add_candidate(columns, table, column);
    }
    return true;
}

AttributeColumns *attribute_columns_new(const Table *table, const size_t roles[ROLES],
                                        const fire_options *options, fire_error **err)
{
    g_autoptr(AttributeColumns) columns = g_new0(AttributeColumns, 1);
    const char *const *names = options_list(options, OPT_ATTRIBUTE_COLUMN);
    columns->chosen = *names;
    if (!add_chosen(columns, table, names, err))
        return NULL;
    for (size_t c = 0; !*names && c < table_columns(table) && columns->count < MOST_CANDIDATES; c++)
        if (may_be_category(table, roles, c))
            add_candidate(columns, table, c);
    return g_steal_pointer(&columns);
}

void attribute_columns_free(AttributeColumns *columns)
{
    for (size_t c = 0; columns && c < columns->count; c++) {
        g_free(columns->candidates[c].name);
        string_table_free(columns->candidates[c].values);
        g_free(columns->candidates[c].of_row);
    }
    g_free(columns);
}

static bool add_value(AttributeColumn *candidate, size_t row, const char *cell, fire_error **err)
{
    if (!try_reserve(candidate->of_row, &candidate->capacity, row + 1, err))
        return false;
    /* All that are too long count as one, which is itself too long. */
    g_autofree char *value =
        attribute_is_too_long(cell) ? g_strnfill(MAX_ATTRIBUTE_LENGTH + 1, 'x') : clean_line(cell);
    candidate->of_row[row] =
        string_table_add(candidate->values, is_placeholder("no_value", value) ? NULL : value);
    return true;
}

bool attribute_columns_add_row(AttributeColumns *columns, const Table *table, fire_error **err)
{
    for (size_t c = 0; c < columns->count; c++) {
        AttributeColumn *candidate = &columns->candidates[c];
        const char *cell = table_cell(table, candidate->column);
        if (columns->chosen && attribute_is_too_long(cell))
            return fail(err, FIRE_BAD_INPUT,
                        "the attribute \"%.40s\" is longer than the limit of %d characters",
                        candidate->name, MAX_ATTRIBUTE_LENGTH);
        if (candidate->values && !add_value(candidate, columns->rows, cell, err))
            return false;
        if (!columns->chosen && candidate->values &&
            string_table_count(candidate->values) > MOST_VALUES)
            g_clear_pointer(&candidate->values, string_table_free);
    }
    columns->rows++;
    return true;
}

/* Not prose, a list, a date or a telephone number. */
static bool is_label(const char *value)
{
    size_t digits = 0;
    for (const char *at = value; *at; at++)
        digits += g_ascii_isdigit(*at) != 0;
    return !attribute_is_too_long(value) && !strchr("[{", *value) && digits < PHONE_DIGITS &&
           (is_number(value) || !is_date(value)) && !attribute_value_is_personal(value);
}

/* For each value, whether it is kept. */
static bool *kept_values(const AttributeColumn *candidate, bool chosen)
{
    size_t count = string_table_count(candidate->values);
    bool *kept = g_new(bool, count + 1);
    for (uint32_t v = 0; v < count; v++) {
        const char *value = string_table_text(candidate->values, v);
        kept[v] = chosen ? !attribute_value_is_personal(value) : is_label(value);
    }
    return kept;
}

/* A category is shared: a column with a value for each person is a name, whatever its header says.
 */
static bool is_category(const AttributeColumn *candidate, const bool *kept, const Review *rows,
                        size_t count)
{
    g_autoptr(GHashTable) users = g_hash_table_new(NULL, NULL);
    size_t filled = 0, labels = 0, people = 0, numbers = 0;
    for (size_t r = 0; r < count; r++)
        if (candidate->of_row[r] != NO_STRING) {
            filled++;
            labels += kept[candidate->of_row[r]];
            people += rows[r].user == NO_STRING ||
                      g_hash_table_add(users, GUINT_TO_POINTER(rows[r].user));
        }
    size_t values = string_table_count(candidate->values);
    for (uint32_t v = 0; v < values; v++)
        numbers += is_number(string_table_text(candidate->values, v));
    bool shared = values <= MAX(FEW_VALUES, people * 2 / 3) ||
                  attribute_has_word(candidate->name, "category");
    return filled && 10 * labels >= 9 * filled && shared &&
           (numbers <= MOST_NUMBERS || 2 * numbers < values);
}

/* For each candidate that is an attribute, its kept_values; for the others, NULL. */
static GPtrArray *choose(const AttributeColumns *columns, const Review *rows, json_t *names,
                         const fire_options *options)
{
    GPtrArray *choices = g_ptr_array_new_with_free_func(g_free);
    for (size_t c = 0; c < columns->count; c++) {
        const AttributeColumn *candidate = &columns->candidates[c];
        g_autofree bool *kept = candidate->values ? kept_values(candidate, columns->chosen) : NULL;
        bool wanted =
            kept && (columns->chosen || is_category(candidate, kept, rows, columns->rows));
        if (wanted && json_array_size(names) == MAX_ATTRIBUTES) {
            progress_warn(
                options,
                "\"%s\" and later columns are not kept, since the limit is %d attributes; "
                "choose them with --attribute-column",
                candidate->name, MAX_ATTRIBUTES);
            break;
        }
        if (wanted)
            json_array_append_new(names, json_string(candidate->name));
        g_ptr_array_add(choices, wanted ? g_steal_pointer(&kept) : NULL);
    }
    return choices;
}

json_t *attribute_columns_apply(const AttributeColumns *columns, Reviews *reviews, size_t first,
                                const fire_options *options)
{
    json_t *names = json_array();
    if (columns->rows == 0)
        return names;
    g_autoptr(GPtrArray) choices = choose(columns, reviews->rows + first, names, options);
    for (size_t r = 0; json_array_size(names) && r < columns->rows; r++) {
        g_autoptr(json_t) attributes = json_object();
        for (size_t c = 0; c < choices->len; c++) {
            const AttributeColumn *candidate = &columns->candidates[c];
            const bool *kept = choices->pdata[c];
            if (kept && candidate->of_row[r] != NO_STRING && kept[candidate->of_row[r]])
                json_object_set_new(
                    attributes, candidate->name,
                    json_string(string_table_text(candidate->values, candidate->of_row[r])));
        }
        review_set_attributes(reviews, &reviews->rows[first + r], attributes);
    }
    return names;
}
