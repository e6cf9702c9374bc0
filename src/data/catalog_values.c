#include "data/catalog_values.h"

#include "base/limits.h"
#include "data/clean.h"

char *attribute_name_of(const char *typed)
{
    g_autofree char *line = clean_line(typed);
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool in_word = g_unichar_isalnum(c) || g_unichar_ismark(c);
        if (in_word)
            g_string_append_unichar(g_string_append(name, gap ? "_" : ""), g_unichar_tolower(c));
        gap = !in_word && name->len;
    }
    return g_string_free(name->len ? name : g_string_assign(name, "_"), FALSE);
}

typedef struct {
    uint32_t attribute;
    GPtrArray *texts;
    size_t bytes; /* As typed, with one more for each text. */
} Values;

static void values_clear(Values *values)
{
    g_ptr_array_unref(values->texts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Values, values_clear)

static Values values_new(uint32_t attribute)
{
    return (Values){attribute, g_ptr_array_new_null_terminated(1, g_free, TRUE)};
}

static void add_text(Values *values, const char *typed)
{
    values->bytes += strlen(typed) + 1;
    if (values->bytes > MAX_CATALOG_VALUE_BYTES + 1)
        return;
    char *text = values->attribute == ATTRIBUTE_DESCRIPTION ? clean_text(typed) : clean_line(typed);
    if (*text)
        g_ptr_array_add(values->texts, text);
    else
        g_free(text);
}

/* Returns false if there is an object in it. */
static bool add_json(Values *values, const json_t *value)
{
    for (size_t v = 0; v < json_array_size(value); v++)
        if (!add_json(values, json_array_get(value, v)))
            return false;
    if (json_is_string(value)) {
        add_text(values, json_string_value(value));
    } else if (json_is_number(value) || json_is_boolean(value)) {
        g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        add_text(values, text);
    }
    return !json_is_object(value);
}

/* As Python and DuckDB print a list: ['a', "b's"] or [a, b]. */
static void add_printed_list(Values *values, const char *cell)
{
    g_autoptr(GString) member = g_string_new(NULL);
    char quote = 0;
    for (const char *at = cell; *at; at++)
        if (quote && *at == '\\' && at[1]) {
            g_string_append_c(member, *++at);
        } else if (quote ? *at == quote : !member->len && strchr("'\"", *at)) {
            quote = quote ? 0 : *at;
        } else if (!quote && strchr(",[]", *at)) {
            add_text(values, member->str);
            g_string_truncate(member, 0);
        } else if (member->len || *at != ' ') {
            g_string_append_c(member, *at);
        }
    add_text(values, member->str);
}

static void add_cell(Values *values, const char *cell)
{
    bool bracketed =
        *cell == '[' && g_str_has_suffix(cell, "]") && values->attribute != ATTRIBUTE_NAME;
    g_autoptr(json_t) array = bracketed ? json_loads(cell, 0, NULL) : NULL;
    if (array) {
        add_json(values, array);
    } else if (bracketed) {
        add_printed_list(values, cell);
    } else if (values->attribute >= OTHER_ATTRIBUTES && strchr(cell, '|') && !strstr(cell, " | ")) {
        g_auto(GStrv) members = g_strsplit(cell, "|", -1);
        for (char **member = members; *member; member++)
            add_text(values, *member);
    } else {
        add_text(values, cell);
    }
}

/* A name or a description is one text, however many parts it came in. */
static bool set_values(Catalog *catalog, uint32_t item, const Values *values, fire_error **err)
{
    GStrv texts = (GStrv)values->texts->pdata;
    size_t limit = values->attribute == ATTRIBUTE_NAME ? MAX_ID_BYTES : MAX_CATALOG_VALUE_BYTES;
    if (values->bytes > limit + 1)
        return fail(err, FIRE_BAD_INPUT, "\"%.40s\" is longer than the limit of %zu kB",
                    string_table_text(catalog->attributes, values->attribute), limit / 1000);
    if (values->attribute >= OTHER_ATTRIBUTES && values->texts->len)
        return catalog_set(catalog, item, values->attribute, (const char *const *)texts, err);
    g_autofree char *whole = g_strjoinv(values->attribute == ATTRIBUTE_NAME ? " " : "\n", texts);
    return catalog_set(catalog, item, values->attribute, (const char *[]){whole, NULL}, err);
}

bool catalog_set_cell(Catalog *catalog, uint32_t item, uint32_t attribute, const char *cell,
                      fire_error **err)
{
    g_auto(Values) values = values_new(attribute);
    add_cell(&values, cell);
    return (!values.texts->len && values.bytes <= MAX_CATALOG_VALUE_BYTES + 1) ||
           set_values(catalog, item, &values, err);
}

bool catalog_set_json(Catalog *catalog, uint32_t item, uint32_t attribute, const json_t *value,
                      fire_error **err)
{
    g_auto(Values) values = values_new(attribute);
    if (!add_json(&values, value))
        return fail(err, FIRE_BAD_INPUT,
                    "\"%.40s\" must be a string, a number, a flag or an array of them",
                    string_table_text(catalog->attributes, attribute));
    return set_values(catalog, item, &values, err);
}
