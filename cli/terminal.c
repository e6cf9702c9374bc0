#include "cli/terminal.h"

#include <unistd.h>

enum { LINE_WIDTH = 96 };

static bool takes_colour(FILE *stream)
{
    const char *no_color = g_getenv("NO_COLOR");
    return !(no_color && *no_color) && isatty(fileno(stream));
}

/* The overrides and isolates can show a line's words in another order. */
static bool steers_terminal(gunichar c)
{
    return (g_unichar_iscntrl(c) && c != '\n') || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

G_GNUC_PRINTF(3, 0)
static void print(FILE *stream, Style style, const char *format, va_list arguments)
{
    static const int codes[] = {[BOLD] = 1, [DIM] = 2, [GREEN] = 32, [YELLOW] = 33, [RED] = 31};
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    g_autofree char *text = g_utf8_make_valid(raw, -1);

    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(safe, steers_terminal(c) ? ' ' : c);
    }
    if (style != PLAIN && takes_colour(stream))
        fprintf(stream, "\033[%dm%s\033[0m", codes[style], safe->str);
    else
        fputs(safe->str, stream);
}

void say(Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(stdout, style, format, arguments);
    va_end(arguments);
}

void remark(Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print(stderr, style, format, arguments);
    va_end(arguments);
}

void say_wrapped(Style style, int indent, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    g_autoptr(GString) line = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        glong width = indent + g_utf8_strlen(line->str, -1) + 1 + g_utf8_strlen(*word, -1);
        if (line->len && width > LINE_WIDTH) {
            say(style, "%*s%s\n", indent, "", line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len ? " " : "", *word);
    }
    say(style, "%*s%s\n", indent, "", line->str);
}

void say_padded(Style style, int width, const char *text)
{
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(text, -1), "\n", ' ');
    say(style, "%s%*s", line, (int)MAX(0, width - g_utf8_strlen(line, -1)), "");
}

/* jansson escapes the C0 controls only. */
bool say_json_text(const char *line)
{
    const char *copied = line;
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        if ((guchar)*at < 0x7F || !steers_terminal(g_utf8_get_char(at)))
            continue;
        printf("%.*s\\u%04x", (int)(at - copied), copied, g_utf8_get_char(at));
        copied = g_utf8_next_char(at);
    }
    return puts(copied) != EOF;
}

void say_json(const json_t *value)
{
    g_autofree char *line = json_to_line(value);
    say_json_text(line);
}

void say_json_lines(const json_t *array)
{
    for (size_t at = 0; at < json_array_size(array); at++)
        say_json(json_array_get(array, at));
}
