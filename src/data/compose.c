#include "data/compose.h"

#include "base/limits.h"
#include "data/clean.h"
#include "data/column_aliases.h"
#include "data/ids.h"

bool compose_check(const char *const cells[ROLES], fire_error **err)
{
    static const char *const ids[ROLES] = {[ROLE_USER] = "user id",
                                           [ROLE_ITEM] = "item id",
                                           [ROLE_ITEM_NAME] = "item's name",
                                           [ROLE_ID] = "review's id"};
    for (Role role = 0; role < ROLES; role++)
        if (ids[role] && strlen(cells[role]) > MAX_ID_BYTES)
            return fail(err, FIRE_BAD_INPUT, "the %s has %zu bytes; the limit is 1 kB", ids[role],
                        strlen(cells[role]));

    size_t bytes = strlen(cells[ROLE_TITLE]) + strlen(cells[ROLE_TEXT]) + strlen(cells[ROLE_PROS]) +
                   strlen(cells[ROLE_CONS]);
    return bytes <= MAX_REVIEW_BYTES ||
           fail(err, FIRE_BAD_INPUT, "the review has %zu bytes; the limit is 1 MB", bytes);
}

/* "" in place of a placeholder. */
static char *passage_of(const char *cell, const char *placeholders)
{
    char *text = *cell ? clean_text(cell) : g_strdup("");
    if (is_placeholder(placeholders, text))
        *text = '\0';
    return text;
}

/* Sites make a title of the text's first words, or of some from its middle, and add dots. */
static bool repeats(const char *title, const char *body)
{
    g_autoptr(GString) words = g_string_new(title);
    g_string_replace(words, "…", " ", 0);
    g_string_replace(words, "...", " ", 0);
    while (words->len && strchr(" .!", words->str[words->len - 1]))
        g_string_truncate(words, words->len - 1);

    const char *core = g_strchug(words->str);
    const char *found = strcasestr(body, core);
    return found && (found == body || strchr(core, ' '));
}

/* Returns where the passage starts. */
static uint32_t append_line(GString *text, const char *passage)
{
    if (text->len && *passage)
        g_string_append_c(text, '\n');
    size_t start = text->len;
    g_string_append(text, passage);
    return (uint32_t)start;
}

static void compose_text(const char *const cells[ROLES], GString *text, Review *review)
{
    g_autofree char *title = passage_of(cells[ROLE_TITLE], "no_title");
    g_autofree char *body = passage_of(cells[ROLE_TEXT], "no_text");
    g_autofree char *pros = passage_of(cells[ROLE_PROS], "nothing");
    g_autofree char *cons = passage_of(cells[ROLE_CONS], "nothing");
    if (*title && !repeats(title, body) && !repeats(title, pros) && !repeats(title, cons))
        append_line(text, title);
    append_line(text, body);
    review->pros = append_line(text, pros);
    review->cons = append_line(text, cons);
    if (!*pros)
        review->pros = review->cons;
    review->text = text->str;
}

bool compose_review(Reviews *reviews, Review review, const char *const cells[ROLES],
                    fire_error **err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    compose_text(cells, text, &review);
    g_autofree char *user = user_id_of(cells[ROLE_USER]);
    g_autofree char *item = item_id_of(cells[ROLE_ITEM]);
    g_autofree char *name = clean_text(cells[ROLE_ITEM_NAME]);
    g_autofree char *id = review_id_of(cells[ROLE_ID]);
    review.given_id = id;
    review.user_is_name &= user != NULL;
    if (!*item)
        return fail(err, FIRE_BAD_INPUT, "the item is empty");
    return reviews_add(reviews, &review, user, item, g_strdelimit(name, "\n", ' '), err);
}
