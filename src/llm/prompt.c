#include "llm/prompt.h"

#include "base/json_schema.h"
#include "base/resource.h"

static const char QUESTION_MARK[] = "Question:", ANSWER_MARK[] = "Answer:";
static const char RETRY_FRAMING[] = "src/llm/framing/retry.txt";

enum { ECHOED_WORDS = 5 };

void prompt_free(Prompt *prompt)
{
    if (!prompt)
        return;
    g_free(prompt->name);
    g_free(prompt->instructions);
    json_decref(prompt->questions);
    json_decref(prompt->answers);
    json_decref(prompt->schema);
    g_free(prompt);
}

static const char *built_in(const char *name, const char *extension)
{
    g_autofree char *path = g_strconcat("prompts/", name, extension, NULL);
    const char *text = resource_text(path);
    g_assert(text);
    return text;
}

static char *read_text(const char *name, const char *folder, fire_error **err)
{
    if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail_null(err, FIRE_BAD_INPUT, "--prompts is \"%s\", which is no folder", folder);
    g_autofree char *path = folder ? g_strdup_printf("%s/%s.txt", folder, name) : NULL;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(built_in(name, ".txt"));

    g_autofree char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) trouble = NULL;
    if (!g_file_get_contents(path, &text, &length, &trouble))
        return fail_null(err, FIRE_BAD_INPUT, "%s", trouble->message);
    if (!g_utf8_validate_len(text, length, NULL))
        return fail_null(err, FIRE_BAD_INPUT, "%s is not UTF-8", path);
    return g_steal_pointer(&text);
}

/* `schema` is NULL for a question. */
static bool add_example(json_t *examples, const char *text, const json_t *schema, fire_error **err)
{
    json_error_t trouble;
    g_autoptr(json_t) example = json_loads(text, 0, &trouble);
    if (!json_is_object(example))
        return fail(err, FIRE_BAD_INPUT, "expected a JSON object on one line");
    if (schema && !json_schema_check_answer(schema, example, err))
        return false;
    json_array_append(examples, example);
    return true;
}

static bool read_line(Prompt *prompt, const char *line, GString *instructions, fire_error **err)
{
    if (g_str_has_prefix(line, QUESTION_MARK))
        return add_example(prompt->questions, line + strlen(QUESTION_MARK), NULL, err);
    if (g_str_has_prefix(line, ANSWER_MARK))
        return add_example(prompt->answers, line + strlen(ANSWER_MARK), prompt->schema, err);
    g_string_append_printf(instructions, "%s\n", line);
    return true;
}

static bool parse(Prompt *prompt, const char *text, const fire_options *options, fire_error **err)
{
    g_autoptr(GString) instructions = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t l = 0; lines[l]; l++)
        if (!read_line(prompt, g_strchomp(lines[l]), instructions, err)) {
            error_prefix(err, "%s.txt:%zu", prompt->name, l + 1);
            return false;
        }
    if (json_array_size(prompt->questions) != json_array_size(prompt->answers))
        return fail(err, FIRE_BAD_INPUT, "%s.txt: each \"%s\" line needs one \"%s\" line",
                    prompt->name, QUESTION_MARK, ANSWER_MARK);

    g_string_replace(instructions, "{domain}", options_text(options, OPT_DOMAIN), 0);
    g_string_replace(instructions, "{language}", options_text(options, OPT_LANGUAGE), 0);
    prompt->instructions = g_strstrip(g_strdup(instructions->str));
    return true;
}

Prompt *prompt_load(const char *name, const fire_options *options, fire_error **err)
{
    g_autoptr(Prompt) prompt = g_new(Prompt, 1);
    *prompt = (Prompt){
        .name = g_strdup(name),
        .questions = json_array(),
        .answers = json_array(),
        .schema = json_loads(built_in(name, ".schema.json"), 0, NULL),
    };
    g_assert(prompt->schema);

    g_autofree char *text = read_text(name, options_text(options, OPT_PROMPTS), err);
    return text && parse(prompt, text, options, err) ? g_steal_pointer(&prompt) : NULL;
}

char *prompt_fingerprint(const Prompt *prompt, const char *model)
{
    g_autoptr(json_t) all = json_pack("[ssOOO]", model, prompt->instructions, prompt->questions,
                                      prompt->answers, prompt->schema);
    g_autofree char *text = json_to_line(all);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

/* The model copies the examples' layout, and spaces would add a fifth to the bill. */
static char *compact(const json_t *value)
{
    size_t length = json_dumpb(value, NULL, 0, JSON_COMPACT);
    char *text = g_malloc0(length + 1);
    json_dumpb(value, text, length, JSON_COMPACT);
    return text;
}

/* {"answers": [{"number": 1, ...}, ...]} */
static json_t *numbered(const char *name, const json_t *objects)
{
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(objects); i++) {
        json_t *object = json_pack("{sI}", "number", (json_int_t)i + 1);
        json_object_update(object, json_array_get(objects, i));
        json_array_append_new(list, object);
    }
    return json_pack("{so}", name, list);
}

static json_t *numbered_schema(const json_t *schema)
{
    json_t *one = json_deep_copy(schema);
    json_t *properties = json_pack("{s{ss}}", "number", "type", "integer");
    json_object_update(properties, json_object_get(one, "properties"));
    json_object_set_new(one, "properties", properties);
    json_array_insert_new(json_object_get(one, "required"), 0, json_string("number"));
    return json_pack("{ss s{s{ss so}} s[s] sb}", "type", "object", "properties", "answers", "type",
                     "array", "items", one, "required", "answers", "additionalProperties", false);
}

/* Takes over `content`. */
static void add_message(json_t *messages, const char *role, char *content)
{
    json_array_append_new(messages, json_pack("{ss ss}", "role", role, "content", content));
    g_free(content);
}

/* Examples are turns of the chat: small models follow those far better than instructions. */
static void add_examples(json_t *messages, const Prompt *prompt, bool packed)
{
    if (packed && json_array_size(prompt->questions) > 0) {
        g_autoptr(json_t) questions = numbered("questions", prompt->questions);
        g_autoptr(json_t) answers = numbered("answers", prompt->answers);
        add_message(messages, "user", compact(questions));
        add_message(messages, "assistant", compact(answers));
        return;
    }
    for (size_t e = 0; e < json_array_size(prompt->questions); e++) {
        add_message(messages, "user", compact(json_array_get(prompt->questions, e)));
        add_message(messages, "assistant", compact(json_array_get(prompt->answers, e)));
    }
}

/* The objection comes last, so that a server can reuse its work on all that comes before. */
static char *last_message(const json_t *questions, bool packed, const char *objection)
{
    g_autoptr(json_t) asked =
        packed ? numbered("questions", questions) : json_incref(json_array_get(questions, 0));
    g_autofree char *text = compact(asked);
    if (!objection)
        return g_steal_pointer(&text);
    return g_strconcat(text, "\n", resource_text(RETRY_FRAMING), objection, NULL);
}

json_t *prompt_chat(const Prompt *prompt, const json_t *questions, bool packed,
                    const char *objection)
{
    json_t *schema = packed ? numbered_schema(prompt->schema) : json_incref(prompt->schema);

    /* Some servers never show the model the schema, so the instructions repeat it. */
    g_autofree char *form = compact(schema);
    const char *framing =
        resource_text(packed ? "src/llm/framing/packed.txt" : "src/llm/framing/single.txt");

    json_t *messages = json_array();
    add_message(messages, "system", g_strconcat(prompt->instructions, "\n\n", framing, form, NULL));
    add_examples(messages, prompt, packed);
    add_message(messages, "user", last_message(questions, packed, objection));
    return json_pack("{so s{ss s{ss sb so}}}", "messages", messages, "response_format", "type",
                     "json_schema", "json_schema", "name", prompt->name, "strict", true, "schema",
                     schema);
}

/* Only the last words count, since an echo may turn "your" into "my". */
bool prompt_objection_is_echoed(const char *answer)
{
    g_auto(GStrv) words = g_str_tokenize_and_fold(resource_text(RETRY_FRAMING), NULL, NULL);
    size_t count = g_strv_length(words);
    g_autofree char *ending = g_strjoinv(" ", words + count - MIN(count, ECHOED_WORDS));
    g_autofree char *folded = g_utf8_casefold(answer, -1);
    return strstr(folded, ending) != NULL;
}
