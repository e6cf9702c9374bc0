#include "text/templates.h"

enum { MOST_CHOICES = 64 };

typedef enum { WORDS, SLOT, IF, UNLESS, SEQUENCE, ANY_OF, FIRST_OF } Kind;

typedef struct Node {
    Kind kind;
    char *text;              /* The words, or the name of a fact or a rule. */
    size_t length;           /* Of the words. */
    uint32_t key;            /* Of the name. */
    uint32_t about;          /* For a SLOT: the key of the fact to look into first, or 0. */
    const struct Node *rule; /* For a SLOT: the one of that name, if any. */
    GPtrArray *children;     /* For the last three kinds. */
} Node;

struct Templates {
    GHashTable *rules; /* From a name to a FIRST_OF, of ANY_OFs, of lines. */
};

static void node_free(void *pointer)
{
    Node *node = pointer;
    g_free(node->text);
    g_ptr_array_unref(node->children);
    g_free(node);
}

static Node *node_new(Kind kind, Node *parent)
{
    Node *node = g_new0(Node, 1);
    node->kind = kind;
    node->children = g_ptr_array_new_with_free_func(node_free);
    if (parent) {
        g_assert(parent->kind != ANY_OF || parent->children->len < MOST_CHOICES);
        g_ptr_array_add(parent->children, node);
    }
    return node;
}

/* Reading */

static char *take_until(const char **at, const char *stops)
{
    size_t length = strcspn(*at, stops);
    *at += length;
    return g_strndup(*at - length, length);
}

static bool skip(const char **at, char wanted)
{
    bool found = **at == wanted;
    *at += found;
    return found;
}

static void read_slot(const char **at, Node *parent)
{
    Node *slot = node_new(skip(at, '?') ? IF : skip(at, '!') ? UNLESS : SLOT, parent);
    slot->text = take_until(at, " }");
    slot->key = fact_key(slot->text);
    g_autofree char *about = skip(at, ' ') ? take_until(at, "}") : NULL;
    slot->about = about ? fact_key(about) : 0;
    bool closed = skip(at, '}');
    g_assert(closed);
}

static void read_sequence(const char **at, Node *parent)
{
    Node *sequence = node_new(SEQUENCE, parent);
    while (**at && **at != '|' && **at != '>') {
        if (skip(at, '{')) {
            read_slot(at, sequence);
        } else if (skip(at, '<')) {
            Node *choice = node_new(ANY_OF, sequence);
            do
                read_sequence(at, choice);
            while (skip(at, '|'));
            bool closed = skip(at, '>');
            g_assert(closed);
        } else {
            Node *words = node_new(WORDS, sequence);
            words->text = take_until(at, "{<|>");
            words->length = strlen(words->text);
        }
    }
}

static void find_rules(void *name G_GNUC_UNUSED, void *data, void *rules)
{
    Node *node = data;
    node->rule = node->kind == SLOT ? g_hash_table_lookup(rules, node->text) : NULL;
    for (unsigned n = 0; n < node->children->len; n++)
        find_rules(NULL, node->children->pdata[n], rules);
}

Templates *templates_new(const char *text)
{
    Templates *templates = g_new(Templates, 1);
    templates->rules = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, node_free);

    Node *rule = NULL, *tier = NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        const char *at = *line;
        if (skip(&at, '[')) {
            rule = node_new(FIRST_OF, NULL);
            tier = node_new(ANY_OF, rule);
            bool is_new = g_hash_table_insert(templates->rules, take_until(&at, "]"), rule);
            g_assert(is_new);
        } else if (g_str_equal(at, "--")) {
            tier = node_new(ANY_OF, rule);
        } else if (*at && *at != '#') {
            read_sequence(&at, tier);
            g_assert(tier && !*at);
        }
    }
    g_hash_table_foreach(templates->rules, find_rules, templates->rules);
    return templates;
}

void templates_free(Templates *templates)
{
    if (templates)
        g_hash_table_unref(templates->rules);
    g_free(templates);
}

/* Saying */

typedef struct FactScope {
    const Facts *facts;
    const struct FactScope *outer;
} FactScope;

typedef struct {
    Random *random;
    GString *out;
} Renderer;

static bool say(Renderer *renderer, const Node *node, const FactScope *scope);

/* The innermost scope that has the name decides, even if it says false. */
static const Fact *fact_in(const FactScope *scope, uint32_t key)
{
    for (; scope; scope = scope->outer) {
        const Fact *fact = facts_find(scope->facts, key);
        if (fact)
            return fact->kind == FACT_FALSE ? NULL : fact;
    }
    return NULL;
}

static const char *words_of(const Fact *fact, Random *random)
{
    if (fact->kind == FACT_CHOICES && fact->choices->len)
        return fact->choices->pdata[random_below(random, fact->choices->len)];
    return fact->kind == FACT_TEXT ? fact->text : NULL;
}

static bool say_slot(Renderer *renderer, const Node *slot, const FactScope *scope)
{
    const Fact *fact = fact_in(scope, slot->key);
    const char *words = fact ? words_of(fact, renderer->random) : NULL;
    if (words)
        g_string_append(renderer->out, words);
    return words || (slot->rule && say(renderer, slot->rule, scope));
}

static bool say_about(Renderer *renderer, const Node *slot, const FactScope *scope)
{
    const Fact *fact = fact_in(scope, slot->about);
    return fact && say_slot(renderer, slot,
                            &(FactScope){fact->kind == FACT_INNER ? fact->inner : NULL, scope});
}

static bool say_all(Renderer *renderer, const GPtrArray *nodes, const FactScope *scope)
{
    size_t start = renderer->out->len;
    for (unsigned n = 0; n < nodes->len; n++)
        if (!say(renderer, nodes->pdata[n], scope)) {
            g_string_truncate(renderer->out, start);
            return false;
        }
    return true;
}

/* Draws without replacement, so each choice that fits is as likely as any other. */
static bool say_any(Renderer *renderer, const GPtrArray *nodes, const FactScope *scope)
{
    const Node *untried[MOST_CHOICES];
    for (unsigned n = 0; n < nodes->len; n++)
        untried[n] = nodes->pdata[n];
    for (unsigned left = nodes->len; left > 0; left--) {
        size_t drawn = random_below(renderer->random, left);
        if (say(renderer, untried[drawn], scope))
            return true;
        untried[drawn] = untried[left - 1];
    }
    return false;
}

static bool say_first(Renderer *renderer, const GPtrArray *nodes, const FactScope *scope)
{
    for (unsigned n = 0; n < nodes->len; n++)
        if (say(renderer, nodes->pdata[n], scope))
            return true;
    return false;
}

static bool say(Renderer *renderer, const Node *node, const FactScope *scope)
{
    switch (node->kind) {
    case WORDS:
        g_string_append_len(renderer->out, node->text, (gssize)node->length);
        return true;
    case SLOT:
        return node->about ? say_about(renderer, node, scope) : say_slot(renderer, node, scope);
    case IF:
        return fact_in(scope, node->key);
    case UNLESS:
        return !fact_in(scope, node->key);
    case SEQUENCE:
        return say_all(renderer, node->children, scope);
    case ANY_OF:
        return say_any(renderer, node->children, scope);
    default:
        return say_first(renderer, node->children, scope);
    }
}

bool templates_say(const Templates *templates, const char *rule, const Facts *facts, Random *random,
                   GString *out)
{
    const Node *node = g_hash_table_lookup(templates->rules, rule);
    return node && say(&(Renderer){random, out}, node, &(FactScope){facts});
}
