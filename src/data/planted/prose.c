#include "data/planted/prose.h"

#include "base/resource.h"

static json_t *lists_of(GKeyFile *file, const char *group)
{
    json_t *lists = json_pack("{ss}", "name", group);
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (GStrv key = keys; *key; key++) {
        json_t *list = json_array();
        g_auto(GStrv) entries = g_key_file_get_string_list(file, group, *key, NULL, NULL);
        for (GStrv entry = entries; *entry; entry++)
            json_array_append_new(list, json_string(g_strstrip(*entry)));
        json_object_set_new(lists, *key, list);
    }
    return lists;
}

json_t *prose_domain(const char *name, fire_error **err)
{
    g_autofree char *path = g_strdup_printf("src/data/planted/domains/%s.txt", name);
    const char *text = resource_text(path);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!text || !g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, NULL))
        return fail_null(err, FIRE_BAD_INPUT, "there is no domain \"%s\"", name);

    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    g_assert(g_strv_length(groups) == 1 + PLANTED_ASPECTS);
    json_t *domain = lists_of(file, groups[0]), *aspects = json_array();
    for (GStrv group = groups + 1; *group; group++)
        json_array_append_new(aspects, lists_of(file, *group));
    json_object_set_new(domain, "aspects", aspects);
    return domain;
}

GPtrArray *prose_facts(const json_t *domain)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)facts_free);
    g_ptr_array_add(all, facts_from_json(domain));
    for (size_t a = 0; a < PLANTED_ASPECTS; a++)
        g_ptr_array_add(all,
                        facts_from_json(json_array_get(json_object_get(domain, "aspects"), a)));
    return all;
}

static void write_rule(TextGenerator *generator, const char *rule, const Facts *facts)
{
    bool said =
        templates_say(generator->templates, rule, facts, generator->random, generator->text);
    g_assert(said);
}

static void end_sentence(TextGenerator *generator, size_t start)
{
    generator->text->str[start] = g_ascii_toupper(generator->text->str[start]);
    write_rule(generator, "stop", NULL);
    g_string_append_c(generator->text, ' ');
}

static void write_sentence(TextGenerator *generator, const char *rule)
{
    size_t start = generator->text->len;
    write_rule(generator, rule, generator->facts->pdata[0]);
    end_sentence(generator, start);
}

static void write_opinion(TextGenerator *generator, uint32_t review, Opinion opinion, bool alone)
{
    static const char *const rules[][2] = {
        {"faulting", "faulting-alone"}, {"shrugging", "shrugging"}, {"praising", "praising-alone"}};
    Judgement judgement = {review, generator->text->len, 0, opinion.aspect};
    write_rule(generator, rules[opinion.tone + 1][alone],
               generator->facts->pdata[1 + opinion.aspect]);
    judgement.end = generator->text->len;
    g_array_append_val(generator->judgements, judgement);
}

/* Returns how many of the opinions it took: one, or two joined by "and" or "but". */
static size_t write_opinions(TextGenerator *generator, uint32_t review, const Opinion *opinions,
                             size_t count)
{
    size_t start = generator->text->len;
    bool joined = count > 1 && random_uniform(generator->random) < 0.5;
    write_opinion(generator, review, opinions[0], !joined);
    if (joined) {
        write_rule(generator, opinions[0].tone == opinions[1].tone ? "and" : "but", NULL);
        write_opinion(generator, review, opinions[1], false);
    }
    end_sentence(generator, start);
    return 1 + joined;
}

static void write_attraction(TextGenerator *generator, const char *attraction)
{
    size_t start = generator->text->len;
    g_autoptr(json_t) lists = json_pack("{s[s]}", "attraction", attraction);
    g_autoptr(Facts) facts = facts_from_json(lists);
    write_rule(generator, "enjoying", facts);
    end_sentence(generator, start);
}

static size_t words_in(const GString *text)
{
    size_t spaces = 0;
    for (const char *c = text->str; *c; c++)
        spaces += *c == ' ';
    return spaces;
}

void prose_write(TextGenerator *generator, const Draft *draft)
{
    enum { WORDS_A_SENTENCE = 7 };
    g_string_truncate(generator->text, 0);
    if (draft->words > (draft->count + 2) * WORDS_A_SENTENCE)
        write_sentence(generator, "opening");
    for (size_t o = 0; o < draft->count;)
        o += write_opinions(generator, draft->review, draft->opinions + o, draft->count - o);
    if (draft->attraction)
        write_attraction(generator, draft->attraction);
    while (words_in(generator->text) + WORDS_A_SENTENCE < draft->words)
        write_sentence(generator, "aside");
    if (draft->count == 0 || random_uniform(generator->random) < 0.5)
        write_sentence(generator, sentiment_name(draft->sentiment));
    g_string_truncate(generator->text, generator->text->len - 1);
}
