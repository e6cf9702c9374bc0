/* Each sheet's rows wait in a spool, since the widths of its columns must come before them. */
#include "table/xlsx_writer.h"

#include "base/resource.h"
#include "table/archive_writer.h"
#include "table/workbook.h"

#define TEMPLATES "src/table/xlsx_parts/"

enum {
    MOST_ROWS = 1 << 20,
    LONGEST_CELL = 32767, /* Like the next, in units of UTF-16. */
    LONGEST_NAME = 31,
    NARROWEST = 10,
    WIDEST = 60,
};

/* Places in styles.txt. Both keep the cell text even when someone edits it. */
enum { TEXT_STYLE = 1, HEADER_STYLE = 2 };

typedef struct {
    char *name;
    Spool *rows;
    size_t columns, *widths;
} SheetDraft;

struct XlsxWriter {
    GArray *sheets;
    size_t row, column; /* Of the last sheet, from 0. */
    size_t longest;     /* Of any cell. */
};

static void sheet_clear(void *data)
{
    SheetDraft *sheet = data;
    g_free(sheet->name);
    spool_free(sheet->rows);
    g_free(sheet->widths);
}

XlsxWriter *xlsx_writer_new(void)
{
    XlsxWriter *writer = g_new0(XlsxWriter, 1);
    writer->sheets = g_array_new(FALSE, FALSE, sizeof(SheetDraft));
    g_array_set_clear_func(writer->sheets, sheet_clear);
    return writer;
}

void xlsx_writer_free(XlsxWriter *writer)
{
    if (writer)
        g_array_unref(writer->sheets);
    g_free(writer);
}

static SheetDraft *sheet_at(const XlsxWriter *writer, size_t index)
{
    return &g_array_index(writer->sheets, SheetDraft, index);
}

static SheetDraft *last_sheet(const XlsxWriter *writer)
{
    return sheet_at(writer, writer->sheets->len - 1);
}

static size_t utf16_length(const char *text)
{
    size_t units = 0;
    for (; *text; text = g_utf8_next_char(text))
        units += g_utf8_get_char(text) > 0xFFFF ? 2 : 1;
    return units;
}

static bool is_usable_name(const XlsxWriter *writer, const char *name)
{
    for (size_t s = 0; s < writer->sheets->len; s++)
        if (g_ascii_strcasecmp(sheet_at(writer, s)->name, name) == 0)
            return false;
    return *name && utf16_length(name) <= LONGEST_NAME && !strpbrk(name, "[]:*?/\\'\n\t");
}

bool xlsx_writer_add_sheet(XlsxWriter *writer, const char *name, size_t columns, fire_error **err)
{
    Spool *rows = spool_new(err);
    if (!rows)
        return false;
    SheetDraft sheet = {is_usable_name(writer, name)
                            ? g_strdup(name)
                            : g_strdup_printf("Sheet%u", writer->sheets->len + 1),
                        rows, columns, g_new0(size_t, columns)};
    g_array_append_val(writer->sheets, sheet);
    writer->row = 0;
    return true;
}

/* Column 0 is A, and column 26 is AA. */
static void put_column_letters(FILE *file, size_t column)
{
    if (column >= 26)
        put_column_letters(file, column / 26 - 1);
    putc_unlocked('A' + (int)(column % 26), file);
}

/* Leaves the tag open for more attributes. Returns false for an empty cell, which has no tag. */
static bool open_cell(XlsxWriter *writer, const char *value)
{
    SheetDraft *sheet = last_sheet(writer);
    size_t column = writer->column++;
    if (column == 0)
        fprintf(sheet->rows->file, "<row r=\"%zu\">", writer->row + 1);
    if (!value)
        return false;
    size_t length = utf16_length(value);
    sheet->widths[column] = MAX(sheet->widths[column], length);
    writer->longest = MAX(writer->longest, length);
    fputs("<c r=\"", sheet->rows->file);
    put_column_letters(sheet->rows->file, column);
    fprintf(sheet->rows->file, "%zu\"", writer->row + 1);
    return true;
}

static void put_escaped(FILE *file, const char *text)
{
    for (const char *next; *text; text = next) {
        gunichar c = g_utf8_get_char(text);
        next = g_utf8_next_char(text);
        if ((c < ' ' && c != '\n' && c != '\t') || c == 0xFFFE || c == 0xFFFF ||
            (c == '_' && xlsx_is_escape(text)))
            fprintf(file, "_x%04X_", c);
        else if (c == '<' || c == '>' || c == '&')
            fprintf(file, "&#%u;", c);
        else
            fwrite_unlocked(text, 1, (size_t)(next - text), file);
    }
}

void xlsx_writer_text(XlsxWriter *writer, const char *text)
{
    FILE *file = last_sheet(writer)->rows->file;
    if (!open_cell(writer, text))
        return;
    fprintf(file, " s=\"%d\" t=\"inlineStr\"><is><t xml:space=\"preserve\">",
            writer->row ? TEXT_STYLE : HEADER_STYLE);
    put_escaped(file, text);
    fputs("</t></is></c>", file);
}

void xlsx_writer_number(XlsxWriter *writer, const char *digits)
{
    if (open_cell(writer, digits))
        fprintf(last_sheet(writer)->rows->file, "><v>%s</v></c>", digits);
}

bool xlsx_writer_end_row(XlsxWriter *writer, fire_error **err)
{
    fputs("</row>\n", last_sheet(writer)->rows->file);
    writer->column = 0;
    if (++writer->row > MOST_ROWS)
        return fail(err, FIRE_BAD_INPUT, "a sheet holds at most %d rows; write CSV or Parquet",
                    MOST_ROWS);
    if (writer->longest > LONGEST_CELL)
        return fail(err, FIRE_BAD_INPUT,
                    "row %zu has a text of %zu characters, and a cell holds at most %d; write CSV "
                    "or Parquet",
                    writer->row, writer->longest, LONGEST_CELL);
    return spool_check(last_sheet(writer)->rows, err);
}

/* What a template has between its two marks {each} comes once for each sheet. */
static GString *fill_template(const XlsxWriter *writer, const char *path)
{
    g_auto(GStrv) pieces = g_strsplit(resource_text(path), "{each}", 3);
    GString *part = g_string_new(pieces[0]);
    for (size_t s = 0; pieces[1] && s < writer->sheets->len; s++) {
        g_autoptr(GString) piece = g_string_new(pieces[1]);
        g_autofree char *number = g_strdup_printf("%zu", s + 1);
        g_autofree char *name = g_markup_escape_text(sheet_at(writer, s)->name, -1);
        g_string_replace(piece, "{number}", number, 0);
        g_string_replace(piece, "{name}", name, 0);
        g_string_append(part, piece->str);
    }
    return g_string_append(part, pieces[1] ? pieces[2] : "");
}

static bool add_small_parts(const XlsxWriter *writer, ArchiveWriter *archive, fire_error **err)
{
    static const char *const parts[][2] = {
        {"[Content_Types].xml", TEMPLATES "content_types.txt"},
        {"_rels/.rels", TEMPLATES "package_relationships.txt"},
        {"xl/_rels/workbook.xml.rels", TEMPLATES "workbook_relationships.txt"},
        {"xl/workbook.xml", TEMPLATES "workbook.txt"},
        {"xl/styles.xml", TEMPLATES "styles.txt"},
    };
    for (size_t p = 0; p < G_N_ELEMENTS(parts); p++) {
        g_autoptr(GString) text = fill_template(writer, parts[p][1]);
        if (!archive_writer_add(archive, parts[p][0], text->str, NULL, err))
            return false;
    }
    return true;
}

static bool add_sheet_part(const SheetDraft *sheet, size_t number, ArchiveWriter *archive,
                           fire_error **err)
{
    g_autoptr(GString) start = g_string_new(resource_text(TEMPLATES "sheet_start.txt"));
    g_string_append(start, "<cols>");
    for (size_t c = 1; c <= sheet->columns; c++)
        g_string_append_printf(start,
                               "<col min=\"%zu\" max=\"%zu\" width=\"%zu\" customWidth=\"1\"/>", c,
                               c, CLAMP(sheet->widths[c - 1] + 2, NARROWEST, WIDEST));
    g_string_append(start, "</cols><sheetData>\n");
    fputs("</sheetData></worksheet>\n", sheet->rows->file);
    g_autofree char *name = g_strdup_printf("xl/worksheets/sheet%zu.xml", number);
    return spool_finish(sheet->rows, err) &&
           archive_writer_add(archive, name, start->str, sheet->rows, err);
}

bool xlsx_writer_save(XlsxWriter *writer, const char *path, fire_error **err)
{
    g_autoptr(ArchiveWriter) archive = archive_writer_new(path, err);
    if (!archive || !add_small_parts(writer, archive, err))
        return false;
    for (size_t s = 0; s < writer->sheets->len; s++)
        if (!add_sheet_part(sheet_at(writer, s), s + 1, archive, err))
            return false;
    return archive_writer_finish(archive, err);
}
