/* JSON: a record to a line, an array of records, or a document with records somewhere inside. */
#include "base/json.h"
#include "base/limits.h"
#include "table/input.h"
#include "table/json_nesting.h"
#include "table/scan.h"

enum {
    MAX_SHAPES = 10000,
    MAX_NESTED_KEYS = 64, /* An object with more is a map of values, not a group of columns. */
    MAX_DOCUMENT_BYTES = 1000 * 1000 * 1000,
};

#define OUTER "outer."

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

#define NOTHING_AROUND "[]::TEXT[] AS around"

/* A query for the columns `flaw`, `record` and `around`, which has the values of outer keys. */
static GString *records_of(const Spool *spool, JsonLayout layout, long bytes)
{
    GString *sql = g_string_new(NULL);
    if (layout != LINES) {
        g_string_printf(sql,
                        "SELECT NULL::TEXT AS flaw, json AS record, " NOTHING_AROUND
                        " FROM read_json_objects('%s',"
                        " format = '%s', maximum_object_size = %ld)",
                        spool->path, layout == ARRAY ? "array" : "unstructured",
                        MIN(bytes + 1024, layout == ARRAY ? MAX_ROW_BYTES : MAX_DOCUMENT_BYTES));
        return sql;
    }
    /* As lines of text, since DuckDB's reader of JSON Lines does not count the empty ones.
     * A comment or a code fence counts as one. */
    g_string_printf(
        sql,
        "SELECT CASE WHEN record IS NOT NULL THEN NULL"
        " WHEN regexp_matches(line, '^\\s*($|//|```)') THEN ''"
        " ELSE 'the line is not valid JSON' END AS flaw, record, " NOTHING_AROUND
        " FROM (SELECT line, TRY_CAST(line AS JSON) AS record FROM read_csv('%s',"
        " columns = {line: 'VARCHAR'}, auto_detect = false, header = false,"
        " parallel = false, strict_mode = false, delim = chr(31), quote = '', escape = '',"
        " nullstr = chr(1), new_line = '\\n', max_line_size = %d, buffer_size = %d))",
        spool->path, MAX_ROW_BYTES, 2 * MAX_ROW_BYTES);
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

/* The JSON Pointer to a member of what `outer` points to. */
static char *pointer_to(const char *outer, const char *key)
{
    g_autoptr(GString) step = g_string_new(key);
    g_string_replace(step, "~", "~0", 0);
    g_string_replace(step, "/", "~1", 0);
    return g_strconcat(outer, "/", step->str, NULL);
}

/* The records so far, and the names of the columns that are in `around`. */
typedef struct {
    GString *sql;
    GPtrArray *outer_names;
} RecordQuery;

static void rename_outer(RecordQuery *query, const char *name, const char *new_name)
{
    guint at;
    if (g_ptr_array_find_with_equal_func(query->outer_names, name, g_str_equal, &at))
        g_set_str((char **)&query->outer_names->pdata[at], new_name);
}

/* Of two outer keys with one name, the one nearer the records keeps it. */
static void add_outer(RecordQuery *query, const char *name)
{
    rename_outer(query, name, "");
    g_ptr_array_add(query->outer_names, g_strdup(name));
}

static void select_member(GString *sql, const char *arrow, const char *key)
{
    g_autofree char *pointer = pointer_to("", key);
    g_string_append_printf(sql, "(record %s ", arrow);
    sql_append_quoted(sql, '\'', pointer);
    g_string_append(sql, ")");
}

/* Keeps the keys beside the member that the format has a use for, such as the id of the product
 * that the records belong to. */
static void descend(RecordQuery *query, const char *member, json_t *structure,
                    const TableFormat *format)
{
    g_autofree char *source = g_strdup(query->sql->str);
    select_member(g_string_assign(query->sql, "SELECT flaw, "), "->", member);
    g_string_append(query->sql, " AS record, list_concat(around, [");
    const char *key;
    json_t *value;
    json_object_foreach (structure, key, value) {
        g_autofree char *name = g_strconcat(OUTER, key, NULL);
        if (!json_is_string(value) || !format->knows || !format->knows(name, format->data))
            continue;
        select_member(query->sql, "->>", key);
        g_string_append(query->sql, ", ");
        add_outer(query, name);
    }
    g_string_append_printf(query->sql, "]::TEXT[]) AS around FROM (%s)", source);
}

/* A record that has a flaw stays as one. */
#define EACH(list) "unnest(CASE WHEN flaw IS NULL THEN " list " ELSE [NULL] END)"

static void spread_list(RecordQuery *query)
{
    g_string_prepend(query->sql, "SELECT flaw, around, " EACH(
                                     "json_extract(record, '$[*]')") " AS record FROM (");
    g_string_append(query->sql, ")");
}

static void spread_map(RecordQuery *query)
{
    g_string_prepend(
        query->sql,
        "SELECT flaw, list_append(around, key) AS around, record FROM (SELECT flaw, around, " EACH(
            "json_keys(record)") " AS key, " EACH("json_extract(record, '$.*')") " AS record FROM (");
    g_string_append(query->sql, "))");
}

/* Takes one step towards the records, if there is one to take. A map's key is a record's own id
 * only if no step follows. */
static bool unwrap(RecordQuery *query, json_t *structure, const TableFormat *format)
{
    Nesting nesting;
    if (!nesting_find(structure, format, &nesting))
        return false;
    rename_outer(query, OUTER "member", OUTER "list");
    if (nesting.key) {
        descend(query, nesting.key, structure, format);
    } else {
        spread_map(query);
        add_outer(query, nesting.listed ? OUTER "list" : OUTER "member");
    }
    if (nesting.listed)
        spread_list(query);
    return true;
}

/* Names each key, and appends its JSON Pointer to a list of them. */
static void add_columns(Scan *scan, json_t *object, const char *outer_name,
                        const char *outer_pointer, GString *pointers)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        g_autofree char *pointer = pointer_to(outer_pointer, key);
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

static void plan(Scan *scan, json_t *structure, const RecordQuery *query)
{
    g_autoptr(GString) pointers = g_string_new(NULL);
    add_columns(scan, structure, "", "", pointers);

    /* Plain values, as in ["h1", "h2"], are a column with no name. */
    scan->has_header = scan->names->len > 0;
    if (!scan->has_header) {
        g_ptr_array_add(scan->names, g_strdup("1"));
        g_string_assign(pointers, "'$'");
    }
    for (size_t n = 0; n < query->outer_names->len; n++)
        g_ptr_array_add(scan->names, g_strdup(query->outer_names->pdata[n]));
    g_string_printf(scan->sql,
                    "SELECT %s, list_concat(json_extract_string(record, [%s]), around) FROM (%s)",
                    scan->has_header ? "coalesce(flaw, CASE WHEN NOT starts_with(ltrim(record,"
                                       " ' \t'), '{') THEN 'the record is not a JSON object' END)"
                                     : "flaw",
                    pointers->str, query->sql->str);
}

bool scan_json(Scan *scan, fire_error **err)
{
    FILE *file = scan->spool->file;
    JsonLayout layout = layout_of(file);
    if (!spool_finish(scan->spool, err) || !check_depth(file, layout, err))
        return false;

    g_autoptr(GString) records = records_of(scan->spool, layout, ftell(file));
    g_autoptr(GPtrArray) outer_names = g_ptr_array_new_with_free_func(g_free);
    RecordQuery query = {records, outer_names};
    g_autoptr(json_t) structure = structure_of(scan, records, err);
    size_t steps = 0;
    for (; structure && steps < MAX_NESTINGS && unwrap(&query, structure, scan->format); steps++) {
        json_decref(structure);
        structure = structure_of(scan, records, err);
    }
    if (!structure)
        return false;
    if (structure_is_by_column(structure, scan->format))
        return fail(err, FIRE_BAD_INPUT,
                    "it holds each column's values together; expected an object for each row, as "
                    "pandas writes with orient=\"records\"");
    scan->kind = g_strdup(layout == LINES && !steps ? "JSON Lines" : "JSON");
    plan(scan, structure, &query);
    return true;
}
