#include "table/workbook.h"

#include <stdlib.h>

#define WORKBOOK_PART "xl/workbook.xml"

enum { MOST_DIGITS = 30 };

void rich_text_open(RichText *rich, const char *name)
{
    rich->in_guide |= g_str_equal(name, "rPh");
}

bool xlsx_is_escape(const char *text)
{
    return g_str_has_prefix(text, "_x") && strspn(text + 2, "0123456789ABCDEFabcdef") == 4 &&
           text[6] == '_';
}

static void append_unescaped(GString *to, const char *text)
{
    for (const char *mark; (mark = strstr(text, "_x"));) {
        bool escape = xlsx_is_escape(mark);
        gunichar c = escape ? (gunichar)strtoul(mark + 2, NULL, 16) : '_';
        g_string_append_len(to, text, mark - text);
        g_string_append_unichar(to, c && g_unichar_validate(c) ? c : ' ');
        text = mark + (escape ? strlen("_x000D_") : 1);
    }
    g_string_append(to, text);
}

void rich_text_close(RichText *rich, const char *name, const char *text)
{
    if (g_str_equal(name, "rPh"))
        rich->in_guide = false;
    else if (g_str_equal(name, "t") && !rich->in_guide)
        append_unescaped(rich->text, text);
}

/* One handler serves the small parts, whose elements have different names. */
typedef struct {
    Workbook *workbook;
    GHashTable *parts;   /* By the id of their relationship, and by its type. */
    GHashTable *formats; /* The workbook's own, by their number. */
    bool in_cell_styles;
    RichText string;
} WorkbookParser;

static void add_relationship(WorkbookParser *parser, const char **attributes)
{
    const char *target = xml_attribute(attributes, "Target");
    const char *type = strrchr(xml_attribute(attributes, "Type"), '/');
    g_autofree char *part =
        *target == '/' ? g_strdup(target + 1) : g_strconcat("xl/", target, NULL);
    g_hash_table_insert(parser->parts, g_strdup(xml_attribute(attributes, "Id")), g_strdup(part));
    if (type)
        g_hash_table_insert(parser->parts, g_strdup(type), g_strdup(part));
}

static void add_sheet(WorkbookParser *parser, const char **attributes)
{
    const char *part = g_hash_table_lookup(parser->parts, xml_attribute(attributes, "id"));
    const char *state = xml_attribute(attributes, "state");
    Worksheet sheet = {g_strdup(xml_attribute(attributes, "name")),
                       g_strdup(part ? part : "a sheet"), *state && !g_str_equal(state, "visible")};
    g_array_append_val(parser->workbook->sheets, sheet);
}

/* It has a year or a day, outside its literal text and its [colours]. */
static bool shows_date(const char *format)
{
    return g_regex_match_simple("^(\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|[^\"[\\\\_*yd])*+[yd]", format,
                                G_REGEX_CASELESS, 0);
}

static void add_format(WorkbookParser *parser, const char **attributes)
{
    const char *format = xml_attribute(attributes, "formatCode");
    size_t zeros = strspn(format, "0");
    CellStyle style = {shows_date(format), format[zeros] ? 0 : (int)MIN(zeros, MOST_DIGITS)};
    g_hash_table_insert(parser->formats, g_strdup(xml_attribute(attributes, "numFmtId")),
                        g_memdup2(&style, sizeof style));
}

static void add_style(WorkbookParser *parser, const char *format)
{
    long number = strtol(format, NULL, 10);
    CellStyle built_in = {.is_date = (number >= 14 && number <= 17) || number == 22};
    const CellStyle *own = g_hash_table_lookup(parser->formats, format);
    g_array_append_vals(parser->workbook->styles, own ? own : &built_in, 1);
}

static void on_open(void *data, const char *name, const char **attributes,
                    fire_error **err G_GNUC_UNUSED)
{
    WorkbookParser *parser = data;
    rich_text_open(&parser->string, name);
    if (g_str_equal(name, "Relationship"))
        add_relationship(parser, attributes);
    else if (g_str_equal(name, "sheet"))
        add_sheet(parser, attributes);
    else if (g_str_equal(name, "workbookPr"))
        parser->workbook->from_1904 |= strspn(xml_attribute(attributes, "date1904"), "1t") > 0;
    else if (g_str_equal(name, "numFmt"))
        add_format(parser, attributes);
    else if (g_str_equal(name, "cellXfs"))
        parser->in_cell_styles = true;
    else if (g_str_equal(name, "xf") && parser->in_cell_styles)
        add_style(parser, xml_attribute(attributes, "numFmtId"));
}

static void on_close(void *data, const char *name, const char *text, fire_error **err G_GNUC_UNUSED)
{
    WorkbookParser *parser = data;
    rich_text_close(&parser->string, name, text);
    if (g_str_equal(name, "cellXfs"))
        parser->in_cell_styles = false;
    if (g_str_equal(name, "si")) {
        g_ptr_array_add(parser->workbook->strings, g_strdup(parser->string.text->str));
        g_string_truncate(parser->string.text, 0);
    }
}

static bool read_parts(Workbook *workbook, fire_error **err)
{
    static const XmlHandler handler = {on_open, on_close};
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) formats = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) string = g_string_new(NULL);
    WorkbookParser parser = {workbook, parts, formats, .string = {string}};
    if (!archive_parse(workbook->archive, "xl/_rels/workbook.xml.rels", &handler, &parser, err) ||
        !archive_parse(workbook->archive, WORKBOOK_PART, &handler, &parser, err))
        return false;

    static const char *const optional[] = {"/sharedStrings", "/styles"};
    for (size_t p = 0; p < G_N_ELEMENTS(optional); p++) {
        g_autofree char *part = g_strdup(g_hash_table_lookup(parts, optional[p]));
        if (part && archive_has(workbook->archive, part) &&
            !archive_parse(workbook->archive, part, &handler, &parser, err))
            return false;
    }
    return true;
}

static void sheet_clear(void *data)
{
    Worksheet *sheet = data;
    g_free(sheet->name);
    g_free(sheet->part);
}

Workbook *workbook_open(const Spool *spool, fire_error **err)
{
    g_autoptr(Workbook) workbook = g_new0(Workbook, 1);
    workbook->sheets = g_array_new(FALSE, FALSE, sizeof(Worksheet));
    g_array_set_clear_func(workbook->sheets, sheet_clear);
    workbook->strings = g_ptr_array_new_with_free_func(g_free);
    workbook->styles = g_array_new(FALSE, FALSE, sizeof(CellStyle));
    workbook->archive = archive_open(spool, err);
    if (!workbook->archive)
        return NULL;
    if (!archive_has(workbook->archive, WORKBOOK_PART))
        return fail_null(
            err, FIRE_BAD_INPUT,
            "this is a zip archive but no xlsx workbook; unzip it, or save it as xlsx or CSV");
    return read_parts(workbook, err) ? g_steal_pointer(&workbook) : NULL;
}

void workbook_free(Workbook *workbook)
{
    if (!workbook)
        return;
    archive_free(workbook->archive);
    g_array_unref(workbook->sheets);
    g_ptr_array_unref(workbook->strings);
    g_array_unref(workbook->styles);
    g_free(workbook);
}
