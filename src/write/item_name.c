#include "write/item_name.h"

#include "write/point.h"

enum { MOST_NAME_WORDS = 7, MOST_NAME_LETTERS = 48 };

static bool any_letter(const char *text, gboolean (*is)(gunichar))
{
    for (; *text; text = g_utf8_next_char(text))
        if (is(g_utf8_get_char(text)))
            return true;
    return false;
}

/* "Alder" and "Spider-Man" read as names; "old-mill", "Old_Mill", "B000123" and "Item42" do not. */
static bool is_code(const char *name)
{
    if (strpbrk(name, "_\\") || strstr(name, "://") || !any_letter(name, g_unichar_isalpha))
        return true;
    return !strchr(name, ' ') && (strchr(name, '/') || any_letter(name, g_unichar_isdigit) ||
                                  !any_letter(name, g_unichar_isupper));
}

/* What an earlier export left of letters that it could not encode. */
static bool has_lost_letters(const char *name)
{
    return strstr(name, "??") || strstr(name, "\uFFFD");
}

const char *printable_name(const char *id, const char *name)
{
    name = name ? name : id;
    bool fits = name && count_words(name) <= MOST_NAME_WORDS &&
                g_utf8_strlen(name, -1) <= MOST_NAME_LETTERS;
    return fits && !is_code(name) && !has_lost_letters(name) ? name : NULL;
}

const char *past_action_words(PastAction action)
{
    static const char *const words[] = {[PAST_VIEWED] = "looked at",
                                        [PAST_CARTED] = "put in your cart",
                                        [PAST_BOUGHT] = "bought",
                                        [PAST_REVIEWED] = "reviewed",
                                        [PAST_LIKED] = "rated highly"};
    return words[action];
}
