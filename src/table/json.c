/* JSON: a record to a line, an array of records, or an API's reply that wraps such an array. */
#include "base/json.h"
#include "base/limits.h"
#include "table/csv_source.h"
#include "table/input.h"
#include "table/scan.h"

enum {
    MAX_SHAPES = 10000,
    MAX_NESTED_KEYS = 64, /* An object with more is a map of values, not a group of columns. */
    MAX_DOCUMENT_BYTES = 1000 * 1000 * 1000,
};

static const char OUTER[] = "outer.";

/* The first is a wrapper whatever stands beside it. */
static const char *const wrappers[] = {"reviews", "productReviews", "data",  "results", "result",
                                       "records", "rows",           "items", "pairs"};

typedef enum { LINES, ARRAY, DOCUMENTS } JsonLayout;

/* Goes by the first line that holds anything. One long line may be a whole document. */
static JsonLayout layout_of(FILE *file)
{
    int first, last = 0, c;
    while (g_ascii_isspace(first = getc_unlocked(file)))
        continue;
    if (first != '{')
        return first == '[' ? ARRAY : LINES;

    size_t length = 0;
    for (; (c = getc_unlocked(file)) != '\n' && c != EOF; length++)
        last = g_ascii_isspace(c) ? last : c;
    return last == '}' && length < MAX_ROW_BYTES / 2 ? LINES : DOCUMENTS;
}

/* DuckDB would recurse to any depth. */
static bool check_depth(FILE *file, JsonLayout layout, fire_error **err)
{
    size_t line = 1;
    long depth = 0;
    bool quoted = false, escaped = false;
    for (int c; depth <= MAX_JSON_DEPTH && (c = getc_unlocked(file)) != EOF;) {
        if (c == '\n') {
            depth = layout == LINES ? 0 : depth;
            quoted = escaped = false;
            line++;
        } else if (quoted) {
            quoted = escaped || c != '"';
            escaped = !escaped && c == '\\';
        } else {
            quoted = c == '"';
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        }
    }
    return depth <= MAX_JSON_DEPTH ||
           fail(err, FIRE_BAD_INPUT, "line %zu is nested deeper than the limit of %d", line,
                MAX_JSON_DEPTH);
}

/* A query for the columns `flaw` and `record`. */
static GString *records_of(const Spool *spool, JsonLayout layout, long bytes)
{
    GString *sql = g_string_new(NULL);
    if (layout != LINES) {
        g_string_printf(sql,
                        "SELECT NULL::TEXT AS flaw, json AS record FROM read_json_objects('%s',"
                        " format = '%s', maximum_object_size = %ld)",
                        spool->path, layout == ARRAY ? "array" : "unstructured",
                        MIN(bytes + 1024, layout == ARRAY ? MAX_ROW_BYTES : MAX_DOCUMENT_BYTES));
        return sql;
    }
    /* As lines of text, since DuckDB's reader of JSON Lines does not count the empty ones.
     * A comment or a code fence counts as one. */
    g_string_assign(sql, "SELECT CASE WHEN record IS NOT NULL THEN NULL"
                         " WHEN regexp_matches(c0, '^\\s*($|//|```)') THEN ''"
                         " ELSE 'the line is not valid JSON' END AS flaw, record"
                         " FROM (SELECT c0, TRY_CAST(c0 AS JSON) AS record FROM ");
    csv_append_source(sql, spool, (Dialect){WHOLE_LINES, "", ""}, 1, "strict_mode = false");
    g_string_append(sql, ")");
    return sql;
}

static void merge_structure(json_t *merged, json_t *structure)
{
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value) {
        json_t *known = json_object_get(merged, key);
        if (!known || g_strcmp0(json_string_value(known), "NULL") == 0)
            json_object_set(merged, key, value);
        else if (json_is_object(known))
            merge_structure(known, value);
    }
}

/* The keys of all records: an object whose values are objects, arrays or names of types. */
static json_t *structure_of(const Scan *scan, const GString *records, fire_error **err)
{
    g_autofree char *sql = g_strdup_printf(
        "SELECT shape FROM (SELECT json_structure(record)::TEXT AS shape, row_number() OVER () AS n"
        " FROM (%s)) WHERE shape LIKE '{%%' GROUP BY shape ORDER BY min(n) LIMIT %d",
        records->str, MAX_SHAPES);
    g_autoptr(GPtrArray) shapes = database_fetch(scan->database, sql, err);
    json_t *merged = shapes ? json_object() : NULL;
    for (size_t s = 0; shapes && s < shapes->len; s++) {
        g_autoptr(json_t) structure = json_loads(((GStrv)shapes->pdata[s])[0], 0, NULL);
        merge_structure(merged, structure);
    }
    return merged;
}

/* The path to a reply's list, as "data.reviews", or NULL. A record has keys that the format knows;
 * a reply has only its list, and facts about the list. */
static char *wrapper_of(json_t *structure, const TableFormat *format)
{
    size_t known = 0;
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value)
        known += json_is_string(value) && format->knows && format->knows(key, format->data);

    for (size_t w = 0; w < (known < 2 ? G_N_ELEMENTS(wrappers) : 1); w++) {
        value = json_object_get(structure, wrappers[w]);
        if (json_is_array(value))
            return g_strdup(wrappers[w]);
        g_autofree char *inner = json_is_object(value) ? wrapper_of(value, format) : NULL;
        if (inner)
            return g_strconcat(wrappers[w], ".", inner, NULL);
    }
    return NULL;
}

/* The keys beside a reply's list that the format has a use for, such as the id of the product that
 * the list belongs to. */
static GStrv outer_keys(json_t *structure, const TableFormat *format)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value) {
        g_autofree char *name = g_strconcat(OUTER, key, NULL);
        if (json_is_string(value) && !strpbrk(key, "~/") && format->knows &&
            format->knows(name, format->data))
            g_strv_builder_add(keys, key);
    }
    return g_strv_builder_end(keys);
}

/* Makes each member of the list a record, with the values of its outer keys in `around`. */
static void unwrap(GString *records, const char *wrapper, GStrv outer)
{
    g_autofree char *replies = g_strdup(records->str);
    g_string_assign(records, "SELECT flaw, [");
    for (; *outer; outer++) {
        g_autofree char *pointer = g_strconcat("/", *outer, NULL);
        sql_append_quoted(g_string_append(records, "(record ->> "), '\'', pointer);
        g_string_append(records, "), ");
    }
    g_string_append_printf(
        records,
        "] AS around, unnest(CASE WHEN flaw IS NULL"
        " THEN json_extract(record, '$.%s[*]') ELSE [NULL] END) AS record FROM (%s)",
        wrapper, replies);
}

/* Names each key, and appends its JSON Pointer to a list of them. */
static void add_columns(Scan *scan, json_t *object, const char *outer_name,
                        const char *outer_pointer, GString *pointers)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        g_autoptr(GString) step = g_string_new(key);
        g_string_replace(step, "~", "~0", 0);
        g_string_replace(step, "/", "~1", 0);
        g_autofree char *pointer = g_strconcat(outer_pointer, "/", step->str, NULL);
        g_autofree char *name = g_strconcat(outer_name, *outer_name ? "." : "", key, NULL);
        if (json_is_object(value) && json_object_size(value) <= MAX_NESTED_KEYS) {
            add_columns(scan, value, name, pointer, pointers);
            continue;
        }
        g_ptr_array_add(scan->names, g_steal_pointer(&name));
        sql_append_quoted(pointers, '\'', pointer);
        g_string_append(pointers, ", ");
    }
}

static bool plan(Scan *scan, json_t *structure, const GString *records, GStrv outer,
                 fire_error **err)
{
    g_autoptr(GString) pointers = g_string_new(NULL);
    add_columns(scan, structure, "", "", pointers);
    if (scan->names->len > MAX_COLUMNS)
        return fail(err, FIRE_BAD_INPUT, "it has more than the limit of %d columns", MAX_COLUMNS);

    /* Plain values, as in ["h1", "h2"], are a column with no name. */
    scan->has_header = scan->names->len > 0;
    if (!scan->has_header) {
        g_ptr_array_add(scan->names, g_strdup("1"));
        g_string_assign(pointers, "'$'");
    }
    g_string_assign(scan->sql, "SELECT flaw");
    for (size_t c = 0; c < scan->names->len; c++)
        g_string_append_printf(scan->sql, ", cells[%zu]", c + 1);
    for (size_t k = 0; outer && outer[k]; k++) {
        g_ptr_array_add(scan->names, g_strconcat(OUTER, outer[k], NULL));
        g_string_append_printf(scan->sql, ", around[%zu]", k + 1);
    }
    g_string_append_printf(
        scan->sql,
        " FROM (SELECT * REPLACE (%s AS flaw), json_extract_string(record, [%s]) AS cells FROM (%s))",
        scan->has_header ? "coalesce(flaw, CASE WHEN NOT starts_with(ltrim(record,"
                           " ' \t'), '{') THEN 'the record is not a JSON object' END)"
                         : "flaw",
        pointers->str, records->str);
    return true;
}

bool scan_json(Scan *scan, fire_error **err)
{
    FILE *file = scan->spool->file;
    JsonLayout layout = layout_of(file);
    if (!spool_finish(scan->spool, err) || !check_depth(file, layout, err))
        return false;

    g_autoptr(GString) records = records_of(scan->spool, layout, ftell(file));
    g_autoptr(json_t) structure = structure_of(scan, records, err);
    g_autofree char *wrapper = structure ? wrapper_of(structure, scan->format) : NULL;
    g_auto(GStrv) outer = wrapper ? outer_keys(structure, scan->format) : NULL;
    if (wrapper) {
        unwrap(records, wrapper, outer);
        json_decref(structure);
        structure = structure_of(scan, records, err);
    }
    scan->kind = g_strdup(layout == LINES && !wrapper ? "JSON Lines" : "JSON");
    return structure && plan(scan, structure, records, outer, err);
}
