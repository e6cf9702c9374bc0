#include "data/attributes.h"

#include "base/limits.h"
#include "data/clean.h"
#include "data/column_aliases.h"

json_t *review_attributes(const Review *review)
{
    g_autoptr(json_t) stored = review->attributes ? json_loads(review->attributes, 0, NULL) : NULL;
    return json_is_object(stored) ? g_steal_pointer(&stored) : json_object();
}

void review_set_attributes(Reviews *reviews, Review *review, const json_t *attributes)
{
    g_autofree char *text = json_object_size(attributes) ? json_to_line(attributes) : NULL;
    review->attributes = text ? g_string_chunk_insert_const(reviews->texts, text) : NULL;
}

GStrv reviews_attribute_names(const Reviews *reviews)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) all = json_object();
    for (size_t r = 0; r < reviews->count; r++)
        if (g_hash_table_add(seen, (char *)reviews->rows[r].attributes))
            json_object_update_missing_new(all, review_attributes(&reviews->rows[r]));

    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at))
        g_strv_builder_add(names, json_object_iter_key(at));
    return g_strv_builder_end(names);
}

bool attribute_is_too_long(const char *name_or_value)
{
    return g_utf8_strlen(name_or_value, 4 * (MAX_ATTRIBUTE_LENGTH + 1)) > MAX_ATTRIBUTE_LENGTH;
}

/* A word ends before anything but a letter, and before a capital that follows a small letter. */
static const char *word_end(const char *at)
{
    for (gunichar last = 0, c; g_unichar_isalpha(c = g_utf8_get_char(at)); last = c) {
        if (g_unichar_isupper(c) && g_unichar_islower(last))
            break;
        at = g_utf8_next_char(at);
    }
    return at;
}

bool attribute_has_word(const char *name, const char *list)
{
    while (*name) {
        const char *end = word_end(name);
        g_autofree char *word = g_strndup(name, (size_t)(end - name));
        if (*word && alias_rank(list, word))
            return true;
        name = *word ? end : g_utf8_next_char(name);
    }
    return false;
}

bool attribute_is_personal(const char *name)
{
    g_autofree char *key = alias_key(name);
    bool names_a_thing = attribute_has_word(name, "thing") || attribute_has_word(name, "category");
    return column_alias_rank("user", name) || alias_rank("staff", name) ||
           attribute_has_word(name, "personal_word") ||
           (g_str_has_suffix(key, "name") &&
            (!names_a_thing || attribute_has_word(name, "person") ||
             attribute_has_word(name, "staff")));
}

bool attribute_value_is_personal(const char *value)
{
    g_autofree char *address = email_in(value);
    return address || g_hostname_is_ip_address(value) || strstr(value, "://");
}
