#include "base/html.h"

#include "base/resource.h"

GString *html_begin(const char *const *style_sheets)
{
    GString *html = g_string_new(resource_text("src/base/head.html"));
    for (; *style_sheets; style_sheets++)
        g_string_append_printf(html, "<style>\n%s</style>\n", resource_text(*style_sheets));
    return html;
}

void html_add(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html, markup);
}
