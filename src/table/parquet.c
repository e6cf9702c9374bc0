/* Parquet. The fields of a struct become columns, as the keys of a nested object do in JSON. */
#include "base/limits.h"
#include "table/scan.h"

#define ROW "whole_row"

/* A column of whole numbers turns into floats as soon as pandas finds one missing, and the id 3
 * must not become "3.0". */
static void select_as_text(GString *sql, const char *value, const char *type)
{
    if (g_str_equal(type, "DOUBLE") || g_str_equal(type, "FLOAT") ||
        g_pattern_match_simple("DECIMAL(*)", type))
        g_string_append_printf(
            sql, "nullif(regexp_replace(%s::TEXT, '\\.0+$|^-(nan)$', '\\1'), 'nan'), ", value);
    else
        g_string_append_printf(sql, "%s::TEXT, ", value);
}

/* Selects each field of `holder`, which is SQL for the row or for a struct in it. */
static bool add_fields(Scan *scan, const char *source, const char *holder, const char *prefix,
                       int depth, fire_error **err)
{
    /* Unnesting the row would build it anew for each of its columns. */
    g_autofree char *each = depth ? g_strdup_printf("unnest(%s)", holder) : g_strdup("*");
    g_autofree char *sql = g_strdup_printf(
        "SELECT column_name, column_type FROM (DESCRIBE SELECT %s FROM %s)", each, source);
    g_autoptr(GPtrArray) fields = database_fetch(scan->database, sql, err);
    for (size_t f = 0; fields && f < fields->len; f++) {
        GStrv field = fields->pdata[f];
        g_autoptr(GString) path = g_string_new(holder);
        sql_append_quoted(g_string_append_c(path, '.'), '"', field[0]);

        if (depth < MAX_JSON_DEPTH && g_pattern_match_simple("STRUCT(*)", field[1])) {
            g_autofree char *inner = g_strconcat(prefix, field[0], ".", NULL);
            if (!add_fields(scan, source, path->str, inner, depth + 1, err))
                return false;
        } else {
            g_ptr_array_add(scan->names, g_strconcat(prefix, field[0], NULL));
            select_as_text(scan->sql, path->str, field[1]);
        }
    }
    return fields;
}

bool scan_parquet(Scan *scan, fire_error **err)
{
    g_autofree char *source =
        g_strdup_printf("read_parquet('%s', binary_as_string = true) AS " ROW, scan->spool->path);
    g_string_assign(scan->sql, "SELECT NULL::TEXT, [");
    if (!add_fields(scan, source, ROW, "", 0, err)) {
        error_prefix(err, "the Parquet data is damaged or cut short");
        return false;
    }
    g_string_append_printf(scan->sql, "] FROM %s", source);
    scan->kind = g_strdup("Parquet");
    scan->has_header = true;
    return true;
}
